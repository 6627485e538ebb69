#include "sim/blit/task.h"

#include <cmath>

#include "isa/error.h"
#include "isa/text.h"

namespace halfwave::blit {
namespace {

using rdna2::Dimension;
using rdna2::NumberKind;
using rdna2::Tiling;

// As Vulkan, Direct3D, OpenGL and Mesa spell them: d32f, z24s8, s8, depth24_stencil8.
bool IsDepthOrStencil(const std::string& name) {
  return Mentions(name, "depth") || Mentions(name, "stencil") || StartsWith(name, "x8_d") ||
         (name.size() > 1 && std::string_view("dzs").find(Lower(name[0])) != std::string_view::npos &&
          IsDigit(name[1]));
}

rdna2::NamedFormat ChooseFormat(const std::string& name) {
  if (IsDepthOrStencil(name))
    Refuse("halfwave blit: depth and stencil blits are not generated, and '{}' is such a format", name);
  if (const auto problem = rdna2::ProblemWith({.format = name, .tiling = Tiling::Linear}))
    Refuse("halfwave blit: {}", *problem);
  const rdna2::NamedFormat format = rdna2::FindImageFormat(name).value_or(rdna2::NamedFormat{});
  if (!std::has_single_bit(format.bytes))
    Refuse("halfwave blit: {} has texels of 12 bytes, which no image store or colour block writes", name);
  return format;
}

Coordinates ImageSize(const Side& side, const Coordinates& rectangle, std::string_view role) {
  Coordinates size{};
  for (size_t axis = 0; axis < 3; ++axis) {
    const uint64_t end = uint64_t{side.offset[axis]} + rectangle[axis];
    size[axis] =
        side.image_size ? (*side.image_size)[axis] : static_cast<uint32_t>(std::min<uint64_t>(end, ~0U));
    if (side.image_size && end > size[axis]) {
      Refuse("halfwave blit: the rectangle ends at {} = {}, outside the {} image of {}", "xyz"[axis], end,
             role, SizeText(size));
    }
  }
  return size;
}

void CheckImage(const rdna2::ImageSpec& spec, std::string_view role) {
  if (const auto problem = rdna2::ProblemWith(spec)) Refuse("halfwave blit: the {}: {}", role, *problem);
  if (Extent{spec.size}.Volume() * spec.samples > Task::kMostTexels ||
      rdna2::LinearBytes(spec) > Task::kMostBytes) {
    Refuse("halfwave blit: the {} may have {} texels and {} MiB at most", role, Task::kMostTexels,
           Task::kMostBytes >> 20);
  }
}

std::array<double, 4> ChooseColour(const Request& request, const rdna2::TexelFormat& format) {
  if (!request.colour)
    return format.IsInteger() ? std::array{9.0, 7.0, 5.0, 3.0} : std::array{0.2, 0.4, 0.6, 1.0};
  for (const double value : *request.colour) {
    if (!std::isfinite(value) || (format.IsInteger() && value != std::floor(value)))
      Refuse("halfwave blit: {} cannot be cleared to {}", request.format, value);
  }
  return *request.colour;
}

}  // namespace

Task::Task(const Request& request)
    : operation(request.operation),
      format(ChooseFormat(request.format)),
      size(request.size),
      offset(request.target.offset),
      source_offset(request.source.offset),
      flip(request.flip),
      colour(ChooseColour(request, format)) {
  const bool resolves = operation == Operation::Resolve;
  if (resolves && request.samples < 2) Refuse("halfwave blit: a resolve needs --samples 2, 4 or 8");
  const auto image = [&](const Side& side, uint32_t samples, std::string_view role) {
    rdna2::ImageSpec spec{.format = std::string(format.name),
                          .size = ImageSize(side, size, role),
                          .samples = samples,
                          .tiling = side.tiling};
    const bool deep = spec.size[2] > 1 || spec.tiling == Tiling::Thick;
    if (deep && request.samples > 1)
      Refuse("halfwave blit: with several samples, the images have one slice and no thick tiling");
    spec.dimension = samples > 1 ? Dimension::Msaa : deep ? Dimension::Volume : Dimension::Plane;
    CheckImage(spec, role);
    return spec;
  };
  target = image(request.target, resolves ? 1 : request.samples, "target");
  source = Reads() ? image(request.source, request.samples, "source") : target;
  if (uint64_t{size[1]} * size[2] > kMostRows)
    Refuse("halfwave blit: the rectangle may have {} rows at most, counting those of every slice", kMostRows);
  if (source.dimension == Dimension::Volume || IsVolume())
    source.dimension = target.dimension = Dimension::Volume;
}

bool Task::AllowsD16() const {
  const bool whole = format.IsInteger() || format.kind == NumberKind::Float;
  return std::ranges::max(format.bits) <= (whole ? 16 : 10);
}

bool Task::AllowsFp16() const { return Averages() && std::ranges::max(format.bits) <= 8; }

std::string Task::Describe() const {
  std::string text = fmt::format("{} of {} {}", kOperationNames[static_cast<size_t>(operation)],
                                 SizeText(size), format.name);
  if (source.samples > 1) text += ", " + Counted(source.samples, "sample");
  text += Reads() ? fmt::format(", {} to {}", NameOf(source.tiling), NameOf(target.tiling))
                  : fmt::format(", {}", NameOf(target.tiling));
  return flip ? text + ", flipped" : text;
}

std::string SizeText(const Coordinates& size) {
  return fmt::format("{}x{}{}", size[0], size[1], size[2] > 1 ? fmt::format("x{}", size[2]) : "");
}

}  // namespace halfwave::blit
