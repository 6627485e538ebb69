#pragma once

#include <memory>

#include "isa/rdna2/liveness.h"
#include "sim/rdna2/observer.h"
#include "sim/report/report.h"

namespace halfwave::rdna2 {

// Finds reads that hardware would let pass with a wrong value: before their wait, or of an unset register.
// It follows the first waves of a launch and those of its last work-group, lane by lane, since compilers
// leave out waits for lanes that are off.
class Checker final : public Observer {
 public:
  Checker(const Program& program, const RegisterSet& provided, uint64_t group_count);
  ~Checker() override;

  WaveObserver* Follow(const Wave& wave) override;
  bool FollowsOnlyTheLastGroup() const override;
  // One of each kind for a line at most.
  std::vector<Finding> Findings() const;

 private:
  class OfWave;

  const Program& program_;
  RegisterSet provided_;
  uint64_t group_count_;
  std::vector<std::unique_ptr<OfWave>> waves_;
};

}  // namespace halfwave::rdna2
