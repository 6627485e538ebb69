// The launch state of LLVM's amdhsa kernels, code object version 5.

#include <algorithm>
#include <numeric>

#include "isa/text.h"
#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/wave_setup.h"

namespace halfwave::rdna2 {
namespace {

class Bytes {
 public:
  void Put(uint32_t offset, std::span<const uint8_t> value) {
    if (bytes_.size() < offset + value.size()) bytes_.resize(offset + value.size());
    std::ranges::copy(value, bytes_.begin() + offset);
  }
  void Put(uint32_t offset, uint64_t value, uint32_t size) {
    Put(offset, std::span(reinterpret_cast<const uint8_t*>(&value), std::min<size_t>(size, sizeof(value))));
  }
  Address Map(Memory& memory, std::string name, uint64_t least_size) const {
    Array contents(DataType::U8, AlignUp(std::max<uint64_t>(bytes_.size(), least_size) + 1, 64));
    std::ranges::copy(bytes_, contents.bytes().begin());
    return memory.Add(std::move(name), Region::Role::ReadOnly, std::move(contents)).base;
  }

 private:
  std::vector<uint8_t> bytes_;
};

bool IsHidden(const KernelArgument& argument) { return argument.kind.starts_with("hidden_"); }

// Where LLVM would have put them, for a listing cut off before its metadata.
std::vector<KernelArgument> NaturalLayout(const std::vector<Argument>& given) {
  std::vector<KernelArgument> layout;
  uint32_t offset = 0;
  const auto add = [&](std::string kind, uint32_t size) {
    offset = AlignUp(offset, std::bit_ceil(size));
    layout.push_back({.kind = std::move(kind), .offset = offset, .size = size});
    offset += size;
  };
  for (const Argument& argument : given) {
    add(argument.buffer        ? "global_buffer"
        : argument.local_bytes ? "dynamic_shared_pointer"
                               : "by_value",
        argument.buffer        ? 8
        : argument.local_bytes ? 4
                               : static_cast<uint32_t>(argument.bytes.size()));
  }
  const uint32_t hidden = offset = AlignUp(offset, 8);
  for (const auto& [name, size] : {std::pair{"block_count", 4U}, {"group_size", 2U}, {"remainder", 2U}}) {
    for (const char axis : {'x', 'y', 'z'}) add(fmt::format("hidden_{}_{}", name, axis), size);
  }
  offset = hidden + 64;
  add("hidden_grid_dims", 2);
  return layout;
}

class HsaSetup final : public WaveSetup {
 public:
  HsaSetup(const Kernel& kernel, const Launch& launch, Machine& machine, Report& report)
      : kernel_(kernel),
        hsa_(kernel.program.metadata.hsa.value()),
        launch_(launch),
        machine_(machine),
        report_(report) {
    if (!launch.bindings.empty())
      Refuse(R"({}: this kernel has an argument list, so it takes "args" and no "bindings")", launch.file);
    ChooseMode();
    PlanRegisters();
  }

  void Start(Crew& crew, uint32_t wave) const override {
    const Wave& state = crew.waves[wave];
    const Address scratch = state.scratch != nullptr ? state.scratch->base : Address{};
    crew.waves[wave].mode = mode_;
    for (uint32_t i = 0; i < fixed_.size(); ++i) crew.Scalar(Sgpr(i), wave) = fixed_[i];
    if (scratch_descriptor_) {
      const BufferDescriptor descriptor = BufferDescriptor::Swizzled(scratch, Lanes(kernel_.program.wave));
      for (uint32_t i = 0; i < 4; ++i) crew.Scalar(Sgpr(i), wave) = descriptor.words[i];
    }
    if (flat_scratch_) crew.SetPair(*flat_scratch_, wave, Bits(scratch));
    for (size_t axis = 0; axis < 3; ++axis) {
      if (const auto& reg = group_ids_[axis]) crew.Scalar(*reg, wave) = state.group->id[axis];
    }
    if (group_info_) {
      crew.Scalar(*group_info_, wave) = (state.index == 0 ? 1U << 31 : 0) | state.index << 6 |
                                        static_cast<uint32_t>(state.group->waves.size());
    }
    WriteLocalIds(crew, wave, local_id_axes_);
  }

