#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace halfwave::rdna2 {

// The unified formats of typed buffer instructions and descriptors. Zero is BUF_FMT_INVALID.
inline constexpr uint32_t kLastBufferFormat = 77;

enum class NumberKind : uint8_t { Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float, Srgb };

struct TexelFormat {
  uint32_t code = 0;  // In descriptors.
  uint32_t bytes = 0;
  uint32_t components = 0;
  std::array<uint8_t, 4> bits{};  // Of each component, from the lowest up.
  NumberKind kind = NumberKind::Unorm;

  constexpr bool IsInteger() const { return kind == NumberKind::Uint || kind == NumberKind::Sint; }
};

// Also knows the formats of images, but for depth with stencil, video, shared exponents and compression.
// It has no components if `code` is none of those.
const TexelFormat& FormatOf(uint32_t code);

std::string BufferFormatName(uint32_t format);
std::optional<uint32_t> FindBufferFormat(std::string_view name);

}  // namespace halfwave::rdna2
