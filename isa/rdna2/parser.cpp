#include "isa/rdna2/parser.h"

#include <algorithm>
#include <cmath>

#include "isa/rdna2/features.h"
#include "isa/rdna2/generations.h"
#include "isa/rdna2/immediates.h"
#include "isa/rdna2/modifiers.h"
#include "isa/rdna2/rules.h"
#include "isa/rdna2/shape.h"

namespace halfwave::rdna2 {
namespace {

constexpr std::array<std::pair<std::string_view, Form>, 4> kSuffixes = {
    {{"_e32", Form::Native}, {"_e64", Form::Vop3}, {"_sdwa", Form::Sdwa}, {"_dpp", Form::Dpp16}}};

bool HasWord(std::string_view line, std::string_view word) {
  for (Scanner text(line); !text.AtEnd();) {
    if (text.TakeWord(word)) return true;
    if (text.Word().empty()) text.Take(text.Peek());
  }
  return false;
}

// CLRX names the integer comparisons like the float ones.
std::optional<Op> FindAlias(std::string name) {
  for (const auto& [alias, usual] : {std::pair("_lg_", "_ne_"), {"_tru_", "_t_"}}) {
    const size_t at = name.find(alias);
    if (name.starts_with("v_cmp") && at != std::string::npos)
      return FindOp(name.replace(at, std::string_view(alias).size(), usual));
  }
  return std::nullopt;
}

// "1b" and "1f" refer to the nearest label "1:".
bool IsLabel(std::string_view word) {
  if (word.empty()) return false;
  const char last = Lower(word.back());
  return !IsDigit(word[0]) ||
         ((last == 'b' || last == 'f') && ParseUnsigned(word.substr(0, word.size() - 1)));
}

class Parser {
 public:
  explicit Parser(Scanner& text) : text_(text) {}

  ParsedInstruction Run() {
    ReadMnemonic();
    // These two modifiers decide whether there is a destination.
    if (inst_.info().timing == Class::Vmem) {
      inst_.Set(Field::Glc, HasWord(text_.Rest(), "glc") ? 1 : 0);
      inst_.Set(Field::Lds, HasWord(text_.Rest(), "lds") ? 1 : 0);
    }
    SkipImpliedExec();
    bool first = true;
    for (const Item item : ItemsOf(inst_)) {
      if (!first && !text_.Take(',') && item == Item::Src2 && TakesImpliedVcc()) continue;
      if (item == Item::Sdst && ComparesIntoImpliedVcc()) continue;
      if (item == Item::Src3) ReadEarlyFormat();
      ReadItem(item);
      first = false;
    }
    if (inst_.op == Op::s_endpgm && !text_.AtEnd())
      inst_.Set(Field::Simm16, ParseImmediate(text_, Immediate::Decimal));
    given_ |= ParseModifiers(text_, inst_);
    FoldSigns();
    inst_.form = ChooseForm();
    CompleteModifiers(inst_, given_);
    ResolveOperands();
    result_.has_suffix = suffix_.has_value();
    return std::move(result_);
  }

 private:
  void ReadMnemonic() {
    const std::string word = Lower(text_.PeekWord());
    std::string_view name = word;
    for (const auto& [suffix, form] : kSuffixes) {
      if (!name.ends_with(suffix)) continue;
      name.remove_suffix(suffix.size());
      suffix_ = form;
      break;
    }
    auto op = FindOp(name);
    if (!op) op = FindAlias(std::string(name));
    if (!op) {
      if (const std::string foreign = ForeignWordMessage(name); !foreign.empty()) text_.Fail("{}", foreign);
      text_.Fail("'{:.60}' is no gfx1030 instruction{}", word, Suggestion(name, OpNames()));
    }
    inst_.op = *op;
    text_.Word();
  }

  bool ThreeOperandsFollow() const {
    Scanner probe = text_;
    std::optional<Relocation> unused;
    for (int operand = 0; operand < 2; ++operand) {
      ParseOperand(probe, unused);
      if (!probe.Take(',')) return false;
    }
    return !probe.TakeWord("clamp");
  }

  // AMD's tools name the result of v_cmpx.
  void SkipImpliedExec() {
    if (inst_.info().format != Format::Vopc || !inst_.info().Has(kWritesExec)) return;
    if (StartsWith(text_.PeekWord(), "exec") && ThreeOperandsFollow()) {
      text_.Word();
      text_.Expect(',');
    }
  }

