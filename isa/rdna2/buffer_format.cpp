#include "isa/rdna2/buffer_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

constexpr auto kNumberFormats =
    std::to_array<std::string_view>({"UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "FLOAT"});

// Formats are numbered layout by layout, each with a run of number kinds.
struct Layout {
  uint32_t first_code;
  std::array<uint8_t, 4> bits;
  NumberKind first_kind;
  NumberKind last_kind;
};

using enum NumberKind;
constexpr auto kLayouts = std::to_array<Layout>({
    {1, {8}, Unorm, Sint},
    {7, {16}, Unorm, Float},
    {14, {8, 8}, Unorm, Sint},
    {20, {32}, Uint, Float},
    {23, {16, 16}, Unorm, Float},
    {30, {11, 11, 10}, Unorm, Float},
    {37, {10, 11, 11}, Unorm, Float},
    {44, {2, 10, 10, 10}, Unorm, Sint},
    {50, {10, 10, 10, 2}, Unorm, Sint},
    {56, {8, 8, 8, 8}, Unorm, Sint},
    {62, {32, 32}, Uint, Float},
    {65, {16, 16, 16, 16}, Unorm, Float},
    {72, {32, 32, 32}, Uint, Float},
    {75, {32, 32, 32, 32}, Uint, Float},
    {128, {8}, Srgb, Srgb},
    {129, {8, 8}, Srgb, Srgb},
    {130, {8, 8, 8, 8}, Srgb, Srgb},
    {133, {5, 6, 5}, Unorm, Unorm},
    {134, {5, 5, 5, 1}, Unorm, Unorm},
    {135, {1, 5, 5, 5}, Unorm, Unorm},
    {136, {4, 4, 4, 4}, Unorm, Unorm},
    {137, {4, 4}, Unorm, Unorm},
});

constexpr auto kFormats = [] {
  std::array<TexelFormat, kLayouts.back().first_code + 1> formats{};
  for (const Layout& layout : kLayouts) {
    const auto components = static_cast<uint32_t>(4 - std::ranges::count(layout.bits, 0));
    const uint32_t bytes = std::accumulate(layout.bits.begin(), layout.bits.end(), 0U) / 8;
    uint32_t code = layout.first_code;
    for (auto kind = static_cast<uint32_t>(layout.first_kind);
         kind <= static_cast<uint32_t>(layout.last_kind); ++kind, ++code)
      formats[code] = {code, bytes, components, layout.bits, static_cast<NumberKind>(kind)};
  }
  return formats;
}();

}  // namespace

const TexelFormat& FormatOf(uint32_t code) { return kFormats[code < kFormats.size() ? code : 0]; }

std::string BufferFormatName(uint32_t format) {
  if (format == 0 || format > kLastBufferFormat) return "BUF_FMT_INVALID";
  const TexelFormat& texel = FormatOf(format);
  std::string name = "BUF_FMT";
  for (uint32_t i = texel.components; i-- > 0;) name += fmt::format("_{}", texel.bits[i]);
  return fmt::format("{}_{}", name, kNumberFormats[static_cast<size_t>(texel.kind)]);
}

std::optional<uint32_t> FindBufferFormat(std::string_view name) {
  for (uint32_t format = 0; format <= kLastBufferFormat; ++format) {
    if (SameWord(name, BufferFormatName(format))) return format;
  }
  return std::nullopt;
}

}  // namespace halfwave::rdna2
