#pragma once

// What halfwave knows about one kernel. The views only format it.

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "isa/enum_array.h"
#include "isa/source.h"
#include "models/occupancy.h"
#include "models/stalls.h"
#include "models/timeline.h"

namespace halfwave {

// A number that only some architectures or runs have.
struct Figure {
  std::string key;    // In JSON.
  std::string label;  // In text.
  std::variant<uint64_t, double> value;
  std::string unit;

  double AsDouble() const {
    return std::visit([](auto number) { return static_cast<double>(number); }, value);
  }
};
using Figures = std::vector<Figure>;

const Figure* FindFigure(const Figures& figures, std::string_view key);

// In JSON, an object of that key within `run`.
struct Section {
  std::string key;
  std::string title;
  Figures figures;
  bool quiet = false;  // Of no interest for this kernel, so the text leaves it out.
};

// What an instruction is for. The classes up to Integer are useful math.
enum class Work : uint8_t {
  // clang-format off
  Fp32, Fp16, PackedFp16, Fp64, Integer, Conversion, Packing, Move,
  Scalar, ScalarMemory, VectorMemory, Lds, Export, Control,
  Count
  // clang-format on
};
std::string_view Key(Work work);
std::string_view Phrase(Work work);
constexpr bool IsVectorAlu(Work work) { return work <= Work::Move; }

// One instruction; on Cypress, one operation or bundle. Stalls and loops refer to these by position.
struct InstructionRow {
  LineNumber line{};
  std::string text;
  Work work = Work::Control;
  uint32_t live_vgprs = 0;
  uint32_t live_sgprs = 0;
  uint64_t executions = 0;  // By all waves.
};

// The operation in each slot of a VLIW bundle, or nothing.
struct BundleRow {
  uint32_t instruction = 0;
  std::array<std::string, 5> slots;
};

struct LoopRow {
  uint32_t first = 0;
  uint32_t end = 0;
};

struct BindingRow {
  std::string name;
  std::string kind;
  std::string bound_to;
  bool synthesised = false;
  bool quiet = false;  // A matter of course, so the text leaves it out.
};

struct Finding {
  std::string kind;
  LineNumber line{};
  std::string message;
};

struct UnitUse {
  std::string name;
  double busy = 0;  // Share of the cycles, from 0 to 1.
};

struct TimingReport {
  Cycles cycles;
  double seconds = 0;
  Cycles wave_latency;
  double cycles_per_wave = 0;
  std::string bottleneck;
  std::vector<UnitUse> units;
  // Summed over waves: each cycle of a wave's life either issues or is in `stalls`.
  Cycles wave_cycles;
  Cycles issue_cycles;
  std::vector<Stall> stalls;
  std::vector<Stall> stalls_alone;  // Of one work-group on an idle chip.
  Timeline timeline;                // Empty unless the launch asks for it.
};

struct RunReport {
  uint64_t work_items = 0;
  uint64_t waves = 0;
  uint64_t wave_instructions = 0;
  bool grid_given = false;
  bool sampled = false;
  bool synthesised_floats = false;
  std::optional<TimingReport> timing;
  std::optional<Finding> first_non_finite;  // Its kind is "infinity" or "nan".
  std::vector<Section> sections;
};

struct CheckRow {
  std::string buffer;
  uint64_t elements = 0;
  uint64_t mismatches = 0;
  std::string first_mismatch;
};

struct Report {
  static constexpr int kSchema = 1;

  std::shared_ptr<const Source> source;
  std::string entry;
  std::string stage;
  std::string arch;
  std::string gpu;
  uint32_t wave_size = 64;
  uint32_t workgroup_size = 0;
  uint32_t lds_bytes = 0;
  uint32_t scratch_bytes_per_lane = 0;
  std::vector<std::string> other_entries;
  std::vector<std::string> assumptions;
  std::vector<std::string> features;  // The proposed ones that the code uses.

  Figures registers;
  Occupancy occupancy;
  Figures estimate;
  std::vector<InstructionRow> instructions;
  std::vector<LoopRow> loops;
  std::vector<BundleRow> bundles;

  std::optional<RunReport> run;
  std::vector<BindingRow> bindings;
  std::vector<Finding> findings;
  std::vector<CheckRow> checks;

  // Instructions of each class: for one wave if the kernel ran, else as written.
  EnumArray<Work, double> Mix() const;
  bool ChecksHold() const;
};

}  // namespace halfwave
