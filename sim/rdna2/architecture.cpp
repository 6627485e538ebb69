#include "sim/rdna2/architecture.h"

#include "isa/rdna2/encoding.h"
#include "isa/rdna2/passes/passes.h"
#include "isa/rdna2/printer.h"
#include "isa/rdna2/reader.h"
#include "sim/rdna2/checks/watcher.h"
#include "sim/rdna2/kernel.h"
#include "sim/rdna2/rewriting.h"
#include "sim/rdna2/run.h"
#include "sim/rdna2/setup/plan.h"

namespace halfwave::rdna2 {
namespace {

class Rdna2 final : public Architecture {
 public:
  std::string_view name() const override { return "rdna2"; }
  std::string_view default_gpu() const override { return "rx6900xt"; }
  bool Recognises(const Source& /*source*/) const override { return true; }

  Report Analyze(const Job& job) const override { return StaticReport(LoadKernel(job), job.chip); }
  Outcome Run(const Job& job) const override { return RunKernel(LoadKernel(job), job.launch, job.chip); }

  Launch Complete(const Job& job) const override { return PlanLaunch(LoadKernel(job), job.launch).launch; }
  void Watch(const Job& job, const WatchRequest& request) const override {
    WatchKernel(LoadKernel(job), job, request);
  }
  std::vector<uint32_t> WavesByRegisters(const Job& job) const override {
    std::vector<uint32_t> waves;
    Footprint footprint = LoadKernel(job).footprint;
    for (footprint.vgprs = 1; footprint.vgprs <= 256; ++footprint.vgprs)
      waves.push_back(ComputeOccupancy(job.chip, footprint).waves_per_simd);
    return waves;
  }

  MachineCode Assemble(const Job& job) const override {
    MachineCode code;
    const ReadOptions options = ReadOptionsOf(job.launch);
    for (const Instruction& inst : ReadInstructions(job.source, options).code) {
      if (options.features[Feature::HalfRegisters])
        job.source->Within(inst.line, [&] { CheckUnambiguousEncoding(inst); });
      const Words words = Encode(inst);
      code.emplace_back(words.begin(), words.end());
    }
    return code;
  }

  std::string Disassemble(const CodeInput& code, const Launch& launch) const override {
    const ReadOptions options = ReadOptionsOf(launch);
    const WaveSize wave = options.wave.value_or(WaveSize::Wave64);
    std::string text;
    for (std::span<const uint32_t> rest = code.words; !rest.empty();) {
      const size_t first = code.words.size() - rest.size();
      try {
        text += Print(Decode(rest, wave, options.features)) + '\n';
      } catch (const LineError& error) {
        throw InputError(code.Describe(first, error.what()));
      }
    }
    return text;
  }

  std::span<const PassInfo> passes() const override { return Passes(); }
  Rewritten Rewrite(const Job& job, std::span<const std::string> passes) const override {
    return RewriteKernel(job, passes);
  }
  std::vector<std::vector<std::string>> Combinations() const override { return SensibleCombinations(); }
};

}  // namespace

const Architecture& TheArchitecture() {
  static const Rdna2 architecture;
  return architecture;
}

}  // namespace halfwave::rdna2
