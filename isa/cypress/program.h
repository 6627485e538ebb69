#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "isa/cypress/bundle.h"
#include "isa/cypress/fields.h"
#include "isa/data_directives.h"

namespace halfwave::cypress {

inline constexpr unsigned kMaxAluWords = 128;
inline constexpr unsigned kMaxFetches = 16;
inline constexpr unsigned kLineConstants = 16;
inline constexpr uint32_t kMaxLdsBytes = 32 << 10;
// Of 64 bits. The address field allows four times as many.
inline constexpr uint32_t kMaxProgramWords = 1 << 20;

// An instruction of a fetch or GDS clause.
struct Fetch {
  const FetchInfo* info = nullptr;
  Words words;
  LineNumber line{};

  bool gds() const { return info->form == FetchForm::Gds; }
  uint32_t src_gpr() const { return words[gds() ? fetch::kGdsSrcGpr : fetch::kSrcGpr]; }
  uint32_t dst_gpr() const { return words[fetch::kDstGpr]; }
  bool src_relative() const { return !gds() && words[fetch::kSrcRelative] != 0; }
  bool dst_relative() const { return !gds() && words[fetch::kDstRelative] != 0; }
  unsigned src_count() const { return gds() ? 3 : info->form == FetchForm::Vertex ? 1 : 4; }
  Field src_select() const;
  Field dst_select() const { return gds() ? fetch::kGdsDstSelect : fetch::kDstSelect; }
  const ShareOp& share_op() const { return *DecodeShareOp(words[fetch::kGdsOpcode]); }
};

// Constants that an ALU clause locks into the constant cache.
struct ConstantWindow {
  enum class Mode : uint8_t { Unused, OneLine, TwoLines, FromLoopIndex };
  Mode mode = Mode::Unused;
  uint8_t buffer = 0;
  uint8_t line = 0;
  uint8_t index_mode = 0;  // 1 and 2 add an index register to `buffer`.

  unsigned size() const {
    return mode == Mode::Unused ? 0 : mode == Mode::OneLine ? kLineConstants : kWindowConstants;
  }
  bool operator==(const ConstantWindow&) const = default;
};

// A control-flow instruction with the clause that it starts.
struct Control {
  explicit Control(ControlOp control_op = ControlOp::Nop, LineNumber at = {})
      : op(control_op),
        words(UsualWords(Modifiers(Info(control_op).form))),
        line(at),
        form_(Info(control_op).form) {}

  ControlOp op;
  Words words;  // All but the opcode, addresses, clause length and constant windows.
  LineNumber line;
  uint32_t target = 0;              // Of a branch, as an index into the program's code.
  std::optional<uint32_t> address;  // Of the clause, in 64-bit words.
  std::array<ConstantWindow, kConstantWindows> windows{};
  std::vector<Bundle> bundles;
  std::vector<Fetch> fetches;

  Form form() const { return form_; }
  bool has_clause() const { return form() == Form::AluClause || form() == Form::FetchClause; }
  bool ends_program() const { return form() != Form::AluClause && words[cf::kEnd] != 0; }
  // Whether it needs ALU_EXTENDED before it.
  bool extended() const;
  uint32_t clause_words() const;
  const RatOp& rat_op() const { return *DecodeRatOp(words[cf::kRatOpcode]); }

  template <class Test>
  bool Any(Test test) const {
    for (const Bundle& bundle : bundles) {
      if (bundle.Any(test)) return true;
    }
    return false;
  }

 private:
  Form form_;  // `op` may change only within it.
};

// Who fills the constant buffers, and so where a kernel finds its sizes and arguments.
enum class Abi : uint8_t { Amd, Llvm };

// What the host would set for a counted loop.
struct LoopConstant {
  uint32_t count = 0;
  int32_t start = 0;
  int32_t step = 0;
};

// One kernel or shader. After changing `code`, call Finish.
struct Program {
  std::shared_ptr<const Source> source;
  std::string name;
  Abi abi = Abi::Amd;
  std::vector<Control> code;
  std::optional<uint32_t> stated_gprs;
  std::optional<uint32_t> lds_bytes;
  std::map<uint32_t, LoopConstant> loop_constants;
  ConstantData data;  // The tables that fetch resource 2 reads.
  std::vector<std::string> other_entries;

  template <class Test>
  bool Any(Test test) const {
    for (const Control& control : code) {
      if (control.Any(test)) return true;
    }
    return false;
  }
  bool Has(Form form) const;
  bool pixel_shader() const;
  bool indexes_gprs() const;
  uint32_t gprs() const;
  uint32_t bundle_count() const;
  uint32_t operation_count() const;
  uint32_t control_words() const;
  uint32_t code_bytes() const;

  // Throws InputError.
  [[noreturn]] void RefuseAt(LineNumber line, std::string_view message) const;
};

// Makes the last instruction end the program, unless one does already.
void MarkEnd(Program& program);

// Ends the program if nothing does, checks every rule, and places the clauses, keeping the addresses that
// they have if those fit. Throws InputError.
void Finish(Program& program);

}  // namespace halfwave::cypress
