#include "isa/cypress/encoding.h"

#include <algorithm>

#include "isa/enum_array.h"

namespace halfwave::cypress {
namespace {

struct SourceFields {
  Field select, relative, channel, negate;
};
constexpr std::array<SourceFields, 3> kSourceFields = {{
    {{0, 9}, {9, 1}, {10, 2}, {12, 1}},
    {{13, 9}, {22, 1}, {23, 2}, {25, 1}},
    {{32, 9}, {41, 1}, {42, 2}, {44, 1}},
}};
constexpr Field kIndexMode{26, 3}, kPredication{29, 2}, kLast{31, 1}, kAbsolute{32, 1}, kUpdateMask{34, 1},
    kUpdatePredicate{35, 1}, kWrite{36, 1}, kScale{37, 2}, kOp2{39, 11}, kOp3{45, 5}, kSwizzle{50, 3},
    kDstGpr{53, 7}, kLdsOpcode{53, 6}, kDstRelative{60, 1}, kDstChannel{61, 2}, kClamp{63, 1};
// The LDS offset is scattered over fields that LDS operations do not need; lowest bit first.
constexpr std::array<Field, 6> kLdsOffsetBits = {{{59, 1}, {44, 1}, {60, 1}, {63, 1}, {12, 1}, {25, 1}}};
// Each ALU control word holds two constant windows.
constexpr Field kWindowBuffer{22, 4}, kWindowMode{30, 2}, kWindowLine{34, 8}, kWindowIndexMode{4, 2};
constexpr uint32_t kExtendedCode = 12;

Words EncodeOperation(const Operation& operation) {
  Words words;
  const OpInfo& info = operation.info();
  const size_t fields = operation.op == Op::SET_MODE ? 2 : operation.source_count();
  for (unsigned i = 0; i < fields; ++i) {
    const Operand& source = operation.src[i];
    words.Set(kSourceFields[i].select, source.select);
    words.Set(kSourceFields[i].relative, source.relative);
    words.Set(kSourceFields[i].channel, source.channel);
    words.Set(kSourceFields[i].negate, source.negate);
    if (!info.op3()) words.Set(kAbsolute.Of(i), source.absolute);
  }
  words.Set(kIndexMode, operation.index_mode);
  words.Set(kPredication, operation.predication);
  words.Set(info.op3() ? kOp3 : kOp2, info.code);
  words.Set(kSwizzle, operation.swizzle);
  words.Set(kDstChannel, operation.dst.channel);
  if (operation.lds != nullptr) {
    words.Set(kLdsOpcode, operation.lds->code);
    for (unsigned bit = 0; bit < kLdsOffsetBits.size(); ++bit)
      words.Set(kLdsOffsetBits[bit], operation.lds_offset >> bit);
    return words;
  }
  words.Set(kDstGpr, operation.dst.gpr);
  words.Set(kDstRelative, operation.dst_relative);
  words.Set(kClamp, operation.clamp);
  if (info.op3()) return words;
  words.Set(kUpdateMask, operation.update_mask);
  words.Set(kUpdatePredicate, operation.update_predicate);
  words.Set(kWrite, operation.write);
  words.Set(kScale, operation.scale);
  return words;
}

Operand DecodeSource(const Words& words, const Operation& operation, unsigned i) {
  Operand source = {.select = static_cast<Select>(words[kSourceFields[i].select]),
                    .channel = static_cast<uint8_t>(words[kSourceFields[i].channel]),
                    .negate = operation.lds == nullptr && words[kSourceFields[i].negate] != 0,
                    .absolute = !operation.info().op3() && words[kAbsolute.Of(i)] != 0,
                    .relative = words[kSourceFields[i].relative] != 0};
  if (operation.op == Op::SET_MODE) return {static_cast<Select>(BitField(source.code(), 0, 4))};
  const bool known = source.is_gpr() || source.is_constant() || source.is_literal() || source.is_previous() ||
                     (source.is_parameter() && source.parameter() < kParameters) ||
                     !SelectName(source.select).empty();
  if (!known) RefuseLine("source select {} is reserved", source.code());
  if (source.is_lds_direct()) source.channel = source.select == Select::LdsDirectA ? 0 : 1;
  return source;
}

Operation DecodeOperation(const Words& words) {
  const bool op3 = words[kOp3] >= 4;
  const std::optional<Op> op = op3 ? DecodeOp3(words[kOp3]) : DecodeOp2(words[kOp2]);
  if (!op) RefuseLine("ALU opcode {} is reserved", words[op3 ? kOp3 : kOp2]);
  if (words[kPredication] == 1 || words[kSwizzle] >= kSlimSwizzles.size())
    RefuseLine("a field has a reserved value");
  if (words[kIndexMode] % 4 != 0)
    RefuseLine("halfwave does not model index mode {} (shared GPRs)", words[kIndexMode]);
  Operation operation = {.op = *op,
                         .dst = {.channel = static_cast<uint8_t>(words[kDstChannel])},
                         .predication = static_cast<Predication>(words[kPredication]),
                         .index_mode = static_cast<IndexMode>(words[kIndexMode]),
                         .swizzle = static_cast<uint8_t>(words[kSwizzle])};
  if (op == Op::LDS_IDX_OP) {
    operation.lds = DecodeShareOp(words[kLdsOpcode]);
    if (operation.lds == nullptr) RefuseLine("LDS opcode {} is reserved", words[kLdsOpcode]);
    for (unsigned bit = 0; bit < kLdsOffsetBits.size(); ++bit) {
      operation.lds_offset |= static_cast<uint8_t>(words[kLdsOffsetBits[bit]] << bit);
    }
  } else {
    operation.dst.gpr = static_cast<uint8_t>(words[kDstGpr]);
    operation.dst_relative = words[kDstRelative] != 0;
    operation.clamp = words[kClamp] != 0;
    operation.write = op3 || words[kWrite] != 0;
  }
  if (!op3) {
    operation.update_mask = words[kUpdateMask] != 0;
    operation.update_predicate = words[kUpdatePredicate] != 0;
    operation.scale = static_cast<Scale>(words[kScale]);
  }
  const size_t fields = op == Op::SET_MODE ? 2 : operation.source_count();
  for (unsigned i = 0; i < fields; ++i) operation.src[i] = DecodeSource(words, operation, i);
  return operation;
}

void EncodeBundle(const Bundle& bundle, uint32_t*& out) {
  std::array<uint32_t, kMaxLiterals> literals{};
  unsigned left = bundle.size();
  bundle.ForEach([&](const Operation& operation, unsigned) {
    Words words = EncodeOperation(operation);
    words.Set(kLast, --left == 0);
    out = std::copy_n(words.dwords.begin(), 2, out);
    for (const Operand& source : operation.sources()) {
      if (source.is_literal() || source.is_lds_direct()) literals[source.channel] = source.literal;
    }
  });
  out = std::copy_n(literals.begin(), 2 * bundle.literal_words(), out);
}

void EncodeWindows(Words& words, const Control& control, unsigned first) {
  for (unsigned i = 0; i < 2; ++i) {
    words.Set(kWindowBuffer.Of(i), control.windows[first + i].buffer);
    words.Set(kWindowMode.Of(i), control.windows[first + i].mode);
    words.Set(kWindowLine.Of(i), control.windows[first + i].line);
  }
}

void DecodeWindows(const Words& words, Control& control, unsigned first) {
  for (unsigned i = 0; i < 2; ++i) {
    if (words[kWindowMode.Of(i)] == 0) continue;
    ConstantWindow& window = control.windows[first + i];
    window.buffer = static_cast<uint8_t>(words[kWindowBuffer.Of(i)]);
    window.mode = static_cast<ConstantWindow::Mode>(words[kWindowMode.Of(i)]);
    window.line = static_cast<uint8_t>(words[kWindowLine.Of(i)]);
  }
}

Words ExtensionOf(const Control& control) {
  Words words;
  words.Set(cf::kAluOpcode, kExtendedCode);
  words.Set(cf::kBarrier, 1);
  EncodeWindows(words, control, 2);
  for (unsigned i = 0; i < kConstantWindows; ++i)
    words.Set(kWindowIndexMode.Of(i), control.windows[i].index_mode);
  return words;
}

uint32_t SyncCode(ControlOp op) {
  return static_cast<uint32_t>(op) - static_cast<uint32_t>(ControlOp::SemaphoreV);
}

Words EncodeControl(const Control& control, std::span<const uint32_t> addresses) {
  Words words = control.words;
  const uint32_t code = Info(control.op).code;
  if (control.form() == Form::AluClause) {
    words.Set(cf::kAluOpcode, code);
    words.Set(cf::kAluAddress, control.address.value_or(0));
    words.Set(cf::kAluCount, control.clause_words() - 1);
    EncodeWindows(words, control, 0);
    return words;
  }
  words.Set(cf::kOpcode, code);
  if (control.form() == Form::Branch) words.Set(cf::kAddress, addresses[control.target]);
  if (control.form() == Form::Sync) words.Set(cf::kSyncOpcode, SyncCode(control.op));
  if (control.form() == Form::FetchClause) {
    words.Set(cf::kAddress, control.address.value_or(0));
    words.Set(cf::kCount, control.fetches.size() - 1);
  }
  return words;
}

void CheckSelects(const Words& words, Field first, unsigned count) {
  for (unsigned i = 0; i < count; ++i) {
    if (kSelectNames[words[first.Of(i)]] == '?')
      RefuseLine("channel select {} is reserved", words[first.Of(i)]);
  }
}

uint32_t CheckedIndexMode(uint32_t mode) {
  if (mode == 3) RefuseLine("index mode 3 is reserved");
  return mode;
}

class Decoder {
 public:
  Decoder(std::span<const uint32_t> dwords, Program& program) : dwords_(dwords), program_(program) {}

