#pragma once

#include "isa/rdna2/immediates.h"
#include "sim/lanes/access_recorder.h"
#include "sim/rdna2/atomics.h"
#include "sim/rdna2/crew.h"
#include "sim/rdna2/raster.h"

namespace halfwave::rdna2 {

// The GPU ignores the top 16 bits of an address.
constexpr Address Canonical(uint64_t pointer) { return Address{pointer & LowBits<uint64_t>(48)}; }

// The upper dwords of flat addresses that mean LDS and scratch.
inline constexpr uint32_t kSharedAperture = 0x00010000;
inline constexpr uint32_t kPrivateAperture = 0x00020000;

struct GlobalShare;
struct ImageView;
class Observer;

// What a memory instruction keeps from one execution to the next.
struct AccessSite {
  Region* region = nullptr;
  AccessRecorder::Recent recent;
  std::shared_ptr<const ImageView> image;
  bool planned = false;
  std::optional<DenseTransfer> dense;
  uint32_t last_lead = 0;  // The low bits of the first lane's address.
};

// Everything outside the register file that an instruction can reach.
class Machine {
 public:
  Machine(const Program& kernel, Memory& address_space, Geometry launch_geometry)
      : program(kernel), memory(address_space), geometry(launch_geometry) {}
  // For another thread of the same launch.
  Machine(const Machine& main, Memory& view);

  const Instruction& InstructionOf(const LaneJob& job) const { return program.code[job.instruction]; }

  // For a grid with one axis, as pixels and vertices have: the number of the wave's first work-item.
  uint64_t FirstItem(const Wave& wave) const {
    return wave.group->number * geometry.workgroup.Volume() + wave.index * Lanes(program.wave);
  }
  // "wave 2 of work-group (5, 0, 0)"
  static std::string NameOf(const Wave& wave);
  void NoteOutsideLds(InstructionIndex instruction, const Wave& wave, uint32_t lane, uint32_t address,
                      size_t size);
  [[noreturn]] void Fault(InstructionIndex instruction, const Wave& wave, std::string_view message) const;

  const Program& program;
  Memory& memory;
  Geometry geometry;
  Raster raster;
  Attributes attributes;
  Observer* observer = nullptr;
  std::shared_ptr<GlobalShare> global_share;            // Null unless the code uses the GDS.
  std::map<InstructionIndex, std::string> outside_lds;  // The first such access of each instruction.
  Address code{};
  TransferKernels transfer = ChooseTransferKernels();
  AccessRecorder recorder;
  std::vector<AccessSite> sites;  // By LaneJob::parameter.
  // By target: f32 [work-items, 4].
  std::shared_ptr<std::map<uint32_t, Array>> exports = std::make_shared<std::map<uint32_t, Array>>();
  // On other threads, atomics on global memory wait here for their turn in the canonical order.
  std::optional<std::vector<AtomicUpdate>> updates_put_off;
};

}  // namespace halfwave::rdna2
