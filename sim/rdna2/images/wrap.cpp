#include "sim/rdna2/images/wrap.h"

#include <cmath>
#include <limits>

namespace halfwave::rdna2 {
namespace {

constexpr int32_t kSubtexels = 256;

// In texels. Whole periods come off first, so that a large coordinate does not overflow.
HALFWAVE_WIDE_VECTORS LaneFloats Positions(const AxisQuery& query) {
  const float period = query.mode <= WrapMode::Mirror && !query.unnormalized ? 2 : 0;
  const int32_t most_scale = query.unnormalized ? 1 : std::numeric_limits<int32_t>::max();
  LaneFloats positions = EachLane([&](uint32_t lane) {
    const float given = query.coordinate[lane];
    const float coordinate = Limited(std::isnan(given) ? 0.0F : given, -0x1p30F, 0x1p30F);
    const float reduced = coordinate - period * static_cast<float>(static_cast<int32_t>(coordinate / 2));
    const auto scale = static_cast<float>(Limited(query.size[lane], 1, most_scale));
    return Limited(reduced * scale + static_cast<float>(query.offset[lane]), -0x1p22F, 0x1p22F);
  });
  if (query.mode != WrapMode::HalfBorder && query.mode != WrapMode::MirrorOnceHalfBorder) return positions;
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
    const float position = query.mode == WrapMode::HalfBorder ? positions[lane] : std::abs(positions[lane]);
    const float end =
        static_cast<float>(query.size[lane]) - ((query.linear_lanes & kLaneBit[lane]) != 0 ? 0 : 0.5F);
    positions[lane] = Limited(position, 0.0F, end);
  }
  return positions;
}

// From 0 up to the period. The quotient of floats is off by one at most.
int32_t Modulo(int32_t index, int32_t period) {
  const int32_t rest =
      index - period * static_cast<int32_t>(static_cast<float>(index) / static_cast<float>(period));
  return rest < 0 ? rest + period : rest >= period ? rest - period : rest;
}

HALFWAVE_WIDE_VECTORS LaneIntegers Wrapped(const LaneIntegers& index, const LaneIntegers& size,
                                           WrapMode mode) {
  const auto reflected = [&](uint32_t lane) { return index[lane] < 0 ? ~index[lane] : index[lane]; };
  switch (mode) {
    case WrapMode::Repeat: return EachLane([&](uint32_t lane) { return Modulo(index[lane], size[lane]); });
    case WrapMode::Mirror:
      return EachLane([&](uint32_t lane) {
        const int32_t within = Modulo(index[lane], 2 * size[lane]);
        return within < size[lane] ? within : 2 * size[lane] - 1 - within;
      });
    case WrapMode::Clamp:
      return EachLane([&](uint32_t lane) { return Limited(index[lane], 0, size[lane] - 1); });
    case WrapMode::MirrorOnce:
      return EachLane([&](uint32_t lane) { return Limited(reflected(lane), 0, size[lane] - 1); });
    case WrapMode::MirrorOnceHalfBorder:
    case WrapMode::MirrorOnceBorder:
      return EachLane([&](uint32_t lane) { return Limited(reflected(lane), 0, size[lane]); });
    default: return EachLane([&](uint32_t lane) { return Limited(index[lane], -1, size[lane]); });
  }
}

}  // namespace

HALFWAVE_WIDE_VECTORS Between LocateOnAxis(const AxisQuery& query) {
  const LaneFloats positions = Positions(query);
  const float nearest_rounding = query.truncates ? 0 : 0.5F;
  const LaneIntegers linear =
      EachLane([&](uint32_t lane) { return (query.linear_lanes & kLaneBit[lane]) != 0 ? 1 : 0; });
  const LaneIntegers fixed = EachLane([&](uint32_t lane) {
    const int32_t rounded =
        FloorToInteger(positions[lane] * kSubtexels + (linear[lane] != 0 ? 0.5F : nearest_rounding));
    return linear[lane] != 0 ? rounded - kSubtexels / 2 : rounded & -kSubtexels;
  });
  return {{Wrapped(EachLane([&](uint32_t lane) { return fixed[lane] >> 8; }), query.size, query.mode),
           Wrapped(EachLane([&](uint32_t lane) { return (fixed[lane] >> 8) + linear[lane]; }), query.size,
                   query.mode)},
          EachLane([&](uint32_t lane) {
            return static_cast<float>(fixed[lane] & (kSubtexels - 1)) / kSubtexels;
          })};
}

}  // namespace halfwave::rdna2
