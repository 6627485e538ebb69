#include "models/cypress/cycle_model.h"

#include <algorithm>
#include <cmath>

#include "isa/bits.h"
#include "models/cypress/sync.h"
#include "models/timeline_recorder.h"

namespace halfwave::cypress {
namespace {

// Serves one request at a time, in order of arrival.
struct Server {
  Cycles free;
  Cycles busy;

  // Returns when the request starts.
  Cycles Take(Cycles now, Cycles duration) {
    const Cycles start = std::max(now, free);
    free = start + duration;
    busy += duration;
    return start;
  }
};

// The next event of each wave, in a tournament tree: a change costs one comparison a level, and no branch.
class Events {
 public:
  explicit Events(size_t places) : leaves_(std::bit_ceil(places)), tree_(2 * leaves_, kNone) {}

  bool empty() const { return tree_[1] == kNone; }
  // The earliest, and of those the lowest.
  uint32_t first() const { return tree_[1] & LowBits(kIdBits); }
  void Set(size_t place, Cycles time, uint32_t id) { Replace(place, time.count << kIdBits | id); }
  void Clear(size_t place) { Replace(place, kNone); }

 private:
  static constexpr uint64_t kNone = ~uint64_t{0};
  static constexpr unsigned kIdBits = 20;

  void Replace(size_t place, uint64_t event) {
    uint64_t* tree = tree_.data();
    size_t node = leaves_ + place;
    for (tree[node] = event; node > 1; tree[node /= 2] = event) event = std::min(event, tree[node ^ 1]);
  }

  size_t leaves_;
  std::vector<uint64_t> tree_;
};

// What the model asks of a step each time, gathered in one place.
struct StepFacts {
  explicit StepFacts(const Step& step)
      : first_row(step.first_row),
        form(step.control->form()),
        only_control(form == Form::Plain || form == Form::Branch || form == Form::Sync),
        starts_clause(step.starts_clause),
        awaits_stores(step.control->op == ControlOp::WaitAck) {}

  uint32_t first_row;
  Form form;
  bool only_control;
  bool starts_clause;
  bool awaits_stores;
  uint64_t runs = 0;  // Counted if `only_control`.
};

struct Simd {
  // A clause keeps its sequencer until it ends.
  std::array<Cycles, kAlternatingWaves> sequencer_free{};
  Server fetch;
};

struct Group {
  GroupTrace trace;
  GroupSync sync;
  uint64_t number = 0;
};

struct Wave {
  const WaveTrace* trace = nullptr;
  size_t next = 0;
  size_t next_line = 0;
  uint32_t row = 0;  // The last that it ran.
  uint32_t simd = 0;
  uint32_t place = 0;  // Among the events. Those in use lie together.
  Cycles born;
  Cycles now;
  Cycles acknowledged;  // When its stores are in memory.
  bool syncs_next = false;
  bool waiting = false;
};

// For the timeline.
struct UnitName {
  std::string_view kind;
  std::string_view place;
};

// Where and when a work-group can start.
struct Vacancy {
  uint32_t slot = 0;
  Cycles time;
};

}  // namespace

class CycleModel::Model {
 public:
  Model(const Chip& chip, std::span<const Step> steps, uint32_t groups_per_simd, size_t timeline_events)
      : chip_(chip),
        memory_(chip),
        steps_(steps),
        facts_(steps.begin(), steps.end()),
        simds_(chip_.simds),
        exports_(chip_.shader_engines),
        groups_(size_t{groups_per_simd} * chip_.simds),
        waves_(groups_.size() * kMostGroupWaves),
        events_(waves_.size()) {
    if (timeline_events != 0) timeline_.emplace(timeline_events);
  }

  void Add(GroupTrace& trace) {
    if (dispatched_ < groups_.size()) vacancy_ = {static_cast<uint32_t>(dispatched_)};
    while (!vacancy_ && !events_.empty()) Advance(events_.first());
    // Without one, all waves on the chip are stuck.
    if (const std::optional<Vacancy> vacancy = std::exchange(vacancy_, {}))
      Dispatch(trace, vacancy->slot, vacancy->time);
  }

  Timing Finish() {
    while (!events_.empty()) Advance(events_.first());
    for (const StepFacts& step : facts_)
      stalls_.Add(step.first_row, StallCause::Branch, step.first_row, chip_.control * step.runs);
    const auto stuck = std::ranges::find_if(waves_, &Wave::waiting);
    if (stuck != waves_.end()) timing_.stuck_row = stuck->row;
    timing_.stalls = stalls_.Rows();
    timing_.traffic = memory_.Traffic();
    timing_.loads = Loads();
    if (timeline_) timing_.timeline = timeline_->Take();
    return std::move(timing_);
  }

 private:
  static constexpr uint32_t kMostGroupWaves = 16;

  uint32_t SimdOf(uint32_t id) const { return waves_[id].simd; }

