#pragma once

#include "isa/cypress/packing/dataflow.h"

namespace halfwave::cypress {

// Why a slot stays empty. From TransOnly to Literal, these are why a ready operation does not fit.
enum class Vacancy : uint8_t {
  Dependency,
  TransOnly,
  Slot,
  ReadPort,
  ConstantPort,
  Literal,
  Unpacked,
  Count
};

// Where and when a value was made. Values from outside have the bundle kNone.
struct Placement {
  uint32_t bundle = Dataflow::kNone;
  uint8_t slot = 0;
  uint8_t channel = 0;
};

// Fills one bundle with tasks, and finds slots, channels, literal places and bank swizzles for them.
// Its GPR numbers only tell the values apart.
class BundleBuilder {
 public:
  // `forwarding` is the bundle whose results PV and PS hold, or kNone. Slim slots are tried in `preference`.
  BundleBuilder(const Dataflow& flow, std::span<const Placement> placements, uint32_t forwarding,
                std::array<uint8_t, kChannels> preference = {0, 1, 2, 3})
      : flow_(flow), placements_(placements), forwarding_(forwarding), preference_(preference) {}

  // Nothing if the task is now in the bundle. Earlier tasks may move to other slots.
  std::optional<Vacancy> Add(uint32_t task);
  // Adds an ADD as ADD_PREV, with the product from a multiply that is in the bundle.
  bool AddDependent(uint32_t add, uint32_t multiply);

  size_t size() const { return members_.size(); }
  const Bundle& bundle() const { return bundle_; }
  // Dataflow::Node for each slot, with the sources as they are in bundle().
  struct Occupant {
    uint32_t node = Dataflow::kNone;
    std::array<uint32_t, 3> sources{};
  };
  const std::array<Occupant, kSlots>& occupants() const { return occupants_; }

 private:
  struct Member {
    Occupant occupant;
    Operation operation;
    unsigned slots;  // A bit for each that it may take.
    std::optional<size_t> feeder;
    unsigned slot = 0;
  };

  Member MemberFor(uint32_t node) const;
  void NameSources(Member& member);
  std::optional<Vacancy> Settle(size_t old_size);
  bool Assign(size_t index, unsigned taken);
  bool Complete(unsigned taken);
  bool FixesChannel(const Member& member) const;

  const Dataflow& flow_;
  std::span<const Placement> placements_;
  uint32_t forwarding_;
  std::array<uint8_t, kChannels> preference_;
  std::vector<Member> members_;
  std::vector<uint32_t> named_;
  Bundle bundle_;
  std::array<Occupant, kSlots> occupants_{};
  Vacancy misfit_ = Vacancy::Slot;
  unsigned failed_in_trans_ = 0;  // A bit for each member, and one for none.
};

}  // namespace halfwave::cypress
