#pragma once

#include "sim/rdna2/machine.h"
#include "sim/rdna2/setup/plan.h"

namespace halfwave::rdna2 {

// Puts the pointers, descriptors and values of a plan's bindings in memory.
class BindingMapper {
 public:
  BindingMapper(const Plan& plan, Machine& machine) : plan_(plan), machine_(machine) {}

  // What the binding of an input puts there, or nothing.
  std::vector<uint32_t> WordsOf(InputId id);
  // Writes what is bound within the memory that an input leads to.
  void Patch(InputId id, std::span<uint8_t> memory);

 private:
  std::vector<uint32_t> MapBuffer(InputId id, const std::string& name, const Argument& bound);
  std::vector<uint32_t> MapTable(InputId id, const std::string& name, const Region* given);
  [[noreturn]] void Mismatch(const std::string& name, std::string_view wanted) const;

  const Plan& plan_;
  Machine& machine_;
  uint32_t next_table_ = 1 << 24;
};

}  // namespace halfwave::rdna2
