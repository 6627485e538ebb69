#pragma once

#include <string>
#include <vector>

#include "sim/rdna2/images/binding.h"

namespace halfwave::rdna2 {

// Mesa's software renderer, through OpenGL. Each object has a context of its own. Failures throw.
class Llvmpipe {
 public:
  Llvmpipe();
  ~Llvmpipe();
  Llvmpipe(const Llvmpipe&) = delete;
  Llvmpipe& operator=(const Llvmpipe&) = delete;

  void BindBuffer(uint32_t binding, const Array& contents);
  // Without a comparison, unless `compares`.
  void BindTexture(uint32_t binding, const ImageSpec& image, const Array& texels, const SamplerSpec& sampler,
                   bool compares);
  void BindImage(uint32_t binding, const ImageSpec& image, const Array& texels);

  // One work-group.
  void Compute(const std::string& glsl);
  // One triangle, on the `side` by `side` pixels that make the viewport's lower left quarter.
  void Draw(const std::string& vertex_glsl, const std::string& fragment_glsl, int side);

  void ReadBuffer(uint32_t binding, Array& contents);
  void ReadImage(uint32_t binding, const ImageSpec& image, Array& texels);

 private:
  void* context_;
  std::array<uint32_t, 32> objects_{};  // By binding.
};

}  // namespace halfwave::rdna2
