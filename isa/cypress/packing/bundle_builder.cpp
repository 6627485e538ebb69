#include "isa/cypress/packing/bundle_builder.h"

#include <algorithm>

#include "isa/cypress/read_ports.h"

namespace halfwave::cypress {
namespace {

constexpr unsigned kSlimSlots = 0xf;
constexpr unsigned kTrans = 1U << kTransSlot;

}  // namespace

bool BundleBuilder::FixesChannel(const Member& member) const {
  const Dataflow::Value& result = flow_.values[flow_.nodes[member.occupant.node].result];
  return result.keeps_register || result.keeps_channel;
}

BundleBuilder::Member BundleBuilder::MemberFor(uint32_t index) const {
  const Dataflow::Node& node = flow_.nodes[index];
  const Operation& operation = node.operation;
  Member member = {{index, node.sources}, operation, 0};
  const Unit unit = operation.info().unit;
  if (unit != Unit::Trans) member.slots = FixesChannel(member) ? 1U << operation.dst.channel : kSlimSlots;
  if (unit == Unit::Trans || (unit == Unit::Any && !operation.reads_queue())) member.slots |= kTrans;
  // FLT_TO_INT truncates in slot t and rounds elsewhere.
  if (operation.op == Op::FLT_TO_INT) member.slots &= node.slot == kTransSlot ? kTrans : kSlimSlots;
  const Kind kind = operation.info().kind;
  if (flow_.tasks[node.task].nodes.size() > 1 || kind == Kind::Lds || kind == Kind::Interpolate ||
      kind == Kind::Sync) {
    member.slots = 1U << node.slot;
  }
  return member;
}

void BundleBuilder::NameSources(Member& member) {
  for (size_t i = 0; i < member.operation.source_count(); ++i) {
    const uint32_t value = member.occupant.sources[i];
    if (value == Dataflow::kNone) continue;
    const Placement& place = placements_[value];
    Operand& source = member.operation.src[i];
    if (place.bundle != Dataflow::kNone && place.bundle == forwarding_ &&
        !flow_.nodes[flow_.values[value].producer].operation.predicated()) {
      source.PointAtPrevious(place.slot);
      continue;
    }
    if (std::ranges::count(named_, value) == 0) named_.push_back(value);
    source.PointAt({static_cast<uint8_t>(std::ranges::find(named_, value) - named_.begin()), place.channel});
  }
}

std::optional<Vacancy> BundleBuilder::Add(uint32_t task) {
  const size_t old_size = members_.size();
  for (const uint32_t node : flow_.tasks[task].nodes) members_.push_back(MemberFor(node));
  return Settle(old_size);
}

bool BundleBuilder::AddDependent(uint32_t add, uint32_t multiply) {
  Member member = MemberFor(add);
  const size_t other = member.occupant.sources[0] == flow_.nodes[multiply].result ? 1 : 0;
  member.operation.op = Op::ADD_PREV;
  member.operation.src = {member.operation.src[other]};
  member.occupant.sources = {member.occupant.sources[other], Dataflow::kNone, Dataflow::kNone};
  member.feeder = std::ranges::find(members_, multiply, [](const Member& m) { return m.occupant.node; }) -
                  members_.begin();
  members_.push_back(member);
  return !Settle(members_.size() - 1);
}

std::optional<Vacancy> BundleBuilder::Settle(size_t old_size) {
  const size_t old_names = named_.size();
  for (size_t i = old_size; i < members_.size(); ++i) NameSources(members_[i]);
  misfit_ = members_.back().operation.info().unit == Unit::Trans ? Vacancy::TransOnly : Vacancy::Slot;
  failed_in_trans_ = 0;
  if (members_.size() <= kSlots && Assign(0, 0)) return std::nullopt;
  members_.erase(members_.begin() + static_cast<ptrdiff_t>(old_size), members_.end());
  named_.resize(old_names);
  return misfit_;
}

bool BundleBuilder::Assign(size_t index, unsigned taken) {
  if (index == members_.size()) return Complete(taken);
  Member& member = members_[index];
  for (unsigned choice = 0; choice < kSlots; ++choice) {
    member.slot = choice == kTransSlot ? kTransSlot : preference_[choice];
    if (BitField(member.slots & ~taken, member.slot, 1) == 0) continue;
    if (member.feeder && (member.slot >= 2 || members_[*member.feeder].slot != member.slot + 2)) continue;
    if (Assign(index + 1, taken | 1U << member.slot)) return true;
  }
  return false;
}

// Ports, constants and literals depend only on who is in slot t, so each choice for t is tried once.
bool BundleBuilder::Complete(unsigned taken) {
  const auto in_trans = std::ranges::find(members_, kTransSlot, &Member::slot);
  const unsigned attempt = 1U << (in_trans - members_.begin());
  if ((failed_in_trans_ & attempt) != 0) return false;
  uint8_t trans_channel = 0;
  if (in_trans != members_.end()) {
    // An operation that could run anywhere reaches slot t only if the slot of its channel is taken.
    unsigned channels = in_trans->operation.info().unit == Unit::Trans ? kSlimSlots : taken;
    if (FixesChannel(*in_trans)) channels &= 1U << in_trans->operation.dst.channel;
    const auto* best = std::ranges::find_if(
        preference_, [&](uint8_t channel) { return BitField(channels, channel, 1) != 0; });
    if (best == preference_.end()) return false;
    trans_channel = *best;
  }
  failed_in_trans_ |= attempt;
  Bundle bundle;
  for (const Member& member : members_) {
    bundle.slots[member.slot] = member.operation;
    bundle.at(member.slot).dst.channel =
        member.slot == kTransSlot ? trans_channel : static_cast<uint8_t>(member.slot);
  }
  const auto fail = [&](Vacancy reason) {
    if (failed_in_trans_ == attempt) misfit_ = reason;
    return false;
  };
  if (!ConstantsFit(bundle) || (in_trans != members_.end() && ConstantSources(in_trans->operation) > 2))
    return fail(Vacancy::ConstantPort);
  if (!bundle.PlaceLiterals()) return fail(Vacancy::Literal);
  if (!ChooseSwizzles(bundle)) return fail(Vacancy::ReadPort);
  bundle_ = bundle;
  occupants_ = {};
  for (const Member& member : members_) occupants_[member.slot] = member.occupant;
  return true;
}

}  // namespace halfwave::cypress
