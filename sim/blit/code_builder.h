#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace halfwave::blit {

// Straight-line code on values, which get their VGPRs when the text is made.
class CodeBuilder {
 public:
  // Some of the registers that one instruction writes.
  struct Value {
    uint32_t id = 0;
    uint32_t first = 0;
    uint32_t count = 1;

    Value operator[](uint32_t index) const { return {id, first + index, 1}; }
    auto operator<=>(const Value&) const = default;
  };
  using Values = std::vector<Value>;

  // What the wave receives in v0 to v3.
  static constexpr uint32_t kIncoming = 4;
  static constexpr Value Incoming(size_t vgpr) { return {static_cast<uint32_t>(vgpr)}; }

  explicit CodeBuilder(uint32_t first_free_sgpr) : sgprs_(first_free_sgpr) {}

  // Its registers are taken from its first mention to its last.
  Value New(uint32_t dwords);
  // Each % in the text stands for the next operand.
  void Emit(std::string text, Values operands = {});
  // An instruction that makes a new value, named by the first %. One that was asked for before is reused.
  Value Compute(const std::string& text, Values sources = {});
  // The name of an SGPR that holds the constant.
  std::string Constant(uint32_t bits);

  std::string Finish() const;

 private:
  struct Line {
    std::string text;
    Values operands;
    auto operator<=>(const Line&) const = default;
  };

  std::vector<uint32_t> dwords_ = std::vector<uint32_t>(kIncoming, 1);  // Of each value.
  std::vector<Line> lines_;
  std::map<Line, Value> computed_;
  std::map<uint32_t, std::string> constants_;
  uint32_t sgprs_;
};

}  // namespace halfwave::blit
