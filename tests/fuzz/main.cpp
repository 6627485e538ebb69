// One libFuzzer program for all targets. HALFWAVE_FUZZ names the one to run.

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "sim/output.h"
#include "tests/fuzz/targets.h"

namespace halfwave::fuzz {
namespace {

struct Target {
  std::string_view name;
  void (*run)(std::string_view);
  bool reads_json = false;
};

constexpr auto kTargets = std::to_array<Target>({{"rdna2", Rdna2Text},
                                                 {"cypress", CypressText},
                                                 {"code", MachineCodeFile},
                                                 {"npy", NpyFile},
                                                 {"launch", LaunchFile, true},
                                                 {"experiment", ExperimentFile, true},
                                                 {"chip", ChipFile, true},
                                                 {"programs", RandomProgram}});

const Target& Chosen() {
  static const Target* const chosen = [] {
    const char* name = std::getenv("HALFWAVE_FUZZ");
    return std::ranges::find(kTargets, name != nullptr ? name : "", &Target::name);
  }();
  if (chosen == kTargets.end()) throw std::invalid_argument("HALFWAVE_FUZZ names no target");
  return *chosen;
}

// libFuzzer's own limit is in wall-clock time, which a busy machine stretches.
constexpr std::clock_t kTooSlowToMutate = CLOCKS_PER_SEC / 4;
constexpr std::clock_t kSlowEnoughToSave = 5 * CLOCKS_PER_SEC;

int TryInput(std::string_view bytes) {
  const Target& target = Chosen();
  const std::clock_t start = std::clock();
  try {
    target.run(bytes);
  } catch (const InputError& error) {
    Require(*error.what() != '\0', "a refusal says why");
  } catch (const KernelFault& fault) {
    Require(*fault.what() != '\0', "a fault says why");
  }
  const std::clock_t spent = std::clock() - start;
  if (spent > kSlowEnoughToSave)
    FileWriter({}).Write(fmt::format("slow-{:x}", std::hash<std::string_view>{}(bytes)), bytes);
  return spent > kTooSlowToMutate ? -1 : 0;
}

}  // namespace
}  // namespace halfwave::fuzz

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return halfwave::fuzz::TryInput({reinterpret_cast<const char*>(data), size});
}

// Changing bytes mostly breaks the syntax of JSON, and then reaches only the library's parser.
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  if (halfwave::fuzz::Chosen().reads_json && seed % 4 != 0) {
    const std::string text = halfwave::fuzz::MutateJson({reinterpret_cast<const char*>(data), size}, seed);
    if (!text.empty() && text.size() <= room)
      return static_cast<size_t>(std::ranges::copy(text, data).out - data);
  }
  return LLVMFuzzerMutate(data, size, room);
}
}
