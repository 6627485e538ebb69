#version 450
// Stores random colours in an image of any format, and counts them into bins.
layout(local_size_x = 64) in;
layout(std430, binding = 4) readonly buffer Places { vec4 places[][2]; };
layout(binding = 16) uniform writeonly image2D target;
layout(binding = 17, r32ui) uniform uimage2D bins;

void main() {
  const uint i = gl_LocalInvocationID.x;
  const vec4 colour = (places[i][0] - 0.5) * 4.0;
  imageStore(target, ivec2(i % 8u, i / 8u) - 1, colour);
  const ivec2 bin = ivec2(places[i][1].xy * 5.0);
  imageAtomicAdd(bins, ivec2(bin.x, 0), i);
  imageAtomicMax(bins, ivec2(bin.y, 1), i << 26);
}
