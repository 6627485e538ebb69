#include <algorithm>
#include <cstring>
#include <set>

#include "isa/cypress/reader.h"
#include "isa/cypress/syntax.h"

namespace halfwave::cypress {
namespace {

// The registers in .AMDGPU.config: SQ_PGM_RESOURCES of each stage, and SQ_LDS_ALLOC.
constexpr std::array<uint32_t, 4> kResourceRegisters = {166100, 165956, 165984, 166008};
constexpr uint32_t kLdsRegister = 166120;

NumberedWord TakeGpr(Scanner& text) {
  const auto word = SplitWord(text.PeekWord(), "T");
  if (!word || word->number >= kGprs) text.Fail("expected a register from T0 to T127");
  text.Word();
  return *word;
}

// "T3.X", or "T(3 + AR.x).X+"
Operand TakeRegister(Scanner& text) {
  if (!text.TakeCall("T")) {
    const NumberedWord word = TakeGpr(text);
    return {static_cast<Select>(word.number), ChannelOf(word.suffix)};
  }
  Operand indexed = {.select = static_cast<Select>(Decimal(text, kGprs - 1, "the register")),
                     .relative = true};
  text.Expect('+');
  if (!text.TakeWord("AR.x")) text.Fail("expected AR.x");
  text.Expect(')');
  text.Expect('.');
  indexed.channel = ChannelOf(text.Word());
  text.Take('+');
  return indexed;
}

Operand TakeSource(Scanner& text) {
  return ReadSource(text, [&] {
    if (StartsWith(text.PeekWord(), "literal."))
      return Operand{Select::Literal, ChannelOf(text.Word().substr(8))};
    const std::optional<Operand> common = TakeCommonSource(text);
    if (common && common->is_literal())
      text.Fail("this is no inline constant; write literal.x, and the value after the bundle");
    return common ? *common : TakeRegister(text);
  });
}

void ReadDestination(Scanner& text, Operation& operation) {
  operation.update_mask = text.TakeWord("ExecMask") && text.Take(',');
  operation.update_predicate = text.TakeWord("Pred") && text.Take(',');
  if (!text.TakeWord("PredicateBit") && !text.TakeWord("AR.x")) {
    const Operand dst = TakeRegister(text);
    operation.dst = dst.reg();
    operation.dst_relative = dst.relative;
  }
  operation.write = !text.Take('(');
  if (!operation.write && !(text.TakeWord("MASKED") && text.Take(')'))) text.Fail("expected (MASKED)");
  if (!operation.write && operation.info().op3()) operation.Discard();
  if (text.Take('*'))
    operation.scale = text.TakeWord("4.0") || !text.TakeWord("2.0") ? Scale::Quadruple : Scale::Double;
  if (text.Take('/') && text.TakeWord("2.0")) operation.scale = Scale::Halve;
  text.Expect(',');
}

void ReadFlags(Scanner& text, Operation& operation) {
  if (StartsWith(text.PeekWord(), "Pred_sel_")) {
    const std::string word = Lower(text.Word());
    operation.predication = word.starts_with("pred_sel_zero") ? Predication::IfClear : Predication::IfSet;
    // The swizzle may be glued on.
    if (!word.ends_with("bs") && !text.TakeWord("BS")) return text.ExpectEnd();
  } else if (!text.TakeWord("BS")) {
    return text.ExpectEnd();
  }
  text.Expect(':');
  const std::optional<uint8_t> swizzle = FindSwizzle(text.Word());
  if (!swizzle) text.Fail("unknown bank swizzle");
  operation.swizzle = *swizzle;
  if (text.Take('/')) text.Word();
  text.ExpectEnd();
}

struct ParsedOperation {
  Operation operation;
  bool last;
};

ParsedOperation ReadOperation(Scanner& text) {
  const uint32_t column = text.Column();
  std::string_view name = text.Word();
  const bool clamp = !FindOp(name) && Lower(name).ends_with("_sat");
  if (clamp) name.remove_suffix(4);
  Operation operation = OperationNamed(name, column);
  operation.clamp = clamp;
  const bool last = text.Take('*') || operation.op == Op::GROUP_BARRIER;
  if (operation.lds != nullptr) {
    if (operation.lds->results != 0 && text.TakeWord("OQAP")) text.Expect(',');
  } else if (operation.op != Op::GROUP_BARRIER) {
    ReadDestination(text, operation);
  }
  for (Operand& source : operation.sources()) {
    source = TakeSource(text);
    text.Take(',');
  }
  ReadFlags(text, operation);
  return {operation, last};
}

// "VTX_READ_32 T2.X, T2.X, 0, #1"
Fetch ReadVertexFetch(Scanner& text, uint32_t bits) {
  constexpr auto kFormats =
      std::to_array<std::pair<uint32_t, uint32_t>>({{8, 1}, {16, 5}, {32, 13}, {64, 29}, {128, 34}});
  const auto* format = std::ranges::find(kFormats, bits, &std::pair<uint32_t, uint32_t>::first);
  if (format == kFormats.end()) RefuseLine("VTX_READ takes 8, 16, 32, 64 or 128 bits");
  Fetch fetch = {FindFetchOp("VFETCH")};
  Words& words = fetch.words;
  words.Set(fetch::kDstGpr, TakeGpr(text).number);
  SetSelects(words, fetch::kDstSelect, kChannels, bits == 128 ? "xyzw" : bits == 64 ? "xy__" : "x___");
  text.Expect(',');
  const NumberedWord address = TakeGpr(text);
  words.Set(fetch::kSrcGpr, address.number);
  words.Set(fetch::kSrcChannel, ChannelOf(address.suffix));
  text.Expect(',');
  words.Set(fetch::kOffset, text.Integer(0, fetch::kOffset.most(), "the offset"));
  text.Expect(',');
  text.Expect('#');
  words.Set(fetch::kResource, Decimal(text, fetch::kResource.most(), "the resource"));
  words.Set(fetch::kType, 2);
  words.Set(fetch::kMegaCount, bits / 8);
  words.Set(fetch::kDataFormat, format->second);
  words.Set(fetch::kNumberFormat, 1);
  words.Set(fetch::kMega, 1);
  text.ExpectEnd();
  return fetch;
}

// "KC0[CB0:0-32]" or "KC1[]"
void ReadWindow(Scanner& text, ConstantWindow& window) {
  text.Expect(',');
  text.Word();
  text.Expect('[');
  if (text.Take(']')) return;
  const auto buffer = SplitWord(text.Word(), "CB");
  if (!buffer || buffer->number > 15) text.Fail("expected a constant buffer from CB0 to CB15");
  text.Expect(':');
  const uint32_t first = Decimal(text, 255 * kLineConstants, "the first constant");
  text.Expect('-');
  const bool one_line =
      Decimal(text, 257 * kLineConstants, "the end of the window") - first == kLineConstants;
  window = {one_line ? ConstantWindow::Mode::OneLine : ConstantWindow::Mode::TwoLines,
            static_cast<uint8_t>(buffer->number), static_cast<uint8_t>(first / kLineConstants)};
  text.Expect(']');
}

// "STORE_RAW T0.XY, T1.X, 1"
void ReadRat(Scanner& text, Words& words) {
  if (text.TakeWord("STORE_DWORD"))
    RefuseLine("STORE_DWORD is Cayman's (VLIW4); halfwave models Cypress (VLIW5)");
  const RatOp* rat = FindRatOp(text.PeekWord());
  if (rat == nullptr) text.Fail("unknown RAT operation");
  text.Word();
  words.Set(cf::kRatOpcode, rat->code);
  if (text.TakeCall("RAT")) {
    words.Set(cf::kRatId, Decimal(text, cf::kRatId.most(), "the RAT"));
    text.Expect(')');
  }
  const NumberedWord data = TakeGpr(text);
  words.Set(cf::kDataGpr, data.number);
  words.Set(cf::kComponents, LowBits(rat->code == kStoreRawCode && !data.suffix.empty()
                                         ? static_cast<unsigned>(data.suffix.size())
                                         : kChannels));
  text.Expect(',');
  words.Set(cf::kIndexGpr, TakeGpr(text).number);
  if (text.Take(',')) words.Set(cf::kEnd, Decimal(text, 1, "the end-of-program bit"));
}

uint32_t TakeAddress(Scanner& text) {
  text.Expect('@');
  return Decimal(text, kMaxProgramWords, "the address");
}

Control ReadControl(Scanner& text) {
  if (text.TakeWord("CF_END")) {
    Control end;
    end.words.Set(cf::kEnd, 1);
    return end;
  }
  const std::optional<ControlOp> op = FindControlOp(text.PeekWord());
  if (!op && FindOp(text.PeekWord()))
    text.Fail("this ALU operation stands among the control flow, outside every clause");
  if (!op) RefuseOpName(text.PeekWord(), text.Column());
  text.Word();
  Control control(*op);
  if (control.form() == Form::Export)
    RefuseLine(
        "LLVM prints neither the target nor the swizzle of an export; write the shader in AMD's syntax");
  if (control.form() == Form::Rat) ReadRat(text, control.words);
  if (control.has_clause()) {
    Decimal(text, UINT32_MAX, "the count");
    text.Take(',');
    control.address = TakeAddress(text);
  }
  for (unsigned i = 0; i < 2 && control.form() == Form::AluClause; ++i) ReadWindow(text, control.windows[i]);
  if (control.form() == Form::Branch) {
    control.target = TakeAddress(text);
    if (text.TakeWord("POP") && text.Take(':'))
      control.words.Set(cf::kPopCount, Decimal(text, cf::kPopCount.most(), "the pop count"));
  }
  text.ExpectEnd();
  return control;
}

class ListingReader {
 public:
  explicit ListingReader(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  std::vector<Program> Read() {
    for (uint32_t number = 1; number <= source_->line_count(); ++number) {
      line_ = LineNumber{number};
      source_->Within(line_, [&] { ReadLine(Scanner(CodeOf(source_->Line(line_)))); });
    }
    CloseClause();
    for (const Reference& reference : references_) {
      const auto found = data_.symbols.find(reference.symbol);
      Program& kernel = kernels_[reference.kernel];
      if (found == data_.symbols.end())
        kernel.RefuseAt(reference.line,
                        fmt::format("the listing does not define '{:.60}'", reference.symbol));
      SetLiteral(kernel.code[reference.control].bundles[reference.bundle], reference.channel,
                 static_cast<uint32_t>(found->second + reference.offset));
      if (kernel.data.bytes.empty()) kernel.data = data_;
    }
    return std::move(kernels_);
  }

 private:
  // A literal that is the address of a table.
  struct Reference {
    size_t kernel, control, bundle;
    unsigned channel;
    std::string symbol;
    int64_t offset;
    LineNumber line;
  };

  static void SetLiteral(Bundle& bundle, unsigned channel, uint32_t value) {
    bundle.ForEach([&](Operation& operation, unsigned) {
      for (Operand& source : operation.sources()) {
        if (source.is_literal() && source.channel == channel) source.literal = value;
      }
    });
  }

  void ReadLine(Scanner text) {
    if (text.AtEnd()) return;
    Scanner after = text;
    const std::string_view word = after.Word();
    if (!word.empty() && after.Take(':') && after.AtEnd()) return ReadLabel(word);
    if (word.starts_with('.')) return ReadDirective(Lower(word), text);
    if (!in_kernel_) {
      // Text around the listing is passed over. Code without its label starts at the first clause.
      const std::optional<ControlOp> op = FindControlOp(word);
      if (!(op && Mentions(after.Rest(), "@")) && !SameWord(word, "CF_END")) return;
      StartKernel("");
    }
    if (text.Peek() == '`') return ReadLabel(".Lfunc_end");
    if (Scanner header = text; !header.Word().empty() && header.TakeWord("clause")) return OpenClause(header);
    if (clause_ == nullptr) {
      if (!text.TakeWord("PAD")) kernels_.back().code.emplace_back(ReadControl(text)).line = line_;
    } else if (clause_->form() == Form::FetchClause) {
      const auto read = SplitWord(text.PeekWord(), "VTX_READ_");
      if (!read) text.Fail("of LLVM's fetches halfwave reads VTX_READ; the others are printed incompletely");
      text.Word();
      clause_->fetches.emplace_back(ReadVertexFetch(text, read->number)).line = line_;
    } else if (IsDigit(text.Peek()) || text.Peek() == '-' || text.Peek() == '@') {
      ReadLiterals(text);
    } else {
      AddOperation(text);
    }
  }

  void ReadLabel(std::string_view name) {
    if (name.ends_with("$local")) return;
    if (StartsWith(name, ".Lfunc_end")) {
      CloseClause();
      in_kernel_ = false;
    } else if (functions_.contains(name)) {
      StartKernel(name);
    } else if (!in_kernel_) {
      data_.symbols.emplace(name, data_.bytes.size());
    }
  }

  void StartKernel(std::string_view name) {
    CloseClause();
    Program& kernel =
        kernels_.emplace_back(Program{.source = source_, .name = std::string(name), .abi = Abi::Llvm});
    for (size_t at = 0; at + 8 <= config_.bytes.size(); at += 8) {
      const auto dword = [&](size_t first) {
        uint32_t value = 0;
        std::memcpy(&value, &config_.bytes[first], sizeof value);
        return value;
      };
      if (std::ranges::count(kResourceRegisters, dword(at)) != 0)
        kernel.stated_gprs = std::min(dword(at + 4) & 0xff, kGprs);
      if (dword(at) == kLdsRegister) kernel.lds_bytes = 4 * std::min(dword(at + 4), uint32_t{1} << 24);
    }
    config_ = {};
    in_kernel_ = true;
  }

  // Directives that are not read here concern the linker alone.
  void ReadDirective(const std::string& name, Scanner& text) {
    text.Word();
    if (name == ".section" || name == ".text") {
      in_config_ = Mentions(text.Rest(), ".AMDGPU.config");
      in_debug_ = Mentions(text.Rest(), ".debug");
    } else if (name == ".type") {
      const std::string_view symbol = text.Word();
      if (Mentions(text.Rest(), "function")) functions_.emplace(symbol);
    } else if (name == ".p2align" && !in_kernel_) {
      AlignData(data_, int64_t{1} << std::min<int64_t>(text.Integer(0, 16, "the alignment"), 4));
    } else if (!in_debug_ && IsDataDirective(name)) {
      ReadData(name, text, in_config_ ? config_ : data_);
    }
  }

  void OpenClause(Scanner& text) {
    CloseClause();
    if (!text.TakeWord("starting") || !text.TakeWord("at")) text.Fail("expected 'starting at ADDRESS:'");
    const uint32_t address = Decimal(text, kMaxProgramWords, "the address");
    std::vector<Control>& code = kernels_.back().code;
    if (starts_.empty() || starts_kernel_ != kernels_.size()) {
      starts_.clear();
      starts_kernel_ = kernels_.size();
      for (Control& control : code) {
        if (control.address) starts_.emplace(*control.address, &control);
      }
    }
    const auto found = starts_.find(address);
    if (found == starts_.end()) RefuseLine("no control-flow instruction starts a clause at {}", address);
    clause_ = found->second;
  }

  void AddOperation(Scanner& text) {
    if (!bundle_open_) {
      CheckLiterals();
      clause_->bundles.emplace_back();
      literals_ = 0;
    }
    auto [operation, last] = ReadOperation(text);
    operation.line = line_;
    clause_->bundles.back().Append(operation);
    bundle_open_ = !last;
  }

  // "2(2.802597e-45), @table": the float is a comment.
  void ReadLiterals(Scanner& text) {
    if (bundle_open_ || clause_->bundles.empty())
      RefuseLine("literals follow the operation that ends their bundle with '*'");
    do {
      if (literals_ == kMaxLiterals) text.Fail("literals: a bundle holds at most {}", kMaxLiterals);
      if (text.Take('@')) {
        const std::string symbol(text.Word());
        references_.push_back(
            {kernels_.size() - 1, static_cast<size_t>(clause_ - kernels_.back().code.data()),
             clause_->bundles.size() - 1, literals_, symbol, text.Peek() == '+' ? text.Term() : 0, line_});
      } else {
        SetLiteral(clause_->bundles.back(), literals_, static_cast<uint32_t>(text.Term()));
      }
      ++literals_;
      while (!text.AtEnd() && text.Peek() != ',') text.Take(text.Peek());
    } while (text.Take(','));
  }

  void CheckLiterals() const {
    if (clause_->bundles.empty() || literals_ >= 2 * clause_->bundles.back().literal_words()) return;
    kernels_.back().RefuseAt(clause_->bundles.back().line(),
                             "this bundle reads a literal, but no line after it gives the value");
  }

  void CloseClause() {
    if (clause_ == nullptr) return;
    if (bundle_open_)
      kernels_.back().RefuseAt(clause_->bundles.back().line(),
                               "the clause ends before a '*' ends this bundle");
    CheckLiterals();
    clause_ = nullptr;
  }

  std::shared_ptr<const Source> source_;
  LineNumber line_{};
  std::vector<Program> kernels_;
  std::set<std::string, std::less<>> functions_;
  ConstantData config_;
  ConstantData data_;
  std::vector<Reference> references_;
  std::map<uint32_t, Control*> starts_;  // The clauses of kernel number `starts_kernel_`, by address.
  size_t starts_kernel_ = 0;
  Control* clause_ = nullptr;
  unsigned literals_ = 0;
  bool bundle_open_ = false;
  bool in_kernel_ = false;
  bool in_config_ = false;
  bool in_debug_ = false;
};

}  // namespace

std::vector<Program> ReadLlvmListing(const std::shared_ptr<const Source>& source) {
  return ListingReader(source).Read();
}

}  // namespace halfwave::cypress
