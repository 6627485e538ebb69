#include "isa/rdna2/lane_patterns.h"

#include <array>

#include "isa/bits.h"

namespace halfwave::rdna2 {
namespace {

// Within a row of 16 lanes. The amount is the low four bits of the control.
struct RowPattern {
  std::string_view name;
  uint32_t control;
  std::optional<uint32_t> least_amount;
  int (*source)(int lane, int amount);
};

constexpr auto kRowPatterns = std::to_array<RowPattern>({
    {"row_shl", 0x100, 1, [](int lane, int amount) { return lane + amount; }},
    {"row_shr", 0x110, 1, [](int lane, int amount) { return lane - amount; }},
    {"row_ror", 0x120, 1, [](int lane, int amount) { return (lane - amount) & 15; }},
    {"row_mirror", 0x140, {}, [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", 0x141, {}, [](int lane, int) { return lane ^ 7; }},
    {"row_share", 0x150, 0, [](int, int amount) { return amount; }},
    {"row_xmask", 0x160, 0, [](int lane, int amount) { return lane ^ amount; }},
});

constexpr uint32_t kLastQuadPerm = 0xff;

const RowPattern* FindRowPattern(uint32_t control) {
  for (const RowPattern& pattern : kRowPatterns) {
    const uint32_t first = pattern.control + pattern.least_amount.value_or(0);
    if (control >= first && control <= pattern.control + (pattern.least_amount ? 15 : 0)) return &pattern;
  }
  return nullptr;
}

unsigned QuadSource(uint32_t selects, unsigned lane) {
  return (lane & ~3U) | BitField(selects, 2 * (lane & 3), 2);
}

uint32_t BitmaskSwizzle(uint32_t and_mask, uint32_t or_mask, uint32_t xor_mask) {
  return and_mask | or_mask << 5 | xor_mask << 10;
}

uint32_t ParseGroupSize(Scanner& text, int64_t least, int64_t most) {
  const auto size = static_cast<uint32_t>(text.Integer(least, most, "the group size"));
  if (!std::has_single_bit(size)) text.Fail("the group size must be a power of two");
  return size;
}

uint32_t ParseBitmask(Scanner& text) {
  const std::string mask = Lower(text.Quoted());
  if (mask.size() != 5 || mask.find_first_not_of("01pi") != std::string::npos) {
    text.Fail("the mask is five of the characters 0, 1, p and i");
  }
  uint32_t swizzle = 0;
  for (const char c : mask) {
    swizzle = swizzle << 1 | BitmaskSwizzle(c == 'p' || c == 'i' ? 1 : 0, c == '1' ? 1 : 0, c == 'i' ? 1 : 0);
  }
  return swizzle;
}

uint32_t ParseEntries(Scanner& text, unsigned count, unsigned bits) {
  uint32_t list = 0;
  for (unsigned i = 0; i < count; ++i) {
    if (i > 0) text.Expect(',');
    list |= static_cast<uint32_t>(text.Integer(0, LowBits(bits), "a lane")) << (i * bits);
  }
  return list;
}

}  // namespace

uint32_t ParseLaneList(Scanner& text, unsigned count, unsigned bits) {
  text.Expect('[');
  const uint32_t list = ParseEntries(text, count, bits);
  text.Expect(']');
  return list;
}

std::string LaneListText(uint32_t list, unsigned count, unsigned bits) {
  std::string text;
  for (unsigned i = 0; i < count; ++i)
    text += fmt::format("{}{}", i == 0 ? '[' : ',', BitField(list, i * bits, bits));
  return text + ']';
}

std::optional<uint32_t> ParseDppControl(Scanner& text) {
  if (text.TakeWord("quad_perm")) {
    text.Expect(':');
    return ParseLaneList(text, 4, 2);
  }
  for (const RowPattern& pattern : kRowPatterns) {
    if (!text.TakeWord(pattern.name)) continue;
    if (!pattern.least_amount) return pattern.control;
    text.Expect(':');
    return pattern.control + static_cast<uint32_t>(text.Integer(*pattern.least_amount, 15, pattern.name));
  }
  return std::nullopt;
}

std::string DppControlText(uint32_t control) {
  if (control <= kLastQuadPerm) return "quad_perm:" + LaneListText(control, 4, 2);
  const RowPattern* pattern = FindRowPattern(control);
  if (pattern == nullptr) return {};
  return pattern->least_amount ? fmt::format("{}:{}", pattern->name, control & 15)
                               : std::string(pattern->name);
}

std::optional<unsigned> DppSourceLane(uint32_t control, unsigned lane) {
  if (control <= kLastQuadPerm) return QuadSource(control, lane);
  const int source =
      FindRowPattern(control)->source(static_cast<int>(lane & 15), static_cast<int>(control & 15));
  if (source < 0 || source > 15) return std::nullopt;
  return (lane & ~15U) | static_cast<unsigned>(source);
}

uint32_t ParseSwizzle(Scanner& text) {
  const std::string mode = Lower(text.Word());
  text.Expect(',');
  uint32_t offset = 0;
  if (mode == "quad_perm") {
    offset = 0x8000 | ParseEntries(text, 4, 2);
  } else if (mode == "bitmask_perm") {
    offset = ParseBitmask(text);
  } else if (mode == "swap") {
    offset = BitmaskSwizzle(31, 0, ParseGroupSize(text, 1, 16));
  } else if (mode == "reverse") {
    offset = BitmaskSwizzle(31, 0, ParseGroupSize(text, 2, 32) - 1);
  } else if (mode == "broadcast") {
    const uint32_t size = ParseGroupSize(text, 2, 32);
    text.Expect(',');
    offset = BitmaskSwizzle(32 - size, static_cast<uint32_t>(text.Integer(0, size - 1, "the lane")), 0);
  } else {
    text.Fail("the swizzles are QUAD_PERM, BITMASK_PERM, SWAP, REVERSE and BROADCAST");
  }
  text.Expect(')');
  return offset;
}

unsigned SwizzleSourceLane(uint32_t offset, unsigned lane) {
  const uint32_t mask = offset & 31;
  const uint32_t middle = BitField(offset, 5, 5);
  if (offset >= 0xe000) {
    unsigned reversed = 0;
    for (const unsigned bit : SetBits(lane)) reversed |= 16U >> bit;
    return reversed >> std::popcount(mask) | (lane & mask);
  }
  if (offset >= 0xc000) {
    const uint32_t rotated = BitField(offset, 10, 1) != 0 ? lane - middle : lane + middle;
    return ((lane & mask) | (rotated & ~mask)) & 31;
  }
  if (offset >= 0x8000) return QuadSource(offset, lane);
  return ((lane & mask) | middle) ^ BitField(offset, 10, 5);
}

}  // namespace halfwave::rdna2
