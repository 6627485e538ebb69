#include "tests/images/bench.h"

#include "tests/isa/rdna2_reading.h"

namespace halfwave::rdna2 {

void Bench::SetVector(uint32_t index, const std::function<uint32_t(uint32_t lane)>& value) {
  for (uint32_t lane = 0; lane < Lanes(wave_); ++lane) vectors[index][lane] = value(lane);
}

std::vector<uint32_t> Bench::Registers(uint32_t first, uint32_t count, uint32_t lane) const {
  std::vector<uint32_t> values(count);
  for (uint32_t i = 0; i < count; ++i) values[i] = vectors[first + i][lane];
  return values;
}

Region& Bench::BindImage(const ImageSpec& spec, const Array& texels) {
  const MappedImage image = MapImage(memory, "image", Region::Role::Buffer, spec, texels);
  SetScalars(0, image.words);
  return *image.region;
}

void Bench::Run(const std::string& code) {
  const Program program =
      Read(code + (code.find("s_endpgm") == std::string::npos ? "\ns_endpgm\n" : ""), {.wave = wave_});
  const Extent lanes = {{Lanes(wave_), 1, 1}};
  Machine machine(program, memory, {lanes, lanes});
  const Executable executable = Lower(machine);
  Crew crew(machine, executable.layout);
  Group group{.size = lanes};
  trace = {};
  crew.waves[0] = {.state = Wave::State::Ready, .group = &group, .trace = &trace};
  crew.SetRunning(1);
  // As RADV sets it.
  crew.mode.bits = FloatMode::kKeepInputsOther | FloatMode::kKeepOutputsOther | FloatMode::kDx10Clamp;
  for (uint32_t i = 0; i < scalars.size(); ++i) crew.Scalar(Sgpr(i), 0) = scalars[i];
  crew.SetPair(kExec, 0, exec);
  const auto each_vector = [&](auto visit) {
    for (uint32_t index = 0; index < executable.layout.vgprs(); ++index) {
      for (uint32_t lane = 0; lane < Lanes(wave_); ++lane)
        visit(vectors[index][lane], crew.Lane(FileLayout::Vector(Vgpr(index)), 0, lane));
    }
  };
  each_vector([](uint32_t mine, uint32_t& theirs) { theirs = mine; });
  for (const LaneJob& job : executable.jobs) {
    crew.LoadExec();
    job.run(job, crew);
  }
  each_vector([](uint32_t& mine, uint32_t theirs) { mine = theirs; });
  shapes = machine.recorder.pool();
}

std::string DimText(Dimension dimension) {
  constexpr std::array kNames = {"1D",       "2D",       "3D",      "CUBE",
                                 "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
  return std::string("dim:SQ_RSRC_IMG_") + kNames[static_cast<size_t>(dimension)];
}

}  // namespace halfwave::rdna2
