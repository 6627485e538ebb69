#include "sim/studies/rewrite.h"

#include <algorithm>

#include "isa/text.h"
#include "sim/host/progress.h"
#include "sim/studies/compare.h"
#include "sim/studies/run_each.h"
#include "sim/studies/telling_inputs.h"

namespace halfwave {
namespace {

double Number(const Figures& figures, std::string_view key) {
  const Figure* figure = FindFigure(figures, key);
  return figure == nullptr ? 0 : figure->AsDouble();
}

// What decides between two variants of one speed.
std::pair<double, double> Size(const Report& report) {
  return {Number(report.registers, "vgprs_used") + Number(report.registers, "gprs"),
          Number(report.estimate, "code_bytes")};
}

PassList Without(PassList passes, const std::string& pass) {
  std::erase(passes, pass);
  return passes;
}

std::string Slower(double ratio) { return fmt::format("the result would run at {:.3f} of the speed", ratio); }

Rewriter RunningIfPossible(Job job, const PassList& passes, std::vector<std::string>& notes) {
  const auto estimate = [&](std::string_view why) {
    notes.push_back(fmt::format("speeds are the static estimate's, and the outputs were not compared: {}",
                                why.substr(0, why.find('\n'))));
    return Rewriter(job, Rewriter::Judge::ByEstimate);
  };
  if (!job.launch.timing) return estimate("timing is off");
  try {
    notes = ChooseTellingInputs(job, passes).notes;
    return {job, Rewriter::Judge::ByRunning};
  } catch (const KernelFault& fault) {
    return estimate(fault.what());
  } catch (const InputError& error) {
    if (job.launch.file != job.launch.kernel) throw;
    return estimate(error.what());
  }
}

}  // namespace

bool Variant::KeepsBits() const {
  return std::ranges::all_of(
      outputs, [](const OutputDifference& output) { return output.comparable && output.differing == 0; });
}

Rewriter::Rewriter(Job job, Judge judge) : job_(std::move(job)), judge_(judge) {
  job_.launch.expect.clear();
  job_.launch.timing = true;
  Variant& variant = variants_[{}] = {.job = job_};
  if (judge_ == Judge::ByEstimate) {
    variant.report = Analyze(job_);
    return;
  }
  Outcome outcome = Run(job_);
  variant.report = std::move(outcome.report);
  outputs_ = std::move(outcome.outputs);
}

void Rewriter::TryAll(std::span<const PassList> lists) {
  std::vector<Job> fresh;
  std::vector<Variant*> unmeasured;
  for (const PassList& passes : lists) {
    if (jobs_.contains(passes)) continue;
    const Job& job = jobs_.emplace(passes, ApplyPasses(job_, passes)).first->second;
    const PassList applied = Applied(job, job_.passes.size());
    if (variants_.contains(applied)) continue;
    Variant& variant = variants_[applied] = {applied, job};
    if (judge_ == Judge::ByRunning) {
      fresh.push_back(job);
      unmeasured.push_back(&variant);
      continue;
    }
    variant.report = Analyze(job);
    variant.speedup = std::max(Number(original().report.estimate, "inverse_throughput"), 1.0) /
                      std::max(Number(variant.report.estimate, "inverse_throughput"), 1.0);
  }
  Progress progress(fresh.size() > 1 ? fresh.size() : 0, "rewrites");
  RunEach(fresh, [&](size_t index, Outcome outcome) {
    Variant& variant = *unmeasured[index];
    variant.report = std::move(outcome.report);
    variant.speedup = Speedup(original().report, variant.report);
    variant.outputs = Differences(outputs_, outcome.outputs);
    progress.Advance();
  });
}

const Variant& Rewriter::Try(const PassList& passes) {
  TryAll({&passes, 1});
  return variants_.at(Applied(jobs_.at(passes), job_.passes.size()));
}

std::optional<std::string> Rewriter::Objection(const Variant& with, const std::string& pass) {
  constexpr double kNoticeable = 1.001;
  const Variant& without = Try(Without(with.passes, pass));
  const auto inexact = [&](const std::string& name) { return FindPass(job_, name).changes_results; };
  if (!with.KeepsBits() && without.KeepsBits() && std::ranges::none_of(with.passes, inexact))
    return "it would change the outputs";
  const double ratio = with.speedup / without.speedup;
  if (ratio >= kNoticeable || (ratio >= 1 && Size(with.report) < Size(without.report) && !inexact(pass)))
    return std::nullopt;
  return ratio * kNoticeable < 1 ? Slower(ratio) : "it gains nothing";
}

Choice Rewriter::Choose(const PassList& passes) {
  Choice choice{&Try(passes)};
  const auto outcomes = std::span(jobs_.at(passes).passes).subspan(job_.passes.size());
  choice.passes.assign(outcomes.begin(), outcomes.end());
  const auto drop = [&](const std::string& name, const std::string& why) {
    for (PassOutcome& pass : choice.passes) {
      if (pass.name == name && std::exchange(pass.applied, false)) pass.summary = why;
    }
  };
  for (size_t i = 0; i < choice.variant->passes.size();) {
    const std::string& name = choice.variant->passes[i++];
    if (const auto objection = Objection(*choice.variant, name)) {
      drop(name, *objection);
      choice.variant = &Try(Without(choice.variant->passes, name));
      i = 0;
    }
  }
  if (choice.variant->speedup < 1) {
    for (const std::string& name : choice.variant->passes) drop(name, Slower(choice.variant->speedup));
    choice.variant = &original();
  }
  const auto kept = std::span(choice.variant->job.passes).subspan(job_.passes.size());
  for (PassOutcome& pass : choice.passes) {
    const auto last = std::ranges::find(kept, pass.name, &PassOutcome::name);
    if (last != kept.end() && last->applied) pass = *last;
    if (std::ranges::count(choice.variant->passes, pass.name) == 0)
      drop(pass.name, "it has nothing to do without the others");
  }
  return choice;
}

RewriteResult Rewrite(Job job, const PassList& passes, Keep keep) {
  for (const std::string& name : passes) FindPass(job, name);
  std::vector<std::string> notes;
  Rewriter rewriter = RunningIfPossible(std::move(job), passes, notes);
  if (keep == Keep::Everything) {
    const Variant& variant = rewriter.Try(passes);
    return {rewriter.original(), variant, ApplyPasses(rewriter.original().job, passes).passes, notes};
  }
  const Choice choice = rewriter.Choose(passes);
  return {rewriter.original(), *choice.variant, choice.passes, notes};
}

}  // namespace halfwave
