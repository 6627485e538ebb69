#include "sim/cypress/launch_state.h"

#include <algorithm>
#include <cstring>

#include "isa/cypress/syntax.h"
#include "sim/cypress/arguments.h"

namespace halfwave::cypress {
namespace {

constexpr uint64_t kGap = 1 << 16;
constexpr uint64_t kPoolEnd = uint64_t{1} << 31;
constexpr uint32_t kConstantBufferDwords = 4096 * kChannels;

void AppendDword(std::vector<uint8_t>& bytes, uint64_t value) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<uint8_t>(value >> shift));
}

// The dwords of arguments that the code reads reach up to this one.
std::optional<std::pair<uint32_t, LineNumber>> LastArgumentRead(const Program& program) {
  std::optional<std::pair<uint32_t, LineNumber>> last;
  for (const Control& control : program.code) {
    control.Any([&](const Operation& operation) {
      for (const Operand& source : operation.sources()) {
        const auto dword = source.is_constant()
                               ? ArgumentDword(program.abi, control.windows[source.window()], source)
                               : std::nullopt;
        if (dword && (!last || *dword > last->first)) last = {*dword, operation.line};
      }
      return false;
    });
  }
  return last;
}

}  // namespace

LaunchState::LaunchState(const Kernel& kernel, const Launch& launch, Report& report)
    : run(report.run.emplace()),
      geometry{launch.grid.value_or(kDefaultGrid), kernel.workgroup},
      memory(Address{kGap}, kGap),
      kernel_(kernel),
      launch_(launch),
      report_(report),
      tables_(Address{kPoolEnd}, kGap) {
  if (!launch.grid) {
    geometry.grid = kernel.workgroup;
    geometry.grid.size[0] *= static_cast<uint32_t>(CeilDiv(kDefaultGrid.Volume(), kernel.workgroup.Volume()));
    report.assumptions.push_back(
        fmt::format("a grid of {} work-items, which reaches a steady state", geometry.grid.Volume()));
  }
  memory.AddBuffers(launch);
  if (!launch.args) AddArgumentBuffers();
  if (Bits(memory.end()) > kPoolEnd)
    Refuse("{}: the buffers take more than 2 GiB, which is all that a Cypress card has", launch.file);
  for (const auto& [name, bound] : launch.bindings) {
    const auto constants = SplitWord(name, "cb");
    const bool known = (constants && constants->number < constant_buffers_.size()) || SplitWord(name, "fc");
    if (!known || !bound.buffer || name != Lower(name)) {
      Refuse(
          "{}: bindings.{}: Cypress binds buffers to the constant buffers cb0 to cb15, and to fetch "
          "resources such as fc4",
          launch.file, name);
    }
  }
  const auto last =
      launch.args && !kernel.program.Has(Form::Export) ? LastArgumentRead(kernel.program) : std::nullopt;
  // LLVM's dimension count follows the arguments.
  const size_t dwords = CeilDiv<size_t>(ArgumentBytes(kernel.program.abi).size(), 4) +
                        (kernel.program.abi == Abi::Llvm ? 1 : 0);
  if (last && last->first >= dwords && !launch.bindings.contains("cb1")) {
    kernel.program.RefuseAt(last->second, fmt::format("this reads past the {} that {} gives",
                                                      Counted(kernel.args.size(), "argument"), launch.file));
  }
}

void LaunchState::AddArgumentBuffers() {
  for (const Argument& argument : kernel_.args) {
    if (!argument.buffer || std::ranges::count(launch_.buffers, *argument.buffer, &BufferSpec::name) != 0)
      continue;
    // Sixteen floats for each work-item, up to 64 MiB.
    Array contents(DataType::F32, std::clamp<uint64_t>(16 * geometry.grid.Volume(), 1 << 16, 1 << 24));
    const RandomField random(launch_.seed, *argument.buffer);
    uint64_t index = 0;
    for (float& value : contents.As<float>())
      value = static_cast<float>(launch_.scale * random.Unit(index++));
    memory.Add(*argument.buffer, Region::Role::Synthesised, std::move(contents));
    run.synthesised_floats = true;
  }
}

// LLVM aligns each argument to its size, counting from the first. AMD gives each whole constants.
std::vector<uint8_t> LaunchState::ArgumentBytes(Abi abi) {
  std::vector<uint8_t> bytes;
  const std::vector<uint64_t> locals = LocalOffsets(kernel_.static_lds_bytes, kernel_.args);
  size_t local = 0;
  for (const Argument& argument : kernel_.args) {
    const size_t size = argument.bytes.empty() ? 4 : std::bit_ceil(argument.bytes.size());
    bytes.resize(AlignUp(bytes.size(), abi == Abi::Llvm ? size : 16));
    if (argument.buffer) AppendDword(bytes, Bits(memory.Named(*argument.buffer).base));
    if (argument.local_bytes) AppendDword(bytes, locals[local++]);
    bytes.insert(bytes.end(), argument.bytes.begin(), argument.bytes.end());
  }
  return bytes;
}

void LaunchState::FillLlvmConstants(std::vector<uint8_t>& bytes) {
  for (const Coordinates& sizes : {geometry.GroupCounts(), geometry.grid.size, geometry.workgroup.size}) {
    for (const uint32_t size : sizes) AppendDword(bytes, size);
  }
  std::ranges::copy(ArgumentBytes(Abi::Llvm), std::back_inserter(bytes));
  bytes.resize(AlignUp(bytes.size(), 4));
  AppendDword(bytes, geometry.grid.dimensions);
}

