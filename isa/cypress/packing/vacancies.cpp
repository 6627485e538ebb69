#include "isa/cypress/packing/vacancies.h"

#include <algorithm>

namespace halfwave::cypress {

std::vector<Vacancies> ExplainVacancies(const Control& clause) {
  const Dataflow flow(clause.bundles, {});
  std::vector<Placement> placements;
  placements.reserve(flow.values.size());
  for (const Dataflow::Value& value : flow.values) {
    Placement& place = placements.emplace_back(Placement{.channel = value.written.channel});
    if (value.producer == Dataflow::kNone) continue;
    place.bundle = flow.nodes[value.producer].bundle;
    place.slot = static_cast<uint8_t>(flow.nodes[value.producer].slot);
  }
  std::vector<uint32_t> earliest(flow.tasks.size());
  for (uint32_t task = 0; task < flow.tasks.size(); ++task) {
    for (const Dataflow::Edge& edge : flow.tasks[task].successors) {
      earliest[edge.task] = std::max(earliest[edge.task], flow.FirstNode(task).bundle + (edge.later ? 1 : 0));
    }
    // The graph does not show what these wait for.
    const Operation& operation = flow.FirstNode(task).operation;
    if (operation.indexes() || operation.info().kind == Kind::State) earliest[task] = Dataflow::kNone;
  }

  std::vector<Vacancies> all(clause.bundles.size());
  std::vector<bool> claimed(flow.tasks.size());
  uint32_t next = 0;
  for (uint32_t bundle = 0; bundle < all.size(); ++bundle) {
    BundleBuilder builder(flow, placements, bundle - 1);
    for (; next < flow.tasks.size() && flow.FirstNode(next).bundle == bundle; ++next) builder.Add(next);
    size_t empty = kSlots - clause.bundles[bundle].size();
    const auto blame = [&](Vacancy reason, size_t slots) {
      all[bundle][reason] += static_cast<uint8_t>(std::min(slots, empty));
      empty -= std::min(slots, empty);
    };
    std::vector<std::pair<Vacancy, size_t>> misfits;
    for (uint32_t task = next; task < flow.tasks.size() && empty != 0 && misfits.size() < 2 * kSlots;
         ++task) {
      if (earliest[task] > bundle || claimed[task]) continue;
      const std::optional<Vacancy> misfit = builder.Add(task);
      claimed[task] = !misfit;
      if (misfit) misfits.emplace_back(*misfit, flow.tasks[task].nodes.size());
      if (!misfit) blame(Vacancy::Unpacked, flow.tasks[task].nodes.size());
    }
    for (const auto& [reason, slots] : misfits) blame(reason, slots);
    blame(Vacancy::Dependency, empty);
  }
  return all;
}

}  // namespace halfwave::cypress
