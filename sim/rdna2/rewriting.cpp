#include "sim/rdna2/rewriting.h"

#include <algorithm>

#include "isa/rdna2/passes/passes.h"
#include "isa/rdna2/writer.h"
#include "sim/rdna2/kernel.h"

namespace halfwave::rdna2 {

Rewritten RewriteKernel(const Job& job, std::span<const std::string> passes) {
  Program program = ReadProgram(job.source, ReadOptionsOf(job.launch));
  Rewritten rewritten;
  for (const std::string& pass : passes) rewritten.passes.push_back(ApplyPass(pass, program));
  if (std::ranges::any_of(rewritten.passes, &PassOutcome::applied)) rewritten.listing = WriteListing(program);
  return rewritten;
}

// Every cure for conversions gets `hoist` and `pack` too, so that it is set against the best that real
// hardware can do without it.
std::vector<std::vector<std::string>> SensibleCombinations() {
  return {{"pack"},
          {"hoist"},
          {"loadcvt"},
          {"hoist", "pack"},
          {"half-constants", "hoist", "pack"},
          {"loadcvt", "pack"},
          {"loadcvt", "hoist", "pack"},
          {"convert-on-read", "hoist", "pack"},
          {"hoist", "pack", "half-registers"},
          {"half", "hoist", "pack"},
          {"half", "half-constants", "hoist", "pack"},
          {"half", "loadcvt", "hoist", "pack"},
          {"half", "convert-on-read", "hoist", "pack"}};
}

}  // namespace halfwave::rdna2