  bool ComparesIntoImpliedVcc() const {
    return inst_.info().format == Format::Vopc && suffix_ != Form::Vop3 &&
           !StartsWith(Scanner(text_).PeekWord(), "vcc") && !ThreeOperandsFollow();
  }

  // The short form has no sign bits, but a float constant can carry its own sign.
  void FoldSigns() {
    WrittenOperand& source = written_[Slot::Src0];
    double* value = std::get_if<double>(&source.number);
    const Format format = inst_.info().format;
    if (value == nullptr || suffix_.value_or(Form::Native) != Form::Native || format < Format::Vop2 ||
        format > Format::Vopc || !IsFloat(inst_.info().source(0)))
      return;
    const WrittenOperand unfolded = source;
    *value = (source.operand.abs ? std::abs(*value) : *value) * (source.operand.neg ? -1 : 1);
    source.operand.abs = source.operand.neg = false;
    if (!FitsShortForm()) source = unfolded;
  }

  // Before version 12, LLVM wrote the format among the operands.
  void ReadEarlyFormat() {
    if (inst_.info().format != Format::Mtbuf || !text_.TakePhrase("format:")) return;
    inst_.Set(Field::DataFormat, static_cast<uint32_t>(text_.Integer(0, 127, "format")));
    given_.set(static_cast<size_t>(Field::DataFormat));
    text_.Expect(',');
  }

  bool TakesImpliedVcc() {
    if (inst_.op != Op::v_cndmask_b32) return false;
    Scanner probe = text_;
    return !ParseRegister(probe);
  }

  void ReadItem(Item item) {
    switch (item) {
      case Item::Immediate: return ReadImmediate();
      case Item::ScalarOffset: return ReadScalarOffset();
      case Item::ImageAddress: return ReadImageAddress();
      case Item::Attribute: return ParseAttribute(text_, inst_);
      case Item::ExportTarget: return inst_.Set(Field::Target, ParseExportTarget(text_));
      case Item::InterpSource: {
        const auto* source =
            std::ranges::find_if(kInterpSources, [&](auto name) { return text_.TakeWord(name); });
        if (source == kInterpSources.end()) text_.Fail("expected p10, p20 or p0");
        return inst_.Set(Field::InterpSource, static_cast<uint32_t>(source - kInterpSources.begin()));
      }
      default: written_[static_cast<Slot>(item)] = ParseOperand(text_, result_.relocation);
    }
  }

  void ReadImmediate() {
    const Immediate kind = inst_.info().traits.immediate;
    const std::string_view word = text_.PeekWord();
    if (kind == Immediate::Target && IsLabel(word)) {
      result_.label = text_.Word();
    } else if (inst_.info().format == Format::Smem) {
      inst_.Set(Field::Simm16, static_cast<uint32_t>(text_.Integer(0, 127, "the probe")));
    } else {
      inst_.Set(Field::Simm16, ParseImmediate(text_, kind));
    }
  }

  void ReadScalarOffset() {
    const auto reg = ParseRegister(text_);
    written_[Slot::Src1].operand = reg.value_or(Registers(kNull));
    if (reg || text_.AtEnd()) return;
    inst_.Set(Field::Offset, static_cast<uint32_t>(text_.Integer(-(1 << 20), (1 << 20) - 1, "the offset")));
  }

  void ReadImageAddress() {
    const bool list = text_.Take('[');
    written_[Slot::Src0] = ParseOperand(text_, result_.relocation);
    if (!list) return;
    while (text_.Take(',')) {
      const auto reg = ParseRegister(text_);
      if (!reg || !reg->IsVgpr() || reg->dwords != 1 || reg->half)
        text_.Fail("an address list holds single VGPRs");
      if (inst_.nsa_count == inst_.nsa.size())
        text_.Fail("an address list holds {} at most", Instruction::kMaxImageAddresses);
      inst_.nsa[inst_.nsa_count++] = static_cast<uint8_t>(reg->reg.index());
    }
    text_.Expect(']');
  }

  bool Gave(std::initializer_list<Field> fields) const {
    return std::ranges::any_of(fields, [&](Field field) { return result_.Gave(field); });
  }

  bool FitsShortForm() const {
    return given_.none() && std::ranges::all_of(kAll<Slot>, [&](Slot slot) {
             const WrittenOperand& written = written_[slot];
             const Operand& operand = written.operand;
             const Shape shape = ShapeOf(inst_, slot, WaveSize::Wave32);
             if (operand.neg || operand.abs || !FitsShortEncoding(operand)) return false;
             if (shape.Allows(Shape::OnlyVcc)) return written.column == 0 || operand.reg == kVcc;
             return shape.kinds != Shape::Vector || operand.IsVgpr();
           });
  }