  void Dispatch(GroupTrace& trace, uint32_t slot, Cycles now) {
    Group& group = groups_[slot];
    std::swap(group.trace, trace);
    group.number = dispatched_++;
    group.sync.Reset(group.trace.size());
    for (uint32_t i = 0; i < group.trace.size(); ++i) {
      const double start = std::max(dispatcher_free_, now.AsDouble());
      dispatcher_free_ = start + chip_.dispatch_cycles;
      dispatcher_busy_ += chip_.dispatch_cycles;
      const Cycles born{static_cast<uint64_t>(std::ceil(start))};
      waves_[slot * kMostGroupWaves + i] = {.trace = &group.trace[i],
                                            .simd = slot % chip_.simds,
                                            .place = static_cast<uint32_t>(i * groups_.size()) + slot,
                                            .born = born,
                                            .now = born};
      Prepare(slot * kMostGroupWaves + i);
    }
  }

  // Holds the wave before the row `at` until `until`, for the sake of the row `producer`.
  void Stall(Wave& wave, Cycles until, StallCause cause, uint32_t at, uint32_t producer) {
    if (until <= wave.now) return;
    stalls_.Add(at, cause, producer, until - wave.now);
    wave.now = until;
  }

  // Holds the wave until a unit is free at `start`, and then has it issue the step there for `cycles`.
  void Issue(Wave& wave, const Step& step, StallCause cause, UnitName unit, Cycles start, Cycles cycles) {
    const Cycles ready = wave.now;
    Stall(wave, start, cause, step.first_row, step.first_row);
    if (timeline_ && wave.simd == 0) {
      const auto id = static_cast<uint32_t>(&wave - waves_.data());
      timeline_->Add(groups_[id / kMostGroupWaves].number, unit.kind, unit.place,
                     {id % kMostGroupWaves, 0, step.first_row, ready, wave.now, wave.now + cycles});
    }
    wave.now += cycles;
    timing_.issue_cycles += cycles;
  }

  uint32_t NextRow(const Wave& wave) const {
    return wave.next < wave.trace->steps.size() ? steps_[wave.trace->steps[wave.next].step].first_row
                                                : wave.row;
  }

  void Advance(uint32_t id) {
    Wave& wave = waves_[id];
    if (std::exchange(wave.syncs_next, false)) return Synchronise(id);
    if (wave.next == wave.trace->steps.size()) return Retire(id);
    Execute(id);
    Prepare(id);
  }

  // Runs on up to a step that needs something shared, which must wait for its turn among the events.
  void Prepare(uint32_t id) {
    Wave& wave = waves_[id];
    const std::span<const StepRecord> records = wave.trace->steps;
    // Hundreds of traces are read in turn, which is more than the host's prefetcher follows.
    __builtin_prefetch(records.data() + std::min(wave.next + 16, records.size()));
    while (!wave.syncs_next && wave.next < records.size()) {
      StepFacts& step = facts_[records[wave.next].step];
      if (!step.only_control) {
        if (step.starts_clause)
          Stall(wave, wave.now + chip_.clause_switch, StallCause::ClauseSwitch, step.first_row, wave.row);
        break;
      }
      ++step.runs;
      wave.now += chip_.control;
      if (step.awaits_stores)
        Stall(wave, wave.acknowledged, StallCause::VectorStore, step.first_row, wave.row);
      wave.row = step.first_row;
      wave.syncs_next = step.form == Form::Sync;
      ++wave.next;
    }
    events_.Set(wave.place, wave.now, id);
  }

  void Execute(uint32_t id) {
    Wave& wave = waves_[id];
    const StepRecord& record = wave.trace->steps[wave.next];
    const Step& step = steps_[record.step];
    const Form form = facts_[record.step].form;
    ++wave.next;
    wave.row = step.first_row + step.rows - 1;
    const Cycles cost{static_cast<uint64_t>(record.cost)};
    const std::span<const uint32_t> lines =
        std::span(wave.trace->lines).subspan(wave.next_line, record.lines);
    wave.next_line += record.lines;
    if (form == Form::AluClause) return RunAluClause(id, step, cost);
    if (step.control->op == ControlOp::Gds) {
      Use(wave, gds_, cost, StallCause::UnitBusy, step);
      return Stall(wave, wave.now + chip_.gds_latency, StallCause::Lds, NextRow(wave), wave.row);
    }
    if (form == Form::FetchClause) {
      const Cycles done = memory_.Load(SimdOf(id), lines, wave.now);

      Use(wave, simds_[SimdOf(id)].fetch, chip_.fetch * step.control->fetches.size(), StallCause::UnitBusy,
          step);
      return Stall(wave, done, StallCause::VectorLoad, NextRow(wave), wave.row);
    }
    const MemoryPath::Stored stored = memory_.Store(lines, wave.now);
    Use(wave, exports_[SimdOf(id) % chip_.shader_engines], cost, StallCause::Export, step);
    wave.acknowledged = std::max({wave.acknowledged, stored.acknowledged, wave.now});
    // The export buffer is small, so a wave waits until memory has room for its data.
    Stall(wave, stored.accepted, StallCause::VectorStore, wave.row, wave.row);
  }

