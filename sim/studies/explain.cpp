#include <algorithm>
#include <cmath>

#include "isa/text.h"
#include "sim/report/format.h"
#include "sim/studies/compare.h"

namespace halfwave {
namespace {

// One timed kernel, with its counts scaled to the work-items of a wave of the baseline.
class Subject {
 public:
  Subject(const Report& subject, const Report& baseline)
      : report(subject), run(subject.run.value()), timing(run.timing.value()), mix(subject.Mix()) {
    const RunReport& base = baseline.run.value();
    scale = static_cast<double>(run.waves) / static_cast<double>(base.waves);
    if (!run.grid_given || !base.grid_given)
      scale *= static_cast<double>(base.work_items) / static_cast<double>(run.work_items);
    for (const Work work : kAll<Work>) {
      mix[work] *= scale;
      if (IsVectorAlu(work)) vector_alu += mix[work];
    }
  }

  double Lost(StallCause cause) const {
    double lost = 0;
    for (const Stall& stall : timing.stalls) lost += stall.cause == cause ? stall.lost.AsDouble() : 0;
    return lost / timing.wave_cycles.AsDouble();
  }
  double Overhead() const { return mix[Work::Conversion] + mix[Work::Packing]; }

  const Report& report;
  const RunReport& run;
  const TimingReport& timing;
  EnumArray<Work, double> mix;
  double scale = 1;
  double vector_alu = 0;
};

// Where most instructions of a class run: "12 a trip in the loop at lines 20-98, 128 trips".
std::string InLoop(const Subject& subject, Work work, std::string_view noun) {
  const std::vector<InstructionRow>& rows = subject.report.instructions;
  const double total = subject.mix[work] / subject.scale * static_cast<double>(subject.run.waves);
  std::string text;
  for (const LoopRow& loop : subject.report.loops) {
    double inside = 0;
    for (uint32_t i = loop.first; i < loop.end; ++i)
      inside += rows[i].work == work ? static_cast<double>(rows[i].executions) : 0;
    const auto trips = static_cast<double>(rows[loop.end - 1].executions);
    if (trips == 0 || inside * 2 <= total) continue;
    text = fmt::format("{} {} a trip in the loop at lines {}-{} ({} trips)", Amount(inside / trips), noun,
                       Number(rows[loop.first].line), Number(rows[loop.end - 1].line),
                       Amount(trips / static_cast<double>(subject.run.waves)));
  }
  return text;
}

struct Cause {
  double weight;  // Roughly the share of the time that it accounts for.
  std::string text;
};

// What `slow` does that `fast` does not.
class Explanation {
 public:
  Explanation(const Subject& slow, const Subject& fast, std::string slow_name, std::string fast_name)
      : slow_(slow), fast_(fast), slow_name_(std::move(slow_name)), fast_name_(std::move(fast_name)) {}

  void AddOverhead(Work work, std::string_view noun) {
    const double extra = slow_.mix[work] - fast_.mix[work];
    if (extra <= kNoticeable * slow_.vector_alu) return;
    const std::string loop = InLoop(slow_, work, noun);
    const std::string total =
        fmt::format("{}{} a wave", Amount(slow_.mix[work]), loop.empty() ? fmt::format(" {}", noun) : "");
    Add(extra / slow_.vector_alu,
        fmt::format("{} runs {}{}{} against {}, and {} of its vector ALU instructions", slow_name_, loop,
                    loop.empty() ? "" : ": ", total, Amount(fast_.mix[work]),
                    Percent(slow_.mix[work] / slow_.vector_alu)));
  }

  void AddMath() {
    const auto math = [](const Subject& subject) {
      return subject.vector_alu - subject.Overhead() - subject.mix[Work::Move];
    };
    const double extra = math(slow_) - math(fast_);
    if (extra <= kNoticeable * slow_.vector_alu) return;
    const double packed = fast_.mix[Work::PackedFp16] - slow_.mix[Work::PackedFp16];
    Add(extra / slow_.vector_alu,
        fmt::format("{} needs {} math instructions a wave against {}{}", fast_name_, Amount(math(fast_)),
                    Amount(math(slow_)),
                    packed > 0 ? fmt::format(", since {} are packed and do two operations each",
                                             Amount(fast_.mix[Work::PackedFp16]))
                               : ""));
  }

