#include "sim/rdna2/setup/attributes.h"

#include <algorithm>

#include "isa/half.h"
#include "isa/rdna2/immediates.h"

namespace halfwave::rdna2 {
namespace {

// Not a divisor of any usual width, so that neighbouring rows of blocks differ.
constexpr uint32_t kFlatValues = 13;

std::optional<uint32_t> SlotNamed(std::string_view name) {
  for (uint32_t slot = 0; slot < 4 * (kLastAttribute + 1); ++slot) {
    if (name == AttributeName(slot)) return slot;
  }
  return std::nullopt;
}

// Even components grow to the right and odd ones downward, as texture coordinates do. All stay between 0 and
// 1, and are multiples of 1/256, which FP16 holds exactly.
std::array<double, 3> VertexValues(uint32_t slot, const Launch& launch) {
  const RandomField field(launch.seed, AttributeName(slot));
  const auto steps = [&](uint64_t index, uint32_t least, uint32_t count) {
    return static_cast<double>(least + field.Bits(index) % count) / 256;
  };
  const double first = steps(0, 8, 24);
  const double steep = steps(1, 144, 32);
  const double gentle = steps(2, 8, 40);
  return {first, first + (slot % 2 == 0 ? steep : gentle), first + (slot % 2 == 0 ? gentle : steep)};
}

bool IsFlat(const ShaderInput& input) { return !input.Is(Use::Interpolated, Use::InterpolatedHalf); }

Argument Synthesise(const ShaderInput& input, uint32_t slot, const Plan& plan, const Synthesiser& values) {
  std::vector<uint32_t> words;
  if (IsFlat(input)) {
    ShaderInput array = input;
    array.place.stride = 4;
    for (uint32_t i = 0; i < kFlatValues; ++i) words.push_back(values.Word(array, AttributeName(slot), i));
    const Role role = values.RoleOf(array);
    return WordArgument(role == Role::Float ? DataType::F32 : DataType::U32, words);
  }
  for (const double value : VertexValues(slot, plan.launch))
    words.push_back(std::bit_cast<uint32_t>(static_cast<float>(value)));
  return WordArgument(DataType::F32, words);
}

// Three values are those at the vertices; one is the same at all. Six are three for each half.
Attribute Plane(const ShaderInput& input, const Argument& bound, const std::string& place) {
  const size_t count = bound.bytes.size() / SizeOf(bound.type);
  const bool halves = input.Is(Use::InterpolatedHalf);
  if (!IsFloat(bound.type) || (count != 1 && count != 3 && (count != 6 || !halves)))
    Refuse(
        R"({}: an interpolated attribute takes the floats at its three vertices, as in {{"f32": [0, 1, 0]}})",
        place);
  const auto word = [&](size_t vertex) {
    const auto at = [&](size_t first) {
      const auto value = [&](size_t index) { return FromBits(bound.ElementBits(index % count), bound.type); };
      return value(first + vertex) - (vertex == 0 ? 0 : value(first));
    };
    return halves ? ToHalf(at(0)) | uint32_t{ToHalf(at(3))} << 16
                  : std::bit_cast<uint32_t>(static_cast<float>(at(0)));
  };
  return {word(1), word(2), {word(0)}};
}

Attribute Blocks(const Argument& bound, const std::string& place) {
  if (bound.bytes.empty() || bound.bytes.size() % 4 != 0)
    Refuse("{}: a flat attribute takes values of 32 bits", place);
  Attribute attribute{.p0 = std::vector<uint32_t>(bound.bytes.size() / 4)};
  std::ranges::copy(bound.bytes, reinterpret_cast<uint8_t*>(attribute.p0.data()));
  return attribute;
}

}  // namespace

void CompleteAttributes(Plan& plan, ResourcePlanner& planner) {
  Launch& launch = plan.launch;
  for (const InputId id : plan.inputs.ChildrenInOrder(ShaderInputs::kAttributes)) {
    const ShaderInput& input = plan.inputs[id];
    const std::string name = plan.inputs.Name(id);
    const auto [at, fresh] = launch.bindings.try_emplace(name);
    Argument& bound = at->second;
    const bool synthesised = fresh || !bound.attribute.empty();
    if (synthesised) {
      const auto slot = !fresh                   ? SlotNamed(bound.attribute)
                        : launch.same_attributes ? 0
                                                 : input.place.offset / 4;
      if (!slot)
        Refuse("{}: bindings.{}: '{}' is no attribute; write attr0.x or the like", launch.file, name,
               bound.attribute);
      bound = Synthesise(input, *slot, plan, planner.values());
      if (input.Is(Use::HighHalf) && fresh && !launch.same_attributes) {
        const Argument high = Synthesise(input, *slot + 4 * (kLastAttribute + 1) + 1, plan, planner.values());
        bound.bytes.insert(bound.bytes.end(), high.bytes.begin(), high.bytes.end());
      }
    }
    planner.List(name,
                 IsFlat(input)                     ? "flat attribute"
                 : input.Is(Use::InterpolatedHalf) ? "FP16 attribute"
                                                   : "attribute",
                 bound, synthesised);
    plan.bindings.back().quiet = synthesised;
  }
  // One launch may serve two builds of a shader, of which only one reads an attribute.
  for (const auto& [name, bound] : launch.bindings) {
    if (SlotNamed(name) && std::ranges::count(plan.bindings, name, &BindingRow::name) == 0)
      planner.List(name, "unused attribute", bound, false);
  }
}

Attributes MakeAttributes(const Plan& plan) {
  Attributes attributes;
  for (const InputId id : plan.inputs[ShaderInputs::kAttributes].children) {
    const ShaderInput& input = plan.inputs[id];
    const std::string name = plan.inputs.Name(id);
    const Argument& bound = plan.launch.bindings.at(name);
    const std::string place = fmt::format("{}: bindings.{}", plan.launch.file, name);
    attributes[input.place.offset / 4] = IsFlat(input) ? Blocks(bound, place) : Plane(input, bound, place);
  }
  return attributes;
}

}  // namespace halfwave::rdna2
