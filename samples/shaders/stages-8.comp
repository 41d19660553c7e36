#version 450
layout(local_size_x = 8) in;
shared vec4 results[8];

vec4 stage0(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.355 + float(i);
  if (dot(value, value) > 1.710) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.551);
  return clamp(value * 1.710 + taps[1], -8.0, 8.0);
}

vec4 stage1(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.324 + float(i);
  if (dot(value, value) > 1.546) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.997);
  return clamp(value * 1.546 + taps[1], -8.0, 8.0);
}

vec4 stage2(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.599 + float(i);
  if (dot(value, value) > 0.278) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.154);
  return clamp(value * 0.278 + taps[1], -8.0, 8.0);
}

vec4 stage3(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.922 + float(i);
  if (dot(value, value) > 1.548) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.104);
  return clamp(value * 1.548 + taps[1], -8.0, 8.0);
}

vec4 stage4(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.606 + float(i);
  if (dot(value, value) > 1.623) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.223);
  return clamp(value * 1.623 + taps[0], -8.0, 8.0);
}

vec4 stage5(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.813 + float(i);
  if (dot(value, value) > 0.158) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.148);
  return clamp(value * 0.158 + taps[2], -8.0, 8.0);
}

vec4 stage6(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.117 + float(i);
  if (dot(value, value) > 1.774) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.404);
  return clamp(value * 1.774 + taps[1], -8.0, 8.0);
}

vec4 stage7(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.479 + float(i);
  if (dot(value, value) > 1.102) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.551);
  return clamp(value * 1.102 + taps[1], -8.0, 8.0);
}

void main() {
  vec4 value = vec4(gl_GlobalInvocationID, 1.0);
  value = stage0(value);
  value = stage1(value);
  value = stage2(value);
  value = stage3(value);
  value = stage4(value);
  value = stage5(value);
  value = stage6(value);
  value = stage7(value);
  results[gl_LocalInvocationIndex] = value;
  barrier();
  results[gl_LocalInvocationIndex] += results[7u - gl_LocalInvocationIndex];
}
