#include "tests/conformance/vector_form.h"

namespace halfwave::conformance {
namespace {

using namespace rdna2;
using Kind = VectorSource::Kind;

bool IsCompare(const OpInfo& op) { return op.format == Format::Vopc; }
bool TakesMask(const OpInfo& op) { return op.source(op.source_count() - 1) == Type::Mask; }
bool IsLongOnly(const OpInfo& op) { return op.format == Format::Vop3 || op.format == Format::Vop3p; }
bool IsPairwise(const OpInfo& op) { return op.name.starts_with("v_pk_"); }
unsigned WidthOf(Type type) { return Is16Bit(type) ? 16 : 32 * Dwords(type); }

bool HasLiteral(const OpInfo& op, size_t source) {
  return (source == 1 && op.Has(kLiteralSrc1)) || (source == 2 && op.Has(kLiteralSrc2));
}

Field AnyField(Random& random) {
  return random.Of<Field>({{"BYTE_0", 0, 8},
                           {"BYTE_1", 8, 8},
                           {"BYTE_2", 16, 8},
                           {"BYTE_3", 24, 8},
                           {"WORD_0", 0, 16},
                           {"WORD_1", 16, 16},
                           {"WORD_1", 16, 16},
                           {},
                           {}});
}

// Sections 13.3.9 and 13.3.10.
LanePattern AnyPattern(Random& random) {
  const auto bits = static_cast<int>(random.Below(1 << 24));
  const auto selects = [bits](int count, int width) {
    std::string text;
    for (int i = 0; i < count; ++i)
      text += (i == 0 ? "[" : ",") + std::to_string(bits >> i * width & (count - 1));
    return text + ']';
  };
  const int n = 1 + bits % 15;
  const auto in_row = [n](const char* name, int (*from)(int, int)) {
    return LanePattern{Contains(name, ":") ? name + std::to_string(n) : name, [=](int lane) {
                         const int source = from(lane % 16, n);
                         return source < 0 || source > 15 ? -1 : lane / 16 * 16 + source;
                       }};
  };
  LanePattern pattern = random.Of<LanePattern>({
      {"dpp8:" + selects(8, 3), [=](int lane) { return lane / 8 * 8 + (bits >> lane % 8 * 3 & 7); }},
      {"quad_perm:" + selects(4, 2), [=](int lane) { return lane / 4 * 4 + (bits >> lane % 4 * 2 & 3); }},
      in_row("row_shl:", [](int i, int by) { return i + by; }),
      in_row("row_shr:", [](int i, int by) { return i - by; }),
      in_row("row_ror:", [](int i, int by) { return (i - by) & 15; }),
      in_row("row_share:", [](int, int lane) { return lane; }),
      in_row("row_xmask:", [](int i, int mask) { return i ^ mask; }),
      in_row("row_mirror", [](int i, int) { return 15 - i; }),
      in_row("row_half_mirror", [](int i, int) { return i / 8 * 8 + 7 - i % 8; }),
  });
  pattern.bound_ctrl = pattern.text.starts_with("dpp8");
  if (!pattern.bound_ctrl) {
    const unsigned rows = random.OneIn(2) ? 15 : random.Below(16);
    const unsigned banks = random.OneIn(2) ? 15 : random.Below(16);
    for (unsigned lane = 0; lane < 64; ++lane) {
      if (!Bit(rows, lane / 16) || !Bit(banks, lane / 4 % 4)) pattern.written ^= uint64_t{1} << lane;
    }
    pattern.text += fmt::format(" row_mask:{:#x} bank_mask:{:#x}", rows, banks);
    pattern.bound_ctrl = random.OneIn(2);
    if (pattern.bound_ctrl) pattern.text += fmt::format(" bound_ctrl:{}", random.Below(2));
  }
  pattern.fetch_inactive = random.OneIn(3);
  if (pattern.fetch_inactive) pattern.text += " fi:1";
  return pattern;
}

void VaryPlaces(VectorForm& form, Random& random) {
  const OpInfo& op = form.op;
  bool literal = op.Has(kLiteralSrc1 | kLiteralSrc2);
  unsigned scalars = literal || TakesMask(op) || op.Has(kOneScalar | kReadsVcc) ? 1 : 2;
  for (size_t i = 0; i < form.sources.size(); ++i) {
    VectorSource& source = form.sources[i];
    if (HasLiteral(op, i)) source.constant = Literal(source.type, random);
    const bool only_vgprs = form.encoding == Encoding::Dpp || (form.encoding == Encoding::Short && i > 0) ||
                            source.type == Type::B128;
    if (only_vgprs || random.OneIn(2)) continue;
    if (scalars == 0 || random.OneIn(3)) {
      source.kind = Kind::Constant;
      source.constant = InlineConstant(source.type, random);
    } else if (--scalars; literal || form.encoding == Encoding::Sdwa || op.Has(kMixed) || random.OneIn(2)) {
      source.kind = Kind::Sgpr;
      source.reg += 8;
    } else {
      literal = true;
      source.kind = Kind::Constant;
      source.constant = Literal(source.type, random);
    }
  }
  // The manual forbids the quad differences to overlap their sources.
  if (random.OneIn(3) && !Contains(op.name, "qsad")) form.destination = 7 + random.Below(7);
  if (form.encoding == Encoding::Long || (form.encoding == Encoding::Sdwa && IsCompare(op))) {
    if (TakesMask(op) && random.OneIn(2)) form.mask_in = 26;
    form.mask_out = random.Of<unsigned>({VectorForm::kVcc, 24, 26});
  }
}

void VarySourceModifiers(VectorSource& source, const VectorForm& form, Random& random) {
  const OpInfo& op = form.op;
  const bool in_register = source.kind != Kind::Constant;
  const bool sign_bits = (IsFloat(source.type) || op.name == "v_cndmask_b32") &&
                         form.encoding != Encoding::Short && !form.pattern.text.starts_with("dpp8") &&
                         op.name != "v_dot2c_f32_f16";
  if (op.format == Format::Vop3p && !op.Has(kMixed)) {
    source.neg = sign_bits && random.OneIn(3);
    source.neg_hi = sign_bits && IsPacked(source.type) && random.OneIn(3);
    source.op_sel = IsPairwise(op) && random.OneIn(3);
    source.op_sel_hi = !IsPairwise(op) || !random.OneIn(3);
    return;
  }
  if (sign_bits && in_register) {
    source.neg = random.OneIn(3);
    source.abs = random.OneIn(3) && !op.Has(kCarryOut);
  }
  if (form.encoding == Encoding::Sdwa && in_register) {
    source.field = AnyField(random);
    source.sext = !sign_bits && random.OneIn(2);
  }
  if (form.encoding == Encoding::Long && op.Has(kOpSel | kMixed))
    source.op_sel = Is16Bit(source.type) && in_register && random.OneIn(2);
}

std::string SourceText(const VectorSource& source, const OpInfo& op) {
  std::string text = source.kind == Kind::Constant
                         ? source.constant.text
                         : Registers(source.kind == Kind::Vgpr ? 'v' : 's', source.reg, Dwords(source.type));
  if (source.sext) return "sext(" + text + ')';
  if (source.abs) text = '|' + text + '|';
  return source.neg && (op.format != Format::Vop3p || op.Has(kMixed)) ? '-' + text : text;
}

std::string ModifierText(const VectorForm& form) {
  const OpInfo& op = form.op;
  const auto list = [&](const char* name, bool VectorSource::* flag) {
    std::string text = fmt::format(" {}:", name);
    for (const VectorSource& source : form.sources)
      text += fmt::format("{}{:d}", text.back() == ':' ? '[' : ',', source.*flag);
    return op.format == Format::Vop3p ? text + ']' : fmt::format("{},{:d}]", text, form.high_half);
  };
  std::string text;
  if (op.format == Format::Vop3p) {
    if (IsPairwise(op) || op.Has(kMixed))
      text = list("op_sel", &VectorSource::op_sel) + list("op_sel_hi", &VectorSource::op_sel_hi);
    if (IsFloat(op.result()) && !op.Has(kMixed))
      text += list("neg_lo", &VectorSource::neg) + list("neg_hi", &VectorSource::neg_hi);
  } else if (op.Has(kOpSel) && form.encoding == Encoding::Long) {
    text = list("op_sel", &VectorSource::op_sel);
  }
  if (form.clamp) text += " clamp";
  if (form.scale != 1) text += form.scale < 1 ? " div:2" : fmt::format(" mul:{}", form.scale);
  if (form.encoding == Encoding::Dpp) return text + ' ' + form.pattern.text;
  if (form.encoding != Encoding::Sdwa) return text;
  if (!IsCompare(op)) {
    constexpr const char* kUnused[] = {"PAD", "SEXT", "PRESERVE"};
    text += fmt::format(" dst_sel:{} dst_unused:UNUSED_{}", form.field.name,
                        kUnused[static_cast<int>(form.unused)]);
  }
  for (size_t i = 0; i < form.sources.size(); ++i)
    text += fmt::format(" src{}_sel:{}", i, form.sources[i].field.name);
  return text;
}

Wide Fetch(const VectorSource& source, const WaveState& wave, unsigned lane) {
  if (source.kind == Kind::Constant) return source.constant.value;
  const unsigned dwords = Dwords(source.type);
  return source.kind == Kind::Sgpr ? wave.Scalar(source.reg, dwords) : wave.Vector(source.reg, lane, dwords);
}

// `half` is 1 for the upper result of a packed operation.
Wide Select(const VectorSource& source, Wide raw, unsigned width, unsigned half) {
  if (source.field.bits < 32) {
    raw >>= source.field.first;
    raw = source.sext ? Signed(raw, source.field.bits) : Unsigned(raw, source.field.bits);
  }
  if (width == 16 && (half == 0 ? source.op_sel : source.op_sel_hi)) raw >>= 16;
  const Wide sign = Wide{1} << (width - 1);
  raw = Unsigned(raw, width);
  if (source.abs) raw &= ~sign;
  if (source.type == Type::PkF16 && width == 32)
    return raw ^ (source.neg ? 0x8000 : 0) ^ (source.neg_hi ? sign : 0);
  return (half == 0 ? source.neg : source.neg_hi) ? raw ^ sign : raw;
}

Wide Placed(const VectorForm& form, Wide old, Wide result, unsigned width) {
  if (form.encoding != Encoding::Sdwa) return Inserted(old, result, form.high_half ? 16 : 0, width);
  const Field& field = form.field;
  result = Unsigned(result, width);
  switch (form.unused) {
    case VectorForm::Unused::Pad: return Unsigned(result, field.bits) << field.first;
    case VectorForm::Unused::Sext: return Signed(result, field.bits) << field.first;
    default: return Inserted(old, result, field.first, field.bits);
  }
}

// What does not change from lane to lane.
Lane Prototype(const VectorForm& form, const WaveState& wave) {
  const OpInfo& op = form.op;
  const auto width = [&](Type type) { return IsPairwise(op) ? 16 : WidthOf(type); };
  Lane lane = {.result_width = width(op.result()), .mode = {wave.mode}, .clamp = form.clamp};
  lane.is_signed = op.name[op.name.rfind('_') + 1] == 'i';
  for (size_t i = 0; i < form.sources.size(); ++i) lane.width[i] = width(form.sources[i].type);
  if (op.Has(kTied)) lane.width[2] = lane.result_width;
  return lane;
}

Wide ModifyBothHalves(Wide value, Lane lane, double scale) {
  lane.result_width = 16;
  const auto half = [&](unsigned at) {
    return ModifyFloatResult(static_cast<uint16_t>(value >> at), lane, scale) << at;
  };
  return half(0) | half(16);
}

// FP32 transcendentals obey an output modifier whatever the denormal mode.
uint32_t ModeForModifiers(const OpInfo& op, uint32_t mode) {
  return op.timing == Class::Transcendental && op.result() == Type::F32 ? mode & ~0x20U : mode;
}

}  // namespace

std::vector<Encoding> EncodingsOf(const OpInfo& op) {
  std::vector<Encoding> encodings;
  if (!IsLongOnly(op)) encodings.push_back(Encoding::Short);
  if (!op.Has(kNoVop3)) encodings.push_back(Encoding::Long);
  if (op.Has(kSdwa)) encodings.push_back(Encoding::Sdwa);
  if (op.Has(kDpp)) encodings.push_back(Encoding::Dpp);
  return encodings;
}

VectorForm::VectorForm(const OpInfo& info, unsigned wave_lanes)
    : op(info),
      reference(*LaneReferences::Find(info.name)),
      lanes(wave_lanes),
      encoding(EncodingsOf(info)[0]) {
  high_half = op.name == "v_fma_mixhi_f16";
  for (unsigned i = 0; i < op.source_count() && op.source(i) != Type::Mask; ++i) {
    VectorSource& source = sources.emplace_back(VectorSource{.type = op.source(i), .reg = 8 + 2 * i});
    if (!HasLiteral(op, i)) continue;
    source.kind = Kind::Constant;
    source.constant =
        source.type == Type::F16 ? Constant{"0x3e01", 0x3e01} : Constant{"0x3fc00001", 0x3fc00001};
  }
}

void VectorForm::Vary(Encoding chosen, Random& random) {
  encoding = chosen;
  if (encoding == Encoding::Dpp) pattern = AnyPattern(random);
  for (VectorSource& source : sources) {
    if (op.Has(kMixed) && random.OneIn(2))
      source = {.type = Type::F32, .reg = source.reg, .op_sel_hi = false};
  }
  VaryPlaces(*this, random);
  for (VectorSource& source : sources) VarySourceModifiers(source, *this, random);
  if (encoding == Encoding::Short || encoding == Encoding::Dpp || IsCompare(op)) return;
  clamp = op.Has(kClamp) && random.OneIn(IsFloat(op.result()) ? 3 : 2);
  if (op.Has(kOmod) && IsFloat(op.result())) scale = random.Of({1.0, 1.0, 0.5, 2.0, 4.0});
  if (encoding == Encoding::Sdwa) {
    field = AnyField(random);
    unused = random.Of({Unused::Pad, Unused::Sext, Unused::Preserve});
  } else if (op.Has(kOpSel) && Is16Bit(op.result())) {
    high_half = random.OneIn(2);
  }
}

std::string VectorForm::Text() const {
  const auto mask = [&](unsigned reg) {
    return reg != kVcc ? Registers('s', reg, lanes / 32) : lanes == 32 ? "vcc_lo" : "vcc";
  };
  std::vector<std::string> operands;
  if (!IsCompare(op)) operands.push_back(Registers('v', destination, Dwords(op.result())));
  if (op.Has(kCarryOut) || op.name.starts_with("v_cmp_")) operands.push_back(mask(mask_out));
  for (const VectorSource& source : sources) operands.push_back(SourceText(source, op));
  if (TakesMask(op)) operands.push_back(mask(mask_in));

  constexpr const char* kSuffixes[] = {"_e32", "_e64", "_sdwa", "_dpp"};
  std::string text(op.name);
  if (EncodingsOf(op).size() > 1) text += kSuffixes[static_cast<int>(encoding)];
  for (size_t i = 0; i < operands.size(); ++i) text += (i == 0 ? " " : ", ") + operands[i];
  return text + ModifierText(*this);
}

void VectorForm::FillSources(WaveState& wave, Random& random) const {
  const bool tied = op.Has(kTied);
  for (unsigned lane = 0; lane < lanes; ++lane) {
    if (tied) wave.SetVector(destination, lane, random.Value(op.result()));
    Wide value = 0;
    Type last = Type::None;
    for (const VectorSource& source : sources) {
      // Equal and opposite operands are rare by chance.
      if (source.type != last || !random.OneIn(8)) {
        value = random.Value(source.type);
      } else if (random.OneIn(2)) {
        value ^= Wide{1} << (WidthOf(last) - 1);
      }
      last = source.type;
      if (source.kind == Kind::Vgpr) wave.SetVector(source.reg, lane, value, Dwords(last));
      if (source.kind == Kind::Sgpr && lane == 0) wave.SetScalar(source.reg, value, Dwords(last));
    }
  }
}

WaveState VectorForm::Apply(const WaveState& before) const {
  WaveState after = before;
  const Lane prototype = Prototype(*this, before);
  const bool takes_mask = TakesMask(op) || op.Has(kReadsVcc);
  const Wide masks_in = !takes_mask ? 0 : mask_in == kVcc ? before.vcc : before.Scalar(mask_in, 2);
  const unsigned halves = IsPairwise(op) ? 2 : 1;
  const unsigned dwords = Dwords(op.result());
  const bool tied = op.Has(kTied);
  const bool two_floats = op.name == "v_cvt_pkrtz_f16_f32" || op.name == "v_pack_b32_f16";
  const uint32_t modifier_mode = ModeForModifiers(op, before.mode);
  const VectorSource* const from = sources.data();
  const size_t count = sources.size();

  Wide masks_out = 0;
  for (unsigned index = 0; index < lanes; ++index) {
    if (!Bit(before.exec & pattern.written, index)) continue;
    Wide raw[3] = {};
    for (size_t i = 0; i < count; ++i) raw[i] = Fetch(from[i], before, index);
    if (encoding == Encoding::Dpp) {
      const int other = pattern.source(static_cast<int>(index));
      const bool valid =
          other >= 0 && (pattern.fetch_inactive || Bit(before.exec, static_cast<unsigned>(other)));
      if (!valid && !pattern.bound_ctrl) continue;
      raw[0] = valid ? Fetch(from[0], before, static_cast<unsigned>(other)) : 0;
    }
    const Wide old = before.Vector(destination, index, dwords);
    Wide result = 0;
    for (unsigned half = 0; half < halves; ++half) {
      Lane lane = prototype;
      lane.index = index;
      lane.mask_in = Bit(masks_in, index);
      for (size_t i = 0; i < count; ++i) lane.source[i] = Select(from[i], raw[i], lane.width[i], half);
      if (tied) lane.source[2] = Unsigned(old >> 16 * half, lane.result_width);
      Wide value = reference(lane);
      lane.mode.bits = modifier_mode;
      if (two_floats) {
        value = ModifyBothHalves(value, lane, scale);
      } else if (IsFloat(op.result())) {
        value = ModifyFloatResult(static_cast<uint64_t>(value), lane, scale);
      }
      result = Inserted(result, value, 16 * half, lane.result_width);
      if (lane.mask_out) masks_out |= Wide{1} << index;
    }
    if (!IsCompare(op))
      after.SetVector(destination, index, Placed(*this, old, result, prototype.result_width * halves),
                      dwords);
  }

  if (op.name.starts_with("v_cmpx")) {
    after.exec = static_cast<uint64_t>(masks_out);
  } else if ((IsCompare(op) || op.Has(kCarryOut)) && mask_out == kVcc) {
    after.vcc = static_cast<uint64_t>(Inserted(before.vcc, masks_out, 0, lanes));
  } else if (IsCompare(op) || op.Has(kCarryOut)) {
    after.SetScalar(mask_out, masks_out, lanes / 32);
  }
  return after;
}

}  // namespace halfwave::conformance
