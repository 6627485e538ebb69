#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "isa/bits.h"

namespace halfwave::cypress {

// Bits of an instruction, counted from its first dword. No field spans two dwords.
struct Field {
  uint8_t first = 0;
  uint8_t count = 0;

  constexpr uint32_t most() const { return LowBits(count); }
  // The same field of channel `channel`, where the four lie side by side.
  constexpr Field Of(unsigned channel) const {
    return {static_cast<uint8_t>(first + channel * count), count};
  }
};

// Control-flow and fetch instructions are kept as their machine words.
struct Words {
  std::array<uint32_t, 4> dwords{};

  constexpr uint32_t operator[](Field field) const {
    return BitField(dwords[field.first / 32], field.first % 32U, field.count);
  }
  template <class Value>
  constexpr void Set(Field field, Value value) {
    uint32_t& dword = dwords[field.first / 32];
    const unsigned shift = field.first % 32U;
    dword = (dword & ~(field.most() << shift)) | (static_cast<uint32_t>(value) & field.most()) << shift;
  }
  constexpr bool operator==(const Words&) const = default;
};

// Named as in chapter 10 of the manual.
namespace cf {
inline constexpr Field kAddress{0, 24}, kTableSelect{24, 3}, kPopCount{32, 3}, kConstant{35, 5},
    kCondition{40, 2}, kCount{42, 6}, kValidPixels{52, 1}, kEnd{53, 1}, kOpcode{54, 8}, kWholeQuad{62, 1},
    kBarrier{63, 1};
inline constexpr Field kAluAddress{0, 22}, kAluCount{50, 7}, kAltConstants{57, 1}, kAluOpcode{58, 4};
inline constexpr Field kSyncValue{0, 10}, kSyncResource{16, 5}, kSyncSigned{25, 1}, kSyncValueIndex{26, 2},
    kSyncResourceIndex{28, 2}, kSyncOpcode{30, 2};
inline constexpr Field kArrayBase{0, 13}, kExportType{13, 2}, kDataGpr{15, 7}, kDataRelative{22, 1},
    kIndexGpr{23, 7}, kElementSize{30, 2}, kExportSelect{32, 3}, kBurst{48, 4}, kMark{62, 1};
inline constexpr Field kRatId{0, 4}, kRatOpcode{4, 6}, kRatIndexMode{11, 2}, kRatIndexed{13, 1},
    kRatAck{14, 1}, kArraySize{32, 12}, kComponents{44, 4};
}  // namespace cf

namespace fetch {
inline constexpr Field kOpcode{0, 5}, kType{5, 2}, kWholeQuad{7, 1}, kResource{8, 8}, kSrcGpr{16, 7},
    kSrcRelative{23, 1}, kSrcChannel{24, 2}, kMegaCount{26, 6}, kDstGpr{32, 7}, kDstRelative{39, 1},
    kDstSelect{41, 3}, kResourceFormat{53, 1}, kDataFormat{54, 6}, kNumberFormat{60, 2}, kSigned{62, 1},
    kNoZero{63, 1}, kOffset{64, 16}, kEndianSwap{80, 2}, kNoStride{82, 1}, kMega{83, 1}, kIndexMode{85, 2};
inline constexpr Field kNormalised{60, 4}, kSampler{79, 5}, kTextureSelect{84, 3};
inline constexpr Field kMemoryOpcode{8, 3}, kGdsSrcGpr{11, 7}, kGdsSrcSelect{20, 3}, kGdsOpcode{41, 6},
    kGdsOffset{48, 7}, kGdsCounter{62, 1}, kGdsBroadcast{63, 1}, kGdsDstSelect{64, 3};
inline constexpr uint32_t kMemoryInstruction = 2, kGdsInstruction = 4;
}  // namespace fetch

// The codes of a select field.
inline constexpr std::string_view kSelectNames = "xyzw01?_";
inline constexpr uint32_t kSelectOne = 5, kSelectMasked = 7;

enum class ControlOp : uint8_t {
  Nop,
  Tex,
  Vtx,
  Gds,
  LoopStart,
  LoopEnd,
  LoopDx10,
  LoopNoAl,
  Continue,
  Break,
  Jump,
  Push,
  Else,
  Pop,
  Call,
  CallFetch,
  Return,
  Emit,
  EmitCut,
  Cut,
  Kill,
  WaitAck,
  TexAck,
  VtxAck,
  JumpTable,
  SemaphoreV,
  SemaphoreP,
  GlobalBarrier,
  GlobalInit,
  Halt,
  Export,
  ExportDone,
  Rat,
  RatCacheless,
  RatCombined,
  Alu,
  AluPushBefore,
  AluPopAfter,
  AluPop2After,
  AluContinue,
  AluBreak,
  AluElseAfter,
  Count
};

enum class Form : uint8_t { Plain, Branch, FetchClause, AluClause, Sync, Export, Rat };

struct ControlInfo {
  std::string_view name;  // AMD's, which halfwave prints.
  uint8_t code;
  Form form;
  std::string_view manual_name;
  std::string_view llvm_name;
};

const ControlInfo& Info(ControlOp op);
std::optional<ControlOp> FindControlOp(std::string_view name);

enum class FetchForm : uint8_t { Vertex, Texture, Gds };

struct FetchInfo {
  std::string_view name;
  uint8_t code;
  FetchForm form;
};

// GDS operations are named by their ShareOp, so they are not found by name.
const FetchInfo* FindFetchOp(std::string_view name);
const FetchInfo* DecodeFetchOp(const Words& words);

// A field that is written after the operands: NAME if it is one bit wide, else NAME(value).
struct Modifier {
  std::string_view name;
  Field field;
  uint32_t usual = 0;  // The value if it is left out.
  std::span<const std::string_view> values;
};

std::span<const Modifier> Modifiers(Form form);
std::span<const Modifier> Modifiers(FetchForm form);
// Every modifier at its usual value.
Words UsualWords(std::span<const Modifier> modifiers);

// A vertex format whose components are equally wide.
struct VertexFormat {
  uint8_t components;
  uint8_t bytes;  // Of one component.
  bool floating;
};

std::optional<VertexFormat> DecodeVertexFormat(uint32_t data_format);

}  // namespace halfwave::cypress