// Constants 6 and 7 are the offsets of the grid and its groups, which are zero. The math library reads 5.
void LaunchState::FillAmdSizes(std::span<uint32_t> dwords) const {
  std::ranges::copy(geometry.grid.size, dwords.begin());
  dwords[3] = geometry.grid.dimensions;
  std::ranges::copy(geometry.workgroup.size, dwords.begin() + 4);
  std::ranges::copy(geometry.GroupCounts(), dwords.begin() + 8);
  std::ranges::copy(std::bit_cast<std::array<uint32_t, 4>>(std::array{0.0F, 0.5F, 1.0F, 2.0F}),
                    dwords.begin() + 20);
}

const Region* LaunchState::Bound(const std::string& name, std::string_view kind) {
  const auto binding = launch_.bindings.find(name);
  if (binding == launch_.bindings.end()) return nullptr;
  const std::string buffer = binding->second.buffer.value_or("");
  if (std::ranges::count(report_.bindings, name, &BindingRow::name) == 0)
    report_.bindings.push_back({name, std::string(kind), buffer});
  return &memory.Named(buffer);
}

const Region& LaunchState::ConstantBuffer(uint32_t index) {
  const Region*& buffer = constant_buffers_[index];
  if (buffer != nullptr) return *buffer;
  const std::string name = fmt::format("cb{}", index);
  buffer = Bound(name, "constants");
  if (buffer != nullptr) return *buffer;

  Array contents(DataType::U32, kConstantBufferDwords);
  const Abi abi = kernel_.program.abi;
  std::vector<uint8_t> bytes;
  if (kernel_.program.Has(Form::Export) || index > (abi == Abi::Amd ? 1 : 0)) {
    uint64_t at = 0;
    for (float& value : contents.As<float>()) value = Synthesised(name, at++);
    report_.bindings.push_back({name, "constants", "random floats"});
    run.synthesised_floats = true;
  } else if (abi == Abi::Llvm) {
    FillLlvmConstants(bytes);
  } else if (index == 0) {
    FillAmdSizes(contents.As<uint32_t>());
  } else {
    bytes = ArgumentBytes(abi);
  }
  if (bytes.size() > contents.bytes().size())
    Refuse("{}: the arguments do not fit a constant buffer", launch_.file);
  std::ranges::copy(bytes, contents.bytes().begin());
  buffer = &tables_.Add(name, Region::Role::ReadOnly, std::move(contents));
  return *buffer;
}

uint32_t LaunchState::Constant(uint32_t buffer, uint32_t index, uint32_t channel) {
  const Region& constants = ConstantBuffer(buffer);
  const uint64_t offset = (uint64_t{index} * kChannels + channel) * 4;
  uint32_t value = 0;
  if (offset + 4 <= constants.size) std::memcpy(&value, constants.host + offset, 4);
  return value;
}

// LLVM uses the resources 1 to 3, and AMD's runtime those from 128.
std::optional<Resource> LaunchState::FindResource(uint32_t id, uint32_t element_bytes) {
  using enum Resource::Kind;
  if (const Region* bound = Bound(fmt::format("fc{}", id), "buffer"))
    return Resource{Table, element_bytes, element_bytes / 4, bound};
  if (id == 1 && kernel_.program.abi == Abi::Llvm) return Resource{};
  if (id == 2 && !kernel_.program.data.bytes.empty()) {
    if (data_ == nullptr) {
      Array contents(DataType::U8, kernel_.program.data.bytes.size());
      std::ranges::copy(kernel_.program.data.bytes, contents.bytes().begin());
      data_ = &tables_.Add("the listing's data", Region::Role::ReadOnly, std::move(contents));
    }
    return Resource{Table, 1, 1, data_};
  }
  if (id == 3 && kernel_.program.abi == Abi::Llvm) return Resource{Table, 1, 1, &ConstantBuffer(0)};
  if (id >= 128 && id < 144) return Resource{Table, 16, 4, &ConstantBuffer(id - 128)};
  if (id >= 165 && id <= 172) return Resource{AtomicResults};
  if (id >= 144 && id <= 173) return Resource{Pool, 4, 1};
  if (id == 174 || id == 175) return Resource{Pool, id == 174 ? 8U : 16U, id == 174 ? 2U : 4U};
  return std::nullopt;
}

float LaunchState::Synthesised(std::string_view name, uint64_t index) const {
  return static_cast<float>(launch_.scale * RandomField(launch_.seed, name).Unit(index));
}

Array& LaunchState::Export(const std::string& name) {
  if (HasExport(name)) return exports_.at(name).contents;
  constexpr uint64_t kMostLanes = 1 << 26;
  if (geometry.grid.Volume() > kMostLanes)
    Refuse("{}: a shader that exports can run on {} lanes at most", launch_.file, kMostLanes);
  Array& contents =
      (exports_[name] = {Array(DataType::F32, geometry.grid.Volume() * kChannels), true}).contents;
  contents.shape = {geometry.grid.Volume(), kChannels};
  return contents;
}

Outputs LaunchState::TakeOutputs() {
  Outputs outputs = memory.TakeOutputs();
  outputs.merge(exports_);
  return outputs;
}

}  // namespace halfwave::cypress
