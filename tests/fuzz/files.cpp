// Arrays, and launch, experiment and chip files.

#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>

#include "models/gpus/load.h"
#include "sim/launch/launch_writer.h"
#include "sim/launch/npy.h"
#include "sim/loader/kernel_text.h"
#include "sim/sweep/experiment.h"
#include "tests/fuzz/targets.h"
#include "tests/support/workspace.h"

namespace halfwave::fuzz {
namespace {

namespace fs = std::filesystem;
using Json = JsonInput::Json;

// A temporary folder with the project's listings and launches, which the fuzzed files can name.
const testing::Workspace& Folder() {
  static const testing::Workspace folder;
  if (folder.Has("x.npy")) return folder;
  for (const char* samples : {"traces", "tests/data", "tests/fuzz/seeds"}) {
    for (const fs::path path : fs::recursive_directory_iterator(testing::ProjectFile(samples))) {
      if (path.extension() == ".s" || path.extension() == ".json")
        fs::copy_file(path, folder.Path(path.filename()), fs::copy_options::skip_existing);
    }
  }
  folder.Write("x.npy", NpyHeader(Array(DataType::F32, 256)) + std::string(1024, '\x3c'));
  return folder;
}

// With no slash in it, a file names nothing outside the folder.
bool StaysInFolder(std::string_view text) {
  return text.find('/') == std::string_view::npos && text.find("\\u") == std::string_view::npos;
}

double Product(const Json& json) {
  if (!json.is_structured()) return json.is_number() ? std::max(json.get<double>(), 1.0) : 1;
  double product = 1;
  for (const Json& member : json) product *= Product(member);
  return product;
}

void RunShrunk(Launch launch) {
  constexpr uint64_t kMostElements = 1 << 14;
  if (IsSourceCode(launch.kernel)) return;
  for (const auto& [name, bound] : launch.bindings) {
    if (bound.image && Product(bound.image->json()) > 16 * kMostElements) return;
  }
  for (BufferSpec& buffer : launch.buffers) buffer.count = std::min(buffer.count, kMostElements);
  const Launch small = SmallLaunch();
  if (!launch.grid || launch.grid->Volume() > 256) launch.grid = small.grid;
  launch.max_instructions = std::min(launch.max_instructions, small.max_instructions);
  launch.threads = small.threads;
  Show(Run(MakeJob(std::move(launch))).report);
}

void Collect(Json& node, std::vector<Json*>& nodes) {
  nodes.push_back(&node);
  if (!node.is_structured()) return;
  for (Json& member : node) Collect(member, nodes);
}

}  // namespace

void NpyFile(std::string_view bytes) {
  const Array array = ReadNpy(Folder().Write("fuzzed.npy", std::string(bytes)));
  const std::string body(array.bytes().begin(), array.bytes().end());
  RequireAccepted([&] {
    const Array again = ReadNpy(Folder().Write("again.npy", NpyHeader(array) + body));
    Require(again.type() == array.type() && again.shape == array.shape &&
                std::ranges::equal(again.bytes(), array.bytes()),
            "a saved array reads back");
  });
}

void LaunchFile(std::string_view bytes) {
  const auto source = std::make_shared<const Source>(Folder().Path("fuzzed.json"), std::string(bytes));
  if (!StaysInFolder(source->text())) return;
  const Launch launch = ParseLaunch(JsonInput::Parse(source));
  LaunchText(launch, Folder().Path(""));
  RunShrunk(launch);
}

void ExperimentFile(std::string_view bytes) {
  if (!StaysInFolder(SourceOf(bytes)->text())) return;
  const Experiment experiment(Folder().Write("fuzzed.json", std::string(bytes)));
  for (const uint64_t number : {uint64_t{0}, experiment.Combinations() / 2, experiment.Combinations() - 1}) {
    const Point point = experiment.PointAt(number);
    experiment.Describe(point);
    if (experiment.Excludes(point)) continue;
    ParseLaunch(experiment.LaunchAt(point));
  }
}

void ChipFile(std::string_view bytes) {
  const std::string path = Folder().Write("fuzzed.json", std::string(bytes));
  const Chip chip = LoadChip(path);
  RequireAccepted([&] {
    Require(LoadChip(Folder().Write("again.json", chip.Json())).parameters() == chip.parameters(),
            "a printed chip reads back");
  });
  Launch launch = ReadInput(Folder().Path(chip.arch() + ".launch.json")).launch;
  launch.gpu = path;
  RunShrunk(launch);
}

std::string MutateJson(std::string_view text, unsigned seed) {
  static const Json odd_values = Json::parse(R"([0, 1, 2, 3, 7, 16, 31, 32, 33, 64, 255, 256, 512, 1000, 1024,
      10000, 16384, 65536, 100000, 1048576, 2147483648, 4294967295, 4294967296, 18446744073709551615, -1,
      -9223372036854775808, 0.05, 0.5, 1e-3, 1e-320, 1e39, 1e308, -1e308, "", "a.b", true, null, [], {}])");
  // Members of earlier inputs, to be tried in other places.
  static std::vector<std::pair<std::string, Json>> seen(4096);
  Json document = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (document.is_discarded()) return "";
  std::mt19937 random(seed);
  std::vector<Json*> nodes;
  Collect(document, nodes);
  const auto pick = [&](auto& list) -> auto& { return list[random() % list.size()]; };
  for (const Json* node : nodes) {
    if (!node->is_object() || node->empty() || random() % 4 != 0) continue;
    const auto member = std::next(node->begin(), static_cast<ptrdiff_t>(random() % node->size()));
    pick(seen) = {member.key(), member.value()};
  }
  Json& node = *pick(nodes);
  const auto& [key, value] = pick(seen);
  const auto kind = random() % 4;
  if (kind == 0 && node.is_structured() && !node.empty()) {
    node.erase(std::next(node.begin(), static_cast<ptrdiff_t>(random() % node.size())));
  } else if (kind < 3 && node.is_object()) {
    node[key] = value;
  } else if (kind < 3 && node.is_array()) {
    node.push_back(kind == 1 ? value : Json(*pick(nodes)));
  } else {
    node = kind == 0 || (node.is_string() && kind < 3) ? value : pick(odd_values);
  }
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace halfwave::fuzz
