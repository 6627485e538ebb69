#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

// What can tell the wave size, weakest first.
enum class Evidence : uint8_t { ExecName, VectorMask, ScalarMask, Header, Version, Descriptor, Count };

struct WaveClue {
  WaveSize wave;
  Evidence evidence;
};

// Throws LineError unless `lanes` is 32 or 64.
WaveClue StatedWaveSize(uint64_t lanes, Evidence evidence);

// Keeps the first clue of each kind.
class WaveEvidence {
 public:
  struct Verdict {
    WaveSize wave;
    bool masks_misspelled = false;  // Some tools print the other size's lane masks. The encoding is the same.
    std::string assumption;         // Empty if there is evidence, and all of it agrees.
  };

  void Add(WaveClue clue);
  void Add(const Instruction& inst);
  std::optional<WaveSize> Of(Evidence evidence) const { return clues_[evidence]; }
  Verdict Decide(std::optional<WaveSize> requested) const;

 private:
  EnumArray<Evidence, std::optional<WaveSize>> clues_;
};

}  // namespace halfwave::rdna2
