// Usage: host state_scene.so
// A GL game that stalls for three reasons, ten frames apart, and prints its own stopwatch for each.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <assert.h>
#include <string.h>
#include <unistd.h>

#include "scene.h"

static void attach(GLuint program, GLenum type, const char *source) {
  GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static GLuint link_with(GLuint program, const char *comment, int seed) {
  char fragment[4096];
  char *end =
      fragment + sprintf(fragment, "#version 300 es\n%s\nout highp vec4 c; void main() { c = gl_FragCoord;", comment);
  for (int round = 0; round < 30; round++) end += sprintf(end, "c = sin(c.yzwx * %d.) + c;", seed + round);
  strcpy(end, "}");
  attach(program, GL_VERTEX_SHADER,
         "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID / 2, 0, 1); }");
  attach(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  return program;
}

static void draw(GLuint program) {
  glUseProgram(program);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glFinish();
}

int run(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  EGLConfig config;
  EGLint count = 0;
  eglInitialize(display, NULL, NULL);
  eglChooseConfig(display,
                  (EGLint[]){EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE},
                  &config, 1, &count);
  assert(count == 1);
  EGLSurface surface = eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE});
  EGLContext context = eglCreateContext(display, config, NULL, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
  eglMakeCurrent(display, surface, surface, context);
  GLuint water = link_with(glCreateProgram(), "// /home/someone/shaders/water.frag", 2);
  GLuint nameless = link_with(glCreateProgram(), "", 100);
  draw(water);
  for (int frame = 0; frame < 40; frame++) {
    long long start_ns = now_ns();
    if (frame == 10) {
      GLuint fire = glCreateProgram();
      glProgramBinary(fire, 0x875f, (char[64]){0}, 64);  // It never asks whether the driver took it.
      draw(link_with(fire, "#define SHADER_NAME fire", 200));
      print_stopwatch("fire", start_ns);
    } else if (frame == 20) {
      glEnable(GL_BLEND);
      glBlendFunc(GL_SRC_ALPHA, GL_ONE);
      // The state belongs to the context, and outlasts its being put aside.
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglMakeCurrent(display, surface, surface, context);
      start_ns = now_ns();
      draw(water);
      print_stopwatch("water.frag", start_ns);
      glDisable(GL_BLEND);
    } else if (frame == 30) {
      glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Sky");
      glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Clouds");
      glPopDebugGroup();
      draw(nameless);
      glPopDebugGroup();
      print_stopwatch("Sky", start_ns);
    }
    draw(water);
    usleep(10000);
    eglSwapBuffers(display, surface);
  }
  return 0;
}
