#include "sim/rdna2/setup/resources.h"

#include <algorithm>

#include "isa/text.h"
#include "models/json_input.h"
#include "sim/rdna2/images/binding.h"

namespace halfwave::rdna2 {
namespace {

constexpr uint64_t kConstantBufferBytes = 1 << 16;
constexpr uint64_t kLargestBuffer = 1 << 28;
// Past this many, buffers are small.
constexpr size_t kMostLargeBuffers = 32;
constexpr size_t kMostBuffers = 1024;

std::shared_ptr<const JsonInput> JsonOf(std::string text) {
  return std::make_shared<const JsonInput>(
      JsonInput::Parse(std::make_shared<const Source>("", std::move(text))));
}

std::string ValueText(const Argument& bound) {
  constexpr size_t kMostShown = 4;
  const size_t size = SizeOf(bound.type);
  std::string text;
  for (size_t i = 0; i < bound.bytes.size() / size && i < kMostShown; ++i) {
    const double value = FromBits(bound.ElementBits(i), bound.type);
    text += i == 0 ? "" : ",";
    text += IsFloat(bound.type) ? fmt::format("{:.3g}", value)
            : value > 1 << 24   ? fmt::format("{:#x}", bound.ElementBits(i))
                                : fmt::format("{:.0f}", value);
  }
  return bound.bytes.size() > kMostShown * size ? text + ",..." : text;
}

// Games compress their textures to a byte a texel or less, which is not modelled. These sizes cost a pixel of
// the default grid about as many bytes as such a texture does where it has a texel or two for each pixel.
ImageSpec AsTexture(ImageSpec spec) {
  if (spec.dimension != Dimension::Plane && spec.dimension != Dimension::Cube) return spec;
  spec.size[0] = spec.size[1] = spec.dimension == Dimension::Plane ? 128 : 32;
  spec.levels = static_cast<uint32_t>(std::bit_width(spec.size[0]));
  return spec;
}

// Normalised texels follow the scale only a little way, since they would soon be zero. That is enough for a
// normal map whose third component the code works out.
Array Texels(const ImageSpec& spec, const std::string& name, const Launch& launch) {
  Array texels = SynthesiseTexels(spec, launch.seed, name, launch.scale);
  if (spec.format == "rgba8" && launch.scale < 1) {
    for (uint8_t& texel : texels.bytes()) texel = static_cast<uint8_t>(texel * 3 / 4);
  }
  return texels;
}

}  // namespace

Argument WordArgument(DataType type, std::span<const uint32_t> words) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(words.data());
  return {.bytes = {bytes, bytes + words.size_bytes()}, .type = type};
}

std::optional<uint32_t> OffsetWithin(std::string_view name, std::string_view parent) {
  if (!name.starts_with(parent) || !name.substr(parent.size()).starts_with('+')) return std::nullopt;
  const auto offset = ParseUnsigned(name.substr(parent.size() + 1));
  return offset && *offset <= ~0U ? std::optional(static_cast<uint32_t>(*offset)) : std::nullopt;
}

ResourcePlanner::ResourcePlanner(Plan& plan, const SystemValues& system)
    : plan_(plan),
      launch_(plan.launch),
      inputs_(plan.inputs),
      values_(plan.inputs, system, plan.launch, {plan.grid, plan.geometry.workgroup}),
      given_(plan.launch.bindings) {}

void ResourcePlanner::List(const std::string& name, std::string_view kind, const Argument& bound,
                           bool synthesised) {
  std::string text = !bound.system.empty() ? bound.system : bound.buffer.value_or(ValueText(bound));
  if (bound.local_bytes) text = Counted(*bound.local_bytes, "byte");
  if (synthesised && bound.buffer) {
    const Array& contents = *std::ranges::find(launch_.buffers, *bound.buffer, &BufferSpec::name)->contents;
    text = bound.image ? Describe(ParseImage(*bound.image))
                       : fmt::format("{} of {}", contents.count(), NameOf(contents.type()));
  }
  if (bound.sampler) text = Describe(ParseSampler(*bound.sampler));
  plan_.synthesised |= synthesised && bound.system.empty();
  listed_.insert(name);
  plan_.bindings.push_back({name, std::string(kind), std::move(text), synthesised});
}

