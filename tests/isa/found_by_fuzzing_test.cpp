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

TEST(FoundByFuzzing, EveryValueOfACypressFieldIsRefusedOrReadsBack) {
  const std::vector<uint32_t> good = cypress::Encode(cypress::testing::Read(R"(
00 ALU: KCACHE0(CB1:0-15) KCACHE2(CB2:0-15)
  0 x: MULADD R1.x, R0.x, KC0[1].y, (0x40400000, 3.0f).x
    t: SQRT_IEEE R1.y, R0.y
  1 x: LDS_WRITE ____, R1.x, PV.x
01 TEX:
  2 VFETCH R2, R1.x, fc175
  3 SAMPLE R3, R1, t0, s0
02 GDS:
  4 GDS_ADD_RET R4.x___, R1.xyz
03 GWS_BARRIER
04 JUMP ADDR(5)
05 MEM_RAT_STORE_RAW: RAT(1)[R1].x___, R2
06 EXP_DONE: PIX0, R3
)"));
  unsigned decoded = 0;
  for (size_t first_bit = 0; first_bit < 32 * good.size(); ++first_bit) {
    for (const uint32_t change : {1U, 3U, 5U, 7U}) {
      std::vector<uint32_t> words = good;
      words[first_bit / 32] ^= change << first_bit % 32;
      std::string text;
      Complaint([&] { text = cypress::Print(cypress::Decode(words, cypress::testing::Text(""))); });
      if (text.empty()) continue;
      ++decoded;
      EXPECT_EQ(Complaint([&] { EXPECT_EQ(cypress::Print(cypress::testing::Read(text)), text); }),
                "accepted");
    }
  }
  EXPECT_GT(decoded, 32 * good.size());
}

}  // namespace
}  // namespace halfwave
