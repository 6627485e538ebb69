#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "isa/rewriting.h"
#include "models/chip.h"
#include "sim/launch/launch.h"
#include "sim/launch/memory.h"
#include "sim/report/report.h"

namespace halfwave {

class Architecture;
struct WatchRequest;

// A launch with its kernel's text read and its chip chosen.
struct Job {
  Launch launch;
  std::shared_ptr<const Source> source;
  Chip chip;
  const Architecture* architecture = nullptr;
  std::vector<PassOutcome> passes;  // Those that `source` has been through.
};

struct Outcome {
  Report report;
  Outputs outputs;
};

// The dwords of each instruction.
using MachineCode = std::vector<std::vector<uint32_t>>;

// Machine code to disassemble, with the means to blame a place in it.
struct CodeInput {
  std::vector<uint32_t> words;
  std::string name;
  std::shared_ptr<const Source> hex;  // Null if it was binary.
  std::vector<LineNumber> lines;      // Of each word in `hex`.

  std::string Describe(size_t word, std::string_view message) const;
};

// What a GPU family implements. Everything above this is shared.
class Architecture {
 public:
  virtual ~Architecture() = default;

  // The `arch` of its chip files.
  virtual std::string_view name() const = 0;
  virtual std::string_view default_gpu() const = 0;
  virtual bool Recognises(const Source& source) const = 0;

  virtual Report Analyze(const Job& job) const = 0;
  virtual Outcome Run(const Job& job) const = 0;
  // The launch with all that a run would synthesise for it.
  virtual Launch Complete(const Job& job) const;
  // Runs as far as the watched wave, and prints its registers.
  virtual void Watch(const Job& job, const WatchRequest& request) const;
  // The waves a SIMD that the kernel would have with 1, 2, 3... vector registers.
  virtual std::vector<uint32_t> WavesByRegisters(const Job& job) const = 0;
  virtual MachineCode Assemble(const Job& job) const = 0;
  virtual std::string Disassemble(const CodeInput& code, const Launch& launch) const = 0;

  virtual std::span<const PassInfo> passes() const { return {}; }
  // Applies passes from passes() in the given order, faster or not.
  virtual Rewritten Rewrite(const Job& /*job*/, std::span<const std::string> /*passes*/) const { return {}; }
  // What `whatif` tries: by default, each pass alone.
  virtual std::vector<std::vector<std::string>> Combinations() const;
};

Report Analyze(const Job& job);
// Runs the job, and checks what its launch expects.
Outcome Run(const Job& job);

}  // namespace halfwave
