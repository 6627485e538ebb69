#version 450
// Levels of detail come from the differences within a quad. Each quad has a place and a scale of its own.
layout(std430, binding = 4) readonly buffer Places { vec4 places[][2]; };
layout(std430, binding = 5) writeonly buffer Results { vec4 results[][64]; };
layout(binding = 8) uniform sampler2D plane;
layout(binding = 9) uniform sampler3D volume;

void main() {
  const uvec2 pixel = uvec2(gl_FragCoord.xy);
  const uint quad = pixel.y / 2u * 4u + pixel.x / 2u;
  const vec4 q = places[quad][1];
  const vec3 p = places[quad][0].xyz + vec3(vec2(pixel & 1u) * q.xy / 2.0, 0.0);
  const uint i = pixel.y * 8u + pixel.x;
  results[0][i] = texture(plane, p.xy);
  results[1][i] = texture(plane, p.xy, q.z - 0.5);
  results[2][i] = textureOffset(volume, p, ivec3(1, -2, 3));
}
