#pragma once

#include <map>
#include <vector>

#include "isa/cypress/steps.h"
#include "models/cypress/trace.h"

namespace halfwave::cypress {

// A bit for each lane.
using LaneSet = uint64_t;

// Which lanes of a wavefront run, and where it goes next. Throws LineError where the code misuses its stack.
class Flow {
 public:
  void Start(LaneSet lanes);

  // The lanes that an instruction with these words works on.
  LaneSet LanesFor(const Control& control) const;
  void BeginAluClause(const Control& clause);
  void EndAluClause(const Control& clause);
  // Runs an instruction of Form::Branch, or RETURN. `next` is the step after it.
  uint32_t Branch(const Program& program, const Step& step, uint32_t next);

  int32_t loop_index() const { return loops_.empty() ? 0 : loops_.back().index; }
  // For an index mode: 0 is none, 1 and 2 the index registers.
  uint32_t Index(uint32_t mode) const { return mode == 1 || mode == 2 ? index_registers[mode - 1] : 0; }

  LaneSet existing = 0;
  LaneSet active = 0;
  LaneSet valid = 0;  // Not killed.
  LaneSet predicate = 0;
  LaneSet passing = 0;  // Those that stay active after this ALU clause.
  std::array<uint32_t, 2> index_registers{};

 private:
  struct Loop {
    LaneSet entered = 0;
    LaneSet broken = 0;
    LaneSet continued = 0;
    size_t depth = 0;  // Of the mask stack.
    std::optional<uint32_t> trips_left;
    int32_t index = 0;
    int32_t step = 0;
  };
  struct Call {
    uint32_t resume;
    uint32_t nesting;
  };

  LaneSet Retired() const { return loops_.empty() ? 0 : loops_.back().broken | loops_.back().continued; }
  void CheckDepth() const;
  void Push();
  void Pop(uint32_t count);
  void Else();
  Loop& InnermostLoop();
  // Returns whether every lane is done with this iteration.
  bool Retire(LaneSet lanes, LaneSet Loop::* how);
  bool EnterLoop(const Program& program, const Control& control, LaneSet lanes);
  bool RepeatLoop();
  uint32_t TableEntry(const Step& step, uint32_t next) const;

  std::vector<LaneSet> stack_;
  std::vector<Loop> loops_;
  std::vector<Call> calls_;
};

struct Wave {
  enum class State : uint8_t { Done, Ready, Waiting };

  State state = State::Done;
  uint32_t step = 0;
  uint32_t last_row = 0;
  Flow flow;
  uint32_t group = 0;  // Within the gang.
  uint32_t index_in_group = 0;
  uint32_t lds_limit = 0;
  uint64_t instructions = 0;
  std::map<uint32_t, uint32_t> atomic_results;  // By return address.
  WaveTrace* trace = nullptr;                   // Null when nothing is recorded.
};

}  // namespace halfwave::cypress
