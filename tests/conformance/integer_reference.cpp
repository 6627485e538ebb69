#include <algorithm>

#include "tests/conformance/lane_reference.h"

namespace halfwave::conformance {
namespace {

Wide Saturated(Wide x, unsigned bits, const Lane& l) {
  return l.is_signed ? std::clamp(x, -(Wide{1} << (bits - 1)), Unsigned(-1, bits - 1))
                     : std::clamp<Wide>(x, 0, Unsigned(-1, bits));
}

Wide Fit(const Lane& l, Wide x) { return l.clamp ? Saturated(x, l.result_width, l) : x; }

Wide Carry(Lane& l, Wide x) {
  l.mask_out = Bit(x, l.result_width);
  return Fit(l, x);
}

Wide Part(const Lane& l, unsigned source, unsigned index, unsigned bits) {
  const Wide part = l.U(source) >> index * bits;
  return l.is_signed ? Signed(part, bits) : Unsigned(part, bits);
}

Wide Product24(const Lane& l) { return Part(l, 0, 0, 24) * Part(l, 1, 0, 24); }

Wide Dot(const Lane& l, unsigned bits) {
  Wide sum = l.N(2);
  for (unsigned i = 0; i < 32 / bits; ++i) sum += Part(l, 0, i, bits) * Part(l, 1, i, bits);
  return Fit(l, sum);
}

enum class Zeros : uint8_t { Counted, Masked };

Wide Differences(Wide a, Wide b, unsigned bits, Zeros zeros = Zeros::Counted) {
  Wide sum = 0;
  for (unsigned at = 0; at < 32; at += bits) {
    const Wide x = Unsigned(a >> at, bits);
    const Wide y = Unsigned(b >> at, bits);
    if (y != 0 || zeros == Zeros::Counted) sum += x > y ? x - y : y - x;
  }
  return sum;
}

Wide QuadDifferences(const Lane& l, Zeros zeros) {
  const unsigned bits = l.result_width / 4;
  Wide result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const Wide sum = Differences(l.U(0) >> 8 * i, l.U(1), 8, zeros) + Part(l, 2, i, bits);
    result = Inserted(result, l.clamp ? Saturated(sum, bits, l) : sum, i * bits, bits);
  }
  return result;
}

Wide Permute(const Lane& l) {
  const Wide bytes = l.U(0) << 32 | l.U(1);
  Wide result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const auto select = static_cast<unsigned>(Part(l, 2, i, 8));
    const Wide byte = select >= 13   ? 0xff
                      : select == 12 ? 0
                      : select >= 8  ? (Bit(bytes, 16 * (select - 8) + 15) ? 0xff : 0)
                                     : bytes >> 8 * select;
    result = Inserted(result, byte, 8 * i, 8);
  }
  return result;
}

unsigned Shift(const Lane& l, unsigned source) { return static_cast<unsigned>(l.U(source) % l.result_width); }

void AddArithmetic(LaneReferences& t) {
  t.Add("add_nc_u32 add_nc_i32 add_nc_u16 add_nc_i16 pk_add_u16 pk_add_i16 add_co_u32 add_co_ci_u32",
        [](Lane& l) { return Carry(l, l.N(0) + l.N(1) + l.mask_in); });
  t.Add("sub_nc_u32 sub_nc_i32 sub_nc_u16 sub_nc_i16 pk_sub_u16 pk_sub_i16 sub_co_u32 sub_co_ci_u32",
        [](Lane& l) { return Carry(l, l.N(0) - l.N(1) - l.mask_in); });
  t.Add("subrev_nc_u32 subrev_co_u32 subrev_co_ci_u32",
        [](Lane& l) { return Carry(l, l.N(1) - l.N(0) - l.mask_in); });
  t.Add("mul_lo_u32 mul_lo_u16 pk_mul_lo_u16", [](Lane& l) { return Fit(l, l.N(0) * l.N(1)); });
  t.Add("mul_hi_u32 mul_hi_i32", [](Lane& l) { return l.N(0) * l.N(1) >> 32; });
  t.Add("mul_u32_u24 mul_i32_i24", [](Lane& l) { return Fit(l, Product24(l)); });
  t.Add("mul_hi_u32_u24 mul_hi_i32_i24", [](Lane& l) { return Product24(l) >> 32; });
  t.Add("mad_u32_u24 mad_i32_i24", [](Lane& l) { return Fit(l, Product24(l) + l.N(2)); });
  t.Add("mad_u16 mad_i16 pk_mad_u16 pk_mad_i16 mad_u32_u16 mad_i32_i16 mad_u64_u32 mad_i64_i32",
        [](Lane& l) { return Carry(l, l.N(0) * l.N(1) + l.N(2)); });
  t.Add("add3_u32", [](Lane& l) { return l.U(0) + l.U(1) + l.U(2); });
  t.Add("min_u32 min_i32 min_u16 min_i16 pk_min_u16 pk_min_i16",
        [](Lane& l) { return std::min(l.N(0), l.N(1)); });
  t.Add("max_u32 max_i32 max_u16 max_i16 pk_max_u16 pk_max_i16",
        [](Lane& l) { return std::max(l.N(0), l.N(1)); });
  const auto ranked = [](unsigned rank) {
    return [rank](Lane& l) {
      Wide values[] = {l.N(0), l.N(1), l.N(2)};
      std::sort(values, values + 3);
      return values[rank];
    };
  };
  t.Add("min3_u32 min3_i32 min3_u16 min3_i16", ranked(0));
  t.Add("med3_u32 med3_i32 med3_u16 med3_i16", ranked(1));
  t.Add("max3_u32 max3_i32 max3_u16 max3_i16", ranked(2));
}

