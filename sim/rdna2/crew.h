#pragma once

// The state that RDNA2 code runs on. A crew is eight wave32s or four wave64s in one register file, so
// that those at the same instruction execute it together.

#include <map>
#include <vector>

#include "isa/bits.h"
#include "isa/rdna2/program.h"
#include "models/trace.h"
#include "sim/lanes/dense_transfer.h"
#include "sim/launch/geometry.h"
#include "sim/launch/memory.h"

namespace halfwave::rdna2 {

// Positions in a crew's file. Wave w has word w of each scalar register and row w of each vector
// register; the upper half of a wave64 is row w + 4. A lane mask is thus one word a row, in order.
class FileLayout {
 public:
  static constexpr uint32_t kTemporaries = 12;
  // Scalar storage under codes that name no register.
  static constexpr Reg kSink{128};
  static constexpr Reg kScratchPad{144};  // Four words.
  static constexpr Reg kFlatScratch{148};
  static constexpr Reg kJumpTarget{150};
  static constexpr Reg kBranchFlag{152};

  FileLayout(WaveSize wave, uint32_t vgprs) : waves_(kRows / Halves(wave)), vgprs_(vgprs) {}

  uint32_t waves() const { return waves_; }
  uint32_t vgprs() const { return vgprs_; }
  uint32_t Scalar(Reg reg) const { return kScalars + reg.code * waves_; }
  static uint32_t Vector(Reg reg) { return kVectors + reg.index() * kRegisterWords; }
  static uint32_t Temporary(uint32_t index) { return kFirstTemporary + index * kRegisterWords; }
  // The word that says whether a temporary holds one row or all.
  static uint16_t StepOf(uint32_t temporary) {
    return static_cast<uint16_t>(LaneInput::kFixedSteps + temporary);
  }

  // A row of copies of `bits`.
  uint32_t Constant(uint32_t bits);
  // Words that never change, padded to whole rows.
  uint32_t Table(std::span<const uint32_t> words);

  uint32_t first_constant() const { return kVectors + vgprs_ * kRegisterWords; }
  const std::vector<uint32_t>& constants() const { return constants_; }

 private:
  static constexpr uint32_t kScalars = kRowLanes;
  static constexpr uint32_t kFirstTemporary = kScalars + 256 * kRows;
  static constexpr uint32_t kVectors = kFirstTemporary + kTemporaries * kRegisterWords;

  uint32_t waves_;
  uint32_t vgprs_;
  std::vector<uint32_t> constants_;
  std::map<uint32_t, uint32_t> constant_rows_;
};

struct Wave;
class WaveObserver;

struct Group {
  uint64_t number = 0;
  Coordinates id{};
  Extent size;
  std::vector<Wave*> waves;
  uint32_t unfinished = 0;
  uint32_t at_barrier = 0;
  std::vector<uint8_t> lds;
  std::shared_ptr<GroupTrace> trace;  // Null without timing.
};

// Which wave of a launch, in the canonical order.
struct WaveNumber {
  static constexpr uint64_t kPerGroup = 32;

  uint64_t bits = ~uint64_t{0};

  uint64_t group() const { return bits / kPerGroup; }
  auto operator<=>(const WaveNumber&) const = default;
};

struct Wave {
  enum class State : uint8_t { Finished, Ready, AtBarrier, Queued };

  State state = State::Finished;
  InstructionIndex pc = 0;
  FloatMode mode;
  uint64_t executed = 0;
  Group* group = nullptr;
  uint32_t index = 0;  // Within its group.
  WaveTrace* trace = nullptr;
  Region* scratch = nullptr;
  WaveObserver* observer = nullptr;

  WaveNumber number() const { return {group->number * WaveNumber::kPerGroup + index}; }
};

class Machine;

struct Crew : LaneState {
  Crew(Machine& owner, const FileLayout& file_layout);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  // Every job of an RDNA2 program runs on a crew.
  static Crew& Of(LaneState& state) { return static_cast<Crew&>(state); }

  void ClearRegisters();
  uint32_t WaveOf(uint32_t row) const { return row & (size - 1); }
  uint32_t RowOf(uint32_t wave, uint32_t lane) const { return lane / kRowLanes * size + wave; }
  // The number within its wave of the first lane of a row.
  uint32_t FirstLane(uint32_t row) const { return row < size ? 0 : kRowLanes; }

  uint32_t& Scalar(Reg reg, uint32_t wave) { return file[layout.Scalar(reg) + wave]; }
  uint64_t Pair(Reg reg, uint32_t wave) { return uint64_t{Scalar(reg + 1, wave)} << 32 | Scalar(reg, wave); }
  void SetPair(Reg reg, uint32_t wave, uint64_t value) {
    Scalar(reg, wave) = static_cast<uint32_t>(value);
    Scalar(reg + 1, wave) = static_cast<uint32_t>(value >> 32);
  }
  uint64_t Mask(Reg reg, uint32_t wave) { return size == kRows ? Scalar(reg, wave) : Pair(reg, wave); }
  bool AllWavesAgree(Reg first, uint32_t count) const { return WordsAgree(layout.Scalar(first), count); }
  // For `count` scalar values from a position in the file.
  bool WordsAgree(uint32_t position, uint32_t count) const;
  uint32_t* Row(uint32_t position, uint32_t row) { return file + position + row * kRowLanes; }
  const uint32_t* Row(const LaneInput& input, uint32_t row) const {
    return file + input.at + row * file[input.step];
  }
  uint32_t& Lane(uint32_t position, uint32_t wave, uint32_t lane) {
    return Row(position, RowOf(wave, lane))[lane % kRowLanes];
  }

  // Takes the masks of the running waves from their EXEC registers.
  void LoadExec() { set_exec_(file + layout.Scalar(kExec), *this); }
  void SetRunning(uint32_t waves_to_run);

  Machine& machine;
  const FileLayout& layout;
  uint32_t size;         // In waves.
  uint32_t running = 0;  // One bit a wave.
  RowMasks selected{};   // All ones for each running wave.
  std::array<Wave, kRows> waves;
  DenseWindow lds;  // Of each row's group.

 private:
  struct alignas(64) Line {
    std::array<uint32_t, 16> words;
  };
  std::vector<Line> storage_;
  void (*set_exec_)(const uint32_t*, LaneState&);
};

}  // namespace halfwave::rdna2
