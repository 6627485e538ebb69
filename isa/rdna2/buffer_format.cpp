#include "isa/rdna2/buffer_format.h"

#include <fmt/core.h>

#include <array>

#include "isa/text.h"

namespace halfwave::rdna2 {
namespace {

constexpr auto kNumberFormats =
    std::to_array<std::string_view>({"UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "FLOAT"});

// Formats are numbered layout by layout, each with a run of the number formats above.
struct Layout {
  std::string_view bits;
  uint32_t first;
  uint32_t count;
};

constexpr auto kLayouts = std::to_array<Layout>({{"8", 0, 6},
                                                 {"16", 0, 7},
                                                 {"8_8", 0, 6},
                                                 {"32", 4, 3},
                                                 {"16_16", 0, 7},
                                                 {"10_11_11", 0, 7},
                                                 {"11_11_10", 0, 7},
                                                 {"10_10_10_2", 0, 6},
                                                 {"2_10_10_10", 0, 6},
                                                 {"8_8_8_8", 0, 6},
                                                 {"32_32", 4, 3},
                                                 {"16_16_16_16", 0, 7},
                                                 {"32_32_32", 4, 3},
                                                 {"32_32_32_32", 4, 3}});

}  // namespace

std::string BufferFormatName(uint32_t format) {
  uint32_t rest = format - 1;
  for (const Layout& layout : kLayouts) {
    if (rest < layout.count)
      return fmt::format("BUF_FMT_{}_{}", layout.bits, kNumberFormats[layout.first + rest]);
    rest -= layout.count;
  }
  return "BUF_FMT_INVALID";
}

std::optional<uint32_t> FindBufferFormat(std::string_view name) {
  for (uint32_t format = 0; format <= kLastBufferFormat; ++format) {
    if (SameWord(name, BufferFormatName(format))) return format;
  }
  return std::nullopt;
}

}  // namespace halfwave::rdna2