void AddParts(LaneReferences& t) {
  t.Add("dot2_u32_u16 dot2_i32_i16", [](Lane& l) { return Dot(l, 16); });
  t.Add("dot4_u32_u8 dot4_i32_i8 dot4c_i32_i8", [](Lane& l) { return Dot(l, 8); });
  t.Add("dot8_u32_u4 dot8_i32_i4", [](Lane& l) { return Dot(l, 4); });
  t.Add("sad_u8", [](Lane& l) { return Fit(l, Differences(l.U(0), l.U(1), 8) + l.U(2)); });
  t.Add("sad_hi_u8", [](Lane& l) { return Fit(l, (Differences(l.U(0), l.U(1), 8) << 16) + l.U(2)); });
  t.Add("sad_u16", [](Lane& l) { return Fit(l, Differences(l.U(0), l.U(1), 16) + l.U(2)); });
  t.Add("sad_u32", [](Lane& l) { return Fit(l, Differences(l.U(0), l.U(1), 32) + l.U(2)); });
  t.Add("msad_u8", [](Lane& l) { return Fit(l, Differences(l.U(0), l.U(1), 8, Zeros::Masked) + l.U(2)); });
  t.Add("qsad_pk_u16_u8", [](Lane& l) { return QuadDifferences(l, Zeros::Counted); });
  t.Add("mqsad_pk_u16_u8 mqsad_u32_u8", [](Lane& l) { return QuadDifferences(l, Zeros::Masked); });
  t.Add("lerp_u8", [](Lane& l) {
    Wide result = 0;
    for (unsigned i = 0; i < 4; ++i)
      result |= (Part(l, 0, i, 8) + Part(l, 1, i, 8) + Bit(l.U(2), 8 * i)) / 2 << 8 * i;
    return result;
  });
  t.Add("perm_b32", Permute);
  t.Add("cvt_pk_u16_u32 cvt_pk_i16_i32",
        [](Lane& l) { return Inserted(Saturated(l.N(0), 16, l), Saturated(l.N(1), 16, l), 16, 16); });
  t.Add("sat_pk_u8_i16", [](Lane& l) {
    return std::clamp<Wide>(Part(l, 0, 1, 16), 0, 255) << 8 | std::clamp<Wide>(Part(l, 0, 0, 16), 0, 255);
  });
}

