#include "isa/rdna2/amd_text.h"

#include <algorithm>

#include "isa/rdna2/generations.h"
#include "isa/rdna2/shape.h"

namespace halfwave::rdna2 {
namespace {

using Cells = boost::container::static_vector<std::string_view, 8>;

// A spreadsheet may have saved the file with semicolons, or with every cell quoted.
Cells CsvCells(std::string_view line, char separator) {
  Cells cells;
  bool quoted = false;
  for (size_t start = 0, i = 0; i <= line.size() && cells.size() < cells.capacity(); ++i) {
    if (i < line.size() && line[i] == '"') quoted = !quoted;
    if (i < line.size() && (quoted || line[i] != separator)) continue;
    std::string_view cell = Trim(line.substr(start, i - start));
    if (cell.size() >= 2 && cell.front() == '"') cell = cell.substr(1, cell.size() - 2);
    cells.push_back(Trim(cell));
    start = i + 1;
  }
  return cells;
}

// Columns are parted by tabs, or if there are none, by several blanks.
Cells Columns(std::string_view line) {
  const std::string_view gap = line.find('\t') != std::string_view::npos ? "\t" : "  ";
  Cells cells;
  while (!line.empty() && cells.size() < cells.capacity()) {
    const size_t end = std::min(line.find(gap), line.size());
    cells.push_back(Trim(line.substr(0, end)));
    line = Trim(line.substr(end));
  }
  return cells;
}

bool IsOneWord(std::string_view text) { return !text.empty() && std::ranges::all_of(text, IsWordCharacter); }

bool TakesOperands(std::string_view mnemonic) {
  const auto op = FindOp(Lower(mnemonic));
  if (!op) return !StartsWith(mnemonic, "v_nop");
  Instruction inst;
  inst.op = *op;
  return !ItemsOf(inst).empty();
}

// AMD prints the longest range that an address or result could take, and a register for an unused address.
void NarrowRanges(Instruction& inst) {
  for (const Slot slot : {Slot::Dst, Slot::Src0, Slot::Src1}) {
    Operand& operand = inst.operands[slot];
    const Shape shape = ShapeOf(inst, slot, WaveSize::Wave32);
    if (!operand.IsVgpr() || operand.dwords <= shape.dwords) continue;
    operand = shape.dwords == 0 ? Operand{} : Registers(operand.reg, shape.dwords);
  }
}

}  // namespace

bool AmdText::ReadHeader(std::string_view text, Listing& listing) {
  if (!in_header_ && !SameWord(text, "end") && !StartsWith(text, "shader") && !StartsWith(text, "asic"))
    return false;
  Scanner scanner(text);
  if (SameWord(text, "end") && seen_) {
    listing.StartKernel();
    return true;
  }
  if (scanner.TakePhrase("shader main") && scanner.AtEnd()) {
    listing.StartKernel();
    return seen_ = in_header_ = true;
  }
  scanner = Scanner(text);
  Listing::Kernel& kernel = listing.kernels.back();
  in_header_ = listing.KernelIsEmpty() && (in_header_ || StartsWith(text, "asic("));
  seen_ |= in_header_;
  bool any = false;
  for (; in_header_ && !scanner.PeekWord().empty(); any = true) {
    const std::string setting = Lower(scanner.Word());
    if (!scanner.Take('(')) break;
    const std::string_view value = scanner.Word();
    if (setting == "asic") CheckTarget(value, listing);
    if (setting == "type" && SameWord(value, "PS")) kernel.metadata.stage = Stage::Pixel;
    if (setting == "type" && SameWord(value, "CS")) kernel.metadata.stage = Stage::Compute;
    if (setting == "wave_size")
      kernel.wave_clues.push_back(StatedWaveSize(ParseUnsigned(value).value_or(0), Evidence::Header));
    scanner.Take(')');
  }
  return any;
}

// Address, optional source line, opcode, operands, unit, cycles, encoding. A label has a row to itself.
bool AmdText::UnwrapCsv(std::string_view line, EncodingNote& note) {
  const size_t end = line.find_first_of(",;");
  if (end == std::string_view::npos) return false;
  const Cells cells = CsvCells(line, line[end]);
  if (SameWord(cells.front(), "Address")) return in_table_ = seen_ = true;
  if (in_table_ && cells.front().ends_with(':')) {
    statement_ = cells.front();
    return true;
  }
  const std::string_view digits = cells.front().substr(StartsWith(cells.front(), "0x") ? 2 : 0);
  const auto* opcode = std::find_if(cells.begin(), cells.end(), [](std::string_view cell) {
                         return IsOneWord(cell) && !IsDigit(cell.front()) &&
                                (cell.find('_') != std::string_view::npos || SameWord(cell, "exp"));
                       }).operator->();
  if (!ParseUnsigned(digits, 16) || opcode + 1 >= cells.data() + cells.size()) return false;
  note.address = ParseUnsigned(digits, 16);
  statement_ = fmt::format("{} {}", opcode[0], opcode[1]);
  if (opcode + 4 < cells.data() + cells.size()) ReadEncodingNote(opcode[4], note);
  return seen_ = true;
}

// A row number, then opcode and operands in one column or two, then timings. A label may lack its colon.
bool AmdText::UnwrapColumns(std::string_view line) {
  Scanner text(line);
  if (!ParseUnsigned(text.Word()) || text.AtEnd() || !IsSpace(line[text.Column() - 2])) return false;
  if (text.Peek() == '|') {  // RGA's report of live registers: number | count | map | instruction
    const size_t map_end = line.find('|', line.find('|', text.Column()) + 1);
    if (map_end == std::string_view::npos || map_end < text.Column()) return false;
    statement_ = line.substr(map_end + 1);
    return seen_ = true;
  }
  const Cells cells = Columns(text.Rest());
  statement_ = cells.front();
  if (LooksLikeInstruction(Scanner(statement_)) || SameWord(statement_, "exp")) {
    if (IsOneWord(statement_) && cells.size() > 1 && TakesOperands(statement_))
      (statement_ += ' ') += cells[1];
    statement_.resize(std::min({statement_.find("//"), statement_.find(';'), statement_.size()}));
    return seen_ = true;
  }
  if (statement_.ends_with(':')) statement_.pop_back();
  if (!IsOneWord(statement_) || IsDigit(statement_.front())) return false;
  statement_ += ':';
  return true;
}

bool AmdText::UnwrapRow(std::string_view& line, EncodingNote& note) {
  const std::string_view row = Trim(line);
  if (!in_table_ && !IsDigit(row.front()) && row.front() != '"' && !StartsWith(row, "Address,") &&
      !StartsWith(row, "Address;"))
    return false;
  statement_.clear();
  if (!UnwrapColumns(row) && !UnwrapCsv(row, note)) return false;
  line = statement_;
  return true;
}

void AmdText::Respell(ParsedInstruction& parsed, const EncodingNote& note) {
  Instruction& inst = parsed.inst;
  const OpInfo& info = inst.info();
  // LLVM's disassemblers print addresses too, but never an image instruction without its dmask.
  const bool seen = seen_ || note.address;
  seen_ |= inst.op == Op::s_version && note.address;
  if (seen_ && inst.form == Form::Sdwa && !parsed.has_suffix && !parsed.Gave(Field::DstUnused))
    inst.Set(Field::DstUnused, static_cast<uint32_t>(Unused::Pad));
  if (!seen || info.timing != Class::Vmem) return;
  const bool words_show_none = !note.words.empty() && (note.words.front() & 0xf00) == 0;
  if (info.format == Format::Mimg && !inst.Has(Field::Dmask) && !parsed.Gave(Field::Dmask) &&
      !words_show_none)
    inst.Set(Field::Dmask, 1);
  NarrowRanges(inst);
}

}  // namespace halfwave::rdna2
