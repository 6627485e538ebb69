#pragma once

#include <memory>
#include <set>

#include "isa/rdna2/liveness.h"
#include "sim/rdna2/observer.h"
#include "sim/report/report.h"

namespace halfwave::rdna2 {

// Finds reads that hardware would let pass with a wrong value: before their wait, or of an unset register.
// It follows whole waves, lane by lane, since compilers leave out waits for lanes that are off: the first of
// a launch, those of its last work-group, and then any that it takes to see the rest of the code that ran.
class Checker final : public Observer {
 public:
  Checker(const Program& program, const RegisterSet& provided, uint64_t group_count);
  ~Checker() override;

  WaveObserver* Follow(const Wave& wave) override;
  bool FollowsOnlyTheLastGroup() const override;
  // After a launch, given the first wave to come to each block: chooses the only waves to follow in a second
  // launch, and returns them.
  const std::set<WaveNumber>& ChooseForUnseenCode(std::span<const WaveNumber> first_waves);
  // One of each kind for a line at most.
  std::vector<Finding> Findings() const;

 private:
  class OfWave;

  const Program& program_;
  RegisterSet provided_;
  uint64_t group_count_;
  std::set<WaveNumber> chosen_;
  std::vector<std::unique_ptr<OfWave>> waves_;
};

}  // namespace halfwave::rdna2
