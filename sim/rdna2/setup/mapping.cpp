#include "sim/rdna2/setup/mapping.h"

#include <algorithm>
#include <cstring>

#include "isa/text.h"
#include "sim/rdna2/buffer_descriptor.h"
#include "sim/rdna2/images/binding.h"
#include "sim/rdna2/proposals.h"
#include "sim/rdna2/setup/resources.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint64_t kTableBytes = 1 << 16;
constexpr uint64_t kLargestTable = 1 << 24;

template <class Words>
std::vector<uint32_t> AsVector(const Words& words) {
  return {words.begin(), words.end()};
}

std::vector<uint32_t> PointerWords(Address address) {
  return {static_cast<uint32_t>(Bits(address)), static_cast<uint32_t>(Bits(address) >> 32)};
}

bool IsNarrowPointer(const ShaderInput& input) { return input.upper || input.beside_code; }

}  // namespace

void BindingMapper::Mismatch(const std::string& name, std::string_view wanted) const {
  Refuse("{}: bindings.{}: the code wants {} here", plan_.launch.file, name, wanted);
}

void BindingMapper::Patch(InputId id, std::span<uint8_t> memory) {
  const std::string name = plan_.inputs.Name(id);
  const auto put = [&](uint64_t offset, const void* bytes, size_t size) {
    if (offset + size > memory.size()) {
      Refuse("{}: bindings.{}+{} lies past the end of {}, which has {}", plan_.launch.file, name, offset,
             name, Counted(memory.size(), "byte"));
    }
    std::memcpy(&memory[offset], bytes, size);
  };
  for (const InputId child : plan_.inputs.ChildrenInOrder(id)) {
    const ShaderInput& input = plan_.inputs[child];
    if (!input.LeadsOn() && !input.Is(Use::Sampler)) continue;
    const std::vector<uint32_t> words = WordsOf(child);
    if (words.empty()) continue;
    // Every record of an array gets the same, and whatever starts later then takes its place.
    const uint64_t size = 4 * words.size();
    uint64_t offset = input.place.offset;
    do {
      put(offset, words.data(), size);
      offset += std::max<uint64_t>(input.place.stride, size);
    } while (input.place.stride != 0 && offset + size <= memory.size());
  }
  const auto& bindings = plan_.launch.bindings;
  for (auto at = bindings.lower_bound(name + '+'); at != bindings.end() && at->first.starts_with(name + '+');
       ++at) {
    const std::vector<uint8_t>& bytes = at->second.bytes;
    if (const auto offset = OffsetWithin(at->first, name); offset && !bytes.empty())
      put(*offset, bytes.data(), bytes.size());
  }
}

// A 32-bit pointer reaches only the 4 GiB that the code chooses, so what it leads to is copied there.
std::vector<uint32_t> BindingMapper::MapTable(InputId id, const std::string& name, const Region* given) {
  const ShaderInput& input = plan_.inputs[id];
  uint64_t bytes = kTableBytes;
  for (const InputId child : input.children)
    bytes = std::max(bytes, std::min(uint64_t{plan_.inputs[child].place.offset} + 64, kLargestTable));
  Array table = given != nullptr ? given->contents.Clone() : Array(DataType::U8, bytes);
  Patch(id, table.bytes());
  const std::string title = "the table at " + name;
  if (!IsNarrowPointer(input))
    return PointerWords(machine_.memory.Add(title, Region::Role::ReadOnly, std::move(table)).base);
  const uint64_t span = AlignUp<uint64_t>(table.bytes().size() + kTableBytes, kTableBytes);
  if (next_table_ + span > ~0U / 2)
    Refuse("{}: the 32-bit pointers lead to more than 2 GiB", plan_.launch.file);
  const auto offset = std::exchange(next_table_, static_cast<uint32_t>(next_table_ + span));
  const uint64_t code = Bits(machine_.code);
  const uint32_t low = input.upper ? offset : (static_cast<uint32_t>(code) & 1U << 31) ^ (1U << 31 | offset);
  const uint64_t upper = input.upper ? *input.upper : code >> 32;
  machine_.memory.AddAt(Canonical(upper << 32 | low), title, Region::Role::ReadOnly, std::move(table));
  return {low};
}

std::vector<uint32_t> BindingMapper::MapBuffer(InputId id, const std::string& name, const Argument& bound) {
  const ShaderInput& input = plan_.inputs[id];
  if (!bound.buffer || bound.image) Mismatch(name, "a buffer");
  Region& region = machine_.memory.Named(*bound.buffer);
  if (!input.Is(Use::Buffer)) {
    if (bound.format || bound.stride) Mismatch(name, "a pointer, which has no format or stride,");
    if (IsNarrowPointer(input)) return MapTable(id, name, &region);
  }
  Patch(id, region.contents.bytes());
  if (!input.Is(Use::Buffer)) return PointerWords(region.base);
  const Region& buffer = WithHalfConstants(machine_.program, name, region, machine_.memory);
  const auto bytes = static_cast<uint32_t>(std::min<uint64_t>(buffer.size, ~0U));
  try {
    if (bound.format || bound.stride)
      return AsVector(TexelBufferWords(buffer.base, bytes, bound.format.value_or("r32f"), bound.stride));
  } catch (const InputError& error) {
    Refuse("{}: bindings.{}: {}", plan_.launch.file, name, error.what());
  }
  return AsVector(BufferDescriptor::Raw(buffer.base, bytes).words);
}

std::vector<uint32_t> BindingMapper::WordsOf(InputId id) {
  const ShaderInput& input = plan_.inputs[id];
  const std::string name = plan_.inputs.Name(id);
  const auto found = plan_.launch.bindings.find(name);
  if (found == plan_.launch.bindings.end()) {
    const bool table = input.Is(Use::Pointer) && !machine_.program.metadata.hsa;
    return table ? MapTable(id, name, nullptr) : std::vector<uint32_t>{};
  }
  const Argument& bound = found->second;
  if (!bound.bytes.empty()) {
    if (input.Is(Use::Image, Use::Buffer, Use::Sampler) && bound.bytes.size() < 16)
      Mismatch(name, input.Is(Use::Image) ? "an image" : input.Is(Use::Buffer) ? "a buffer" : "a sampler");
    std::vector<uint32_t> words(CeilDiv(bound.bytes.size(), 4));
    std::memcpy(words.data(), bound.bytes.data(), bound.bytes.size());
    return words;
  }
  if (input.Is(Use::Image)) {
    Region& texels = machine_.memory.Named(bound.buffer.value());
    try {
      return AsVector(MapAsImage(machine_.memory, texels, ParseImage(*bound.image)).words);
    } catch (const InputError& error) {
      Refuse("{}: bindings.{}: {}", plan_.launch.file, name, error.what());
    }
  }
  if (input.Is(Use::Sampler)) {
    if (!bound.sampler) Mismatch(name, "a sampler");
    return AsVector(SamplerDescriptorWords(ParseSampler(*bound.sampler)));
  }
  if (input.LeadsOn()) return MapBuffer(id, name, bound);
  // The analysis may have missed that a pair of SGPRs is an address.
  if (!bound.buffer || bound.image || RegisterOf(input).IsVgpr()) Mismatch(name, "a value");
  return PointerWords(machine_.memory.Named(*bound.buffer).base);
}

}  // namespace halfwave::rdna2
