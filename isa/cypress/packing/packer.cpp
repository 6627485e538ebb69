#include "isa/cypress/packing/packer.h"

#include <algorithm>

#include "isa/cypress/packing/scheduler.h"

namespace halfwave::cypress {
namespace {

// Longer runs are packed in parts, so that time grows no faster than the program.
constexpr size_t kMostClausesInRun = 32;
// A clause switch takes about as long as five bundles.
constexpr size_t kClauseCost = 5;

using Priority = Strategy::Priority;
constexpr auto kStrategies = std::to_array<Strategy>({
    {Priority::LongestPath},
    {Priority::SourceOrder},
    {Priority::LongestPath, 48},
    {Priority::LongestPath, 16},
    {Priority::SourceOrder, 16, 96},
    {Priority::SourceOrder, 4, 64},
});

size_t BundleCount(std::span<const Control> clauses) {
  size_t bundles = 0;
  for (const Control& clause : clauses) bundles += clause.bundles.size();
  return bundles;
}

size_t Cost(std::span<const Control> clauses) { return BundleCount(clauses) + kClauseCost * clauses.size(); }

// Takes the windows of `next` into `windows`, if none differs.
bool ShareWindows(std::array<ConstantWindow, kConstantWindows>& windows, const Control& next) {
  auto shared = windows;
  for (unsigned i = 0; i < kConstantWindows; ++i) {
    if (next.windows[i].size() == 0) continue;
    if (shared[i].size() != 0 && shared[i] != next.windows[i]) return false;
    shared[i] = next.windows[i];
  }
  windows = shared;
  return true;
}

// Whether nothing happens at the end of the clause, so that the next could be part of it.
bool RunsOn(const Control& clause, const Control& next) {
  return clause.op == ControlOp::Alu && next.form() == Form::AluClause && clause.words == next.words &&
         !clause.Any([](const Operation& operation) {
           const Kind kind = operation.info().kind;
           return operation.update_mask || operation.update_predicate || kind == Kind::Kill ||
                  kind == Kind::Sync;
         });
}

void DropUnusedWindows(Control& clause) {
  for (unsigned i = 0; i < kConstantWindows; ++i) {
    const auto reads = [&](const Operand& source) { return source.is_constant() && source.window() == i; };
    if (!clause.Any(
            [&](const Operation& operation) { return std::ranges::any_of(operation.sources(), reads); }))
      clause.windows[i] = {};
  }
}

std::vector<Control> ClausesOf(const Schedule& schedule, std::span<const Control> run) {
  Control blank(ControlOp::Alu, run.front().line);
  blank.words = run.front().words;
  for (const Control& clause : run) ShareWindows(blank.windows, clause);
  std::vector<Control> clauses(schedule.steps.back().clause + 1, blank);
  for (const Schedule::Step& step : schedule.steps) clauses[step.clause].bundles.push_back(step.bundle);
  std::ranges::for_each(clauses, DropUnusedWindows);
  clauses.back().op = run.back().op;
  return clauses;
}

class Packer {
 public:
  Packer(const Program& program, uint32_t gpr_limit)
      : program_(program),
        live_(LiveAfter(program)),
        gpr_limit_(std::min(std::max(gpr_limit, program.gprs()), kDiscardGpr)),
        targeted_(program.code.size()) {
    for (const Control& control : program.code) {
      if (control.form() == Form::Branch) targeted_[control.target] = true;
    }
  }

  std::vector<Control> Run() {
    std::vector<Control> code;
    std::vector<uint32_t> moved_to(program_.code.size());
    for (size_t first = 0; first < program_.code.size();) {
      const size_t end = EndOfRun(first);
      moved_to[first] = static_cast<uint32_t>(code.size());
      std::ranges::move(PackRun(first, end), std::back_inserter(code));
      first = end;
    }
    for (Control& control : code) {
      if (control.form() == Form::Branch) control.target = moved_to[control.target];
      control.address.reset();
    }
    return code;
  }

  std::vector<Obstacle> obstacles;

 private:
  size_t EndOfRun(size_t first) const {
    const std::vector<Control>& code = program_.code;
    auto windows = code[first].windows;
    size_t end = first + 1;
    while (end < code.size() && end - first < kMostClausesInRun && !targeted_[end] &&
           RunsOn(code[end - 1], code[end]) && ShareWindows(windows, code[end])) {
      ++end;
    }
    return end;
  }

  // What cannot be packed as a whole is packed clause by clause.
  std::vector<Control> PackRun(size_t first, size_t end) {
    const std::span<const Control> run = std::span(program_.code).subspan(first, end - first);
    if (std::optional<std::vector<Control>> packed = Pack(run, live_[end - 1])) return std::move(*packed);
    if (run.size() == 1) return {run.front()};
    std::vector<Control> clauses;
    for (size_t i = first; i < end; ++i) std::ranges::move(PackRun(i, i + 1), std::back_inserter(clauses));
    return clauses;
  }

  std::optional<std::vector<Control>> Pack(std::span<const Control> run, const RegisterSet& live_after) {
    if (run.front().form() != Form::AluClause || run.front().words[cf::kWholeQuad] != 0) return std::nullopt;
    std::vector<Bundle> bundles;
    for (const Control& clause : run)
      bundles.insert(bundles.end(), clause.bundles.begin(), clause.bundles.end());
    const Dataflow flow(bundles, live_after);
    if (flow.obstacle) {
      if (run.size() == 1) obstacles.push_back({flow.obstacle->first, std::string(flow.obstacle->second)});
      return std::nullopt;
    }
    std::optional<std::vector<Control>> best;
    for (const Strategy& strategy : kStrategies) {
      std::optional<Schedule> schedule = MakeSchedule(flow, strategy);
      if (!schedule || schedule->steps.size() > bundles.size() ||
          !AllocateRegisters(flow, *schedule, gpr_limit_))
        continue;
      std::vector<Control> clauses = ClausesOf(*schedule, run);
      if (Cost(clauses) < (best ? Cost(*best) : Cost(run))) best = std::move(clauses);
    }
    return best;
  }

  const Program& program_;
  std::vector<RegisterSet> live_;
  uint32_t gpr_limit_;
  std::vector<bool> targeted_;
};

}  // namespace

PassOutcome PackBundles(Program& program, uint32_t gpr_limit) {
  PassOutcome outcome = {std::string(kBundlePass.name)};
  if (program.gprs() > kDiscardGpr) {
    outcome.summary = "the kernel uses the registers that would be clause temporaries";
    return outcome;
  }
  Packer packer(program, gpr_limit);
  std::vector<Control> code = packer.Run();
  outcome.obstacles = std::move(packer.obstacles);
  outcome.applied = Cost(code) < Cost(program.code);
  if (!outcome.applied) {
    outcome.summary = "it found no packing with fewer bundles";
    return outcome;
  }
  const uint32_t before = program.bundle_count();
  program.code = std::move(code);
  Finish(program);
  const double operations = program.operation_count();
  outcome.summary =
      fmt::format("{} bundles become {}: from {:.2f} to {:.2f} operations a bundle", before,
                  program.bundle_count(), operations / before, operations / program.bundle_count());
  return outcome;
}

}  // namespace halfwave::cypress
