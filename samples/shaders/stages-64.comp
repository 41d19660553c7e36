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

vec4 stage8(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.150 + float(i);
  if (dot(value, value) > 0.757) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.386);
  return clamp(value * 0.757 + taps[1], -8.0, 8.0);
}

vec4 stage9(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.909 + float(i);
  if (dot(value, value) > 1.860) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.891);
  return clamp(value * 1.860 + taps[2], -8.0, 8.0);
}

vec4 stage10(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.852 + float(i);
  if (dot(value, value) > 0.290) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.296);
  return clamp(value * 0.290 + taps[2], -8.0, 8.0);
}

vec4 stage11(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.734 + float(i);
  if (dot(value, value) > 0.330) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.732);
  return clamp(value * 0.330 + taps[2], -8.0, 8.0);
}

vec4 stage12(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.949 + float(i);
  if (dot(value, value) > 1.052) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.938);
  return clamp(value * 1.052 + taps[2], -8.0, 8.0);
}

vec4 stage13(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.677 + float(i);
  if (dot(value, value) > 1.374) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.676);
  return clamp(value * 1.374 + taps[2], -8.0, 8.0);
}

vec4 stage14(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.950 + float(i);
  if (dot(value, value) > 1.049) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.888);
  return clamp(value * 1.049 + taps[1], -8.0, 8.0);
}

vec4 stage15(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.219 + float(i);
  if (dot(value, value) > 0.166) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.561);
  return clamp(value * 0.166 + taps[1], -8.0, 8.0);
}

vec4 stage16(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.887 + float(i);
  if (dot(value, value) > 0.429) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.143);
  return clamp(value * 0.429 + taps[2], -8.0, 8.0);
}

vec4 stage17(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.574 + float(i);
  if (dot(value, value) > 1.503) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.264);
  return clamp(value * 1.503 + taps[2], -8.0, 8.0);
}

vec4 stage18(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.066 + float(i);
  if (dot(value, value) > 1.579) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.090);
  return clamp(value * 1.579 + taps[1], -8.0, 8.0);
}

vec4 stage19(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.804 + float(i);
  if (dot(value, value) > 1.492) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.992);
  return clamp(value * 1.492 + taps[1], -8.0, 8.0);
}

vec4 stage20(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.436 + float(i);
  if (dot(value, value) > 1.968) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.227);
  return clamp(value * 1.968 + taps[1], -8.0, 8.0);
}

vec4 stage21(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.330 + float(i);
  if (dot(value, value) > 0.420) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.531);
  return clamp(value * 0.420 + taps[0], -8.0, 8.0);
}

vec4 stage22(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.564 + float(i);
  if (dot(value, value) > 1.125) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.735);
  return clamp(value * 1.125 + taps[0], -8.0, 8.0);
}

vec4 stage23(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.868 + float(i);
  if (dot(value, value) > 0.753) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.710);
  return clamp(value * 0.753 + taps[1], -8.0, 8.0);
}

vec4 stage24(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.972 + float(i);
  if (dot(value, value) > 0.612) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.141);
  return clamp(value * 0.612 + taps[2], -8.0, 8.0);
}

vec4 stage25(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.111 + float(i);
  if (dot(value, value) > 1.589) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.659);
  return clamp(value * 1.589 + taps[2], -8.0, 8.0);
}

vec4 stage26(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.074 + float(i);
  if (dot(value, value) > 0.346) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.577);
  return clamp(value * 0.346 + taps[0], -8.0, 8.0);
}

vec4 stage27(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.910 + float(i);
  if (dot(value, value) > 0.207) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.753);
  return clamp(value * 0.207 + taps[2], -8.0, 8.0);
}

vec4 stage28(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.153 + float(i);
  if (dot(value, value) > 1.888) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.885);
  return clamp(value * 1.888 + taps[1], -8.0, 8.0);
}

