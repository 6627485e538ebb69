#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/chip.h"
#include "sim/launch/array.h"

namespace halfwave {

class JsonInput;

struct Extent {
  std::array<uint32_t, 3> size = {1, 1, 1};
  unsigned dimensions = 1;

  uint32_t operator[](size_t axis) const { return size[axis]; }
  uint64_t Volume() const { return uint64_t{size[0]} * size[1] * size[2]; }
  // "8 x 8"
  std::string Text() const;
};

struct BufferSpec {
  struct Random {
    uint64_t seed = 1;
    double min = 0;
    double max = 1;
  };

  std::string name;
  std::optional<std::string> file;
  DataType type = DataType::U8;
  uint64_t count = 0;
  uint64_t fill_bits = 0;
  std::optional<Random> random;
  std::shared_ptr<const Array> contents;  // In place of all of the above.
  bool synthesised = false;               // It is an output only if the kernel writes it.
};

// A kernel argument, or what a binding is bound to. Each member is a key of its JSON.
struct Argument {
  std::optional<std::string> buffer;
  std::optional<uint32_t> local_bytes;
  std::vector<uint8_t> bytes;
  DataType type = DataType::U8;  // That `bytes` were written in.
  // For bindings alone. The architecture gives them their meaning.
  std::string system;
  std::string attribute;
  std::optional<std::string> format;
  std::optional<uint32_t> stride;
  std::shared_ptr<const JsonInput> image;
  std::shared_ptr<const JsonInput> sampler;

  uint64_t ElementBits(size_t index) const;
};

struct Expectation {
  std::string buffer;
  std::string file;
  std::optional<uint64_t> ulp;
  double abs = 0;
  double rel = 0;
};

// A launch file with the flags applied. Paths are ready to open.
struct Launch {
  static constexpr uint32_t kMaxWorkgroupSize = 1024;
  static constexpr uint64_t kMaxWorkItems = uint64_t{1} << 40;

  std::string file;  // Of the launch itself, or else of the kernel.
  std::string kernel;
  std::optional<std::string> entry;
  std::optional<std::string> gpu;
  std::optional<uint32_t> wave;
  std::optional<uint32_t> lds;
  std::optional<Extent> grid;
  std::optional<Extent> workgroup;
  std::vector<BufferSpec> buffers;
  std::optional<std::vector<Argument>> args;
  std::map<std::string, Argument> bindings;
  std::vector<Expectation> expect;
  std::vector<std::string> features;
  std::vector<std::string> passes;
  std::map<std::string, std::string> defines;
  std::vector<std::string> compiler_flags;
  ChipSettings settings;

  uint64_t seed = 1;
  double scale = 1;              // Of synthesised floats.
  bool signed_floats = false;    // They lie from -scale, and not from scale / 4.
  bool range_given = false;      // The launch has chosen these two.
  bool same_attributes = false;  // All synthesised attribute components of a pixel are equal.
  uint64_t max_instructions = uint64_t{1} << 25;  // For each wave.

  bool timing = true;
  bool sampling = true;
  uint64_t sampling_threshold = 100'000'000;  // In wave-instructions.
  bool needs_outputs = true;                  // If not, a sampled run executes only its sample.
  bool warm = false;                          // The caches are as the same launch has just left them.
  uint32_t timeline_events = 0;               // How many issues to record at most.
  unsigned threads = 0;                       // Zero for all cores.

  // The files that a run reads.
  std::vector<std::string> Inputs() const;
};

// Paths are relative to the folder of the JSON's source.
Launch ParseLaunch(const JsonInput& json);
// Refuses an object with a key that no launch has.
void CheckLaunchKeys(const JsonInput& json);
// A path as written in a JSON file, made ready to open.
std::string PathBeside(const JsonInput& path);

// Refuses a grid or work-group past the limits; `what` names it in the message.
void CheckVolume(const Extent& extent, uint64_t most, std::string_view what);

}  // namespace halfwave
