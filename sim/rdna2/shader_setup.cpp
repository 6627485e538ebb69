// The launch state of a listing that comes with nothing but its code.

#include <algorithm>

#include "isa/rdna2/bindings.h"
#include "isa/rdna2/liveness.h"
#include "isa/text.h"
#include "sim/launch/random.h"
#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/proposals.h"
#include "sim/rdna2/wave_setup.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint64_t kSynthesisedFloats = 16384;
constexpr uint32_t kImageWidth = 128;

class ShaderSetup final : public WaveSetup {
 public:
  ShaderSetup(const Kernel& kernel, const Launch& launch, Machine& machine, Report& report)
      : program_(kernel.program),
        launch_(launch),
        machine_(machine),
        report_(report),
        incoming_(Liveness(program_, ControlFlow(program_)).LiveIn(0)) {
    if (launch.args)
      Refuse(R"({}: "args" are for a kernel with an .amdhsa_kernel block; a shader takes "bindings")",
             launch.file);
    const ShaderInputs inputs = FindShaderInputs(program_);
    for (const auto& [reg, upper] : inputs.pointers) MapTable(reg, upper, inputs);
    for (unsigned i = 0; i < kSgprCount; ++i) {
      if (incoming_.Contains(Sgpr(i)) && !scalars_.contains(Sgpr(i))) ChooseScalar(Sgpr(i));
    }
    CheckBindingsUsed();
    report.assumptions.emplace_back(
        "the mode is RADV's: round to nearest, FP32 denormals flushed, FP16 and FP64 denormals kept");
    if (report.run.value().synthesised_floats) {
      report.assumptions.push_back(fmt::format(
          R"(synthesised floats lie from {:.3g} to {:.3g} (--seed varies them; "bindings" in a launch file replace them))",
          launch.scale / 4, launch.scale));
    }
  }

  void Start(Crew& crew, uint32_t wave) const override {
    crew.waves[wave].mode.bits =
        FloatMode::kKeepInputsOther | FloatMode::kKeepOutputsOther | FloatMode::kDx10Clamp;
    for (const auto& [reg, value] : scalars_) crew.Scalar(reg, wave) = value;
    if (const Region* scratch = crew.waves[wave].scratch)
      crew.SetPair(FileLayout::kFlatScratch, wave, Bits(scratch->base));
    if (program_.stage == Stage::Compute) return WriteLocalIds(crew, wave, 3);
    // A barycentric pair, and then the position of the pixel's centre.
    for (uint32_t index = 0; index < std::min(4U, crew.layout.vgprs()); ++index) {
      for (uint32_t lane = 0; lane < Lanes(program_.wave) && incoming_.Contains(Vgpr(index)); ++lane) {
        const uint64_t item = machine_.WorkItem(crew.waves[wave], lane).value_or(0);
        const auto centre =
            static_cast<float>(index % 2 == 0 ? item % kImageWidth : item / kImageWidth % kImageWidth) + 0.5F;
        crew.Lane(FileLayout::Vector(Vgpr(index)), wave, lane) =
            std::bit_cast<uint32_t>(index < 2 ? centre / kImageWidth : centre);
      }
    }
  }

 private:
  Array Floats(const std::string& name, uint64_t count) const {
    const RandomField field(launch_.seed, name);
    Array array(DataType::F32, count);
    for (uint64_t i = 0; i < count; ++i)
      array.As<float>()[i] = static_cast<float>(field.Between(i, 0.25, 1) * launch_.scale);
    return array;
  }

  const Argument* Bound(const std::string& name) {
    names_.push_back(name);
    const auto found = launch_.bindings.find(name);
    return found == launch_.bindings.end() ? nullptr : &found->second;
  }

  void NoteSynthesised(const std::string& name, std::string kind, std::string what) {
    report_.bindings.push_back({name, std::move(kind), std::move(what)});
    report_.run.value().synthesised_floats = true;
  }

  const Region& MapBuffer(const std::string& name) {
    const Argument* bound = Bound(name);
    if (bound == nullptr) {
      NoteSynthesised(name, "buffer", "synthesised floats");
      return machine_.memory.Add(name, Region::Role::Synthesised, Floats(name, kSynthesisedFloats));
    }
    if (!bound->buffer) Refuse("{}: bindings.{}: the shader wants a buffer here", launch_.file, name);
    report_.bindings.push_back({name, "buffer", *bound->buffer});
    return machine_.memory.Named(*bound->buffer);
  }

  // Whatever is no descriptor in a table is a constant that the shader reads directly.
  void MapTable(Reg pointer, std::optional<uint32_t> upper, const ShaderInputs& inputs) {
    const std::string name = OperandName(Registers(pointer));
    Array table = Floats(name, kSynthesisedFloats);
    bool has_descriptors = false;
    for (const DescriptorSlot& slot : inputs.buffers) {
      if (slot.pointer != pointer || slot.offset / 4 + 4 > kSynthesisedFloats) continue;
      const Region& buffer =
          WithHalfConstants(program_, slot.Name(), MapBuffer(slot.Name()), machine_.memory);
      const auto bytes = static_cast<uint32_t>(std::min<uint64_t>(buffer.size, ~0U));
      std::ranges::copy(BufferDescriptor::Raw(buffer.base, bytes).words,
                        &table.As<uint32_t>()[slot.offset / 4]);
      has_descriptors = true;
    }
    if (!has_descriptors) NoteSynthesised(name, "pointer", "synthesised floats");
    const uint64_t address = uint64_t{upper.value_or(0xffff8000)} << 32 | (pointer.index() + 1U) << 24;
    machine_.memory.AddAt(Canonical(address), "the table at " + name, Region::Role::ReadOnly,
                          std::move(table));
    scalars_[pointer] = static_cast<uint32_t>(address);
    if (!upper) scalars_[pointer + 1] = static_cast<uint32_t>(address >> 32);
  }

  void ChooseScalar(Reg reg) {
    const std::string name = OperandName(Registers(reg));
    const Argument* bound = Bound(name);
    if (bound != nullptr && bound->bytes.size() != 4)
      Refuse("{}: bindings.{}: the shader wants 32 bits here", launch_.file, name);
    if (bound != nullptr) {
      std::ranges::copy(bound->bytes, reinterpret_cast<uint8_t*>(&scalars_[reg]));
      report_.bindings.push_back({name, "value", fmt::format("{:#x}", scalars_[reg])});
    } else {
      scalars_[reg] = static_cast<uint32_t>(Floats(name, 1).Bits(0));
      NoteSynthesised(name, "value", "a synthesised float");
    }
  }

  void CheckBindingsUsed() const {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    for (const auto& [name, argument] : launch_.bindings) {
      if (std::ranges::count(names, name) == 0) {
        Refuse("{}: bindings.{}: {} has no such binding{}", launch_.file, name, program_.source->name(),
               Suggestion(name, names));
      }
    }
  }

  const Program& program_;
  const Launch& launch_;
  Machine& machine_;
  Report& report_;
  RegisterSet incoming_;
  std::map<Reg, uint32_t> scalars_;
  std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<WaveSetup> SetUpShader(const Kernel& kernel, const Launch& launch, Machine& machine,
                                       Report& report) {
  return std::make_unique<ShaderSetup>(kernel, launch, machine, report);
}

}  // namespace halfwave::rdna2
