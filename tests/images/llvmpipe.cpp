#include "tests/images/llvmpipe.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cstdlib>
#include <map>
#include <stdexcept>

#include "sim/rdna2/images/layout.h"

namespace halfwave::rdna2 {
namespace {

struct GlFormat {
  GLenum internal;
  GLenum components;
  GLenum type;
};

GlFormat GlFormatOf(const std::string& name) {
  static const std::map<std::string, GlFormat> formats = {
      {"r8", {GL_R8, GL_RED, GL_UNSIGNED_BYTE}},
      {"rg8_snorm", {GL_RG8_SNORM, GL_RG, GL_BYTE}},
      {"rgba8", {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}},
      {"rgba8_srgb", {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}},
      {"rgba16", {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT}},
      {"rg16_snorm", {GL_RG16_SNORM, GL_RG, GL_SHORT}},
      {"rgba16f", {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT}},
      {"rg32f", {GL_RG32F, GL_RG, GL_FLOAT}},
      {"r32f", {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT}},
      {"r32ui", {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT}},
      {"rgb565", {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5_REV}},
      {"rgb10_a2", {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}},
      {"r11f_g11f_b10f", {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV}}};
  return formats.at(name);
}

EGLDisplay Display() {
  static EGLDisplay display = [] {
    // Whatever card the host has, and without the shortcuts that the renderer takes by default.
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("GALLIVM_PERF", "no_rho_approx,no_quad_lod,no_aos_sampling,nopt", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    EGLDisplay opened = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(opened, nullptr, nullptr) == EGL_FALSE)
      throw std::runtime_error("Mesa's EGL does not start");
    return opened;
  }();
  return display;
}

void CheckErrors() {
  if (const GLenum error = glGetError()) throw std::runtime_error("OpenGL error " + std::to_string(error));
}

GLuint MakeTexture(const ImageSpec& image, const Array& texels) {
  constexpr std::array<GLenum, 6> kTargets = {GL_TEXTURE_1D,       GL_TEXTURE_2D,       GL_TEXTURE_3D,
                                              GL_TEXTURE_CUBE_MAP, GL_TEXTURE_1D_ARRAY, GL_TEXTURE_2D_ARRAY};
  const bool cube = image.dimension == Dimension::Cube;
  const bool cubes = cube && image.layers > 6;
  const bool lines = image.dimension == Dimension::LineArray;
  const auto extent = [&](uint32_t level) {
    return std::array{static_cast<GLsizei>(Minified(image.size[0], level)),
                      static_cast<GLsizei>(lines ? image.layers : Minified(image.size[1], level)),
                      static_cast<GLsizei>(lines ? 1 : Slices(image, level))};
  };
  const GlFormat format = GlFormatOf(image.format);
  const auto levels = static_cast<GLsizei>(image.levels);
  GLuint texture = 0;
  glCreateTextures(cubes ? GL_TEXTURE_CUBE_MAP_ARRAY : kTargets.at(static_cast<size_t>(image.dimension)), 1,
                   &texture);
  const bool flat = extent(0)[2] == 1;
  if (flat || (cube && !cubes)) {
    glTextureStorage2D(texture, levels, format.internal, extent(0)[0], extent(0)[1]);
  } else {
    glTextureStorage3D(texture, levels, format.internal, extent(0)[0], extent(0)[1], extent(0)[2]);
  }
  const uint8_t* data = texels.bytes().data();
  for (GLint level = 0; level < levels; ++level) {
    const auto [width, height, depth] = extent(static_cast<uint32_t>(level));
    if (flat) {
      glTextureSubImage2D(texture, level, 0, 0, width, height, format.components, format.type, data);
    } else {
      glTextureSubImage3D(texture, level, 0, 0, 0, width, height, depth, format.components, format.type,
                          data);
    }
    data += static_cast<size_t>(width * height * depth) * TexelFormatOf(image).bytes;
  }
  CheckErrors();
  return texture;
}

void UseProgram(const std::map<GLenum, std::string>& stages) {
  const GLuint program = glCreateProgram();
  std::string log(2000, '\0');
  for (const auto& [stage, glsl] : stages) {
    const GLuint shader = glCreateShader(stage);
    const char* text = glsl.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    if (compiled == 0) throw std::runtime_error(log);
  }
  glLinkProgram(program);
  glUseProgram(program);
  CheckErrors();
}

}  // namespace

Llvmpipe::Llvmpipe() {
  constexpr std::array<EGLint, 5> kVersion = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                              EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(Display(), nullptr, nullptr, kVersion.data());
  if (context_ == nullptr || eglMakeCurrent(Display(), nullptr, nullptr, context_) == EGL_FALSE)
    throw std::runtime_error("llvmpipe gives no OpenGL 4.5 context");
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

Llvmpipe::~Llvmpipe() {
  eglMakeCurrent(Display(), nullptr, nullptr, nullptr);
  eglDestroyContext(Display(), context_);
}

void Llvmpipe::BindBuffer(uint32_t binding, const Array& contents) {
  glCreateBuffers(1, &objects_.at(binding));
  glNamedBufferData(objects_[binding], std::ssize(contents.bytes()), contents.bytes().data(),
                    GL_DYNAMIC_READ);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, objects_[binding]);
}

void Llvmpipe::BindTexture(uint32_t binding, const ImageSpec& image, const Array& texels,
                           const SamplerSpec& sampler, bool compares) {
  constexpr std::array kWraps = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRROR_CLAMP_TO_EDGE, 0,
                                 0,         GL_CLAMP_TO_BORDER};
  constexpr std::array kFilters = {GL_NEAREST,
                                   GL_LINEAR,
                                   GL_NEAREST_MIPMAP_NEAREST,
                                   GL_LINEAR_MIPMAP_NEAREST,
                                   GL_NEAREST_MIPMAP_LINEAR,
                                   GL_LINEAR_MIPMAP_LINEAR};
  constexpr std::array<GLenum, 3> kAxes = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
  const GLuint texture = objects_.at(binding) = MakeTexture(image, texels);
  const auto filter = static_cast<size_t>(sampler.filter);
  glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, kFilters[filter]);
  glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER,
                      kFilters[filter + 2 * static_cast<size_t>(sampler.mip_filter)]);
  for (size_t axis = 0; axis < 3; ++axis)
    glTextureParameteri(texture, kAxes[axis], kWraps[static_cast<size_t>(sampler.address[axis])]);
  glTextureParameteri(texture, GL_TEXTURE_COMPARE_MODE, compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
  glTextureParameteri(texture, GL_TEXTURE_COMPARE_FUNC, GL_NEVER + static_cast<GLint>(sampler.compare));
  glBindTextureUnit(binding, texture);
}