vec4 stage29(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.887 + float(i);
  if (dot(value, value) > 0.103) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.126);
  return clamp(value * 0.103 + taps[2], -8.0, 8.0);
}

vec4 stage30(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.729 + float(i);
  if (dot(value, value) > 1.240) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.629);
  return clamp(value * 1.240 + taps[2], -8.0, 8.0);
}

vec4 stage31(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.437 + float(i);
  if (dot(value, value) > 1.210) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.736);
  return clamp(value * 1.210 + taps[2], -8.0, 8.0);
}

vec4 stage32(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.614 + float(i);
  if (dot(value, value) > 1.651) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.585);
  return clamp(value * 1.651 + taps[2], -8.0, 8.0);
}

vec4 stage33(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.234 + float(i);
  if (dot(value, value) > 1.749) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.961);
  return clamp(value * 1.749 + taps[1], -8.0, 8.0);
}

vec4 stage34(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.574 + float(i);
  if (dot(value, value) > 0.308) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.287);
  return clamp(value * 0.308 + taps[1], -8.0, 8.0);
}

vec4 stage35(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.652 + float(i);
  if (dot(value, value) > 0.418) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.585);
  return clamp(value * 0.418 + taps[0], -8.0, 8.0);
}

vec4 stage36(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.348 + float(i);
  if (dot(value, value) > 1.332) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.660);
  return clamp(value * 1.332 + taps[2], -8.0, 8.0);
}

vec4 stage37(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.712 + float(i);
  if (dot(value, value) > 1.000) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.145);
  return clamp(value * 1.000 + taps[1], -8.0, 8.0);
}

vec4 stage38(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.752 + float(i);
  if (dot(value, value) > 1.613) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.591);
  return clamp(value * 1.613 + taps[1], -8.0, 8.0);
}

vec4 stage39(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.810 + float(i);
  if (dot(value, value) > 1.069) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.497);
  return clamp(value * 1.069 + taps[2], -8.0, 8.0);
}

vec4 stage40(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.920 + float(i);
  if (dot(value, value) > 1.954) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.528);
  return clamp(value * 1.954 + taps[1], -8.0, 8.0);
}

vec4 stage41(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.378 + float(i);
  if (dot(value, value) > 1.466) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.404);
  return clamp(value * 1.466 + taps[2], -8.0, 8.0);
}

vec4 stage42(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.062 + float(i);
  if (dot(value, value) > 0.911) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.681);
  return clamp(value * 0.911 + taps[2], -8.0, 8.0);
}

vec4 stage43(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.616 + float(i);
  if (dot(value, value) > 1.082) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.524);
  return clamp(value * 1.082 + taps[2], -8.0, 8.0);
}

vec4 stage44(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.158 + float(i);
  if (dot(value, value) > 1.382) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.626);
  return clamp(value * 1.382 + taps[2], -8.0, 8.0);
}

vec4 stage45(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.299 + float(i);
  if (dot(value, value) > 0.212) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.667);
  return clamp(value * 0.212 + taps[0], -8.0, 8.0);
}

vec4 stage46(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.764 + float(i);
  if (dot(value, value) > 0.682) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.731);
  return clamp(value * 0.682 + taps[1], -8.0, 8.0);
}

vec4 stage47(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.843 + float(i);
  if (dot(value, value) > 0.666) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.401);
  return clamp(value * 0.666 + taps[2], -8.0, 8.0);
}

vec4 stage48(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.579 + float(i);
  if (dot(value, value) > 0.116) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.770);
  return clamp(value * 0.116 + taps[0], -8.0, 8.0);
}

vec4 stage49(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.222 + float(i);
  if (dot(value, value) > 0.513) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.812);
  return clamp(value * 0.513 + taps[1], -8.0, 8.0);
}

vec4 stage50(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.426 + float(i);
  if (dot(value, value) > 1.749) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.950);
  return clamp(value * 1.749 + taps[2], -8.0, 8.0);
}

