#include "sim/passes.h"

#include <algorithm>
#include "isa/lists.h"

namespace halfwave {

const PassInfo& FindPass(const Job& job, const std::string& name) {
  const std::span<const PassInfo> passes = job.architecture->passes();
  const auto found = std::ranges::find(passes, name, &PassInfo::name);
  if (found != passes.end()) return *found;
  Refuse("{}: {} code has no pass '{}'; its passes are: {}", job.launch.file, job.architecture->name(), name,
         Joined(passes, ", ", &PassInfo::name));
}

PassList Applied(const Job& job, size_t skipped) {
  PassList applied;
  for (const PassOutcome& pass : std::span(job.passes).subspan(skipped)) {
    if (pass.applied) applied.push_back(pass.name);
  }
  return applied;
}

std::string NameOf(const PassList& passes) { return passes.empty() ? "original" : Joined(passes, ","); }

Job ApplyPasses(const Job& job, const PassList& passes) {
  if (passes.empty()) return job;
  Job result = job;
  for (const std::string& name : passes) {
    if (const std::string_view feature = FindPass(job, name).feature; !feature.empty())
      result.launch.features.emplace_back(feature);
  }
  Rewritten rewritten = job.architecture->Rewrite(result, passes);
  std::ranges::move(rewritten.passes, std::back_inserter(result.passes));
  if (rewritten.listing.empty()) return result;
  const std::string name =
      fmt::format("{} ({})", job.source->name(), NameOf(Applied(result, job.passes.size())));
  result.source = std::make_shared<Source>(name, std::move(rewritten.listing));
  return result;
}

}  // namespace halfwave
