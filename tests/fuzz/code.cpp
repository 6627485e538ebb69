// Listings and machine code.

#include <cstring>

#include "isa/cypress/encoding.h"
#include "isa/cypress/printer.h"
#include "isa/cypress/reader.h"
#include "isa/rdna2/code_object.h"
#include "isa/rdna2/encoding.h"
#include "isa/rdna2/printer.h"
#include "isa/rdna2/reader.h"
#include "isa/rdna2/writer.h"
#include "sim/passes.h"
#include "sim/report/json_view.h"
#include "sim/report/text_view.h"
#include "tests/fuzz/targets.h"

namespace halfwave::fuzz {
namespace {

constexpr rdna2::FeatureSet kAllFeatures = {{true, true, true}};

// Reading is a hundred times faster than the rest, so only some listings go on.
void UseListing(const std::shared_ptr<const Source>& source, Launch launch) {
  const size_t lot = std::hash<std::string_view>{}(source->text()) % 32;
  if (lot >= 8) return;
  const Job job = MakeJob(std::move(launch), source);
  if (lot == 0) {
    Show(Run(job).report);
  } else if (lot < 3) {
    const std::vector<PassList> lists = job.architecture->Combinations();
    Show(Analyze(ApplyPasses(job, lists[source->text().size() % lists.size()])));
  } else {
    Show(Analyze(job));
  }
}

// Machine code has bits that mean nothing, so it is the text that must stay the same.
void UseCypress(const cypress::Program& program) {
  cypress::Encode(program);
  const std::string text = cypress::Print(program);
  RequireAccepted([&] {
    Require(cypress::Print(cypress::ReadProgram(SourceOf(text))) == text, "printed text reads back");
  });
}

void DecodeRdna2(std::span<const uint32_t> words, rdna2::WaveSize wave, const rdna2::FeatureSet& features) {
  try {
    while (!words.empty()) {
      const std::string text = rdna2::Print(rdna2::Decode(words, wave, features));
      RequireAccepted([&] { rdna2::ReadInstructions(SourceOf(text), {.wave = wave, .features = features}); });
    }
  } catch (const LineError& error) {
    throw InputError(error.what());
  }
}

}  // namespace

void Rdna2Text(std::string_view bytes) {
  const auto source = SourceOf(bytes);
  const rdna2::Program program = rdna2::ReadProgram(source, {.features = kAllFeatures});
  rdna2::MemoryImage(program);
  rdna2::WriteListing(program);
  Launch launch = SmallLaunch();
  launch.features.assign(rdna2::kFeatureNames.begin(), rdna2::kFeatureNames.end());
  UseListing(source, launch);
}

void CypressText(std::string_view bytes) {
  const auto source = SourceOf(bytes);
  UseCypress(cypress::ReadProgram(source));
  UseListing(source, SmallLaunch());
}

// A code object, or else a byte that says how to read the raw code after it.
void MachineCodeFile(std::string_view bytes) {
  if (rdna2::IsCodeObject(bytes)) {
    const auto source = rdna2::DisassembleCodeObject("fuzzed", std::string(bytes));
    rdna2::MemoryImage(rdna2::ReadProgram(source));
    return UseListing(source, SmallLaunch());
  }
  if (bytes.size() < 5) return;
  const std::vector<uint32_t> words = WordsOf(bytes.substr(1));
  if (bytes[0] == 'c') return UseCypress(cypress::Decode(words, SourceOf("")));
  DecodeRdna2(words, (bytes[0] & 1) != 0 ? rdna2::WaveSize::Wave32 : rdna2::WaveSize::Wave64,
              (bytes[0] & 2) != 0 ? kAllFeatures : rdna2::FeatureSet{});
}

Launch SmallLaunch() {
  return {.file = "fuzzed",
          .kernel = "fuzzed",
          .grid = Extent{{96, 1, 1}},
          .max_instructions = 2000,
          .threads = 1};
}

std::shared_ptr<const Source> SourceOf(std::string_view text) {
  return std::make_shared<const Source>("fuzzed", std::string(text));
}

std::vector<uint32_t> WordsOf(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / 4);
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), 4 * words.size());
  return words;
}

void Show(const Report& report) {
  ReportText(report);
  AnnotatedListing(report);
  JsonText(report);
}

void Require(bool holds, std::string_view what) {
  if (!holds) throw std::logic_error(fmt::format("it should hold that {}", what));
}

void RequireAccepted(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    throw std::logic_error(fmt::format("this should be accepted: {}", error.what()));
  }
}

}  // namespace halfwave::fuzz
