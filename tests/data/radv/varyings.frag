#version 450
// Model-written: smooth, FP16 and flat attributes, derivatives, the position and a discard.
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(push_constant) uniform Params { float cutoff; };
layout(location = 0) in vec2 uv;
layout(location = 1) in f16vec2 tint;
layout(location = 2) flat in uint material;
layout(location = 3) out vec4 values;
layout(location = 4) out vec4 slopes;
void main() {
  slopes = vec4(dFdxFine(uv.x * uv.x), dFdyFine(uv.y), gl_FragCoord.xy);
  if (uv.x > cutoff) discard;
  values = vec4(uv.x, vec2(tint), float(material));
}