void Llvmpipe::BindImage(uint32_t binding, const ImageSpec& image, const Array& texels) {
  objects_.at(binding) = MakeTexture(image, texels);
  glBindImageTexture(binding, objects_[binding], 0, GL_FALSE, 0, GL_READ_WRITE,
                     GlFormatOf(image.format).internal);
}

void Llvmpipe::Compute(const std::string& glsl) {
  UseProgram({{GL_COMPUTE_SHADER, glsl}});
  glDispatchCompute(1, 1, 1);
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  CheckErrors();
}

void Llvmpipe::Draw(const std::string& vertex_glsl, const std::string& fragment_glsl, int side) {
  UseProgram({{GL_VERTEX_SHADER, vertex_glsl}, {GL_FRAGMENT_SHADER, fragment_glsl}});
  GLuint target = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &target);
  glTextureStorage2D(target, 1, GL_RGBA8, side, side);
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, target, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  GLuint vertices = 0;
  glCreateVertexArrays(1, &vertices);
  glBindVertexArray(vertices);
  glViewport(0, 0, 2 * side, 2 * side);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glFinish();
  CheckErrors();
}

void Llvmpipe::ReadBuffer(uint32_t binding, Array& contents) {
  glGetNamedBufferSubData(objects_.at(binding), 0, std::ssize(contents.bytes()), contents.bytes().data());
  CheckErrors();
}

void Llvmpipe::ReadImage(uint32_t binding, const ImageSpec& image, Array& texels) {
  const GlFormat format = GlFormatOf(image.format);
  glGetTextureImage(objects_.at(binding), 0, format.components, format.type,
                    static_cast<GLsizei>(texels.bytes().size()), texels.bytes().data());
  CheckErrors();
}

}  // namespace halfwave::rdna2
