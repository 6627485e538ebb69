#include "sim/cypress/architecture.h"

#include "isa/cypress/encoding.h"
#include "isa/cypress/packing/packer.h"
#include "isa/cypress/printer.h"
#include "isa/cypress/reader.h"
#include "sim/cypress/kernel.h"
#include "sim/cypress/run.h"

namespace halfwave::cypress {
namespace {

// The most GPRs that cost no wavefront, whatever the work-groups.
uint32_t FreeGprs(const Chip& chip, uint32_t gprs) {
  const auto waves = [&](uint32_t count) {
    return ComputeOccupancy(chip, {.gprs = count, .grouped = false}).waves_per_simd;
  };
  uint32_t most = gprs;
  while (most < kDiscardGpr && waves(most + 1) == waves(gprs)) ++most;
  return most;
}

class Cypress final : public Architecture {
 public:
  std::string_view name() const override { return "cypress"; }
  std::string_view default_gpu() const override { return "hd5870"; }
  bool Recognises(const Source& source) const override { return LooksLikeEvergreen(source); }

  Report Analyze(const Job& job) const override { return StaticReport(Kernel(job), job.chip); }
  Outcome Run(const Job& job) const override { return RunKernel(job); }

  std::vector<uint32_t> WavesByRegisters(const Job& job) const override {
    std::vector<uint32_t> waves;
    Footprint footprint = Kernel(job).footprint;
    for (footprint.gprs = 1; footprint.gprs <= 128; ++footprint.gprs)
      waves.push_back(ComputeOccupancy(job.chip, footprint).waves_per_simd);
    return waves;
  }

  // Each line is one 64-bit word: a fetch takes two.
  MachineCode Assemble(const Job& job) const override {
    const std::vector<uint32_t> dwords = Encode(ReadProgram(job.source, job.launch.entry));
    MachineCode code;
    for (size_t at = 0; at < dwords.size(); at += 2) code.push_back({dwords[at], dwords[at + 1]});
    return code;
  }

  std::string Disassemble(const CodeInput& code, const Launch& /*launch*/) const override {
    return Print(Decode(code.words, std::make_shared<Source>(code.name, "")));
  }

  std::span<const PassInfo> passes() const override { return {&kBundlePass, 1}; }

  Rewritten Rewrite(const Job& job, std::span<const std::string> passes) const override {
    Program program = ReadProgram(job.source, job.launch.entry);
    Rewritten rewritten;
    for (size_t i = 0; i < passes.size(); ++i) {
      rewritten.passes.push_back(PackBundles(program, FreeGprs(job.chip, program.gprs())));
      if (rewritten.passes.back().applied) rewritten.listing = Print(program);
    }
    return rewritten;
  }
};

}  // namespace

const Architecture& TheArchitecture() {
  static const Cypress architecture;
  return architecture;
}

}  // namespace halfwave::cypress