void AddBits(LaneReferences& t) {
  t.Add("mov_b32", [](Lane& l) { return l.U(0); });
  t.Add("cndmask_b32", [](Lane& l) { return l.U(l.mask_in ? 1 : 0); });
  t.Add("not_b32", [](Lane& l) { return ~l.U(0); });
  t.Add("and_b32", [](Lane& l) { return l.U(0) & l.U(1); });
  t.Add("or_b32 or3_b32", [](Lane& l) { return l.U(0) | l.U(1) | l.U(2); });
  t.Add("xor_b32 xor3_b32", [](Lane& l) { return l.U(0) ^ l.U(1) ^ l.U(2); });
  t.Add("xnor_b32", [](Lane& l) { return ~(l.U(0) ^ l.U(1)); });
  t.Add("and_or_b32", [](Lane& l) { return (l.U(0) & l.U(1)) | l.U(2); });
  t.Add("xad_u32", [](Lane& l) { return (l.U(0) ^ l.U(1)) + l.U(2); });
  t.Add("bfi_b32", [](Lane& l) { return (l.U(0) & l.U(1)) | (~l.U(0) & l.U(2)); });
  t.Add("lshlrev_b16 lshlrev_b32 lshlrev_b64 pk_lshlrev_b16", [](Lane& l) { return l.U(1) << Shift(l, 0); });
  t.Add(
      "lshrrev_b16 lshrrev_b32 lshrrev_b64 pk_lshrrev_b16 ashrrev_i16 ashrrev_i32 ashrrev_i64 pk_ashrrev_i16",
      [](Lane& l) { return l.N(1) >> Shift(l, 0); });
  t.Add("lshl_add_u32", [](Lane& l) { return (l.U(0) << Shift(l, 1)) + l.U(2); });
  t.Add("lshl_or_b32", [](Lane& l) { return l.U(0) << Shift(l, 1) | l.U(2); });
  t.Add("add_lshl_u32", [](Lane& l) { return (l.U(0) + l.U(1)) << Shift(l, 2); });
  t.Add("alignbit_b32", [](Lane& l) { return (l.U(0) << 32 | l.U(1)) >> Shift(l, 2); });
  t.Add("alignbyte_b32", [](Lane& l) { return (l.U(0) << 32 | l.U(1)) >> 8 * (l.U(2) & 3); });
  t.Add("bfm_b32", [](Lane& l) { return Unsigned(-1, Shift(l, 0)) << Shift(l, 1); });
  t.Add("bfe_u32", [](Lane& l) { return Unsigned(l.U(0) >> Shift(l, 1), Shift(l, 2)); });
  t.Add("bfe_i32", [](Lane& l) { return Shift(l, 2) == 0 ? 0 : Signed(l.N(0) >> Shift(l, 1), Shift(l, 2)); });
  t.Add("bfrev_b32", [](Lane& l) { return Reversed(l.U(0), 32); });
  t.Add("bcnt_u32_b32", [](Lane& l) { return Ones(l.U(0)) + l.U(1); });
  t.Add("mbcnt_lo_u32_b32", [](Lane& l) { return Ones(Unsigned(l.U(0), l.index)) + l.U(1); });
  t.Add("mbcnt_hi_u32_b32", [](Lane& l) { return Ones(Unsigned(l.U(0) << 32, l.index)) + l.U(1); });
  t.Add("ffbl_b32", [](Lane& l) { return FirstWhere(32, [&](unsigned i) { return Bit(l.U(0), i); }); });
  t.Add("ffbh_u32 ffbh_i32", [](Lane& l) {
    return FirstWhere(32, [&](unsigned i) { return Bit(l.U(0), 31 - i) != (l.N(0) < 0); });
  });
}

void AddComparisons(LaneReferences& t) {
  // In the order of the opcodes, whose three bits accept less, equal and greater.
  unsigned accepted = 0;
  for (const std::string& name : Split("f lt eq le gt ne ge t", ' ')) {
    for (const std::string& type : Split("i16 u16 i32 u32 i64 u64", ' ')) {
      t.Add(fmt::format("cmp_{0}_{1} cmpx_{0}_{1}", name, type), [accepted](Lane& l) {
        return l.mask_out = Bit(accepted, l.N(0) < l.N(1) ? 0 : l.N(0) == l.N(1) ? 1 : 2);
      });
    }
    ++accepted;
  }
}

}  // namespace

void AddIntegerReferences(LaneReferences& table) {
  AddArithmetic(table);
  AddParts(table);
  AddBits(table);
  AddComparisons(table);
}

void LaneReferences::Add(std::string_view names, const LaneFunction& function) {
  for (const std::string& name : Split(names, ' ')) {
    if (!name.ends_with('*')) {
      functions_["v_" + name] = function;
      continue;
    }
    for (const char* type : {"f16", "f32", "f64"}) Add(name.substr(0, name.size() - 1) + type, function);
  }
}

const LaneFunction* LaneReferences::Find(std::string_view mnemonic) {
  static const LaneReferences table = [] {
    LaneReferences all;
    AddIntegerReferences(all);
    AddFloatReferences(all);
    return all;
  }();
  const auto found = table.functions_.find(mnemonic);
  return found == table.functions_.end() ? nullptr : &found->second;
}

}  // namespace halfwave::conformance
