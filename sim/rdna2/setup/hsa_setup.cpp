// The launch state of LLVM's amdhsa kernels, code object version 5.

#include <algorithm>

#include "isa/text.h"
#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/setup/mapping.h"
#include "sim/rdna2/setup/system_registers.h"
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
  Region& Map(Memory& memory, std::string name, uint64_t least_size) const {
    Array contents(DataType::U8, AlignUp(std::max<uint64_t>(bytes_.size(), least_size) + 1, 64));
    std::ranges::copy(bytes_, contents.bytes().begin());
    return memory.Add(std::move(name), Region::Role::ReadOnly, std::move(contents));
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
  HsaSetup(const Kernel& kernel, const Plan& plan, Machine& machine)
      : kernel_(kernel),
        hsa_(kernel.program.metadata.hsa.value()),
        registers_(hsa_),
        launch_(plan.launch),
        machine_(machine) {
    ChooseMode();
    Region& arguments = MapArguments();
    PlaceBindings(plan, arguments);
    PlanRegisters(arguments.base);
  }

  void Start(Crew& crew, uint32_t wave) const override {
    const Wave& state = crew.waves[wave];
    const Address scratch = state.scratch != nullptr ? state.scratch->base : Address{};
    crew.waves[wave].mode = mode_;
    for (uint32_t i = 0; i < fixed_.size(); ++i) crew.Scalar(Sgpr(i), wave) = fixed_[i];
    if (registers_.scratch_descriptor) {
      const BufferDescriptor descriptor = BufferDescriptor::Swizzled(scratch, Lanes(kernel_.program.wave));
      for (uint32_t i = 0; i < 4; ++i) crew.Scalar(Sgpr(i), wave) = descriptor.words[i];
    }
    if (registers_.flat_scratch) crew.SetPair(*registers_.flat_scratch, wave, Bits(scratch));
    WriteSystemValues(crew, wave, registers_.system);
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

  void PlanRegisters(Address arguments) {
    fixed_.resize(registers_.user_count);
    const auto point = [&](Reg reg, Address address) {
      fixed_[reg.index()] = static_cast<uint32_t>(Bits(address));
      fixed_[reg.index() + 1] = static_cast<uint32_t>(Bits(address) >> 32);
    };
    if (registers_.packet) point(*registers_.packet, MapPacket(arguments));
    if (registers_.queue) point(*registers_.queue, MapQueue());
    if (registers_.arguments) point(*registers_.arguments, arguments);
    if (registers_.scratch_size)
      fixed_[registers_.scratch_size->index()] = kernel_.program.metadata.scratch_bytes_per_lane;
    provided.Add({Sgpr(0), static_cast<uint8_t>(registers_.user_count)});
    for (const auto& [reg, value] : registers_.system) provided.Add({reg});
  }

  // For the pointers within an argument, or within the buffer that an argument points to.
  void PlaceBindings(const Plan& plan, Region& arguments) {
    const auto segment = registers_.arguments ? plan.inputs.Incoming(*registers_.arguments) : std::nullopt;
    if (!segment || launch_.bindings.empty()) return;
    BindingMapper mapper(plan, machine_);
    for (const InputId child : plan.inputs[*segment].children) {
      const auto buffer = buffers_.find(plan.inputs[child].place.offset);
      if (buffer != buffers_.end()) mapper.Patch(child, buffer->second->contents.bytes());
    }
    mapper.Patch(*segment, arguments.contents.bytes());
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
      buffers_[wanted.offset] = &machine_.memory.Named(*given.buffer);
      bytes.Put(wanted.offset, Bits(buffers_[wanted.offset]->base), 8);
    } else if (given.local_bytes) {
      bytes.Put(wanted.offset, lds = AlignUp(lds, 16), 4);
      lds += *given.local_bytes;
    } else {
      bytes.Put(wanted.offset, given.bytes);
    }
  }

  Region& MapArguments() {
    const std::vector<Argument> given = launch_.args.value_or(std::vector<Argument>{});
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
    return packet.Map(machine_.memory, "the dispatch packet", 64).base;
  }

  Address MapQueue() const {
    Bytes queue;
    queue.Put(64, kSharedAperture, 4);
    queue.Put(68, kPrivateAperture, 4);
    return queue.Map(machine_.memory, "the queue", 256).base;
  }

  const Kernel& kernel_;
  const HsaKernel& hsa_;
  HsaRegisters registers_;
  const Launch& launch_;
  Machine& machine_;
  FloatMode mode_;
  std::vector<uint32_t> fixed_;
  std::map<uint32_t, Region*> buffers_;  // By the offset of their argument.
};

}  // namespace

std::unique_ptr<WaveSetup> SetUpHsaKernel(const Kernel& kernel, const Plan& plan, Machine& machine) {
  return std::make_unique<HsaSetup>(kernel, plan, machine);
}

}  // namespace halfwave::rdna2
