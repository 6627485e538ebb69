#version 460
// Nested uniform and divergent ifs and loops, break, continue, discard, switch and a waterfall loop.
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform Settings { ivec4 n; vec4 k; };
layout(binding = 24) uniform sampler2D layers[64];
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 colour;
void main() {
  float a = p.x, b = p.y;
  if (a < k.x) discard;
  if (n.x > 0) {
    for (int i = 0; i < n.y; i++) {
      if (a > b) { b += sin(a); continue; }
      for (int j = 0; j < int(p.z); j++) {
        a = a * k.y + b;
        if (a > k.z) break;
      }
    }
  } else {
    a = textureLod(layers[nonuniformEXT(int(p.w))], p.xy, 0).x;
  }
  switch (int(p.w)) {
    case 0: a = exp(a); break;
    case 1: b = textureLod(layers[0], vec2(a, b), 0).y; break;
    default: a = b;
  }
  for (int i = 0;; i++) {
    b = b * b + k.w;
    if (n.z < i) { a += textureLod(layers[1], vec2(b), 0).x; break; }
  }
  colour = vec4(a, b, 0, 1);
}
