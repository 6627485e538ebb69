#include "sim/rdna2/kernel.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/rdna2/liveness.h"
#include "models/rdna2/estimate.h"
#include "sim/rdna2/setup/shape.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint32_t kMaxLdsBytes = 65536;

Extent ChooseWorkgroup(Program& program, const Launch& launch) {
  const std::optional<HsaKernel>& hsa = program.metadata.hsa;
  const auto required = hsa ? hsa->required_workgroup : std::nullopt;
  const uint32_t most =
      std::min(hsa ? hsa->max_workgroup_size.value_or(~0U) : ~0U, Launch::kMaxWorkgroupSize);
  Extent size;
  if (launch.workgroup) {
    size = hsa ? *launch.workgroup : FoldWorkgroup(program, launch, *launch.workgroup);
  } else if (required) {
    size = {*required, (*required)[2] > 1 ? 3U : (*required)[1] > 1 ? 2U : 1U};
  } else if (program.stage == Stage::Compute) {
    size = AssumeWorkgroup(program, launch, most);
  } else {
    size = {{program.stage == Stage::NggVertex ? 128 : Lanes(program.wave), 1, 1}};
  }
  if (required && size.size != *required) {
    Refuse("{}: the kernel requires work-groups of {} x {} x {}", launch.file, (*required)[0], (*required)[1],
           (*required)[2]);
  }
  if (size.Volume() == 0) Refuse("{}: the kernel's metadata allows no work-group", launch.kernel);
  CheckVolume(size, most, launch.file + ": as the kernel was compiled, a work-group");
  return size;
}

std::optional<uint32_t> StaticLds(Program& program, const Launch& launch) {
  if (const auto given = launch.lds ? launch.lds : program.metadata.lds_bytes) return given;
  const bool addresses_lds = std::ranges::any_of(program.code, [](const Instruction& inst) {
    const OpInfo& info = inst.info();
    const bool lds = info.timing == Class::Lds && (info.traits.access != Access::None || info.Has(kReadsM0));
    return (lds && !inst.Has(Field::Gds)) || inst.Has(Field::Lds);
  });
  if (!addresses_lds) return 0;
  program.assumptions.emplace_back(
      "the LDS size is not stated, so it limits neither occupancy nor addresses (--lds sets it)");
  return std::nullopt;
}

Figures RegisterFigures(const Kernel& kernel, const Chip& chip, const Liveness& liveness) {
  const std::vector<LiveCount>& live = liveness.counts();
  return {{"vgprs_used", "VGPRs used", uint64_t{kernel.footprint.vgprs}},
          {"vgprs_allocated", "VGPRs allocated", uint64_t{AllocatedVgprs(chip, kernel.footprint)}},
          {"vgprs_peak_live", "VGPRs live at the peak",
           uint64_t{std::ranges::max(live, {}, &LiveCount::vgprs).vgprs}},
          {"sgprs_used", "SGPRs used", uint64_t{CountRegisters(kernel.program).sgprs}},
          {"sgprs_peak_live", "SGPRs live at the peak",
           uint64_t{std::ranges::max(live, {}, &LiveCount::sgprs).sgprs}}};
}

Figures EstimateFigures(const Estimate& estimate) {
  return {{"latency", "latency", estimate.latency},
          {"inverse_throughput", "inverse throughput", estimate.inverse_throughput},
          {"subgroups_per_simd", "subgroups a SIMD", estimate.subgroups_per_simd},
          {"instructions", "instructions", estimate.instructions},
          {"code_bytes", "code bytes", estimate.code_bytes},
          {"branches", "branches", estimate.branches},
          {"vmem_clauses", "VMEM clauses", estimate.vmem_clauses},
          {"smem_clauses", "SMEM clauses", estimate.smem_clauses}};
}

Work ValuWork(const Instruction& inst) {
  const OpInfo& info = inst.info();
  const std::string_view name = info.name;
  if (name.starts_with("v_cvt")) return Work::Conversion;
  const bool moves_part = inst.op == Op::v_mov_b32 && inst.form == Form::Sdwa && !inst.src(0).IsConstant();
  if (moves_part || inst.op == Op::v_pack_b32_f16 || inst.op == Op::v_perm_b32 || name.starts_with("v_align"))
    return Work::Packing;
  if (name.starts_with("v_mov") || name.starts_with("v_swap") ||
      name.find("lane") != std::string_view::npos || inst.op == Op::v_cndmask_b32 ||
      info.source_count() == 0) {
    return Work::Move;
  }
  const Type type = IsFloat(info.source(0)) && !info.Has(kMixed) ? info.source(0) : info.result();
  switch (type) {
    case Type::F16: return Work::Fp16;
    case Type::PkF16: return Work::PackedFp16;
    case Type::F32: return Work::Fp32;
    case Type::F64: return Work::Fp64;
    default: return Work::Integer;
  }
}

}  // namespace

