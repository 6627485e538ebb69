#pragma once

#include <memory>
#include <optional>
#include <string>

#include "isa/rdna2/features.h"
#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

struct ReadOptions {
  std::optional<std::string> entry;
  std::optional<WaveSize> wave;
  FeatureSet features;
};

// One kernel of a listing in any dialect, checked and linked. Throws InputError.
Program ReadProgram(const std::shared_ptr<const Source>& source, const ReadOptions& options = {});

// The same for `asm`, which checks each instruction but not the program: a numeric branch may lead anywhere.
Program ReadInstructions(const std::shared_ptr<const Source>& source, const ReadOptions& options = {});

}  // namespace halfwave::rdna2
