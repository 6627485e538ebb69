#include "isa/rdna2/passes/passes.h"

#include <algorithm>

#include "isa/rdna2/passes/transforms.h"

namespace halfwave::rdna2 {
namespace {

struct Pass {
  PassInfo info;
  passes::Summary (*transform)(passes::Kernel&);
  std::string_view idle;
};

constexpr auto kPasses = std::to_array<Pass>({
    {{.name = "half", .changes_results = true},
     passes::DemoteToHalf,
     "no FP32 arithmetic feeds only colours or stored floats"},
    {{.name = "half-constants", .changes_layout = true},
     passes::ReadHalfConstants,
     "no constant from a buffer is converted to FP16"},
    {{"loadcvt", "loadcvt"}, passes::FoldIntoLoads, "no conversion can be folded into a scalar load"},
    {{"convert-on-read", "convert-on-read"},
     passes::ConvertOnRead,
     "no conversion of an SGPR can be folded into its readers"},
    {{"hoist"}, passes::Hoist, "nothing can leave a loop"},
    {{"pack"}, passes::Pack, "no 16-bit operations can be paired"},
    {{"half-registers", "half-registers"}, passes::UseHalfRegisters, "no value has 16 bits"},
});

constexpr auto kInfos = [] {
  std::array<PassInfo, kPasses.size()> infos;
  std::ranges::transform(kPasses, infos.begin(), &Pass::info);
  return infos;
}();

}  // namespace

std::span<const PassInfo> Passes() { return kInfos; }

PassOutcome ApplyPass(std::string_view name, Program& program) {
  const Pass& pass =
      kPasses.at(static_cast<size_t>(std::ranges::find(kInfos, name, &PassInfo::name) - kInfos.begin()));
  PassOutcome outcome{.name = std::string(name), .summary = std::string(pass.idle)};
  try {
    passes::Kernel kernel = passes::Lift(program);
    const passes::Summary summary = pass.transform(kernel);
    outcome.obstacles = std::move(kernel.obstacles);
    if (!summary) return outcome;
    Program result = passes::Lower(kernel);
    if (result.code == program.code) return outcome;
    program = std::move(result);
    outcome.applied = true;
    outcome.summary = *summary;
  } catch (const passes::Blocked& blocked) {
    outcome.summary = blocked.obstacle.reason;
    outcome.obstacles = {blocked.obstacle};
  }
  return outcome;
}

}  // namespace halfwave::rdna2