 private:
  void ChooseMode() {
    const auto field = [&](std::string_view name, int64_t fallback, unsigned bit, unsigned bits) {
      return (static_cast<uint32_t>(hsa_.Directive(name, fallback)) & LowBits(bits)) << bit;
    };
    mode_.bits = field("float_round_mode_32", 0, 0, 2) | field("float_round_mode_16_64", 0, 2, 2) |
                 field("float_denorm_mode_32", 0, 4, 2) | field("float_denorm_mode_16_64", 3, 6, 2) |
                 field("dx10_clamp", 1, 8, 1) | field("ieee_mode", 1, 9, 1) |
                 field("fp16_overflow", 0, 23, 1);
  }

  // Each wave's scratch is its own region, so the wave offset that follows the group ids stays zero.
  void PlanRegisters() {
    const auto enabled = [&](std::string_view name) {
      return hsa_.Directive(fmt::format("user_sgpr_{}", name)) != 0;
    };
    const auto pointer = [&](Address address) {
      fixed_.insert(fixed_.end(),
                    {static_cast<uint32_t>(Bits(address)), static_cast<uint32_t>(Bits(address) >> 32)});
    };
    const Address arguments = MapArguments();
    scratch_descriptor_ = enabled("private_segment_buffer");
    fixed_.resize(scratch_descriptor_ ? 4 : 0);
    if (enabled("dispatch_ptr")) pointer(MapPacket(arguments));
    if (enabled("queue_ptr")) pointer(MapQueue());
    if (enabled("kernarg_segment_ptr")) pointer(arguments);
    if (enabled("dispatch_id")) pointer(Address{});
    if (enabled("flat_scratch_init")) {
      flat_scratch_ = Sgpr(static_cast<uint32_t>(fixed_.size()));
      pointer(Address{});
    }
    if (enabled("private_segment_size")) fixed_.push_back(kernel_.program.metadata.scratch_bytes_per_lane);
    auto next = static_cast<uint32_t>(
        std::clamp<int64_t>(hsa_.Directive("user_sgpr_count"), static_cast<int64_t>(fixed_.size()), 32));
    for (size_t axis = 0; axis < 3; ++axis) {
      if (hsa_.Directive(fmt::format("system_sgpr_workgroup_id_{}", "xyz"[axis]), axis == 0 ? 1 : 0) != 0)
        group_ids_[axis] = Sgpr(next++);
    }
    if (hsa_.Directive("system_sgpr_workgroup_info") != 0) group_info_ = Sgpr(next);
    local_id_axes_ =
        static_cast<unsigned>(std::min<int64_t>(hsa_.Directive("system_vgpr_workitem_id"), 2) + 1);
  }

  uint64_t HiddenValue(std::string_view kind) const {
    const Geometry& geometry = machine_.geometry;
    const size_t axis = std::min<size_t>(std::string_view("xyz").find(kind.back()), 2);
    if (kind.starts_with("hidden_block_count")) return geometry.grid[axis] / geometry.workgroup[axis];
    if (kind.starts_with("hidden_group_size")) return geometry.workgroup[axis];
    if (kind.starts_with("hidden_remainder")) return geometry.grid[axis] % geometry.workgroup[axis];
    if (kind == "hidden_grid_dims") return std::max(geometry.grid.dimensions, geometry.workgroup.dimensions);
    if (kind == "hidden_dynamic_lds_size") return kernel_.footprint.lds_bytes - kernel_.static_lds_bytes;
    if (kind == "hidden_shared_base") return kSharedAperture;
    return kind == "hidden_private_base" ? kPrivateAperture : 0;
  }

  void PutArgument(Bytes& bytes, const KernelArgument& wanted, const Argument& given, size_t position,
                   uint32_t& lds) {
    const bool pointer = wanted.kind == "global_buffer";
    const bool local = wanted.kind == "dynamic_shared_pointer";
    // A three-element vector has the size of four.
    const bool sized = given.bytes.size() == wanted.size || 4 * given.bytes.size() == 3 * size_t{wanted.size};
    if (given.buffer ? !pointer : given.local_bytes ? !local : local || !sized) {
      Refuse("{}: args.{}: the kernel wants {} here ({})", launch_.file, position,
             pointer ? "a buffer"
             : local ? "local memory"
                     : Counted(wanted.size, "byte"),
             wanted.type_name.empty() ? wanted.kind : wanted.type_name);
    }
    if (given.buffer) {
      bytes.Put(wanted.offset, Bits(machine_.memory.Named(*given.buffer).base), 8);
    } else if (given.local_bytes) {
      bytes.Put(wanted.offset, lds = AlignUp(lds, 16), 4);
      lds += *given.local_bytes;
    } else {
      bytes.Put(wanted.offset, given.bytes);
    }
  }

