#version 450
// Forward lighting: eight spot lights on one material, with every constant stored as FP32. Model-written.
// -D FP16 shades in explicit FP16, and -D RELAXED marks the same values mediump.
#extension GL_EXT_control_flow_attributes : require
#if defined(FP16)
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define real float16_t
#define real3 f16vec3
#define real4 f16vec4
#else
#define real float
#define real3 vec3
#define real4 vec4
#endif
#if defined(RELAXED)
#define low mediump
#else
#define low
#endif

struct Light {
  vec4 position;
  vec4 axis;
  vec4 colour;
  vec4 falloff;  // x, y: the cone's slope and bias; z: linear; w: quadratic
};
layout(binding = 0) uniform Scene { vec4 camera; vec4 ambient; Light lights[8]; };
layout(binding = 1) uniform Material { vec4 diffuse; vec4 specular; vec4 finish; };
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 normal;
layout(location = 0) out low real4 result;

#define saturate(x) clamp(x, real(0), real(1))

void main() {
  low real3 n = normalize(real3(normal.xyz));
  low real3 view = real3(normalize(camera.xyz - position.xyz));
  low real3 total = real3(ambient.rgb) * real3(diffuse.rgb);
  [[dont_unroll]] for (int i = 0; i < 8; ++i) {
    vec3 offset = lights[i].position.xyz - position.xyz;
    float range = length(offset);
    low real3 light = real3(offset / range);
    low real3 halfway = normalize(light + view);
    low real far = real(range);
    low real fade = real(1) / (real(1) + far * (real(lights[i].falloff.z) + far * real(lights[i].falloff.w)));
    low real cone = saturate(dot(light, real3(lights[i].axis.xyz)) * real(lights[i].falloff.x) + real(lights[i].falloff.y));
    low real grazing = real(1) - saturate(dot(view, halfway));
    low real fresnel = real(finish.y) + real(finish.z) * grazing * grazing;
    low real gloss = pow(saturate(dot(n, halfway)), real(finish.x) * real(32)) * fresnel;
    low real3 surface = real3(diffuse.rgb) * saturate(dot(n, light)) + real3(specular.rgb) * gloss;
    total += surface * real3(lights[i].colour.rgb) * (fade * cone);
  }
  result = real4(total, real(diffuse.a));
}
