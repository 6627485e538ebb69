#version 450
// Each invocation looks up one random place in every way. It is valid for both Vulkan and OpenGL.
layout(local_size_x = 64) in;
layout(std430, binding = 4) readonly buffer Places { vec4 places[][2]; };
layout(std430, binding = 5) writeonly buffer Results { vec4 results[][64]; };
layout(binding = 8) uniform sampler2D plane;
layout(binding = 9) uniform sampler3D volume;
layout(binding = 10) uniform sampler2DArray planes;
layout(binding = 11) uniform samplerCubeArray cubes;
layout(binding = 12) uniform sampler2DShadow shadow;
layout(binding = 13) uniform sampler1DArray lines;
layout(binding = 14) uniform samplerCube cube;

void main() {
  const uint i = gl_LocalInvocationID.x;
  const vec4 p = places[i][0] * 3.0 - 1.0;
  const vec4 q = places[i][1];
  const vec3 direction = places[i][0].xyz - 0.5;
  const float lod = q.x * 4.0 - 0.5;
  results[0][i] = textureLod(plane, p.xy, lod);
  results[1][i] = textureLodOffset(plane, p.xy, 0.0, ivec2(-3, 5));
  results[2][i] = textureGrad(plane, p.xy, vec2(q.y / 2.0, 0.0), vec2(0.0, q.z / 2.0));
  results[3][i] = textureLod(volume, p.xyz, lod);
  results[4][i] = textureLod(planes, vec3(p.xy, p.z * 2.0), lod);
  results[5][i] = textureLod(cubes, vec4(direction, p.w), lod);
  results[6][i] = vec4(textureLod(shadow, vec3(p.xy, q.w), 0.0));
  results[7][i] = textureLod(lines, vec2(p.x, p.y * 2.0), lod);
  results[8][i] = textureLod(cube, direction, 0.0);
  results[9][i] = textureGather(plane, p.xy, 2);
  results[10][i] = textureGatherOffset(planes, p.xyz, ivec2(2, -1), 1);
  results[11][i] = textureGather(shadow, p.xy, q.w);
  results[12][i] = textureGather(cube, direction, 0);
  results[13][i] = texelFetch(plane, ivec2(q.yz * vec2(textureSize(plane, 1))), 1);
  results[14][i] = texelFetch(volume, ivec3(q.xyz * vec3(textureSize(volume, 0))), 0);
  results[15][i] = vec4(textureSize(cubes, 1), textureQueryLevels(planes));
  results[16][i] = vec4(textureSize(lines, 1), textureSize(planes, 2).xz);
}
