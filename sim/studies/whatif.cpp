#include "sim/studies/whatif.h"

#include <algorithm>

#include "sim/studies/telling_inputs.h"

namespace halfwave {

WhatIf TryEverything(Job job) {
  PassList all;
  for (const PassInfo& pass : job.architecture->passes()) all.emplace_back(pass.name);
  const std::vector<PassList> combinations = job.architecture->Combinations();
  InputChoice inputs = ChooseTellingInputs(job, all);
  Rewriter rewriter(job, Rewriter::Judge::ByRunning);
  std::vector<Choice> choices = {{&rewriter.original()}};
  rewriter.TryAll(combinations);
  for (const PassList& passes : combinations) choices.push_back(rewriter.Choose(passes));
  std::ranges::stable_sort(choices, std::greater<>(),
                           [](const Choice& choice) { return choice.variant->speedup; });

  WhatIf study{.original = rewriter.original(),
               .outputs_telling = inputs.telling,
               .whole_launch = job.launch.grid.has_value(),
               .notes = std::move(inputs.notes)};
  std::map<std::string, PassOutcome> outcomes;
  for (const Choice& choice : choices) {
    if (std::ranges::count(study.ranked, choice.variant->passes, &Variant::passes) == 0)
      study.ranked.push_back(*choice.variant);
    for (const PassOutcome& pass : choice.passes) {
      PassOutcome& best = outcomes.try_emplace(pass.name, pass).first->second;
      if (pass.applied && !best.applied) best = pass;
    }
  }
  for (const std::string& name : all) {
    if (outcomes.contains(name)) study.passes.push_back(outcomes[name]);
  }
  return study;
}

}  // namespace halfwave