  // Control flow goes on past an end mark while a branch leads further, as it does to subroutines.
  void Run() {
    std::map<uint32_t, uint32_t> index_at;
    uint32_t furthest = 0;
    bool ended = false;
    for (uint32_t address = 0; !ended || address <= furthest; ++address) {
      index_at[address] = static_cast<uint32_t>(program_.code.size());
      const Control& control = program_.code.emplace_back(ReadControl(address));
      if (control.form() == Form::Branch) furthest = std::max(furthest, control.target);
      ended = (control.ends_program() && !EndsAgain(address + 1)) || control.op == ControlOp::Return;
    }
    for (Control& control : program_.code) {
      if (control.form() != Form::Branch) continue;
      at_ = control.target;
      if (!index_at.contains(control.target)) RefuseLine("a branch leads into the middle of an instruction");
      control.target = index_at[control.target];
    }
  }

  uint32_t at() const { return at_; }

 private:
  Words Read(uint32_t address, unsigned dwords = 2) {
    at_ = address;
    if (size_t{address} * 2 + dwords > dwords_.size()) RefuseLine("the code ends before the program does");
    if (++reads_ > kMaxProgramWords) RefuseLine("the program has more than {} words", kMaxProgramWords);
    Words words;
    std::copy_n(&dwords_[size_t{address} * 2], dwords, words.dwords.begin());
    return words;
  }

