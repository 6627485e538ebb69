// Small forms of the inputs on which tests/fuzz found a fault.

#include <gmock/gmock.h>

#include "isa/cypress/encoding.h"
#include "isa/cypress/printer.h"
#include "isa/rdna2/encoding.h"
#include "tests/cypress/harness.h"

namespace halfwave {
namespace {

using cypress::testing::Complaint;
using ::testing::HasSubstr;

// It has both signs and SEXT on its second source, which no text can say.
TEST(FoundByFuzzing, SextExcludesSigns) {
  const std::array<uint32_t, 2> words = {0x020640F9, 0x39040016};
  std::span<const uint32_t> rest = words;
  EXPECT_THAT([&] { rdna2::Decode(rest, rdna2::WaveSize::Wave32); },
              ::testing::ThrowsMessage<LineError>(HasSubstr("both sext and")));
}

TEST(FoundByFuzzing, CypressPrintsTheLastRegistersAsItReadsThem) {
  const std::string printed =
      cypress::Print(cypress::testing::Read("TEX:\nVFETCH R127, R126.x, fc175\nMEM_RAT_STORE_RAW: "
                                            "RAT(1)[R125].x___, R124\nEXP_DONE: PIX0, R127\n"));
  for (const char* part : {"VFETCH R127, R126.x", "[R125].x___, R124", "PIX0, R127"})
    EXPECT_THAT(printed, HasSubstr(part));
}

TEST(FoundByFuzzing, CypressRefusesCodeThatHasNoText) {
  const auto with_bits = [](size_t dword, uint32_t bits) {
    std::vector<uint32_t> words =
        cypress::Encode(cypress::testing::Read("ALU:\nMOV R0.x, 0\nEXP_DONE: PIX0, R0\n"));
    words.at(dword) |= bits;
    return Complaint([&] { cypress::Decode(words, cypress::testing::Text("")); });
  };
  EXPECT_THAT(with_bits(2, 64), HasSubstr("no export target 64"));
  EXPECT_THAT(with_bits(3, 6), HasSubstr("channel select 6 is reserved"));
}

}  // namespace
}  // namespace halfwave
