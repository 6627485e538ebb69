#pragma once

// What a driver does for images: lays them out in memory, and writes their descriptors.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "isa/rdna2/buffer_format.h"
#include "sim/launch/memory.h"

namespace halfwave::rdna2 {

// Numbered as the dim field of an instruction.
enum class Dimension : uint8_t { Line, Plane, Volume, Cube, LineArray, PlaneArray, Msaa, MsaaArray };
// A thin tile lies in one slice. A thick one spans several, and only a volume can have it.
enum class Tiling : uint8_t { Linear, Thin, Thick };

struct NamedFormat : TexelFormat {
  std::string_view name;  // As in GLSL: rgba8, rg16f, r32ui, r11f_g11f_b10f.
};

std::optional<NamedFormat> FindImageFormat(std::string_view name);
std::span<const std::string_view> ImageFormatNames();
std::string_view NameOf(Dimension dimension);  // 1d, 2d, 3d, cube, 1d_array, 2d_array, 2d_msaa, 2d_msaa_array
std::string_view NameOf(Tiling tiling);
std::optional<Tiling> FindTiling(std::string_view name);

struct ImageSpec {
  std::string format = "rgba8";
  Dimension dimension = Dimension::Plane;
  std::array<uint32_t, 3> size = {256, 256, 1};  // Unused axes are 1.
  uint32_t layers = 1;                           // Six for each cube.
  uint32_t levels = 1;
  uint32_t samples = 1;
  Tiling tiling = Tiling::Thin;
};

struct SamplerSpec {
  enum class Filter : uint8_t { Nearest, Linear };
  enum class MipFilter : uint8_t { None, Nearest, Linear };
  // The next three are numbered as in the descriptor.
  enum class Wrap : uint8_t { Repeat = 0, Mirror = 1, Clamp = 2, MirrorOnce = 3, Border = 6 };
  enum class Compare : uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
  enum class Border : uint8_t { Transparent, Black, White };

  Filter filter = Filter::Linear;
  MipFilter mip_filter = MipFilter::Linear;
  std::array<Wrap, 3> address = {Wrap::Repeat, Wrap::Repeat, Wrap::Repeat};
  Compare compare = Compare::LessEqual;
  Border border = Border::Transparent;
  uint32_t anisotropy = 1;
  float lod_bias = 0;
  float min_lod = 0;
  float max_lod = 15;
  bool unnormalized = false;
};

// A modest image of that kind with all its mip levels, for code that comes with none.
ImageSpec DefaultImage(Dimension dimension);
// Why the GPU can have no such image, or nothing. The functions below throw InputError with this text.
std::optional<std::string> ProblemWith(const ImageSpec& spec);

// {"format": "rgba8", "dimension": "2d", "size": [W, H], "layers", "levels", "samples", "tiling"}.
// Keys that are left out come from `defaults`, as far as they fit those that are given.
ImageSpec ParseImage(const JsonInput& json, const ImageSpec& defaults = {});
// {"filter", "mip_filter", "address", "compare", "border", "anisotropy", "lod_bias", "min_lod", "max_lod",
// "unnormalized"}.
SamplerSpec ParseSampler(const JsonInput& json);
// JSON text that parses back to the same.
std::string ToJsonText(const ImageSpec& spec);
std::string ToJsonText(const SamplerSpec& spec);
// For reports: "256x256 rgba8 2d image, 9 levels, thin tiling".
std::string Describe(const ImageSpec& spec);
std::string Describe(const SamplerSpec& spec);

// `z` is the slice of a volume, or the layer of an array or cube.
struct TexelPosition {
  uint32_t x = 0;
  uint32_t y = 0;
  uint32_t z = 0;
  uint32_t sample = 0;
  uint32_t level = 0;
};

// Bytes from the image's base, which is aligned to 64 KiB. It lays the image out anew at each call; for many
// texels keep the result of LayOut (layout.h).
uint64_t TexelOffset(const ImageSpec& spec, TexelPosition position);
// The pixels in x, y and z that share an aligned block of 256 bytes. Each sample has a block of its own.
std::array<uint32_t, 3> BlockExtent(const ImageSpec& spec);

// Linear order is [slice or layer][y][x][sample][component], with no padding, and each further mip level
// after the one before. Texels are in the image's own format.
uint64_t LinearBytes(const ImageSpec& spec);
// Zeros, typed and shaped as LinearTexels gives them.
Array BlankTexels(const ImageSpec& spec);
// All levels. Smooth, varied and finite: floats lie from scale / 4 to scale, normalised numbers from 1/4 to
// 1, and integers from 0 to 15.
Array SynthesiseTexels(const ImageSpec& spec, uint64_t seed, std::string_view name, double scale = 1);

using ImageWords = std::array<uint32_t, 8>;
using SamplerWords = std::array<uint32_t, 4>;

struct MappedImage {
  Region* region = nullptr;
  ImageWords words{};
};

// `texels` is in linear order, of any element type. It holds all levels, or the first alone, from which
// the others are then averaged. Memory::TakeOutputs gives the region in linear order again.
MappedImage MapImage(Memory& memory, std::string name, Region::Role role, const ImageSpec& spec,
                     const Array& texels);
// The same for a region that is mapped already and holds linear texels, such as a buffer of the launch.
// The region's contents move to a new place, and are saved in the type and shape that they came in.
MappedImage MapAsImage(Memory& memory, Region& buffer, const ImageSpec& spec);
// The contents of a mapped image in linear order, typed by the format, and shaped if it has one level.
Array LinearTexels(const ImageSpec& spec, const Array& laid_out);

ImageWords ImageDescriptorWords(const ImageSpec& spec, Address base);
SamplerWords SamplerDescriptorWords(const SamplerSpec& spec);
// For buffer_load_format and its kin: `bytes` bytes of texels, `stride` apart or else tightly packed.
std::array<uint32_t, 4> TexelBufferWords(Address base, uint64_t bytes, std::string_view format,
                                         std::optional<uint32_t> stride = {});

}  // namespace halfwave::rdna2
