#version 460
// As NGG, the driver adds its culling code.
layout(binding = 0) uniform Camera { mat4 view; };
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 shade;
void main() {
  gl_Position = view * position;
  shade = position.w > 0 ? normalize(position) : vec4(0);
}
