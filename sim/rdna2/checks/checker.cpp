#include "sim/rdna2/checks/checker.h"

#include <algorithm>

#include "sim/rdna2/checks/loads_in_flight.h"
#include "sim/rdna2/checks/unset_registers.h"

namespace halfwave::rdna2 {
namespace {

constexpr size_t kFirstWaves = 16;
constexpr size_t kMostChosen = 64;
constexpr uint64_t kInstructionsOfFirstWave = 1 << 20;
constexpr uint64_t kInstructionsOfOthers = 1 << 14;
// Later trips of a loop show nothing new, so they only keep the counters.
constexpr uint8_t kVisits = 4;

}  // namespace

class Checker::OfWave final : public WaveObserver {
 public:
  OfWave(const Program& program, const RegisterSet& provided, uint64_t instructions)
      : program_(program), unset_(program, provided), visits_(program.size()), left_(instructions) {}

  void Before(Crew& crew, uint32_t wave, InstructionIndex index) override {
    const Instruction& inst = program_.code[index];
    const uint64_t exec = crew.Mask(kExec, wave);
    if (visits_[index] < kVisits) {
      ++visits_[index];
      CheckWaits(index, exec);
      CheckUnset(index, exec);
    }
    if (inst.info().timing == Class::Wait) loads_.Wait(WaitsOf(inst));
    loads_.Issue(inst, index, exec);
    if (--left_ == 0) crew.waves[wave].observer = nullptr;
  }

  bool Saw(InstructionIndex index) const { return visits_[index] != 0; }

  std::vector<Finding> findings;

 private:
  void CheckWaits(InstructionIndex index, uint64_t exec) {
    const Instruction& inst = program_.code[index];
    for (const RegisterUse& read : Reads(inst, program_.wave)) {
      const auto missing = loads_.Needs(read, exec);
      if (!missing) continue;
      const Instruction& load = program_.code[missing->load];
      findings.push_back(
          {"missing_wait", inst.line,
           fmt::format("{} reads {} before the {} of line {} has delivered it; put s_waitcnt {}({}) first",
                       inst.info().name, OperandName(Registers(missing->reg)), load.info().name,
                       Number(load.line), missing->counter == Counter::Vm ? "vmcnt" : "lgkmcnt",
                       missing->count)});
      // Later reads would be mended by the same wait.
      WaitCounts mend = kNoWait;
      mend[missing->counter] = static_cast<uint8_t>(missing->count);
      loads_.Wait(mend);
    }
  }

  void CheckUnset(InstructionIndex index, uint64_t exec) {
    const auto read = unset_.Step(index, exec != 0);
    if (!read || !reported_.insert(read->reg).second) return;
    const Instruction& inst = program_.code[read->index];
    std::string message = fmt::format("{} reads {}, which nothing has set", inst.info().name,
                                      OperandName(Registers(read->reg)));
    if (read->index != index)
      message += fmt::format(", and line {} uses the copy", Number(program_.code[index].line));
    findings.push_back({"unset_register", inst.line, std::move(message)});
  }

  const Program& program_;
  LoadsInFlight loads_;
  UnsetRegisters unset_;
  std::set<Reg> reported_;
  std::vector<uint8_t> visits_;
  uint64_t left_;
};

Checker::Checker(const Program& program, const RegisterSet& provided, uint64_t group_count)
    : program_(program), provided_(provided), group_count_(group_count) {}

Checker::~Checker() = default;

bool Checker::FollowsOnlyTheLastGroup() const { return waves_.size() >= kFirstWaves && chosen_.empty(); }

const std::set<WaveNumber>& Checker::ChooseForUnseenCode(std::span<const WaveNumber> first_waves) {
  for (InstructionIndex i = 0; i < first_waves.size() && chosen_.size() < kMostChosen; ++i) {
    // The very first wave has had all the time that any gets.
    if (first_waves[i] != WaveNumber{} && first_waves[i] != WaveNumber{0} &&
        std::ranges::none_of(waves_, [&](const auto& wave) { return wave->Saw(i); }))
      chosen_.insert(first_waves[i]);
  }
  return chosen_;
}

WaveObserver* Checker::Follow(const Wave& wave) {
  if (!chosen_.empty() && !chosen_.contains(wave.number())) return nullptr;
  if (FollowsOnlyTheLastGroup() && wave.group->number + 1 != group_count_) return nullptr;
  const uint64_t instructions =
      waves_.empty() || !chosen_.empty() ? kInstructionsOfFirstWave : kInstructionsOfOthers;
  return waves_.emplace_back(std::make_unique<OfWave>(program_, provided_, instructions)).get();
}

std::vector<Finding> Checker::Findings() const {
  std::vector<Finding> findings;
  std::set<std::pair<LineNumber, std::string_view>> seen;
  for (const auto& wave : waves_) {
    for (const Finding& finding : wave->findings) {
      if (seen.emplace(finding.line, finding.kind).second) findings.push_back(finding);
    }
  }
  return findings;
}

}  // namespace halfwave::rdna2
