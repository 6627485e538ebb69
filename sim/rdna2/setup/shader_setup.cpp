// The launch state of a listing that comes with nothing but its code.

#include <algorithm>

#include "sim/rdna2/setup/attributes.h"
#include "sim/rdna2/setup/mapping.h"
#include "sim/rdna2/setup/system_registers.h"
#include "sim/rdna2/wave_setup.h"

namespace halfwave::rdna2 {
namespace {

class ShaderSetup final : public WaveSetup {
 public:
  ShaderSetup(const Plan& plan, Machine& machine) : machine_(machine) {
    machine.attributes = MakeAttributes(plan);
    BindingMapper mapper(plan, machine);
    for (const InputId id : plan.inputs.ChildrenInOrder(ShaderInputs::kRegisters)) {
      const Reg reg = RegisterOf(plan.inputs[id]);
      const std::string name = plan.inputs.Name(id);
      const auto bound = plan.launch.bindings.find(name);
      if (bound != plan.launch.bindings.end() && !bound->second.system.empty()) {
        system_[reg] = SystemValueNamed(bound->second.system, name);
        provided.Add({reg, TakesPair(system_[reg]) ? uint8_t{2} : uint8_t{1}});
        continue;
      }
      const std::vector<uint32_t> words = mapper.WordsOf(id);
      if (reg.IsVgpr() ? words.size() > 1 : reg.index() + words.size() > kSgprCount)
        Refuse("{}: bindings.{}: the values do not fit there", plan.launch.file, name);
      for (uint32_t i = 0; i < words.size(); ++i) {
        fixed_.emplace_back(reg + i, words[i]);
        provided.Add({reg + i});
      }
    }
  }

  void Start(Crew& crew, uint32_t wave) const override {
    crew.waves[wave].mode.bits =
        FloatMode::kKeepInputsOther | FloatMode::kKeepOutputsOther | FloatMode::kDx10Clamp;
    for (const auto& [reg, value] : fixed_) WriteEverywhere(crew, wave, reg, value);
    if (const Region* scratch = crew.waves[wave].scratch)
      crew.SetPair(FileLayout::kFlatScratch, wave, Bits(scratch->base));
    WriteSystemValues(crew, wave, system_);
    if (machine_.raster.items() != machine_.raster.outputs()) LeaveOutUncovered(crew, wave);
  }

 private:
  // Whole-quad mode turns those lanes on again that share a quad with a covered one.
  void LeaveOutUncovered(Crew& crew, uint32_t wave) const {
    for (uint32_t half = 0; half < Halves(machine_.program.wave); ++half) {
      const auto outputs = machine_.raster.OutputsOf(machine_.FirstItem(crew.waves[wave]) + half * kRowLanes);
      for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
        if (outputs[lane] == Raster::kNowhere) crew.Scalar(kExec + half, wave) &= ~(1U << lane);
      }
    }
  }

  Machine& machine_;
  std::vector<std::pair<Reg, uint32_t>> fixed_;
  SystemValues system_;
};

}  // namespace

std::unique_ptr<WaveSetup> SetUpShader(const Plan& plan, Machine& machine) {
  return std::make_unique<ShaderSetup>(plan, machine);
}

}  // namespace halfwave::rdna2
