#version 450
// Every stage of the pipelines that pipeline_scene.c creates. It takes a while to compile, and a constant makes variants.
layout(constant_id = 3) const int SCALE = 8;

#define FOUR(step) step; step; step; step

vec4 churn(vec4 value) {
  FOUR(FOUR(FOUR(FOUR(FOUR(value = sin(value.yzwx * float(SCALE)) + cos(value); value += sqrt(value.wxyz))))));
  return value;
}

#if defined(vert)
void main() { gl_Position = vec4(gl_VertexIndex); }
#elif defined(frag)
layout(location = 0) out vec4 color;
void main() { color = churn(gl_FragCoord); }
#else
layout(binding = 0) buffer Values { vec4 value; };
void main() { value = churn(value); }
#endif