  // LLVM puts a NOP that ends the program even after a store that does.
  bool EndsAgain(uint32_t address) const {
    const size_t at = size_t{address} * 2;
    return at + 2 <= dwords_.size() && dwords_[at] == 0 && dwords_[at + 1] == 0x80200000;
  }

  static ControlOp OpOf(const Words& words) {
    const bool alu = words[cf::kAluOpcode] >= 8;
    const uint32_t code = words[alu ? cf::kAluOpcode : cf::kOpcode];
    for (const ControlOp op : kAll<ControlOp>) {
      const ControlInfo& info = Info(op);
      if (info.code != code || (info.form == Form::AluClause) != alu) continue;
      if (info.form != Form::Sync || SyncCode(op) == words[cf::kSyncOpcode]) return op;
    }
    if (code == 32) RefuseLine("CF_END is Cayman's (VLIW4); halfwave models Cypress (VLIW5)");
    RefuseLine(
        "control-flow opcode {} is reserved, or writes a stream, ring or scratch buffer, which halfwave does "
        "not model",
        code);
  }

  Control ReadControl(uint32_t& address) {
    const std::optional<Words> extension =
        Read(address)[cf::kAluOpcode] == kExtendedCode ? std::optional(Read(address++)) : std::nullopt;
    const Words words = Read(address);
    Control control(OpOf(words));
    if (extension && control.form() != Form::AluClause)
      RefuseLine("ALU_EXTENDED must stand before an ALU clause");
    for (const Modifier& modifier : Modifiers(control.form()))
      control.words.Set(modifier.field, words[modifier.field]);
    switch (control.form()) {
      case Form::Branch: control.target = words[cf::kAddress]; break;
      case Form::Rat:
        if (DecodeRatOp(words[cf::kRatOpcode]) == nullptr)
          RefuseLine("RAT opcode {} is reserved", words[cf::kRatOpcode]);
        CheckedIndexMode(words[cf::kRatIndexMode]);
        control.words = words;
        break;
      case Form::Export:
        if (words[cf::kExportType] == 3) RefuseLine("export type 3 is reserved");
        if (words[cf::kArrayBase] > 63) RefuseLine("there is no export target {}", words[cf::kArrayBase]);
        CheckSelects(words, cf::kExportSelect, kChannels);
        control.words = words;
        break;
      case Form::FetchClause: ReadFetches(control, words); break;
      case Form::AluClause:
        DecodeWindows(words, control, 0);
        if (extension) DecodeWindows(*extension, control, 2);
        for (unsigned i = 0; extension && i < kConstantWindows; ++i) {
          control.windows[i].index_mode =
              static_cast<uint8_t>(CheckedIndexMode((*extension)[kWindowIndexMode.Of(i)]));
        }
        ReadBundles(control, words);
        break;
      default: break;
    }
    return control;
  }

