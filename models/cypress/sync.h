#pragma once

// Who waits for whom. The executor and the cycle model each keep their own, with their own wave numbers.
// Every call appends the waves that may go on to `woken`, the caller among them if it need not wait.

#include <array>
#include <vector>

#include "isa/cypress/fields.h"
#include "isa/cypress/opcode.h"

namespace halfwave::cypress {

using WaveList = std::vector<uint32_t>;

// GROUP_BARRIER, GROUP_SEQ_BEGIN and GROUP_SEQ_END of one work-group.
class GroupSync {
 public:
  void Reset(size_t waves);
  void Arrive(Op op, uint32_t wave, WaveList& woken);
  // A wave that has ended holds up no barrier.
  void Leave(WaveList& woken);
  bool finished() const { return alive_ == 0; }

 private:
  void Release(WaveList& woken);

  size_t alive_ = 0;
  WaveList waiting_;
  bool sequential_ = false;
  WaveList turns_;  // The next to run is last.
};

// The barriers and semaphores of global wave sync.
class GlobalSync {
 public:
  static constexpr uint32_t kResources = 32;

  void Arrive(ControlOp op, uint32_t resource, int32_t value, uint32_t wave, WaveList& woken);

 private:
  struct Resource {
    int64_t count = 0;
    WaveList at_semaphore;
    WaveList at_barrier;
  };
  std::array<Resource, kResources> resources_;
};

}  // namespace halfwave::cypress