Work WorkOf(const Instruction& inst) {
  if (inst.info().IsValu()) return ValuWork(inst);
  switch (inst.info().timing) {
    case Class::Salu: return inst.info().format == Format::Sopp ? Work::Control : Work::Scalar;
    case Class::Smem: return Work::ScalarMemory;
    case Class::Vmem: return Work::VectorMemory;
    case Class::Lds: return Work::Lds;
    case Class::Export: return Work::Export;
    default: return Work::Control;
  }
}

ReadOptions ReadOptionsOf(const Launch& launch) {
  ReadOptions options{.entry = launch.entry, .features = ParseFeatures(launch.features)};
  if (launch.wave) options.wave = static_cast<WaveSize>(*launch.wave);
  return options;
}

Kernel ShapeKernel(Program program, const Launch& launch) {
  Kernel kernel;
  kernel.workgroup = ChooseWorkgroup(program, launch);
  const std::optional<uint32_t> stated = StaticLds(program, launch);
  kernel.lds_is_known = stated.has_value();
  kernel.static_lds_bytes = stated.value_or(0);
  uint32_t lds = kernel.static_lds_bytes;
  for (const uint32_t bytes : LocalArguments(program, launch, kernel.workgroup))
    lds = AlignUp(lds, 16) + bytes;
  AssumeScratch(program);
  if (lds > kMaxLdsBytes)
    Refuse("{}: a work-group may have {} bytes of LDS, and this one needs {}", launch.file, kMaxLdsBytes,
           lds);
  const std::optional<HsaKernel>& hsa = program.metadata.hsa;
  kernel.footprint = {
      .wave = program.wave,
      .vgprs = PrivateVgprs(program),
      .lds_bytes = program.stage == Stage::Pixel ? std::max(lds, AttributeLdsBytes(program)) : lds,
      .workgroup_size = static_cast<uint32_t>(kernel.workgroup.Volume()),
      .cu_mode =
          program.stage != Stage::Compute || (hsa && hsa->Directive("workgroup_processor_mode", 1) == 0)};
  kernel.program = std::move(program);
  return kernel;
}

Kernel LoadKernel(const Job& job) {
  return ShapeKernel(ReadProgram(job.source, ReadOptionsOf(job.launch)), job.launch);
}

Report StaticReport(const Kernel& kernel, const Chip& chip) {
  const Program& program = kernel.program;
  const ControlFlow flow(program);
  const Liveness liveness(program, flow);
  Report report{.source = program.source,
                .entry = program.metadata.name,
                .stage = std::string(StageName(program.stage)),
                .arch = chip.arch(),
                .gpu = chip.name(),
                .wave_size = Lanes(program.wave),
                .workgroup_size = kernel.footprint.workgroup_size,
                .lds_bytes = kernel.footprint.lds_bytes,
                .scratch_bytes_per_lane = program.metadata.scratch_bytes_per_lane,
                .other_entries = program.other_entries,
                .assumptions = program.assumptions,
                .registers = RegisterFigures(kernel, chip, liveness),
                .occupancy = ComputeOccupancy(chip, kernel.footprint),
                .estimate = EstimateFigures(EstimateCost(
                    program, kernel.footprint.workgroup_size,
                    program.stage == Stage::Pixel ? kernel.static_lds_bytes : kernel.footprint.lds_bytes))};
  const FeatureSet features = FeaturesOf(program.code);
  for (const Feature feature : kAll<Feature>) {
    if (features[feature]) report.features.emplace_back(kFeatureNames[feature]);
  }
  report.instructions.reserve(program.size());
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    const Instruction& inst = program.code[i];
    report.instructions.push_back(
        {inst.line, program.Text(i), WorkOf(inst), liveness.counts()[i].vgprs, liveness.counts()[i].sgprs});
  }
  for (const Loop& loop : flow.loops) report.loops.push_back({loop.first, loop.end});
  return report;
}

}  // namespace halfwave::rdna2
