#include <algorithm>

#include "sim/api/options.h"
#include "sim/api/results.h"
#include "sim/loader/loader.h"
#include "sim/studies/compare.h"
#include "sim/studies/varied_inputs.h"

namespace halfwave {

struct Kernel::Contents {
  Input input;
  Options options;

  Job OnInputsOf(const Contents& other) const {
    Launch launch = other.input.launch;
    launch.kernel = input.launch.kernel;
    ApplyOptions(options, launch);
    return MakeJob(std::move(launch), input.listing);
  }
  Job Alone() const { return OnInputsOf(*this); }
};

std::string_view Version() { return HALFWAVE_VERSION; }

Kernel Kernel::Read(const std::string& path, const Options& options) {
  return WithPublicErrors(
      [&] { return Kernel(std::make_shared<Contents>(Contents{ReadInput(path), options})); });
}

Kernel Kernel::FromText(std::string listing, const Options& options) {
  return WithPublicErrors([&] {
    const std::string name = "<text>";
    Input input = {{.file = name, .kernel = name}, std::make_shared<Source>(name, std::move(listing))};
    return Kernel(std::make_shared<Contents>(Contents{std::move(input), options}));
  });
}

Result Kernel::Analyze() const {
  return WithPublicErrors([&] {
    Job job = contents_->Alone();
    Report report = halfwave::Analyze(job);
    return Result(ResultOf(std::move(job), {std::move(report)}));
  });
}

Result Kernel::Run() const {
  return WithPublicErrors([&] {
    Job job = contents_->Alone();
    job.launch.needs_outputs = contents_->options.keep_outputs || !job.launch.expect.empty();
    Outcome outcome = RunOnGoodInputs(job);
    // Part of a launch must not pass for the whole.
    if (!contents_->options.keep_outputs) outcome.outputs.clear();
    return Result(ResultOf(std::move(job), std::move(outcome)));
  });
}

Result Kernel::Compare(const std::vector<Kernel>& others) const {
  return WithPublicErrors([&] {
    if (others.empty()) Refuse("a comparison needs a second kernel");
    std::vector<const Contents*> all = {contents_.get()};
    for (const Kernel& other : others) all.push_back(other.contents_.get());
    const auto shared = std::ranges::find_if(all, [](const Contents* one) { return !one->input.listing; });
    std::vector<Job> jobs;
    jobs.reserve(all.size());
    for (const Contents* one : all)
      jobs.push_back(one->input.listing && shared != all.end() ? one->OnInputsOf(**shared) : one->Alone());
    std::vector<Outputs> outputs;
    Comparison comparison = halfwave::Compare(jobs, &outputs);
    return Result(ResultOf(std::move(jobs), std::move(comparison), std::move(outputs)));
  });
}

Result Kernel::WhatIf() const {
  return WithPublicErrors([&] {
    if (!contents_->options.timing) Refuse("whatif ranks by time, so it cannot go with --no-timing");
    Job job = contents_->Alone();
    job.launch.timeline_events /= 5;  // Every variant keeps one.
    return Result(ResultOf(TryEverything(std::move(job))));
  });
}

}  // namespace halfwave
