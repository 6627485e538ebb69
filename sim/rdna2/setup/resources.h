#pragma once

#include <set>

#include "sim/rdna2/setup/plan.h"

namespace halfwave::rdna2 {

// Completes the bindings of pointers, descriptors and values, and lists them for the report.
class ResourcePlanner {
 public:
  ResourcePlanner(Plan& plan, const SystemValues& system);

  // An input, and all that it leads to.
  void Complete(InputId id);
  // What lies behind a pointer or descriptor. Values are bound only where the memory is synthesised.
  enum class Values : uint8_t { Given, Synthesised };
  void CompleteWithin(InputId id, Values values);
  // Adds a buffer to the launch, and returns its name there. `id` is nothing if the code never uses it.
  std::string AddBuffer(std::optional<InputId> id, const std::string& name, uint32_t record_bytes = 0);

  void List(const std::string& name, std::string_view kind, const Argument& bound, bool synthesised);
  // Refuses a binding that names nothing in the code, and lists those that set a value in a buffer.
  void CheckTheRest(const Program& program);

  const Synthesiser& values() const { return values_; }

 private:
  std::string AddContents(const std::string& name, Array contents);
  uint64_t BytesFor(std::optional<InputId> id) const;
  bool IsTable(InputId id) const;
  bool IsFmask(InputId id) const;
  bool HoldsIntegers(InputId id) const;
  bool IsCovered(InputId id) const;
  void CompleteValue(InputId id, const std::string& name);
  void CompleteMemory(InputId id, const std::string& name);
  void CompleteImage(InputId id, const std::string& name);
  void CompleteSampler(const std::string& name);

  Plan& plan_;
  Launch& launch_;
  const ShaderInputs& inputs_;
  Synthesiser values_;
  std::map<std::string, Argument> given_;
  std::set<std::string> listed_;
};

Argument WordArgument(DataType type, std::span<const uint32_t> words);
// The offset in a name such as "s2+16+32", if it lies directly within `parent`.
std::optional<uint32_t> OffsetWithin(std::string_view name, std::string_view parent);

}  // namespace halfwave::rdna2
