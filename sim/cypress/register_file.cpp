#include "sim/cypress/register_file.h"

#include <algorithm>

namespace halfwave::cypress {
namespace {

// LLVM counts only the registers that it names, so a private array may reach past its count.
uint32_t ReachableGprs(const Program& program) {
  const bool unbounded = program.indexes_gprs() && (program.abi == Abi::Llvm || !program.stated_gprs);
  return unbounded ? kDiscardGpr : std::clamp(program.gprs(), 2U, kDiscardGpr);
}

}  // namespace

FileLayout::FileLayout(const Program& program)
    : gprs_(ReachableGprs(program)), first_gpr_(AddRegisters((gprs_ + kGprs - kDiscardGpr) * kChannels)) {}

Lanes FileLayout::AddRegisters(uint32_t count) {
  return {std::exchange(words_, words_ + count * kRegisterWords)};
}

Lanes FileLayout::Constant(uint32_t bits) {
  const auto [found, fresh] = constants_.emplace(bits, Lanes{words_, true});
  if (fresh) words_ += kRowLanes;
  return found->second;
}

Lanes FileLayout::PerLane(const std::array<uint32_t, kWaveLanes>& values) {
  const auto [found, fresh] = patterns_.emplace(values, Lanes());
  if (fresh) found->second = AddRegisters(1);
  return found->second;
}

void FileLayout::Fill(uint32_t* file) const {
  WriteFixedSteps(file);
  for (const auto& [bits, lanes] : constants_) std::fill_n(file + lanes.at, kRowLanes, bits);
  for (const auto& [values, lanes] : patterns_) {
    for (uint32_t wave = 0; wave < kBlockWaves; ++wave) std::ranges::copy(values, file + lanes.Word(wave, 0));
  }
}

}  // namespace halfwave::cypress
