#include "isa/scanner.h"
#include "isa/text.h"
#include "sim/blit/blit_views.h"
#include "sim/cli/command.h"
#include "sim/output.h"

namespace halfwave::cli {
namespace {

std::optional<Coordinates> SizeFlag(const Arguments& arguments, std::string_view flag) {
  const auto text = arguments.Value(flag);
  if (!text) return std::nullopt;
  return ParseExtentFlag(flag, *text, Launch::kMaxWorkItems).size;
}

Coordinates OffsetFlag(const Arguments& arguments, std::string_view flag) {
  const std::vector<std::string> items = arguments.List(flag);
  Coordinates offset{};
  for (size_t axis = 0; axis < items.size(); ++axis) {
    const auto value = ParseUnsigned(items[axis]);
    if (!value || *value > ~uint32_t{0} || axis == offset.size())
      Refuse("--{} takes X,Y or X,Y,Z, each zero or more, not '{}'", flag, arguments.Values(flag).back());
    offset[axis] = static_cast<uint32_t>(*value);
  }
  return offset;
}

rdna2::Tiling TilingFlag(const Arguments& arguments, std::string_view flag, rdna2::Tiling fallback) {
  const auto name = arguments.Value(flag);
  const auto tiling = name ? rdna2::FindTiling(*name) : fallback;
  if (!tiling) Refuse("--{} takes linear, thin or thick, not '{}'", flag, *name);
  return *tiling;
}

std::optional<std::array<double, 4>> ColourFlag(const Arguments& arguments) {
  if (!arguments.Has("colour")) return std::nullopt;
  const std::vector<std::string> items = arguments.List("colour");
  std::array<double, 4> colour = {0, 0, 0, 1};
  for (size_t index = 0; index < items.size(); ++index) {
    const auto value = ParseReal(items[index]);
    if (!value || index == colour.size())
      Refuse("--colour takes up to four numbers, as in 0,0,0,1, not '{}'", arguments.Values("colour").back());
    colour[index] = *value;
  }
  return colour;
}

blit::Operation OperationOf(const Arguments& arguments) {
  const std::string word = Lower(arguments.inputs[0]);
  const auto* const name = std::ranges::find(blit::kOperationNames, word);
  if (name == blit::kOperationNames.end()) {
    Refuse(
        "halfwave blit: the job is clear, copy or resolve, not '{}'; depth, stencil and scaled blits are not "
        "generated{}",
        word, Suggestion(word, blit::kOperationNames));
  }
  const bool clears = word == "clear";
  for (const std::string_view flag :
       {"source-tiling", "source-offset", "source-image", "source-size", "flip", "colour"}) {
    if (arguments.Has(flag) && clears != (flag == "colour"))
      Refuse("halfwave blit: a {} takes no --{}", word, flag);
  }
  return static_cast<blit::Operation>(name - blit::kOperationNames.begin());
}

blit::Request RequestOf(const Arguments& arguments) {
  const blit::Operation operation = OperationOf(arguments);
  const auto size = SizeFlag(arguments, "size");
  if (!size) Refuse("halfwave blit: give the rectangle as --size X,Y[,Z]");
  if (const auto from = SizeFlag(arguments, "source-size"); from && from != size) {
    Refuse("halfwave blit: scaled blits are not generated, and this one goes from {} to {}",
           blit::SizeText(*from), blit::SizeText(*size));
  }
  const bool resolves = operation == blit::Operation::Resolve;
  const rdna2::Tiling tiling = TilingFlag(arguments, "tiling", rdna2::Tiling::Thin);
  return {.operation = operation,
          .format = arguments.Value("format").value_or("rgba8"),
          .size = *size,
          .samples = static_cast<uint32_t>(arguments.Number("samples", 1, 8).value_or(resolves ? 4 : 1)),
          .target = {OffsetFlag(arguments, "offset"), SizeFlag(arguments, "image"), tiling},
          .source = {OffsetFlag(arguments, "source-offset"), SizeFlag(arguments, "source-image"),
                     TilingFlag(arguments, "source-tiling", resolves ? rdna2::Tiling::Thin : tiling)},
          .flip = arguments.Has("flip"),
          .colour = ColourFlag(arguments)};
}

blit::Choices ChoicesOf(const Arguments& arguments, const Launch& options) {
  blit::Choices choices = {.wave = options.wave,
                           .clauses = !arguments.Has("no-clauses"),
                           .d16 = !arguments.Has("no-d16"),
                           .a16 = !arguments.Has("no-a16"),
                           .fp16 = !arguments.Has("no-fp16"),
                           .split_blocks = arguments.Has("split-blocks"),
                           .exhaustive = arguments.Has("all")};
  for (const std::string& lane : arguments.Values("lane"))
    choices.lanes.push_back(ParseExtentFlag("lane", lane, Launch::kMaxWorkItems).size);
  if (const auto bytes = arguments.Number("lane-bytes", 1, 128))
    choices.lane_bytes = static_cast<uint32_t>(*bytes);
  if (options.workgroup) choices.group = options.workgroup->size;
  return choices;
}

ExitStatus DoBlit(const Arguments& arguments) {
  const blit::Task task(RequestOf(arguments));
  Launch options;
  ApplyFlags(arguments, options);
  const blit::Choices choices = ChoicesOf(arguments, options);
  const blit::Bench bench(task, options);
  const blit::Ranking ranking = Search(bench, choices);
  if (const auto folder = arguments.Value("output")) {
    std::vector best = {ranking.Best(blit::Stage::Compute), ranking.Best(blit::Stage::Pixel)};
    std::erase(best, nullptr);
    bench.Save(best, *folder);
  }
  PrintOut(arguments.Has("json") ? BlitJson(bench, ranking) : BlitText(bench, ranking));
  return ranking.AllVerified() ? ExitStatus::Done : ExitStatus::CheckFailed;
}

}  // namespace

Command BlitCommand() {
  Flags flags = {
      {"size", "X,Y[,Z]", "the rectangle, in pixels"},
      {"format", "NAME", "as in GLSL: rgba8 (the default), r8, rg16f, rgba32ui, ..."},
      {"samples", "N", "of a resolve's source (4 by default), or else of both images"},
      {"tiling", "linear|thin|thick", "of the target; thin by default"},
      {"offset", "X,Y[,Z]", "where the rectangle lies in the target"},
      {"image", "X,Y[,Z]", "the size of the target, if it goes on past the rectangle"},
      {"source-tiling", "linear|thin|thick", "by default the target's; thin for a resolve"},
      {"source-offset", "X,Y[,Z]", "as --offset"},
      {"source-image", "X,Y[,Z]", "as --image"},
      {"source-size", "X,Y[,Z]", "must equal --size, as nothing is scaled"},
      {"flip", "", "turn the rectangle upside down"},
      {"colour", "R,G,B,A", "of a clear"},
      {"lane", "X,Y[,Z]", "try only this block of pixels a lane; may be repeated"},
      {"lane-bytes", "N", "try only lanes of so many bytes"},
      {"no-clauses", "", "try no memory clauses"},
      {"no-d16", "", "try no 16-bit data"},
      {"no-a16", "", "try no 16-bit addresses"},
      {"no-fp16", "", "try no resolving in FP16"},
      {"split-blocks", "", "add a variant whose work-groups share 256-byte blocks"},
      {"all", "", "try every combination, not one choice at a time"},
      {"output,o", "DIR", "write the best compute and pixel shader, with launch files and images"},
  };
  constexpr auto kShared = std::to_array<std::string_view>(
      {"gpu", "set", "wave", "workgroup", "seed", "warm", "no-sampling", "threads", "json"});
  for (const Flag& flag : KernelFlags() + RunFlags() + ViewFlags()) {
    if (std::ranges::count(kShared, flag.name) != 0) flags.push_back(flag);
  }
  return {
      "blit", "clear|copy|resolve --size X,Y", "generate, verify and rank shaders for images", 1, 1, flags,
      DoBlit};
}

}  // namespace halfwave::cli
