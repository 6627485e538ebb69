#include "sim/rdna2/setup/values.h"

#include <algorithm>

#include "isa/half.h"

#include "sim/host/workers.h"
#include "sim/launch/random_fill.h"

namespace halfwave::rdna2 {
namespace {

// As many as the estimate guesses for every loop.
constexpr uint32_t kTrips = 8;
// The records that indices and links lead to.
constexpr uint32_t kRecords = 64;
// For a size that each work-item also loops over, or steps by.
constexpr uint32_t kLargestSquare = 512;

constexpr EnumArray<Role, std::string_view> kRoleNames = {{"float", "halves", "double", "double",
                                                           "upper half", "link", "size", "count", "step",
                                                           "index", "switch", "flags", "integer"}};

DataType ElementType(Role role) {
  if (!IsFloat(role)) return DataType::U32;
  return role == Role::Float ? DataType::F32 : role == Role::Halves ? DataType::F16 : DataType::F64;
}

}  // namespace

std::string_view NameOf(Role role) { return kRoleNames[role]; }

Synthesiser::Synthesiser(const ShaderInputs& inputs, const SystemValues& system, const Launch& launch,
                         Geometry geometry)
    : inputs_(inputs),
      seed_(launch.seed),
      least_(LeastFloatShare(launch)),
      scale_(launch.scale),
      threads_(launch.threads),
      geometry_(geometry) {
  using enum SystemValue;
  for (const auto& [reg, value] : system) {
    if (value - GroupIdX < 3) global_ids_[value - GroupIdX] |= IncomingBit(reg);
    if (value - PositionX < 2) global_ids_[value - PositionX] |= IncomingBit(reg);
    if (value == VertexId) global_ids_[0] |= IncomingBit(reg);
    if (value - LocalIdX < 3) local_ids_[value - LocalIdX] |= IncomingBit(reg);
  }
}

uint32_t Synthesiser::Span(IncomingSet set) const {
  uint64_t span = 0;
  for (size_t axis = 0; axis < 3; ++axis) {
    if ((set & (global_ids_[axis] | local_ids_[axis])) == 0) continue;
    span = std::max<uint64_t>(span, 1) *
           ((set & global_ids_[axis]) != 0 ? geometry_.grid : geometry_.workgroup)[axis];
  }
  return static_cast<uint32_t>(std::min<uint64_t>(span, ~0U / 2));
}

Role Synthesiser::RoleOf(const ShaderInput& input) const {
  if (input.Is(Use::Float)) return Role::Float;
  if (input.Is(Use::DoubleLow)) return Role::DoubleLow;
  if (input.Is(Use::DoubleHigh)) return Role::DoubleHigh;
  if (input.LeadsOn() || input.Is(Use::Rest, Use::UpperHalf)) return Role::Zero;
  if (input.Is(Use::Link)) return Role::Link;
  if (input.place.stride == 0 && input.Is(Use::Compared, Use::Bound) && Span(input.compared) != 0)
    return Role::Size;
  if (input.Is(Use::Bound)) return Role::Trips;
  if (input.Is(Use::Start) && Span(input.multiplied) == 0) return Role::Step;
  if (input.Is(Use::Half) && !input.Is(Use::Address)) return Role::Halves;
  if (input.Is(Use::Factor, Use::Threshold) && input.place.stride == 0) return Role::Number;
  if (input.Is(Use::Address)) return Role::Index;
  if (input.Is(Use::Masked, Use::Byte)) return Role::Flags;
  if (input.Is(Use::Matched)) return Role::Switch;
  if (input.Is(Use::SignTested)) return Role::Float;
  if (input.stored == Type::F64) return input.place.offset % 8 == 0 ? Role::DoubleLow : Role::DoubleHigh;
  if (input.stored != Type::None) return input.stored == Type::F32 ? Role::Float : Role::Halves;
  if (input.Is(Use::Integer, Use::Compared, Use::Factor)) return Role::Number;
  return input.Is(Use::Short) ? Role::Halves : Role::Float;
}

uint32_t Synthesiser::Size(const ShaderInput& input) const {
  const bool squared = (input.Is(Use::Bound) && Span(input.counters) == 0) || Span(input.multiplied) != 0;
  return std::min(Span(input.compared), squared ? kLargestSquare : ~0U);
}

// What multiplies an id is the distance from one row, column or work-group to the next.
uint32_t Synthesiser::Number(const ShaderInput& input) const {
  const auto times = [&](const std::array<IncomingSet, 3>& ids, size_t axis) {
    return (input.multiplied & ids[axis]) != 0;
  };
  for (size_t axis = 0; axis < 3; ++axis) {
    if (times(global_ids_, axis) && local_ids_[axis] != 0 && !times(local_ids_, axis))
      return geometry_.workgroup[axis];
  }
  if (times(local_ids_, 1)) return geometry_.grid[0];
  return times(local_ids_, 0) && geometry_.grid[1] > 1 ? geometry_.grid[1] : kTrips;
}

uint32_t Synthesiser::Uniform(const ShaderInput& input, Role role) const {
  switch (role) {
    case Role::Size: return Size(input);
    case Role::Trips: return kTrips;
    case Role::Number: return Number(input);
    // A loop that starts at the id steps by the number of work-items.
    case Role::Step: return std::max(Span(input.stepped), 1U);
    case Role::Switch: return 1;
    case Role::Flags: return ~0U;
    default: return 0;
  }
}

uint32_t Synthesiser::Varied(const ShaderInput& input, Role role, uint64_t bits, uint64_t record) const {
  const auto below = [&](uint32_t count) {
    const auto draw = [&](unsigned which) {
      return static_cast<uint32_t>(bits >> 16 * which & 0xffff) % count;
    };
    const uint32_t upper = input.Is(Use::Short, Use::Byte) ? draw(1) << 16 : 0;
    return draw(0) | upper | (input.Is(Use::Byte) ? draw(2) << 8 | draw(3) << 24 : 0);
  };
  constexpr uint32_t kWidestAccess = 16;
  const bool in_bytes = input.Is(Use::ByteOffset) && !input.Is(Use::Byte, Use::Short);
  switch (role) {
    // Links lead down a tree, so that a walk ends.
    case Role::Link:
      return record < kRecords
                 ? static_cast<uint32_t>(2 * record + 1 + bits % 2) * (in_bytes ? input.place.stride : 1)
                 : input.constant;
    case Role::Trips: return 1 + below(kTrips);
    case Role::Step: return 1;
    case Role::Index: return below(kRecords) * (in_bytes ? kWidestAccess : 1);
    case Role::Switch: return below(4);
    case Role::Flags: return static_cast<uint32_t>(bits);
    case Role::Number: return 1 + below(255);
    default: return 0;
  }
}

// Element i is the same number in every precision, but for rounding.
uint32_t Synthesiser::FloatWord(Role role, const RandomField& field, uint64_t index) const {
  const auto element = [&](uint64_t i) { return field.Between(i, least_, 1) * scale_; };
  if (role == Role::Float) return std::bit_cast<uint32_t>(static_cast<float>(element(index)));
  if (role == Role::Halves)
    return ToHalf(element(2 * index)) | uint32_t{ToHalf(element(2 * index + 1))} << 16;
  return static_cast<uint32_t>(std::bit_cast<uint64_t>(element(index / 2)) >>
                               (role == Role::DoubleHigh ? 32 : 0));
}

uint32_t Synthesiser::Word(const ShaderInput& input, const std::string& name, uint64_t index) const {
  const Role role = RoleOf(input);
  const RandomField field(seed_, name);
  if (IsFloat(role)) return FloatWord(role, field, index);
  const uint32_t stride = input.place.stride;
  return stride == 0 ? Uniform(input, role) : Varied(input, role, field.Bits(index), 4 * index / stride);
}

Array Synthesiser::Contents(std::optional<InputId> id, const std::string& name, uint64_t bytes,
                            uint32_t record_bytes) const {
  std::vector<ShaderInput> words;
  for (const InputId child : id ? inputs_[*id].children : std::vector<InputId>{}) {
    ShaderInput word = inputs_[child];
    if (word.place.stride == 0) word.place.stride = record_bytes;
    if (word.IsUsed() || word.stored != Type::None) words.push_back(std::move(word));
  }
  // An array ends where a later one starts, and single values stand above all.
  std::ranges::sort(words, {}, [](const ShaderInput& word) {
    return std::tuple(word.place.stride == 0, word.place.offset, ~word.place.stride);
  });
  std::optional<DataType> type;
  for (const ShaderInput& word : words) {
    const DataType own = ElementType(RoleOf(word));
    type = type.value_or(own) == own ? own : DataType::U32;
  }
  Array array(type.value_or(DataType::F32), bytes / SizeOf(type.value_or(DataType::F32)));
  const std::span<uint32_t> out = array.As<uint32_t>();
  const RandomField field(seed_, name);
  FillRandomly(array, IsFloat(array.type()) ? array.type() : DataType::F32, {field, least_, 1, scale_},
               threads_);
  // Unrolled code names the same array many times over.
  std::map<std::pair<uint32_t, uint32_t>, Role> filled;
  for (const ShaderInput& word : words) {
    const Role role = RoleOf(word);
    const uint32_t stride = word.place.stride;
    if (IsFloat(role) && type != DataType::U32) continue;
    if (stride != 0) {
      const auto [last, fresh] = filled.try_emplace({stride, word.place.offset % stride}, role);
      if (!fresh && std::exchange(last->second, role) == role) continue;
    }
    const uint64_t first = word.place.offset;
    const uint64_t step = stride != 0 ? stride : bytes;
    // With a stride under four, neighbours share a dword, and the last must win.
    const unsigned threads = step < 4 ? 1 : threads_;
    WorkInPieces(CeilDiv(4 * out.size() - std::min(first, 4 * out.size()), step), threads,
                 [&](uint64_t from, uint64_t to) {
                   for (uint64_t record = from; record < to; ++record) {
                     const uint64_t at = first + record * step;
                     out[at / 4] = IsFloat(role) ? FloatWord(role, field, at / 4)
                                   : stride == 0
                                       ? Uniform(word, role)
                                       : Varied(word, role, field.Bits(at / 4), first / step + record);
                   }
                 });
  }
  return array;
}

}  // namespace halfwave::rdna2