  Address MapArguments() {
    const std::vector<Argument> given = launch_.args.value_or(std::vector<Argument>{});
    if (!hsa_.arguments)
      report_.assumptions.emplace_back(
          "the listing has no metadata, so the arguments lie at their natural alignment");
    const std::vector<KernelArgument> layout = hsa_.arguments.value_or(NaturalLayout(given));
    const auto wanted = layout.size() - static_cast<size_t>(std::ranges::count_if(layout, IsHidden));
    if (given.size() != wanted) {
      Refuse(R"({}: the kernel takes {}, but "args" in the launch has {})", launch_.file,
             Counted(wanted, "argument"), given.size());
    }
    Bytes bytes;
    uint32_t lds = kernel_.static_lds_bytes;
    size_t position = 0;
    for (const KernelArgument& argument : layout) {
      if (IsHidden(argument)) {
        bytes.Put(argument.offset, HiddenValue(argument.kind), argument.size);
      } else {
        PutArgument(bytes, argument, given[position], position, lds);
        ++position;
      }
    }
    return bytes.Map(machine_.memory, "the kernel arguments",
                     static_cast<uint64_t>(hsa_.Directive("kernarg_size")));
  }

  Address MapPacket(Address arguments) const {
    const Geometry& geometry = machine_.geometry;
    Bytes packet;
    packet.Put(2, HiddenValue("hidden_grid_dims"), 2);
    for (uint32_t axis = 0; axis < 3; ++axis) {
      packet.Put(4 + 2 * axis, geometry.workgroup[axis], 2);
      packet.Put(12 + 4 * axis, geometry.grid[axis], 4);
    }
    packet.Put(24, kernel_.program.metadata.scratch_bytes_per_lane, 4);
    packet.Put(28, kernel_.footprint.lds_bytes, 4);
    packet.Put(40, Bits(arguments), 8);
    return packet.Map(machine_.memory, "the dispatch packet", 64);
  }

  Address MapQueue() const {
    Bytes queue;
    queue.Put(64, kSharedAperture, 4);
    queue.Put(68, kPrivateAperture, 4);
    return queue.Map(machine_.memory, "the queue", 256);
  }

  const Kernel& kernel_;
  const HsaKernel& hsa_;
  const Launch& launch_;
  Machine& machine_;
  Report& report_;
  FloatMode mode_;
  std::vector<uint32_t> fixed_;
  bool scratch_descriptor_ = false;
  std::optional<Reg> flat_scratch_;
  std::array<std::optional<Reg>, 3> group_ids_;
  std::optional<Reg> group_info_;
  unsigned local_id_axes_ = 1;
};

}  // namespace

std::unique_ptr<WaveSetup> SetUpHsaKernel(const Kernel& kernel, const Launch& launch, Machine& machine,
                                          Report& report) {
  return std::make_unique<HsaSetup>(kernel, launch, machine, report);
}

void WriteLocalIds(Crew& crew, uint32_t wave, unsigned axes) {
  const Wave& state = crew.waves[wave];
  const Coordinates& size = state.group->size.size;
  const uint32_t lanes = Lanes(crew.machine.program.wave);
  Coordinates id = Geometry::Unflatten(state.index * lanes, size);
  for (uint32_t first = 0; first < lanes; first += kRowLanes) {
    uint32_t* x = crew.Row(FileLayout::Vector(Vgpr(0)), crew.RowOf(wave, first));
    // Lanes come in runs along x.
    for (uint32_t lane = 0; lane < kRowLanes;) {
      const uint32_t run = std::min(kRowLanes - lane, size[0] - id[0]);
      std::iota(x + lane, x + lane + run, id[0]);
      for (unsigned axis = 1; axis < axes; ++axis)
        std::fill_n(x + axis * kRegisterWords + lane, run, id[axis]);
      lane += run;
      id[0] += run;
      for (size_t axis = 0; axis < 2 && id[axis] == size[axis]; ++axis) {
        id[axis] = 0;
        ++id[axis + 1];
      }
    }
  }
}

}  // namespace halfwave::rdna2