vec4 stage51(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.284 + float(i);
  if (dot(value, value) > 0.171) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.481);
  return clamp(value * 0.171 + taps[0], -8.0, 8.0);
}

vec4 stage52(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.491 + float(i);
  if (dot(value, value) > 1.381) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.923);
  return clamp(value * 1.381 + taps[0], -8.0, 8.0);
}

vec4 stage53(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.035 + float(i);
  if (dot(value, value) > 1.882) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.841);
  return clamp(value * 1.882 + taps[2], -8.0, 8.0);
}

vec4 stage54(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.050 + float(i);
  if (dot(value, value) > 0.718) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.756);
  return clamp(value * 0.718 + taps[1], -8.0, 8.0);
}

vec4 stage55(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.134 + float(i);
  if (dot(value, value) > 0.482) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.723);
  return clamp(value * 0.482 + taps[2], -8.0, 8.0);
}

vec4 stage56(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.587 + float(i);
  if (dot(value, value) > 0.744) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.505);
  return clamp(value * 0.744 + taps[2], -8.0, 8.0);
}

vec4 stage57(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.283 + float(i);
  if (dot(value, value) > 0.821) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.140);
  return clamp(value * 0.821 + taps[2], -8.0, 8.0);
}

vec4 stage58(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.115 + float(i);
  if (dot(value, value) > 1.559) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.112);
  return clamp(value * 1.559 + taps[0], -8.0, 8.0);
}

vec4 stage59(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.478 + float(i);
  if (dot(value, value) > 0.261) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.422);
  return clamp(value * 0.261 + taps[2], -8.0, 8.0);
}

vec4 stage60(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.505 + float(i);
  if (dot(value, value) > 1.542) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.240);
  return clamp(value * 1.542 + taps[1], -8.0, 8.0);
}

vec4 stage61(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 0.799 + float(i);
  if (dot(value, value) > 0.747) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.653);
  return clamp(value * 0.747 + taps[2], -8.0, 8.0);
}

vec4 stage62(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.581 + float(i);
  if (dot(value, value) > 1.459) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 1.029);
  return clamp(value * 1.459 + taps[2], -8.0, 8.0);
}

vec4 stage63(vec4 value) {
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * 1.147 + float(i);
  if (dot(value, value) > 0.298) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), 0.174);
  return clamp(value * 0.298 + taps[0], -8.0, 8.0);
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
  value = stage8(value);
  value = stage9(value);
  value = stage10(value);
  value = stage11(value);
  value = stage12(value);
  value = stage13(value);
  value = stage14(value);
  value = stage15(value);
  value = stage16(value);
  value = stage17(value);
  value = stage18(value);
  value = stage19(value);
  value = stage20(value);
  value = stage21(value);
  value = stage22(value);
  value = stage23(value);
  value = stage24(value);
  value = stage25(value);
  value = stage26(value);
  value = stage27(value);
  value = stage28(value);
  value = stage29(value);
  value = stage30(value);
  value = stage31(value);
  value = stage32(value);
  value = stage33(value);
  value = stage34(value);
  value = stage35(value);
  value = stage36(value);
  value = stage37(value);
  value = stage38(value);
  value = stage39(value);
  value = stage40(value);
  value = stage41(value);
  value = stage42(value);
  value = stage43(value);
  value = stage44(value);
  value = stage45(value);
  value = stage46(value);
  value = stage47(value);
  value = stage48(value);
  value = stage49(value);
  value = stage50(value);
  value = stage51(value);
  value = stage52(value);
  value = stage53(value);
  value = stage54(value);
  value = stage55(value);
  value = stage56(value);
  value = stage57(value);
  value = stage58(value);
  value = stage59(value);
  value = stage60(value);
  value = stage61(value);
  value = stage62(value);
  value = stage63(value);
  results[gl_LocalInvocationIndex] = value;
  barrier();
  results[gl_LocalInvocationIndex] += results[7u - gl_LocalInvocationIndex];
}