  void Use(Wave& wave, Server& unit, Cycles cycles, StallCause cause, const Step& step) {
    const std::string_view name = cause == StallCause::Export ? "export" : &unit == &gds_ ? "GDS" : "fetch";
    Issue(wave, step, cause, {name, "SIMD 0"}, unit.Take(wave.now, cycles), cycles);
  }

  void RunAluClause(uint32_t id, const Step& step, Cycles conflicts) {
    Wave& wave = waves_[id];
    auto& sequencers = simds_[SimdOf(id)].sequencer_free;
    const size_t own = sequencers[1] < sequencers[0] ? 1 : 0;
    const Cycles start = std::max(wave.now, sequencers[own]);
    // A bank conflict stops the whole SIMD.
    if (sequencers[1 - own] > start) sequencers[1 - own] += conflicts;
    Issue(wave, step, StallCause::UnitBusy, {"ALU", own == 0 ? "SIMD 0 even" : "SIMD 0 odd"}, start,
          chip_.bundle_latency() * step.bundles.size());
    Stall(wave, wave.now + conflicts, StallCause::LdsConflict, step.first_row, step.first_row);
    sequencers[own] = wave.now;
    alu_busy_ += chip_.bundle * step.bundles.size();
    conflicts_ += conflicts;
    wave.syncs_next = step.sync != Op::NOP;
  }

  void Synchronise(uint32_t id) {
    Wave& wave = waves_[id];
    const StepRecord& record = wave.trace->steps[wave.next - 1];
    const Step& step = steps_[record.step];
    wave.waiting = true;
    events_.Clear(wave.place);
    if (step.sync != Op::NOP) {
      groups_[id / kMostGroupWaves].sync.Arrive(step.sync, id, woken_);
    } else {
      global_.Arrive(step.control->op, record.lines, record.cost, id, woken_);
    }
    Wake(wave.now);
  }

  void Wake(Cycles now) {
    for (const uint32_t id : woken_) {
      Wave& wave = waves_[id];
      wave.waiting = false;
      Stall(wave, now, StallCause::Barrier, NextRow(wave), wave.row);
      Prepare(id);
    }
    woken_.clear();
  }

  void Retire(uint32_t id) {
    const Wave wave = waves_[id];
    events_.Clear(wave.place);
    timing_.wave_cycles += wave.now - wave.born;
    timing_.cycles = std::max({timing_.cycles, wave.now, wave.acknowledged});
    GroupSync& sync = groups_[id / kMostGroupWaves].sync;
    sync.Leave(woken_);
    Wake(wave.now);
    if (sync.finished()) vacancy_ = {id / kMostGroupWaves, wave.now};
  }

  std::vector<UnitLoad> Loads() const {
    Cycles fetch;
    Cycles exports;
    for (const Simd& simd : simds_) fetch += simd.fetch.busy;
    for (const Server& path : exports_) exports += path.busy;
    std::vector<UnitLoad> loads = {{"ALUs", alu_busy_.AsDouble() / chip_.simds},
                                   {"LDS bank conflicts", conflicts_.AsDouble() / chip_.simds},
                                   {"fetch units", fetch.AsDouble() / chip_.simds},
                                   {"export path", exports.AsDouble() / chip_.shader_engines},
                                   {"GDS", gds_.busy.AsDouble()},
                                   {"wave launch rate", dispatcher_busy_}};
    for (const LevelTraffic& level : timing_.traffic)
      loads.push_back({level.title + " bandwidth", level.busy_cycles});
    return loads;
  }

  Parameters chip_;
  MemoryPath memory_;
  std::span<const Step> steps_;
  std::vector<StepFacts> facts_;
  std::vector<Simd> simds_;
  std::vector<Server> exports_;
  Server gds_;
  GlobalSync global_;
  std::vector<Group> groups_;
  std::vector<Wave> waves_;
  Events events_;
  WaveList woken_;
  double dispatcher_free_ = 0;
  double dispatcher_busy_ = 0;
  Cycles alu_busy_;
  Cycles conflicts_;
  StallTable stalls_;
  Timing timing_;
  uint64_t dispatched_ = 0;
  std::optional<Vacancy> vacancy_;
  std::optional<TimelineRecorder> timeline_;
};

CycleModel::CycleModel(const Chip& chip, std::span<const Step> steps, uint32_t groups_per_simd,
                       size_t timeline_events)
    : model_(std::make_unique<Model>(chip, steps, groups_per_simd, timeline_events)) {}
CycleModel::~CycleModel() = default;

void CycleModel::Add(GroupTrace& trace) { model_->Add(trace); }
Timing CycleModel::Finish() { return model_->Finish(); }

}  // namespace halfwave::cypress
