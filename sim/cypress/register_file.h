#pragma once

#include <map>
#include <vector>

#include "isa/cypress/program.h"
#include "sim/lanes/job.h"

namespace halfwave::cypress {

// The wavefronts that share one register file, and run each operation together.
inline constexpr uint32_t kBlockWaves = kRegisterWords / kWaveLanes;

// A value for every lane of a block: a register, or one row that stands for all.
struct Lanes {
  uint32_t at = 0;
  bool uniform = false;

  LaneInput input() const { return {.at = at, .step = uniform ? LaneInput::kSameRow : LaneInput::kNextRow}; }
  // The register `count` places on.
  Lanes operator+(uint32_t count) const { return {at + count * kRegisterWords}; }
  uint32_t Word(uint32_t wave, uint32_t lane) const {
    return at + (uniform ? lane % kRowLanes : wave * kWaveLanes + lane);
  }
  bool operator==(const Lanes&) const = default;
};

// Where everything lies in a register file.
class FileLayout {
 public:
  // Lane masks, one word a row.
  static constexpr uint32_t kPredicateWords = 8;
  static constexpr uint32_t kKillWords = 16;

  explicit FileLayout(const Program& program);

  Lanes Of(Register reg) const {
    return first_gpr_ + (reg.gpr < kDiscardGpr ? reg.gpr : gprs_ + reg.gpr - kDiscardGpr) * kChannels +
           reg.channel;
  }
  // The GPRs that an index can reach.
  uint32_t gprs() const { return gprs_; }
  Lanes AddRegisters(uint32_t count);
  Lanes Constant(uint32_t bits);
  // A register that is the same in every wave.
  Lanes PerLane(const std::array<uint32_t, kWaveLanes>& values);

  uint32_t words() const { return words_; }
  // Writes the constants into a zeroed file.
  void Fill(uint32_t* file) const;

 private:
  uint32_t gprs_;
  uint32_t words_ = kRowLanes;
  Lanes first_gpr_;
  std::map<uint32_t, Lanes> constants_;
  std::map<std::array<uint32_t, kWaveLanes>, Lanes> patterns_;
};

}  // namespace halfwave::cypress
