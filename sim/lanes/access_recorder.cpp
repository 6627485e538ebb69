#include "sim/lanes/access_recorder.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "isa/bits.h"

namespace halfwave {
namespace {

uint32_t AddShape(ShapePool& pool, const RowOffsets& relative, uint32_t mask, uint32_t bytes) {
  boost::container::static_vector<int32_t, kRowLanes> starts;
  for (const unsigned lane : SetBits(mask)) starts.push_back(static_cast<int32_t>(relative.at[lane]));
  if (!std::ranges::is_sorted(starts)) std::ranges::sort(starts);
  AccessShape shape{.first_range = static_cast<uint32_t>(pool.ranges.size()),
                    .lanes = static_cast<uint8_t>(starts.size()),
                    .bytes_per_lane = static_cast<uint8_t>(bytes)};
  uint8_t alike = 0;
  for (size_t i = 0; i < starts.size(); ++i) {
    alike = i > 0 && starts[i] == starts[i - 1] ? static_cast<uint8_t>(alike + 1) : uint8_t{1};
    shape.most_at_one_address = std::max(shape.most_at_one_address, alike);
    if (i == 0 || starts[i] > pool.ranges.back().end) {
      pool.ranges.push_back({starts[i]});
      ++shape.ranges;
    }
    pool.ranges.back().end = starts[i] + static_cast<int32_t>(bytes);
  }
  pool.shapes.push_back(shape);
  return static_cast<uint32_t>(pool.shapes.size() - 1);
}

}  // namespace

void AccessRecorder::Learn(Recent& recent, const RowOffsets& offsets, uint32_t mask, uint32_t bytes) {
  const uint32_t lead = offsets.at[static_cast<size_t>(std::countr_zero(mask))];
  uint32_t hash = mask + bytes;
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
    recent.offsets.at[lane] = (mask >> lane & 1) != 0 ? offsets.at[lane] - lead : 0;
    hash += recent.offsets.at[lane] * (2 * lane + 1);
  }
  Recent& known = by_hash_[hash * 0x9e3779b1 >> 24];
  if (known.mask != mask || known.bytes != bytes || known.pool != pool_number_ ||
      known.offsets.at != recent.offsets.at) {
    known = {recent.offsets, mask, bytes, AddShape(*pool_, recent.offsets, mask, bytes), pool_number_};
  }
  recent = known;
}

void AccessRecorder::RenewPoolIfLarge() {
  constexpr size_t kLarge = 1 << 18;
  if (pool_bytes() >= kLarge) RenewPool();
}

void AccessRecorder::RenewPool() {
  pool_ = std::make_shared<ShapePool>();
  ++pool_number_;
}

}  // namespace halfwave
