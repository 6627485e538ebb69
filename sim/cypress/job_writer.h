#pragma once

#include "sim/cypress/register_file.h"
#include "sim/cypress/semantics/table.h"

namespace halfwave::cypress {

// What an ALU clause does that is no function of single lanes.
struct Action {
  enum class Kind : uint8_t {
    SelectLanes,  // Later jobs run under `predication`.
    SetPredicate,
    Kill,
    ReadSpecial,  // `source` differs between waves or lanes, and is no plain register.
    WriteIndexed,
    Lds,
    SetIndexRegister,
    SetLdsSize,
  };

  Kind kind = Kind::SelectLanes;
  const Operation* operation = nullptr;
  const Bundle* bundle = nullptr;
  const Operand* source = nullptr;
  Predication predication = Predication::Always;
  std::array<Lanes, 3> in{};
  Lanes out{};
  uint8_t channel = 0;  // Of a parameter, with `vertex`: 0 for P0, 1 for P1 - P0, 2 for P2 - P0.
  uint8_t vertex = 0;
};

// The bundles of one step. A job without a kernel stands for the action numbered by its parameter.
struct AluCode {
  std::vector<LaneJob> jobs;
  std::vector<Action> actions;
  bool host_flushes = false;  // Whether the jobs leave it to the host to flush denormals.
};

// Appends jobs to an AluCode, in the floating-point mode that the clause has reached.
class JobWriter {
 public:
  JobWriter(const Semantics& semantics, FileLayout& layout);

  const Semantics& semantics() const { return semantics_; }
  FileLayout& layout() { return layout_; }

  void Open(AluCode& code) { code_ = &code; }
  // Frees the temporaries.
  void StartBundle(uint32_t row);
  // Four registers in a row, until the bundle ends.
  Lanes Temporary();
  Lanes Constant(uint32_t bits) { return layout_.Constant(bits); }
  Lanes Constant(float value) { return Constant(std::bit_cast<uint32_t>(value)); }
  // A double, from its dwords.
  LaneInput Double(Lanes low, Lanes high);

  // These return `out`.
  Lanes Run(const Semantic& semantic, Lanes out, std::initializer_list<LaneInput> in);
  Lanes Run(Op op, Lanes out, Lanes a, std::optional<Lanes> b = {}, std::optional<Lanes> c = {});
  void RunMask(uint32_t words, Lanes nonzero);
  void Add(const Action& action);

  FloatMode mode;

 private:
  const Semantics& semantics_;
  FileLayout& layout_;
  AluCode* code_ = nullptr;
  uint32_t row_ = 0;
  std::vector<Lanes> temporaries_;
  size_t temporaries_used_ = 0;
};

// The sources of each slot, with their modifiers applied.
using SlotSources = std::array<std::array<Lanes, 3>, kSlots>;

// Writes the jobs of the Pair or Quad operation that starts in slot `first`, or of an FP64 operation in slot
// t. Its results go to `out` and the registers after, before any output modifier.
void WriteWideOperation(JobWriter& writer, const Bundle& bundle, unsigned first, const SlotSources& sources,
                        Lanes out);

// Whether the results of the operation are doubles, in pairs of slots.
bool GivesDoubles(Op op);

}  // namespace halfwave::cypress