  // Without a suffix, as AMD's tools write, the operands and modifiers tell the form.
  Form ChooseForm() const {
    const OpInfo& info = inst_.info();
    const bool long_already = info.format == Format::Vop3 || info.format == Format::Vop3p;
    if (suffix_ == Form::Dpp16 || (!suffix_ && Gave({Field::DppCtrl, Field::Dpp8}))) {
      if (!Gave({Field::DppCtrl, Field::Dpp8}))
        RefuseLine("a DPP instruction needs a pattern, such as row_shr:1");
      return Gave({Field::Dpp8}) ? Form::Dpp8 : Form::Dpp16;
    }
    if (suffix_) return long_already && suffix_ == Form::Vop3 ? Form::Native : *suffix_;
    if (!info.IsValu() || long_already) return Form::Native;
    const bool extends = written_[Slot::Src0].operand.sext || written_[Slot::Src1].operand.sext;
    if (extends || Gave({Field::DstSel, Field::DstUnused, Field::Src0Sel, Field::Src1Sel})) return Form::Sdwa;
    return info.Has(kNoVop3) || FitsShortForm() ? Form::Native : Form::Vop3;
  }

  void ResolveOperands() {
    for (const Slot slot : kAll<Slot>) {
      if (written_[slot].column == 0) {
        inst_.operands[slot] = written_[slot].operand;
      } else {
        inst_.operands[slot] = Resolve(written_[slot], ShapeOf(inst_, slot, WaveSize::Wave32));
      }
    }
    // In a compressed export, the first of each pair enables both.
    for (unsigned i = 0; i < 4 && inst_.Has(Field::Compr); i += 2) {
      if (inst_.src(i).present() != inst_.src(i + 1).present()) inst_.src(i + 1) = inst_.src(i);
    }
    const OpInfo& info = inst_.info();
    if (info.traits.access == Access::Atomic && (info.IsBuffer() || info.format == Format::Mimg)) {
      const unsigned returned = ShapeOf(inst_, Slot::Dst, WaveSize::Wave32).dwords;
      if (returned != 0) inst_.dst() = Registers(inst_.src(1).reg, returned);
    }
  }

  Scanner& text_;
  ParsedInstruction result_;
  Instruction& inst_ = result_.inst;
  std::optional<Form> suffix_;
  EnumArray<Slot, WrittenOperand> written_;
  FieldSet& given_ = result_.given;
};

}  // namespace

bool LooksLikeInstruction(Scanner text) {
  const std::string_view word = text.Word();
  for (const std::string_view prefix :
       {"v_", "s_", "ds_", "global_", "buffer_", "image_", "flat_", "scratch_", "tbuffer_", "lds_"}) {
    if (StartsWith(word, prefix))
      return text.Peek() != '=' && text.Peek() != ':' && (prefix != "lds_" || Mentions(word, "_load"));
  }
  const std::string_view operand = text.Word();
  if (SameWord(word, "exp"))
    return text.Peek() == ',' || text.TakeWord("off") || StartsWith(text.PeekWord(), "v");
  const bool file = StartsWith(operand, "v") || StartsWith(operand, "s");
  return file && !word.starts_with('.') &&
         (operand.size() == 1 ? text.Peek() == '[' : ParseUnsigned(operand.substr(1)) && text.Peek() == ',');
}

ParsedInstruction ParseInstruction(Scanner& text) { return Parser(text).Run(); }

void ResizeMasks(Instruction& inst, WaveSize wave) {
  const auto dwords = static_cast<uint8_t>(Halves(wave));
  if (inst.sdst().present()) inst.sdst().dwords = dwords;
  if (inst.info().source(2) == Type::Mask && inst.src(2).present()) inst.src(2).dwords = dwords;
}

void FitToWave(Instruction& inst, WaveSize wave) {
  if (inst.info().result() == Type::Mask && !inst.sdst().present())
    inst.sdst() = Registers(kVcc, Halves(wave));
  if (inst.sdst().present() && !inst.sdst().IsRegister())
    inst.sdst() = Registers(inst.sdst().reg, Halves(wave));
  if (Operand& mask = inst.src(2); inst.info().source(2) == Type::Mask && !mask.IsRegister()) {
    mask = Registers(mask.present() ? mask.reg : kVcc, Halves(wave));
  }
  CheckRules(inst, wave);
}

}  // namespace halfwave::rdna2
