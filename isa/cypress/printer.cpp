#include "isa/cypress/printer.h"

#include <cstring>

namespace halfwave::cypress {
namespace {

// For ALU operations. Elsewhere there are no clause temporaries.
std::string GprName(unsigned gpr) {
  return gpr >= kFirstTemporary ? fmt::format("T{}", kGprs - 1 - gpr) : fmt::format("R{}", gpr);
}

std::string_view IndexText(const Operation& operation) {
  return operation.index_mode == IndexMode::Loop ? "[AL]" : "[A0.x]";
}

std::string BareSource(const Operation& operation, const Operand& source) {
  const char channel = kSlotNames[source.channel];
  const std::string_view index = source.relative ? IndexText(operation) : "";
  if (source.is_gpr()) return fmt::format("{}{}.{}", GprName(source.code()), index, channel);
  if (source.is_constant())
    return fmt::format("KC{}[{}]{}.{}", source.window(), source.constant_index(), index, channel);
  if (source.is_parameter()) return fmt::format("Param{}.{}", source.parameter(), channel);
  if (source.is_literal()) {
    return fmt::format("(0x{:08X}, {}f).{}", source.literal, std::bit_cast<float>(source.literal), channel);
  }
  if (source.is_lds_direct()) return fmt::format("{}(0x{:08X})", SelectName(source.select), source.literal);
  if (source.select == Select::PreviousVector) return fmt::format("PV.{}", channel);
  return std::string(SelectName(source.select));
}

std::string SourceText(const Operation& operation, const Operand& source) {
  std::string bare = BareSource(operation, source);
  if (source.absolute) return fmt::format("{}|{}|", source.negate ? "-" : "", bare);
  if (!source.negate) return bare;
  // "-1" is a constant of its own, so a negated integer needs brackets.
  const bool integer = source.select == Select::IntegerOne || source.select == Select::MinusOne;
  return integer ? fmt::format("neg({})", bare) : "-" + bare;
}

std::string DestinationText(const Operation& operation) {
  if (operation.lds != nullptr) return std::array{"____", "QA", "QAB"}[operation.lds->results];
  if (!operation.write) return "____";
  return fmt::format("{}{}.{}", GprName(operation.dst.gpr),
                     operation.dst_relative ? IndexText(operation) : "", kSlotNames[operation.dst.channel]);
}

std::string ModifierText(const Words& words, std::span<const Modifier> modifiers) {
  std::string text;
  for (const Modifier& modifier : modifiers) {
    const uint32_t value = words[modifier.field];
    if (value == modifier.usual) continue;
    text += fmt::format(" {}", modifier.name);
    if (value < modifier.values.size() && !modifier.values[value].empty()) {
      text += fmt::format("({})", modifier.values[value]);
    } else if (modifier.field.count > 1) {
      text += fmt::format(modifier.values.empty() ? fmt::runtime("({})") : fmt::runtime("({:#x})"), value);
    }
  }
  return text;
}

std::string Selects(const Words& words, Field first, unsigned count) {
  std::string text = ".";
  for (unsigned i = 0; i < count; ++i) text += kSelectNames[words[first.Of(i)]];
  return text == ".xyzw" ? "" : text;
}

std::string WindowText(const Control& control) {
  std::string text;
  for (unsigned i = 0; i < kConstantWindows; ++i) {
    const ConstantWindow& window = control.windows[i];
    if (window.size() == 0) continue;
    const unsigned first = window.line * kLineConstants;
    text += fmt::format(" KCACHE{}(CB{}{}:{}-{}{})", i, window.buffer,
                        window.index_mode != 0 ? fmt::format("+idx{}", window.index_mode - 1) : "", first,
                        first + window.size() - 1,
                        window.mode == ConstantWindow::Mode::FromLoopIndex ? "+AL" : "");
  }
  return text;
}

std::string DataGpr(const Words& words) {
  return fmt::format("R{}{}", words[cf::kDataGpr], words[cf::kDataRelative] != 0 ? "[AL]" : "");
}

std::string RatText(const Control& control) {
  const Words& words = control.words;
  std::string mask;
  for (unsigned i = 0; i < kChannels; ++i)
    mask += BitField(words[cf::kComponents], i, 1) != 0 ? kSlotNames[i] : '_';
  const uint32_t index_mode = words[cf::kRatIndexMode];
  return fmt::format("_{}{}: RAT({}{})[R{}]{}, {}", control.rat_op().name,
                     words[cf::kRatAck] != 0 ? "_ACK" : "", words[cf::kRatId],
                     index_mode != 0 ? fmt::format("+idx{}", index_mode - 1) : "", words[cf::kIndexGpr],
                     mask == "xyzw" ? "" : "." + mask, DataGpr(words));
}

std::string OperandText(const Control& control) {
  const Words& words = control.words;
  switch (control.form()) {
    case Form::AluClause:
      return fmt::format(": ADDR({}) CNT({}){}", control.address.value_or(0), control.clause_words(),
                         WindowText(control));
    case Form::FetchClause:
      return fmt::format(": ADDR({}) CNT({})", control.address.value_or(0), control.fetches.size());
    case Form::Branch: return fmt::format(" ADDR({})", control.target);
    case Form::Rat: return RatText(control);
    case Form::Export: {
      const uint32_t type = words[cf::kExportType];
      const uint32_t base = words[cf::kArrayBase];
      return fmt::format(": {}{}, {}{}", std::array{"PIX", "POS", "PARAM"}[type],
                         type == 1 && base >= 60 ? base - 60 : base, DataGpr(words),
                         Selects(words, cf::kExportSelect, kChannels));
    }
    default: return "";
  }
}

std::string Directives(const Program& program) {
  std::string text;
  if (!program.name.empty()) text += fmt::format(".kernel {}\n", program.name);
  if (program.abi == Abi::Llvm) text += ".abi llvm\n";
  if (program.stated_gprs && (program.indexes_gprs() || *program.stated_gprs > kDiscardGpr)) {
    text += fmt::format(".gprs {}\n", *program.stated_gprs);
  }
  if (program.lds_bytes) text += fmt::format(".lds {}\n", *program.lds_bytes);
  for (const auto& [index, loop] : program.loop_constants) {
    text += fmt::format(".loop {}, {}, {}, {}\n", index, loop.count, loop.start, loop.step);
  }
  for (size_t at = 0; at < program.data.bytes.size(); at += 4) {
    uint32_t dword = 0;
    std::memcpy(&dword, &program.data.bytes[at], std::min<size_t>(4, program.data.bytes.size() - at));
    text += fmt::format("{}0x{:08X}{}", at % 32 == 0 ? ".long " : "", dword,
                        at % 32 == 28 || at + 4 >= program.data.bytes.size() ? "\n" : ", ");
  }
  return text;
}

}  // namespace

std::string Print(const Operation& operation, unsigned slot) {
  constexpr std::array kScales = {"", "*2", "*4", "/2"};
  std::string text = fmt::format("{}: {:<11} {}", kSlotNames[slot],
                                 operation.name() + kScales[static_cast<size_t>(operation.scale)],
                                 DestinationText(operation));
  for (const Operand& source : operation.sources()) text += ", " + SourceText(operation, source);
  if (operation.op == Op::SET_MODE)
    text += fmt::format(", {}, {}", operation.src[0].code(), operation.src[1].code());
  if (operation.lds_offset != 0) text += fmt::format(" OFFSET({})", operation.lds_offset);
  if (operation.swizzle != 0) {
    text += fmt::format(
        " {}", slot == kTransSlot ? kTransSwizzles[operation.swizzle] : kSlimSwizzles[operation.swizzle]);
  }
  if (operation.clamp) text += " CLAMP";
  if (operation.predicated()) text += operation.predication == Predication::IfSet ? " (p)" : " (!p)";
  if (operation.update_mask) text += " UPDATE_EXEC_MASK";
  if (operation.update_predicate) text += " UPDATE_PRED";
  return text;
}

std::string Print(const Fetch& fetch) {
  const Words& words = fetch.words;
  std::string text =
      fmt::format("{} R{}{}{}, R{}{}{}",
                  fetch.gds() ? "GDS_" + std::string(fetch.share_op().name) : std::string(fetch.info->name),
                  fetch.dst_gpr(), fetch.dst_relative() ? "[AL]" : "",
                  Selects(words, fetch.dst_select(), kChannels), fetch.src_gpr(),
                  fetch.src_relative() ? "[AL]" : "", Selects(words, fetch.src_select(), fetch.src_count()));
  if (fetch.info->form == FetchForm::Texture)
    text += fmt::format(", t{}, s{}", words[fetch::kResource], words[fetch::kSampler]);
  if (fetch.info->form == FetchForm::Vertex) {
    text += fmt::format(", fc{}", words[fetch::kResource]);
    if (words[fetch::kMega] + words[fetch::kMegaCount] != 0) {
      text +=
          fmt::format(" {}({})", words[fetch::kMega] != 0 ? "MEGA" : "MINI", words[fetch::kMegaCount] + 1);
    }
  }
  return text + ModifierText(words, Modifiers(fetch.info->form));
}

std::string Print(const Control& control) {
  return std::string(Info(control.op).name) + OperandText(control) +
         ModifierText(control.words, Modifiers(control.form()));
}

std::string Print(const Program& program) {
  std::string text = Directives(program);
  unsigned number = 0;
  for (size_t index = 0; index < program.code.size(); ++index) {
    const Control& control = program.code[index];
    text += fmt::format("{:02} {}\n", index, Print(control));
    for (const Fetch& fetch : control.fetches) text += fmt::format("{:7}  {}\n", number++, Print(fetch));
    for (const Bundle& bundle : control.bundles) {
      std::string lead = std::to_string(number++);
      bundle.ForEach([&](const Operation& operation, unsigned slot) {
        text += fmt::format("{:>7}  {}\n", std::exchange(lead, ""), Print(operation, slot));
      });
    }
  }
  return text + "END_OF_PROGRAM\n";
}

}  // namespace halfwave::cypress
