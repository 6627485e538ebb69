#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace halfwave::rdna2 {

// The unified formats of typed buffer instructions and descriptors. Zero is BUF_FMT_INVALID.
inline constexpr uint32_t kLastBufferFormat = 77;

std::string BufferFormatName(uint32_t format);
std::optional<uint32_t> FindBufferFormat(std::string_view name);

}  // namespace halfwave::rdna2