// A descriptor makes an overrun harmless, while behind a pointer it is a fault.
uint64_t ResourcePlanner::BytesFor(std::optional<InputId> id) const {
  const bool reached = id && inputs_[*id].Is(Use::Read, Use::Written);
  if (reached && (!inputs_[*id].Is(Use::ByLane) || inputs_[*id].depth > 2)) return kConstantBufferBytes;
  if (launch_.buffers.size() > kMostLargeBuffers) return kConstantBufferBytes;
  const uint64_t each = reached && inputs_[*id].Is(Use::Buffer) ? 64 : 256;
  const uint64_t items = plan_.grid.Volume();
  return AlignUp(std::clamp(items * each, 16384 * each,
                            std::max(kLargestBuffer, std::min(items * 16, 16 * kLargestBuffer))),
                 64);
}

std::string ResourcePlanner::AddContents(const std::string& name, Array contents) {
  if (launch_.buffers.size() >= kMostBuffers)
    Refuse("{}: the code needs more than {} buffers and images", launch_.file, kMostBuffers);
  std::string unique = name;
  while (std::ranges::count(launch_.buffers, unique, &BufferSpec::name) != 0) unique += '_';
  launch_.buffers.push_back(
      {.name = unique, .contents = std::make_shared<const Array>(std::move(contents)), .synthesised = true});
  return unique;
}

std::string ResourcePlanner::AddBuffer(std::optional<InputId> id, const std::string& name,
                                       uint32_t record_bytes) {
  return AddContents(name, values_.Contents(id, name, BytesFor(id), record_bytes));
}

bool ResourcePlanner::IsTable(InputId id) const {
  const auto leads = [&](InputId child) {
    return inputs_[child].LeadsOn() || inputs_[child].Is(Use::Sampler);
  };
  const auto is_data = [&](InputId child) {
    return inputs_[child].IsUsed() && !leads(child) && !inputs_[child].Is(Use::Rest);
  };
  const ShaderInput& input = inputs_[id];
  return !input.Is(Use::Buffer, Use::ByLane) && std::ranges::any_of(input.children, leads) &&
         std::ranges::none_of(input.children, is_data);
}

// RADV puts it after the descriptor of a multisampled image.
bool ResourcePlanner::IsFmask(InputId id) const {
  const ShaderInput::Place& place = inputs_[id].place;
  const auto before = inputs_.Find({place.parent, place.offset - 32, place.stride});
  const auto multisampled = [&](InputId image) {
    return static_cast<Dimension>(inputs_[image].dimension) >= Dimension::Msaa;
  };
  return before && inputs_[*before].Is(Use::Image) && multisampled(*before) && !multisampled(id) &&
         !inputs_[id].Is(Use::Written, Use::Sampled);
}

bool ResourcePlanner::HoldsIntegers(InputId id) const {
  const auto count = [&](bool floats) {
    return std::ranges::count_if(inputs_[id].children, [&](InputId child) {
      const ShaderInput& word = inputs_[child];
      return (word.IsUsed() || word.stored != Type::None) && IsFloat(values_.RoleOf(word)) == floats;
    });
  };
  return count(false) > count(true);
}

// Whether a list of values that the launch binds to an earlier place reaches this input.
bool ResourcePlanner::IsCovered(InputId id) const {
  const ShaderInput::Place& place = inputs_[id].place;
  return std::ranges::any_of(given_, [&](const auto& binding) {
    std::optional<uint32_t> first;
    if (place.parent != ShaderInputs::kRegisters) {
      first = OffsetWithin(binding.first, inputs_.Name(place.parent));
    } else if (const auto index = ParseUnsigned(binding.first.substr(1)); index && binding.first[0] == 's') {
      first = 4 * static_cast<uint32_t>(*index);
    }
    return first && place.offset - *first < binding.second.bytes.size();
  });
}

void ResourcePlanner::CompleteValue(InputId id, const std::string& name) {
  const ShaderInput& input = inputs_[id];
  const Role role = values_.RoleOf(input);
  if (const auto given = given_.find(name); given != given_.end())
    return List(name, NameOf(role), given->second, false);
  if (IsCovered(id)) return;
  const uint32_t word = values_.Word(input, name);
  const DataType type = role == Role::Float    ? DataType::F32
                        : role == Role::Halves ? DataType::F16
                                               : DataType::U32;
  List(name, NameOf(role), launch_.bindings[name] = WordArgument(type, {&word, 1}), true);
}

