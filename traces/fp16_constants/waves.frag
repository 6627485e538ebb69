#version 450
// Model-written. Sums 256 round ripples, each with its own FP32 centre, falloff, height and colour.
// The listings are RADV's (Mesa 22.3.6, wave64): as it stands, and with FP16 defined.
#extension GL_EXT_control_flow_attributes : require
#ifdef FP16
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define real float16_t
#else
#define real float
#endif

struct Ripple {
  vec4 shape;  // Centre x and y, falloff, height.
  vec4 colour;
};

layout(set = 0, binding = 0) uniform Ripples { Ripple ripples[256]; };
layout(location = 0) out vec4 colour;

void main() {
  real x = real(gl_FragCoord.x / 128.0);
  real y = real(gl_FragCoord.y / 128.0);
  real red = real(0);
  real green = real(0);
  real blue = real(0);
  real total = real(0);
  [[dont_unroll]] for (int first = 0; first < 256; first += 4) {
    [[unroll]] for (int j = 0; j < 4; ++j) {
      Ripple ripple = ripples[first + j];
      real dx = x - real(ripple.shape.x);
      real dy = y - real(ripple.shape.y);
      real fade = real(1) - (dx * dx + dy * dy) * real(ripple.shape.z);
      real weight = fade * fade * real(ripple.shape.w);
      red += weight * real(ripple.colour.r);
      green += weight * real(ripple.colour.g);
      blue += weight * real(ripple.colour.b);
      total += weight;
    }
  }
  colour = vec4(red, green, blue, total) / 256.0;
}
