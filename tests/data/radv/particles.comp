#version 450
// Model-written: a size, a count, indices, a linked list and an image, all left to the driver.
layout(local_size_x = 16, local_size_y = 4) in;
layout(push_constant) uniform Params { uvec2 size; float gain; };
struct Node { vec2 force; uint next; uint colour; };
layout(binding = 0) uniform Scene { vec4 wind; int steps; };
layout(binding = 4) readonly buffer Heads { uint heads[]; };
layout(binding = 5) readonly buffer Nodes { Node nodes[]; };
layout(binding = 6) writeonly buffer Result { vec2 result[]; };
layout(binding = 8) uniform sampler2D field;
void main() {
  uvec2 id = gl_GlobalInvocationID.xy;
  if (id.x >= size.x || id.y >= size.y) return;
  vec2 p = vec2(id) / vec2(size);
  for (uint n = heads[id.x]; n != ~0u; n = nodes[n].next) p += nodes[n].force * gain;
  for (int i = 0; i < steps; ++i) p += textureLod(field, p, 0.0).xy * wind.xy;
  result[id.y * size.x + id.x] = p;
}
