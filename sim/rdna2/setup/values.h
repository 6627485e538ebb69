#pragma once

// Plausible values for the inputs that a launch leaves out.

#include "sim/launch/geometry.h"
#include "sim/launch/random.h"
#include "sim/rdna2/setup/system_values.h"

namespace halfwave::rdna2 {

// What a dword is, going by its uses.
enum class Role : uint8_t {
  // clang-format off
  Float, Halves, DoubleLow, DoubleHigh,
  Zero, Link, Size, Trips, Step, Index, Switch, Flags, Number,
  Count
  // clang-format on
};
std::string_view NameOf(Role role);
inline double LeastFloatShare(const Launch& launch) { return launch.signed_floats ? -1 : 0.25; }
constexpr bool IsFloat(Role role) { return role <= Role::DoubleHigh; }

// A value depends on the seed, the name of its binding, its offset and its role, and on nothing else in
// the code.
class Synthesiser {
 public:
  Synthesiser(const ShaderInputs& inputs, const SystemValues& system, const Launch& launch,
              Geometry geometry);

  Role RoleOf(const ShaderInput& input) const;
  // For an input of its own, or the record of an array; `index` counts the dwords of `name`.
  uint32_t Word(const ShaderInput& input, const std::string& name, uint64_t index = 0) const;
  // What the pointer or descriptor `id` leads to, with floats where the code says nothing else.
  // `record_bytes` is the stride of its descriptor.
  Array Contents(std::optional<InputId> id, const std::string& name, uint64_t bytes,
                 uint32_t record_bytes = 0) const;

 private:
  // The work-items along the axes whose ids are in the set, or zero.
  uint32_t Span(IncomingSet set) const;
  uint32_t Size(const ShaderInput& input) const;
  uint32_t Number(const ShaderInput& input) const;
  uint32_t Uniform(const ShaderInput& input, Role role) const;
  uint32_t FloatWord(Role role, const RandomField& field, uint64_t index) const;
  uint32_t Varied(const ShaderInput& input, Role role, uint64_t bits, uint64_t record) const;

  const ShaderInputs& inputs_;
  uint64_t seed_;
  double least_;  // As a share of the scale.
  double scale_;
  unsigned threads_;
  Geometry geometry_;
  std::array<IncomingSet, 3> global_ids_{};
  std::array<IncomingSet, 3> local_ids_{};
};

}  // namespace halfwave::rdna2
