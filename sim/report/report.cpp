#include "sim/report/report.h"

#include <algorithm>

namespace halfwave {
namespace {

constexpr EnumArray<Work, std::pair<std::string_view, std::string_view>> kWorkNames = {{{
    {"fp32", "FP32 math"},
    {"fp16", "FP16 math, unpacked"},
    {"packed_fp16", "FP16 math, packed"},
    {"fp64", "FP64 math"},
    {"integer", "integer and logic"},
    {"conversion", "conversion"},
    {"packing", "packing"},
    {"move", "move and select"},
    {"scalar", "scalar ALU"},
    {"scalar_memory", "scalar memory"},
    {"vector_memory", "vector memory"},
    {"lds", "LDS"},
    {"export", "export"},
    {"control", "branch and wait"},
}}};

}  // namespace

std::string_view Key(Work work) { return kWorkNames[work].first; }
std::string_view Phrase(Work work) { return kWorkNames[work].second; }

const Figure* FindFigure(const Figures& figures, std::string_view key) {
  const auto found = std::ranges::find(figures, key, &Figure::key);
  return found == figures.end() ? nullptr : &*found;
}

EnumArray<Work, double> Report::Mix() const {
  EnumArray<Work, double> mix;
  for (const InstructionRow& row : instructions)
    mix[row.work] += run ? static_cast<double>(row.executions) : 1;
  for (double& count : mix) count /= run ? static_cast<double>(run->waves) : 1;
  return mix;
}

bool Report::ChecksHold() const {
  return std::ranges::all_of(checks, [](const CheckRow& check) { return check.mismatches == 0; });
}

}  // namespace halfwave
