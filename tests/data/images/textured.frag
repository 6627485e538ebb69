#version 450
// Interpolated coordinates and colours, and a texture that they lead into.
layout(location = 0) in vec2 place;
layout(location = 1) in vec4 tint;
layout(location = 2) flat in float offset;
layout(location = 3) out vec4 varyings;
layout(location = 4) out vec4 textured;
layout(binding = 8) uniform sampler2D plane;

void main() {
  varyings = tint + offset;
  textured = texture(plane, place);
}