void ResourcePlanner::CompleteMemory(InputId id, const std::string& name) {
  const ShaderInput& input = inputs_[id];
  const bool given = given_.contains(name);
  if (!given && IsTable(id)) {
    listed_.insert(name);
    return CompleteWithin(id, Values::Given);
  }
  Argument& bound = launch_.bindings[name];
  if (!given && input.depth == ShaderInputs::kDeepest) {
    bound = WordArgument(DataType::U32, std::vector<uint32_t>(input.Is(Use::Buffer) ? 4 : 2));
    return List(name, "end of a chain", bound, true);
  }
  if (input.Is(Use::Buffer) && (!given || bound.buffer)) {
    if (input.Is(Use::Formatted) && !bound.format) {
      const std::string_view components = input.record_bytes <= 4   ? "r"
                                          : input.record_bytes <= 8 ? "rg"
                                                                    : "rgba";
      bound.format = fmt::format("{}32{}", components, HoldsIntegers(id) ? "ui" : "f");
    }
    if (input.Is(Use::Indexed) && !bound.format && !bound.stride) bound.stride = input.record_bytes;
  }
  const auto texel = FindImageFormat(bound.format.value_or(""));
  if (!given) bound.buffer = AddBuffer(id, name, bound.stride.value_or(texel ? texel->bytes : 0));
  List(name, input.Is(Use::Buffer) ? "buffer" : "pointer", bound, !given);
  CompleteWithin(id, given || input.Is(Use::Indexed) ? Values::Given : Values::Synthesised);
}

void ResourcePlanner::CompleteImage(InputId id, const std::string& name) {
  const ShaderInput& input = inputs_[id];
  Argument& bound = launch_.bindings[name];
  const bool given = bound.buffer || !bound.bytes.empty();
  if (!given_.contains(name) && IsFmask(id)) {
    bound = WordArgument(DataType::U32, ImageWords{});
    return List(name, "fmask", bound, true);
  }
  if (given_.contains(name) && !bound.image && bound.bytes.empty())
    Refuse(R"({}: bindings.{}: the shader wants an image here, as in {{"image": {{"size": [64, 64]}}}})",
           launch_.file, name);
  if (!bound.bytes.empty()) return List(name, "image", bound, false);
  ImageSpec spec = DefaultImage(static_cast<Dimension>(input.dimension));
  if (!given_.contains(name) && input.Is(Use::Sampled) && !input.Is(Use::Written)) spec = AsTexture(spec);
  if (given || !input.Is(Use::Sampled)) spec.levels = 1;
  if (!given) {
    spec.format = input.Is(Use::Atomic)          ? "r32ui"
                  : input.Is(Use::DepthCompared) ? "r32f"
                  : HoldsIntegers(id)            ? (input.Is(Use::Written) ? "rgba32ui" : "rgba8ui")
                  : input.Is(Use::Written)       ? "rgba16f"
                                                 : "rgba8";
  }
  if (bound.image) spec = ParseImage(*bound.image, spec);
  bound.image = JsonOf(ToJsonText(spec));
  if (!given) bound.buffer = AddContents(name, Texels(spec, name, launch_));
  List(name, "image", bound, !given);
}

void ResourcePlanner::CompleteSampler(const std::string& name) {
  const auto [bound, fresh] = launch_.bindings.try_emplace(name);
  if (fresh) bound->second.sampler = JsonOf(ToJsonText(SamplerSpec{}));
  List(name, "sampler", bound->second, fresh);
}

void ResourcePlanner::Complete(InputId id) {
  const ShaderInput& input = inputs_[id];
  const std::string name = inputs_.Name(id);
  if (listed_.contains(name)) return;
  if (input.Is(Use::Image)) return CompleteImage(id, name);
  if (input.Is(Use::Sampler)) return CompleteSampler(name);
  if (input.LeadsOn()) return CompleteMemory(id, name);
  if (!input.Is(Use::Rest)) CompleteValue(id, name);
}

void ResourcePlanner::CompleteWithin(InputId id, Values values) {
  for (const InputId child : inputs_.ChildrenInOrder(id)) {
    const ShaderInput& input = inputs_[child];
    // The integers steer the code, so they are named for the user to change.
    const bool steers = values == Values::Synthesised && input.place.stride == 0 && input.IsUsed() &&
                        !IsFloat(values_.RoleOf(input)) && !inputs_[id].Is(Use::Written) &&
                        input.place.offset < kConstantBufferBytes;
    if (input.LeadsOn() || input.Is(Use::Sampler) || steers) Complete(child);
  }
}

void ResourcePlanner::CheckTheRest(const Program& program) {
  for (const auto& [name, bound] : given_) {
    if (listed_.contains(name)) continue;
    const std::string parent = name.substr(0, name.rfind('+'));
    if (bound.bytes.empty() || !listed_.contains(parent) || !OffsetWithin(name, parent)) {
      const std::vector<std::string_view> names(listed_.begin(), listed_.end());
      Refuse("{}: bindings.{}: {} has no such binding{}", launch_.file, name, program.source->name(),
             Suggestion(name, names));
    }
    List(name, "value", bound, false);
  }
}

}  // namespace halfwave::rdna2