  void ReadFetches(Control& control, const Words& words) {
    control.address = words[cf::kAddress];
    for (uint32_t i = 0; i <= words[cf::kCount]; ++i) {
      Words fetch = Read(words[cf::kAddress] + 2 * i, 4);
      const FetchInfo* info = DecodeFetchOp(fetch);
      if (info == nullptr ||
          (info->form == FetchForm::Gds && DecodeShareOp(fetch[fetch::kGdsOpcode]) == nullptr)) {
        RefuseLine("this fetch is reserved, or one that halfwave does not model (opcode {})",
                   fetch[fetch::kOpcode]);
      }
      if (info->form == FetchForm::Vertex && fetch[fetch::kResourceFormat] != 0)
        fetch.Set(fetch::kDataFormat, 0);
      const Fetch& added = control.fetches.emplace_back(Fetch{info, fetch});
      CheckSelects(fetch, added.dst_select(), kChannels);
      CheckSelects(fetch, added.src_select(), added.src_count());
    }
  }

  void ReadBundles(Control& control, const Words& words) {
    uint32_t address = words[cf::kAluAddress];
    control.address = address;
    const uint32_t end = address + words[cf::kAluCount] + 1;
    while (address < end) {
      Bundle& bundle = control.bundles.emplace_back();
      for (bool last = false; !last;) {
        const Words operation = Read(address++);
        bundle.Append(DecodeOperation(operation));
        last = operation[kLast] != 0;
      }
      const unsigned literal_words = bundle.literal_words();
      const Words literals = literal_words != 0 ? Read(address, 2 * literal_words) : Words();
      address += literal_words;
      bundle.ForEach([&](Operation& operation, unsigned) {
        for (Operand& source : operation.sources()) source.literal = literals.dwords[source.channel];
      });
    }
    if (address != end) RefuseLine("the clause ends within a bundle");
  }

  std::span<const uint32_t> dwords_;
  Program& program_;
  uint32_t at_ = 0;
  uint32_t reads_ = 0;
};

// Machine code does not say who compiled it, but only LLVM stores through RAT 0 with nothing in buffer 1.
Abi GuessAbi(const Program& program) {
  bool stores_to_first = false;
  for (const Control& control : program.code) {
    if (std::ranges::any_of(control.windows, &ConstantWindow::buffer)) return Abi::Amd;
    stores_to_first = stores_to_first || (control.form() == Form::Rat && control.words[cf::kRatId] == 0);
  }
  return stores_to_first ? Abi::Llvm : Abi::Amd;
}

}  // namespace

std::vector<uint32_t> Encode(const Program& program) {
  std::vector<uint32_t> addresses = {0};
  for (const Control& control : program.code)
    addresses.push_back(addresses.back() + (control.extended() ? 2 : 1));
  std::vector<uint32_t> dwords(program.code_bytes() / 4);
  uint32_t* next = dwords.data();
  for (const Control& control : program.code) {
    if (control.extended()) next = std::copy_n(ExtensionOf(control).dwords.begin(), 2, next);
    next = std::copy_n(EncodeControl(control, addresses).dwords.begin(), 2, next);
    uint32_t* clause = dwords.data() + 2 * control.address.value_or(0);
    for (const Bundle& bundle : control.bundles) EncodeBundle(bundle, clause);
    for (const Fetch& fetch : control.fetches) clause = std::ranges::copy(fetch.words.dwords, clause).out;
  }
  return dwords;
}

Program Decode(std::span<const uint32_t> dwords, std::shared_ptr<const Source> source) {
  Program program = {.source = std::move(source)};
  Decoder decoder(dwords, program);
  try {
    decoder.Run();
  } catch (const LineError& error) {
    program.RefuseAt({}, fmt::format("at byte {}: {}", size_t{decoder.at()} * 8, error.what()));
  }
  program.abi = GuessAbi(program);
  Finish(program);
  return program;
}

}  // namespace halfwave::cypress
