#version 450
// Model-written. Sums 64 parabolic ripples, each with its own FP32 centre, width, height and colour.
// Compiled by RADV (Mesa 22.3.6) for wave64, as it stands and with FP16 defined.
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

layout(set = 0, binding = 0) uniform Ripples { Ripple ripples[64]; };
layout(location = 0) out vec4 colour;

void main() {
  real x = real(gl_FragCoord.x / 128.0);
  real y = real(gl_FragCoord.y / 128.0);
  real red = real(0);
  real green = real(0);
  real blue = real(0);
  real total = real(0);
  for (int i = 0; i < 64; ++i) {
    real dx = x - real(ripples[i].shape.x);
    real dy = y - real(ripples[i].shape.y);
    real fade = clamp(real(1) - (dx * dx + dy * dy) * real(ripples[i].shape.z), real(0), real(1));
    real weight = fade * fade * real(ripples[i].shape.w);
    red += weight * real(ripples[i].colour.r);
    green += weight * real(ripples[i].colour.g);
    blue += weight * real(ripples[i].colour.b);
    total += weight;
  }
  colour = vec4(red, green, blue, total) / 64.0;
}
