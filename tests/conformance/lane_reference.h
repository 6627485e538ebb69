#pragma once

// What each vector ALU opcode computes in one lane, written from chapter 12 of the manual. It shares no code
// with the executor. docs/semantics.md has the choices where the manual is silent or wrong.

#include <map>

#include "tests/conformance/harness.h"

namespace halfwave::conformance {

// Sources after selection and modifiers. Each half of a packed operation is a Lane of its own.
struct Lane {
  Wide source[3] = {};
  unsigned width[3] = {};
  unsigned result_width = 32;
  unsigned index = 0;
  Mode mode;
  bool clamp = false;
  bool is_signed = false;  // The mnemonic ends in a signed integer type.
  bool mask_in = false;
  bool mask_out = false;

  Wide U(unsigned i) const { return source[i]; }
  Wide N(unsigned i) const { return is_signed ? Signed(source[i], width[i]) : source[i]; }
  FloatFormat Format(unsigned i) const { return FloatOf(width[i]); }
  FloatFormat Result() const { return FloatOf(result_width); }
  // These flush a denormal if the mode says so.
  uint64_t FloatBits(unsigned i) const;
  double F(unsigned i) const { return Format(i).Value(FloatBits(i)); }
};

using LaneFunction = std::function<Wide(Lane&)>;

class LaneReferences {
 public:
  // `names` are blank-separated mnemonics without "v_". In one, "*" stands for each of f16, f32 and f64.
  void Add(std::string_view names, const LaneFunction& function);
  // Null if there is none.
  static const LaneFunction* Find(std::string_view mnemonic);

 private:
  std::map<std::string, LaneFunction, std::less<>> functions_;
};

void AddIntegerReferences(LaneReferences& table);
void AddFloatReferences(LaneReferences& table);

// Sections 6.2.2 and 6.5. `scale` is 1 without an output modifier.
uint64_t ModifyFloatResult(uint64_t bits, const Lane& lane, double scale);

}  // namespace halfwave::conformance
