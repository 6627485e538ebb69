#include "isa/cypress/fields.h"

#include <algorithm>

#include "isa/enum_array.h"
#include "isa/scanner.h"

namespace halfwave::cypress {
namespace {

using enum Form;

constexpr EnumArray<ControlOp, ControlInfo> kControlOps = {{{
    {"NOP", 0, Plain},
    {"TEX", 1, FetchClause, "TC"},
    {"VTX", 2, FetchClause, "VC"},
    {"GDS", 3, FetchClause},
    {"LOOP", 4, Branch, "LOOP_START"},
    {"ENDLOOP", 5, Branch, "LOOP_END", "END_LOOP"},
    {"LOOP_DX10", 6, Branch, "LOOP_START_DX10"},
    {"LOOP_NO_AL", 7, Branch, "LOOP_START_NO_AL"},
    {"CONTINUE", 8, Branch, "LOOP_CONTINUE"},
    {"BREAK", 9, Branch, "LOOP_BREAK"},
    {"JUMP", 10, Branch},
    {"PUSH", 11, Branch},
    {"ELSE", 13, Branch},
    {"POP", 14, Branch},
    {"CALL", 18, Branch},
    {"CALL_FS", 19, Plain},
    {"RETURN", 20, Plain, "RET"},
    {"EMIT", 21, Plain, "EMIT_VERTEX"},
    {"EMIT_CUT_VERTEX", 22, Plain},
    {"CUT", 23, Plain, "CUT_VERTEX"},
    {"KILL", 24, Branch},
    {"WAIT_ACK", 26, Plain},
    {"TEX_ACK", 27, FetchClause, "TC_ACK"},
    {"VTX_ACK", 28, FetchClause, "VC_ACK"},
    {"JUMPTABLE", 29, Branch},
    {"GWS_SEMA_V", 30, Sync},
    {"GWS_SEMA_P", 30, Sync},
    {"GWS_BARRIER", 30, Sync},
    {"GWS_INIT", 30, Sync},
    {"HALT", 31, Plain},
    {"EXP", 83, Export, "EXPORT"},
    {"EXP_DONE", 84, Export, "EXPORT_DONE"},
    {"MEM_RAT", 86, Rat},
    {"MEM_RAT_CACHELESS", 87, Rat},
    {"MEM_RAT_COMBINED_CACHELESS", 92, Rat},
    {"ALU", 8, AluClause},
    {"ALU_PUSH_BEFORE", 9, AluClause},
    {"ALU_POP_AFTER", 10, AluClause},
    {"ALU_POP2_AFTER", 11, AluClause},
    {"ALU_CONTINUE", 13, AluClause},
    {"ALU_BREAK", 14, AluClause},
    {"ALU_ELSE_AFTER", 15, AluClause},
}}};
static_assert(kControlOps[ControlOp::AluElseAfter].code == 15 && kControlOps[ControlOp::Halt].code == 31);

constexpr FetchInfo kGds = {"GDS", fetch::kMemoryInstruction, FetchForm::Gds};

constexpr auto kFetchOps = std::to_array<FetchInfo>({
    {"VFETCH", 0, FetchForm::Vertex},
    {"LD", 3, FetchForm::Texture},
    {"GET_TEXTURE_RESINFO", 4, FetchForm::Texture},
    {"GET_NUMBER_OF_SAMPLES", 5, FetchForm::Texture},
    {"GET_LOD", 6, FetchForm::Texture},
    {"GET_GRADIENTS_H", 7, FetchForm::Texture},
    {"GET_GRADIENTS_V", 8, FetchForm::Texture},
    {"SET_TEXTURE_OFFSETS", 9, FetchForm::Texture},
    {"KEEP_GRADIENTS", 10, FetchForm::Texture},
    {"SET_GRADIENTS_H", 11, FetchForm::Texture},
    {"SET_GRADIENTS_V", 12, FetchForm::Texture},
    {"SAMPLE", 16, FetchForm::Texture},
    {"SAMPLE_L", 17, FetchForm::Texture},
    {"SAMPLE_LB", 18, FetchForm::Texture},
    {"SAMPLE_LZ", 19, FetchForm::Texture},
    {"SAMPLE_G", 20, FetchForm::Texture},
    {"GATHER4", 21, FetchForm::Texture},
    {"SAMPLE_G_LB", 22, FetchForm::Texture},
    {"GATHER4_O", 23, FetchForm::Texture},
    {"SAMPLE_C", 24, FetchForm::Texture},
    {"SAMPLE_C_L", 25, FetchForm::Texture},
    {"SAMPLE_C_LB", 26, FetchForm::Texture},
    {"SAMPLE_C_LZ", 27, FetchForm::Texture},
    {"SAMPLE_C_G", 28, FetchForm::Texture},
    {"GATHER4_C", 29, FetchForm::Texture},
    {"SAMPLE_C_G_LB", 30, FetchForm::Texture},
    {"GATHER4_C_O", 31, FetchForm::Texture},
});

template <class... Text>
constexpr auto Names(Text... names) {
  return std::array<std::string_view, sizeof...(names)>{names...};
}

constexpr auto kConditions = Names("ACTIVE", "FALSE", "BOOL", "NOT_BOOL");
constexpr auto kIndexModes = Names("NONE", "IDX0", "IDX1");
constexpr auto kValueModes = Names("NONE", "IDX0", "IDX1", "MIX");
constexpr auto kTableSelects = Names("CONST_A", "CONST_B", "CONST_C", "CONST_D", "IDX0", "IDX1");
constexpr auto kFetchTypes = Names("VERTEX_DATA", "INSTANCE_DATA", "NO_INDEX_OFFSET");
constexpr auto kNumberFormats = Names("NORM", "INT", "SCALED");
constexpr auto kSigns = Names("UNSIGNED", "SIGNED");
constexpr auto kFractionModes = Names("ZERO_CLAMP_MINUS_ONE", "NO_ZERO");
constexpr auto kEndianSwaps = Names("NONE", "8IN16", "8IN32");
constexpr auto kDataFormats =
    Names("INVALID", "8", "4_4", "3_3_2", "", "16", "16_FLOAT", "8_8", "5_6_5", "6_5_5", "1_5_5_5", "4_4_4_4",
          "5_5_5_1", "32", "32_FLOAT", "16_16", "16_16_FLOAT", "8_24", "8_24_FLOAT", "24_8", "24_8_FLOAT",
          "10_11_11", "10_11_11_FLOAT", "11_11_10", "11_11_10_FLOAT", "2_10_10_10", "8_8_8_8", "10_10_10_2",
          "X24_8_32_FLOAT", "32_32", "32_32_FLOAT", "16_16_16_16", "16_16_16_16_FLOAT", "", "32_32_32_32",
          "32_32_32_32_FLOAT", "", "1", "1_REVERSED", "GB_GR", "BG_RG", "32_AS_8", "32_AS_8_8",
          "5_9_9_9_SHAREDEXP", "8_8_8", "16_16_16", "16_16_16_FLOAT", "32_32_32", "32_32_32_FLOAT");
// Indexed by the mask of normalised coordinates.
constexpr auto kUnnormalised =
    Names("XYZW", "YZW", "XZW", "ZW", "XYW", "YW", "XW", "W", "XYZ", "YZ", "XZ", "Z", "XY", "Y", "X");

constexpr Modifier kNoBarrier = {"NO_BARRIER", cf::kBarrier, 1};
constexpr Modifier kValidPixels = {"VPM", cf::kValidPixels};
constexpr Modifier kEnd = {"EOP", cf::kEnd};
constexpr Modifier kWholeQuad = {"WHOLE_QUAD", cf::kWholeQuad};
constexpr Modifier kCondition = {"CND", cf::kCondition, 0, kConditions};
constexpr Modifier kConstant = {"CF_CONST", cf::kConstant};
constexpr Modifier kBurst = {"BRSTCNT", cf::kBurst};
constexpr Modifier kMark = {"MARK", cf::kMark};
constexpr Modifier kElementSize = {"ELEM_SIZE", cf::kElementSize};
constexpr Modifier kCount = {"COUNT", cf::kCount};

constexpr auto kPlain = std::to_array<Modifier>(
    {{"ACKS", cf::kAddress}, kCount, kCondition, kConstant, kWholeQuad, kValidPixels, kNoBarrier, kEnd});
constexpr auto kBranch = std::to_array<Modifier>({{"POP_CNT", cf::kPopCount},
                                                  {"TABLE", cf::kTableSelect, 0, kTableSelects},
                                                  kCount,
                                                  kCondition,
                                                  kConstant,
                                                  kWholeQuad,
                                                  kValidPixels,
                                                  kNoBarrier,
                                                  kEnd});
constexpr auto kFetchClause =
    std::to_array<Modifier>({kCondition, kConstant, kWholeQuad, kValidPixels, kNoBarrier, kEnd});
constexpr auto kAluClause =
    std::to_array<Modifier>({{"ALT_CONST", cf::kAltConstants}, kWholeQuad, kNoBarrier});
constexpr auto kSync = std::to_array<Modifier>({
    {"RESOURCE", cf::kSyncResource},
    {"VALUE", cf::kSyncValue},
    {"SIGNED", cf::kSyncSigned},
    {"VALUE_INDEX", cf::kSyncValueIndex, 0, kValueModes},
    {"RESOURCE_INDEX", cf::kSyncResourceIndex, 0, kIndexModes},
    kValidPixels,
    kNoBarrier,
    kEnd,
});
constexpr auto kExport =
    std::to_array<Modifier>({kElementSize, kBurst, kMark, kValidPixels, kNoBarrier, kEnd});
constexpr auto kRat = std::to_array<Modifier>({{"ARRAY_SIZE", cf::kArraySize},
                                               {"NO_INDEX", cf::kRatIndexed, 1},
                                               kElementSize,
                                               kBurst,
                                               kMark,
                                               kValidPixels,
                                               kNoBarrier,
                                               kEnd});

constexpr auto kVertex = std::to_array<Modifier>({
    {"FORMAT", fetch::kDataFormat, 0, kDataFormats},
    {"NUM_FORMAT", fetch::kNumberFormat, 0, kNumberFormats},
    {"FORMAT_COMP", fetch::kSigned, 0, kSigns},
    {"SRF_MODE", fetch::kNoZero, 0, kFractionModes},
    {"OFFSET", fetch::kOffset},
    {"ENDIAN_SWAP", fetch::kEndianSwap, 0, kEndianSwaps},
    {"FETCH_TYPE", fetch::kType, 0, kFetchTypes},
    {"CONST_BUF_NO_STRIDE", fetch::kNoStride},
    {"RESOURCE_INDEX", fetch::kIndexMode, 0, kIndexModes},
    {"WHOLE_QUAD", fetch::kWholeQuad},
});
constexpr auto kTexture = std::to_array<Modifier>({
    {"UNNORM", fetch::kNormalised, 15, kUnnormalised},
    {"INST_MOD", {5, 2}},
    {"LOD_BIAS", {53, 7}},
    {"OFFSET_X", {64, 5}},
    {"OFFSET_Y", {69, 5}},
    {"OFFSET_Z", {74, 5}},
    {"RESOURCE_INDEX", {25, 2}, 0, kIndexModes},
    {"SAMPLER_INDEX", {27, 2}, 0, kIndexModes},
    {"WHOLE_QUAD", fetch::kWholeQuad},
});
constexpr auto kGdsModifiers = std::to_array<Modifier>({
    {"OFFSET", fetch::kGdsOffset},
    {"UAV", {58, 4}},
    {"UAV_INDEX", {56, 2}, 0, kIndexModes},
    {"ALLOC_CONSUME", fetch::kGdsCounter},
    {"BCAST_FIRST", fetch::kGdsBroadcast},
});

}  // namespace

const ControlInfo& Info(ControlOp op) { return kControlOps[op]; }

std::optional<ControlOp> FindControlOp(std::string_view name) {
  if (name.empty()) return std::nullopt;
  for (const ControlOp op : kAll<ControlOp>) {
    const ControlInfo& info = Info(op);
    if (SameWord(name, info.name) || SameWord(name, info.manual_name) || SameWord(name, info.llvm_name))
      return op;
  }
  return std::nullopt;
}

const FetchInfo* FindFetchOp(std::string_view name) {
  const auto* found =
      std::ranges::find_if(kFetchOps, [&](const FetchInfo& op) { return SameWord(op.name, name); });
  return found == kFetchOps.end() ? nullptr : found;
}

const FetchInfo* DecodeFetchOp(const Words& words) {
  if (words[fetch::kOpcode] == kGds.code) {
    return words[fetch::kMemoryOpcode] == fetch::kGdsInstruction ? &kGds : nullptr;
  }
  const auto* found = std::ranges::find(kFetchOps, words[fetch::kOpcode], &FetchInfo::code);
  return found == kFetchOps.end() ? nullptr : found;
}

std::span<const Modifier> Modifiers(Form form) {
  const std::array<std::span<const Modifier>, 7> tables = {kPlain, kBranch, kFetchClause, kAluClause,
                                                           kSync,  kExport, kRat};
  return tables[static_cast<size_t>(form)];
}

std::span<const Modifier> Modifiers(FetchForm form) {
  const std::array<std::span<const Modifier>, 3> tables = {kVertex, kTexture, kGdsModifiers};
  return tables[static_cast<size_t>(form)];
}

Words UsualWords(std::span<const Modifier> modifiers) {
  Words words;
  for (const Modifier& modifier : modifiers) words.Set(modifier.field, modifier.usual);
  return words;
}

std::optional<VertexFormat> DecodeVertexFormat(uint32_t data_format) {
  if (data_format >= kDataFormats.size()) return std::nullopt;
  std::string_view name = kDataFormats[data_format];
  const bool floating = name.ends_with("_FLOAT");
  if (floating) name.remove_suffix(6);
  const std::string_view width = name.substr(0, name.find('_'));
  const uint64_t bits = ParseUnsigned(width).value_or(0);
  if (bits != 8 && bits != 16 && bits != 32) return std::nullopt;
  uint8_t components = 0;
  for (size_t at = 0; at < name.size(); at += width.size() + 1, ++components) {
    if (name.substr(at, width.size()) != width) return std::nullopt;
  }
  return VertexFormat{components, static_cast<uint8_t>(bits / 8), floating};
}

}  // namespace halfwave::cypress
