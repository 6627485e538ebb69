#include <algorithm>

#include "isa/cypress/syntax.h"

namespace halfwave::cypress {
namespace {

bool TakeModifier(Scanner& text, Words& words, std::span<const Modifier> modifiers) {
  const auto found =
      std::ranges::find_if(modifiers, [&](const Modifier& m) { return text.TakeWord(m.name); });
  if (found == modifiers.end()) return false;
  if (found->field.count == 1 && found->values.empty()) {
    words.Set(found->field, found->usual == 0);
    return true;
  }
  text.Expect('(');
  const auto named = std::ranges::find_if(
      found->values, [&](std::string_view name) { return !name.empty() && text.TakeWord(name); });
  words.Set(found->field, named != found->values.end() ? named - found->values.begin()
                                                       : text.Integer(0, found->field.most(), found->name));
  // Multi2Sim repeats the element size within ARRAY_SIZE.
  if (found->name == "ARRAY_SIZE" && text.Take(',')) text.Expression();
  text.Expect(')');
  return true;
}

uint32_t TakeNumbered(Scanner& text, std::string_view prefix, uint32_t most) {
  const auto word = SplitWord(text.PeekWord(), prefix);
  if (!word || word->number > most || !word->suffix.empty())
    text.Fail("expected {0}0 to {0}{1}", prefix, most);
  text.Word();
  return word->number;
}

// Reads "R3.xy__" or "R3[AL].xy__", and returns the letters.
std::string_view TakeVector(Scanner& text, Words& words, Field gpr, std::optional<Field> relative) {
  const auto word = SplitWord(text.PeekWord(), "R");
  if (!word || word->number >= kGprs) text.Fail("expected a register from R0 to R127");
  text.Word();
  words.Set(gpr, word->number);
  if (!relative || !word->suffix.empty() || !text.Take('[')) return word->suffix;
  if (!text.TakeWord("AL")) text.Fail("only AL can index this register");
  text.Expect(']');
  words.Set(*relative, 1);
  return text.Take('.') ? text.Word() : "";
}

uint8_t TakeIndexMode(Scanner& text) {
  return text.Take('+') ? static_cast<uint8_t>(TakeNumbered(text, "idx", 1) + 1) : 0;
}

// "KCACHE0(CB1:16-47)"
bool TakeWindow(Scanner& text, Control& control) {
  if (!SplitWord(text.PeekWord(), "KCACHE")) return false;
  ConstantWindow& window = control.windows[TakeNumbered(text, "KCACHE", kConstantWindows - 1)];
  text.Expect('(');
  window.buffer = static_cast<uint8_t>(TakeNumbered(text, "CB", 15));
  window.index_mode = TakeIndexMode(text);
  text.Expect(':');
  const uint32_t first = Decimal(text, 255 * kLineConstants, "the first constant");
  text.Expect('-');
  const uint32_t size = Decimal(text, 257 * kLineConstants, "the last constant") + 1 - first;
  if (first % kLineConstants != 0 || (size != kLineConstants && size != kWindowConstants)) {
    text.Fail("a window is 16 or 32 constants, from a multiple of 16");
  }
  window.line = static_cast<uint8_t>(first / kLineConstants);
  window.mode = size == kLineConstants ? ConstantWindow::Mode::OneLine : ConstantWindow::Mode::TwoLines;
  if (text.Take('+')) {
    if (!text.TakeWord("AL") || size != kWindowConstants)
      text.Fail("only AL can move a window, and only one of 32 constants");
    window.mode = ConstantWindow::Mode::FromLoopIndex;
  }
  text.Expect(')');
  return true;
}

// The length of a clause follows from its lines, so a stale CNT does no harm.
bool TakeClauseOperand(Scanner& text, Control& control) {
  const bool address = text.TakeCall("ADDR");
  if (!address && !text.TakeCall("CNT"))
    return control.form() == Form::AluClause && TakeWindow(text, control);
  const uint32_t value = Decimal(text, kMaxProgramWords, address ? "ADDR" : "CNT");
  if (address) control.address = value;
  text.Expect(')');
  return true;
}

bool TakeBranchOperand(Scanner& text, ParsedControl& parsed) {
  Words& words = parsed.control.words;
  if (text.TakeCall("ADDR") || text.TakeCall("FAIL_JUMP_ADDR") || text.TakeCall("PASS_JUMP_ADDR")) {
    parsed.target = text.Word();
    text.Expect(')');
  } else if (text.Take('(')) {
    words.Set(cf::kPopCount, Decimal(text, cf::kPopCount.most(), "the pop count"));
    text.Expect(')');
  } else if (SplitWord(text.PeekWord(), "i")) {
    words.Set(cf::kConstant, TakeNumbered(text, "i", cf::kConstant.most()));
  } else if (parsed.target.empty() && !text.PeekWord().empty()) {
    parsed.target = text.Word();
  } else {
    return false;
  }
  return true;
}

// "RAT(11)[R1].x___, R0"
void ReadRatOperands(Scanner& text, Words& words) {
  if (!text.TakeCall("RAT")) text.Fail("expected the target, as in RAT(11)[R1].x___, R0");
  words.Set(cf::kRatId, Decimal(text, cf::kRatId.most(), "the RAT"));
  words.Set(cf::kRatIndexMode, TakeIndexMode(text));
  text.Expect(')');
  text.Expect('[');
  const std::string_view index = TakeVector(text, words, cf::kIndexGpr, std::nullopt);
  if (!index.empty() && Lower(index[0]) != 'x') text.Fail("the index is always channel x");
  text.Expect(']');
  const std::string mask = text.Take('.') ? Lower(text.Word()) : "xyzw";
  uint32_t components = 0;
  for (unsigned i = 0; i < kChannels; ++i) {
    if (mask.size() != kChannels || (mask[i] != '_' && mask[i] != kSlotNames[i]))
      text.Fail("the mask is xyzw, with _ for each channel left out");
    components |= unsigned{mask[i] != '_'} << i;
  }
  words.Set(cf::kComponents, components);
  text.Expect(',');
  if (!TakeVector(text, words, cf::kDataGpr, cf::kDataRelative).empty())
    text.Fail("a RAT takes its data without a swizzle");
}

// "PIX0, R0.xyz1"
void ReadExportOperands(Scanner& text, Words& words) {
  constexpr uint32_t kFirstPosition = 60;
  const uint32_t type = StartsWith(text.PeekWord(), "POS") ? 1 : StartsWith(text.PeekWord(), "PARAM") ? 2 : 0;
  const uint32_t base = TakeNumbered(text, std::array{"PIX", "POS", "PARAM"}[type], 63);
  words.Set(cf::kExportType, type);
  words.Set(cf::kArrayBase, type == 1 && base < 4 ? base + kFirstPosition : base);
  text.Expect(',');
  SetSelects(words, cf::kExportSelect, kChannels, TakeVector(text, words, cf::kDataGpr, cf::kDataRelative));
}

// MEM_RAT[_CACHELESS]_OPERATION[_ACK]
std::optional<Control> RatNamed(std::string_view name) {
  for (const ControlOp op : {ControlOp::RatCombined, ControlOp::RatCacheless, ControlOp::Rat}) {
    const std::string prefix = std::string(Info(op).name) + "_";
    if (!StartsWith(name, prefix)) continue;
    name.remove_prefix(prefix.size());
    const bool acknowledged = Lower(name).ends_with("_ack");
    if (acknowledged) name.remove_suffix(4);
    if (StartsWith(name, "STORE_DWORD"))
      RefuseLine("STORE_DWORD is Cayman's (VLIW4); halfwave models Cypress (VLIW5)");
    const RatOp* rat = FindRatOp(name);
    if (rat == nullptr) RefuseLine("unknown RAT operation '{:.40}'", name);
    Control control(op);
    control.words.Set(cf::kRatOpcode, rat->code);
    control.words.Set(cf::kRatAck, acknowledged);
    return control;
  }
  if (StartsWith(name, "MEM_"))
    RefuseLine("halfwave does not model {:.40}: of the memory exports it has those to RATs", name);
  return std::nullopt;
}

bool TakeFetchModifier(Scanner& text, Fetch& fetch) {
  if (fetch.info->form != FetchForm::Vertex)
    return TakeModifier(text, fetch.words, Modifiers(fetch.info->form));
  const bool mega = text.TakeCall("MEGA");
  if (mega || text.TakeCall("MINI")) {
    fetch.words.Set(fetch::kMega, mega);
    fetch.words.Set(fetch::kMegaCount, text.Integer(1, 64, "the number of bytes") - 1);
    text.Expect(')');
    return true;
  }
  const bool taken = TakeModifier(text, fetch.words, Modifiers(FetchForm::Vertex));
  fetch.words.Set(fetch::kResourceFormat, fetch.words[fetch::kDataFormat] == 0);
  return taken;
}

const ShareOp* GdsNamed(std::string_view word) {
  return StartsWith(word, "GDS_") ? FindShareOp(word.substr(4)) : nullptr;
}

}  // namespace

bool NamesFetch(std::string_view word) { return FindFetchOp(word) != nullptr || GdsNamed(word) != nullptr; }

Fetch ParseFetch(Scanner& text) {
  const std::string_view name = text.Word();
  const ShareOp* gds = GdsNamed(name);
  Fetch fetch;
  Words& words = fetch.words;
  if (gds != nullptr) {
    words.Set(fetch::kOpcode, fetch::kMemoryInstruction);
    words.Set(fetch::kMemoryOpcode, fetch::kGdsInstruction);
    words.Set(fetch::kGdsOpcode, gds->code);
    fetch.info = DecodeFetchOp(words);
  } else {
    fetch.info = FindFetchOp(name);
    words = UsualWords(Modifiers(fetch.info->form));
    words.Set(fetch::kOpcode, fetch.info->code);
    words.Set(fetch::kResourceFormat, fetch.info->form == FetchForm::Vertex);
  }
  const auto unless_gds = [&](Field field) { return gds != nullptr ? std::nullopt : std::optional(field); };
  SetSelects(words, fetch.dst_select(), kChannels,
             text.TakeWord("____")
                 ? "____"
                 : TakeVector(text, words, fetch::kDstGpr, unless_gds(fetch::kDstRelative)));
  text.Expect(',');
  SetSelects(words, fetch.src_select(), fetch.src_count(),
             TakeVector(text, words, gds != nullptr ? fetch::kGdsSrcGpr : fetch::kSrcGpr,
                        unless_gds(fetch::kSrcRelative)));
  if (gds == nullptr) {
    text.Expect(',');
    words.Set(fetch::kResource, TakeNumbered(text, fetch.info->form == FetchForm::Vertex ? "fc" : "t",
                                             fetch::kResource.most()));
  }
  if (fetch.info->form == FetchForm::Texture) {
    text.Expect(',');
    words.Set(fetch::kSampler, TakeNumbered(text, "s", fetch::kSampler.most()));
  }
  ContinueFetch(text, fetch);
  text.ExpectEnd();
  return fetch;
}

bool ContinueFetch(Scanner& text, Fetch& fetch) {
  if (!TakeFetchModifier(text, fetch)) return false;
  while (!text.AtEnd()) {
    if (!TakeFetchModifier(text, fetch)) text.ExpectEnd();
  }
  return true;
}

std::optional<ParsedControl> ParseControl(Scanner& text) {
  const std::optional<ControlOp> op = FindControlOp(text.PeekWord());
  if (op && Info(*op).form == Form::Rat)
    text.Fail("name the operation too, as in MEM_RAT_CACHELESS_STORE_RAW");
  const std::optional<Control> named = op ? Control(*op) : RatNamed(text.PeekWord());
  if (!named) return std::nullopt;
  ParsedControl parsed = {*named};
  Control& control = parsed.control;
  text.Word();
  text.Take(':');
  if (control.op == ControlOp::Pop && text.AtEnd()) control.words.Set(cf::kPopCount, 1);
  if (control.form() == Form::Rat) ReadRatOperands(text, control.words);
  if (control.form() == Form::Export) ReadExportOperands(text, control.words);
  if (control.op == ControlOp::WaitAck && text.TakeWord("Outstanding_acks")) {
    text.Expect('<');
    text.Expect('=');
    control.words.Set(cf::kAddress, Decimal(text, cf::kAddress.most(), "the count"));
  }
  while (!text.AtEnd()) {
    if (text.Take(',') || TakeModifier(text, control.words, Modifiers(control.form()))) continue;
    if (control.has_clause() && TakeClauseOperand(text, control)) continue;
    if (text.TakeWord("VALID_PIX") && control.form() != Form::AluClause) {
      control.words.Set(cf::kValidPixels, 1);
    } else if (control.form() != Form::Branch || !TakeBranchOperand(text, parsed)) {
      text.ExpectEnd();
    }
  }
  return parsed;
}

}  // namespace halfwave::cypress