  void AddOccupancy() {
    const Occupancy& less = slow_.report.occupancy;
    const Occupancy& more = fast_.report.occupancy;
    if (less.waves_per_simd >= more.waves_per_simd) return;
    const bool saturated = !slow_.timing.bottleneck.starts_with("latency");
    Add(saturated ? 0 : 1 - 1.0 * less.waves_per_simd / more.waves_per_simd,
        fmt::format("{} fits {} on a SIMD against {}, limited by {}{}", slow_name_,
                    Counted(less.waves_per_simd, "wave"), more.waves_per_simd, less.limited_by,
                    saturated ? "; that is still enough to hide its latency" : ""));
  }

  void AddStalls() {
    const double slower =
        slow_.timing.cycles_per_wave * slow_.scale / (fast_.timing.cycles_per_wave * fast_.scale);
    for (const StallCause cause : kAll<StallCause>) {
      const double extra = slow_.Lost(cause) - fast_.Lost(cause) / slower;
      if (cause == StallCause::UnitBusy || extra < 0.1 || slow_.Lost(cause) < fast_.Lost(cause) + kNoticeable)
        continue;
      const Stall& worst = *std::ranges::find(slow_.timing.stalls, cause, &Stall::cause);
      Add(extra,
          fmt::format("{} spends {} of its time on the stall '{}' against {}, most at line {}", slow_name_,
                      Percent(slow_.Lost(cause)), Phrase(cause), Percent(fast_.Lost(cause)),
                      Number(slow_.report.instructions[worst.instruction].line)));
    }
  }

  void Add(double weight, std::string text) { causes.push_back({weight, std::move(text)}); }

  std::vector<Cause> causes;

 private:
  static constexpr double kNoticeable = 0.02;

  const Subject& slow_;
  const Subject& fast_;
  std::string slow_name_;
  std::string fast_name_;
};

std::optional<std::string> UnpackedMath(const Subject& subject, const std::string& name) {
  const double unpacked = subject.mix[Work::Fp16];
  const double packed = subject.mix[Work::PackedFp16];
  if (unpacked < 0.2 * subject.vector_alu) return std::nullopt;
  return fmt::format(
      "{} has {} packed math: {} FP16 instructions a wave each do one operation, at the cost of an FP32 one; "
      "only v_pk_* does two",
      name,
      packed == 0         ? "no"
      : packed < unpacked ? "little"
                          : "only some",
      Amount(unpacked));
}

}  // namespace

std::vector<std::string> Explain(const Report& baseline, const Report& other) {
  const Subject first(baseline, baseline);
  const Subject second(other, baseline);
  const std::vector<std::string> names = ShortNames({&baseline, &other});
  const bool slower = Speedup(baseline, other) < 1;
  Explanation explanation = slower ? Explanation(second, first, names[1], names[0])
                                   : Explanation(first, second, names[0], names[1]);
  explanation.AddOverhead(Work::Conversion, "conversions");
  explanation.AddOverhead(Work::Packing, "packing instructions");
  explanation.AddOverhead(Work::Move, "moves");
  explanation.AddMath();
  explanation.AddStalls();
  if (const auto text = UnpackedMath(slower ? second : first, names[slower ? 1 : 0]))
    explanation.Add(0.01, *text);
  explanation.AddOccupancy();
  if (first.timing.bottleneck != second.timing.bottleneck) {
    explanation.Add(0, fmt::format("the bottleneck moves from {} to {}", first.timing.bottleneck,
                                   second.timing.bottleneck));
  } else if (explanation.causes.empty() || first.timing.bottleneck != "vector ALU") {
    explanation.Add(first.timing.bottleneck.starts_with("latency") ? 0 : 1,
                    fmt::format("both are bound by {}", first.timing.bottleneck));
  }
  std::ranges::stable_sort(explanation.causes, std::greater<>(), &Cause::weight);
  std::vector<std::string> texts;
  texts.reserve(explanation.causes.size());
  for (Cause& cause : explanation.causes) texts.push_back(std::move(cause.text));
  return texts;
}

}  // namespace halfwave
