#include "sim/cypress/wave.h"

namespace halfwave::cypress {
namespace {

constexpr size_t kMostEntries = 1024;
constexpr uint32_t kMostNesting = 32;

LaneSet WholeQuads(LaneSet lanes) {
  return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111111111111111) * 0xf;
}

}  // namespace

void Flow::Start(LaneSet lanes) {
  existing = active = valid = lanes;
  index_registers = {};
  stack_.clear();
  loops_.clear();
  calls_.clear();
}

LaneSet Flow::LanesFor(const Control& control) const {
  const Form form = control.form();
  const bool exports = form == Form::Export || form == Form::Rat;
  if (!exports && control.words[cf::kWholeQuad] != 0) return WholeQuads(active) & existing;
  if (form == Form::AluClause) return active;
  if (!exports && control.words[cf::kCondition] != 0) return 0;
  return form == Form::Export || control.words[cf::kValidPixels] != 0 ? active & valid : active;
}

void Flow::CheckDepth() const {
  if (stack_.size() + loops_.size() + calls_.size() >= kMostEntries)
    RefuseLine("the stack grows past {} entries", kMostEntries);
}

void Flow::Push() {
  CheckDepth();
  stack_.push_back(active);
}

void Flow::Pop(uint32_t count) {
  if (count == 0) return;
  if (stack_.size() < count + (loops_.empty() ? 0 : loops_.back().depth))
    RefuseLine("this pops a mask that nothing pushed");
  active = stack_[stack_.size() - count] & ~Retired();
  stack_.resize(stack_.size() - count);
}

void Flow::Else() {
  if (stack_.empty()) RefuseLine("ELSE needs a pushed mask");
  active = stack_.back() & ~active & ~Retired();
}

Flow::Loop& Flow::InnermostLoop() {
  if (loops_.empty()) RefuseLine("this is outside every loop");
  return loops_.back();
}

bool Flow::Retire(LaneSet lanes, LaneSet Loop::* how) {
  InnermostLoop().*how |= lanes;
  active &= ~lanes;
  return (loops_.back().entered & ~Retired()) == 0;
}

void Flow::BeginAluClause(const Control& clause) {
  if (clause.op == ControlOp::AluPushBefore) Push();
  predicate = passing = active;
}

void Flow::EndAluClause(const Control& clause) {
  const LaneSet failing = active & ~passing;
  active &= passing;
  switch (clause.op) {
    case ControlOp::AluPopAfter: return Pop(1);
    case ControlOp::AluPop2After: return Pop(2);
    case ControlOp::AluElseAfter: return Else();
    case ControlOp::AluBreak: Retire(failing, &Loop::broken); break;
    case ControlOp::AluContinue: Retire(failing, &Loop::continued); break;
    default: break;
  }
}

bool Flow::EnterLoop(const Program& program, const Control& control, LaneSet lanes) {
  Loop loop = {.entered = active, .broken = active & ~lanes, .depth = stack_.size(), .index = loop_index()};
  if (control.op != ControlOp::LoopDx10) {
    const LoopConstant& constant = program.loop_constants.at(control.words[cf::kConstant]);
    loop.trips_left = constant.count;
    if (control.op == ControlOp::LoopStart)
      std::tie(loop.index, loop.step) = std::pair(constant.start, constant.step);
  }
  if (lanes == 0 || loop.trips_left == 0) return false;
  CheckDepth();
  loops_.push_back(loop);
  active &= lanes;
  return true;
}

bool Flow::RepeatLoop() {
  Loop& loop = InnermostLoop();
  stack_.resize(loop.depth);
  loop.continued = 0;
  loop.index += loop.step;
  active = loop.entered & ~loop.broken;
  if (active != 0 && (!loop.trips_left || --*loop.trips_left != 0)) return true;
  active = loop.entered;
  loops_.pop_back();
  return false;
}

// The entries follow the instruction, and its target follows them.
uint32_t Flow::TableEntry(const Step& step, uint32_t next) const {
  return std::min(next + Index(step.control->words[cf::kTableSelect] - 3), step.target);
}

uint32_t Flow::Branch(const Program& program, const Step& step, uint32_t next) {
  const Control& control = *step.control;
  const LaneSet lanes = LanesFor(control);
  const auto skip = [&] {
    Pop(control.words[cf::kPopCount]);
    return step.target;
  };
  switch (control.op) {
    case ControlOp::Jump: return lanes == 0 ? skip() : next;
    case ControlOp::Push:
      if (lanes == 0) return skip();
      Push();
      active = lanes;
      return next;
    case ControlOp::Else:
      if (control.words[cf::kCondition] == 0) Else();
      return active == 0 ? skip() : next;
    case ControlOp::Pop:
      Pop(control.words[cf::kPopCount]);
      active = LanesFor(control);
      return next;
    case ControlOp::LoopEnd: return RepeatLoop() ? step.target : next;
    case ControlOp::Break:
    case ControlOp::Continue:
      if (!Retire(lanes & active, control.op == ControlOp::Break ? &Loop::broken : &Loop::continued))
        return next;
      stack_.resize(loops_.back().depth);
      return step.target;
    case ControlOp::Kill: valid &= ~lanes; return valid == 0 ? step.target : next;
    case ControlOp::JumpTable: return lanes == 0 ? step.target : TableEntry(step, next);
    case ControlOp::Call: {
      const uint32_t nesting = (calls_.empty() ? 0 : calls_.back().nesting) + control.words[cf::kCount];
      if (lanes == 0 || nesting > kMostNesting) return next;
      CheckDepth();
      calls_.push_back({next, nesting});
      return step.target;
    }
    case ControlOp::Return:
      if (calls_.empty()) RefuseLine("RETURN without a CALL");
      next = calls_.back().resume;
      calls_.pop_back();
      return next;
    default: return EnterLoop(program, control, lanes) ? next : skip();
  }
}

}  // namespace halfwave::cypress
