// Usage: draws DRAWS PAIRS
// A scene of small draws, with a change of program and of blending every tenth. Of each pair of frames, in random order,
// one calls GL as any program does, and so through the probe, and one calls the libraries' own functions. It prints the
// nanoseconds of both. Neighbours meet the machine at the same speed, which whole runs do not.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PROGRAMS = 2, WARM_UP_FRAMES = 3 };

struct functions {
  PFNGLUSEPROGRAMPROC use_program;
  PFNGLENABLEPROC enable, disable;
  PFNGLDRAWARRAYSPROC draw_arrays;
  PFNEGLSWAPBUFFERSPROC swap_buffers;
};

static EGLDisplay display;
static EGLSurface surface;
static GLuint programs[PROGRAMS];

// The probe stands in for dlsym too, but the C library's own is found in that library.
static void *find_directly(const char *library, const char *name) {
  void *(*own_dlsym)(void *, const char *) = dlsym(dlopen("libc.so.6", RTLD_NOW), "dlsym");
  return own_dlsym(dlopen(library, RTLD_NOW), name);
}

static void attach(GLuint program, GLenum type, const char *source) {
  GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static long long now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static long long time_frame(const struct functions *gl, int draws) {
  long long start_ns = now_ns();
  for (int draw = 0; draw < draws; draw++) {
    if (draw % 10 == 0) {
      gl->use_program(programs[draw / 10 % PROGRAMS]);
      (draw / 10 % PROGRAMS ? gl->enable : gl->disable)(GL_BLEND);
    }
    glUniform1f(0, (float)draw / draws - 0.5f);
    gl->draw_arrays(GL_TRIANGLES, 0, 3);
  }
  glFinish();
  gl->swap_buffers(display, surface);
  return now_ns() - start_ns;
}

int main(int argument_count, char **arguments) {
  if (argument_count != 3) return 2;
  display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  EGLConfig config;
  EGLint count = 0;
  eglInitialize(display, NULL, NULL);
  eglChooseConfig(display,
                  (EGLint[]){EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE},
                  &config, 1, &count);
  if (count != 1) return 1;
  surface = eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, 64, EGL_HEIGHT, 64, EGL_NONE});
  EGLContext context = eglCreateContext(display, config, NULL, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
  if (!eglMakeCurrent(display, surface, surface, context)) return 1;
  for (int index = 0; index < PROGRAMS; index++) {
    programs[index] = glCreateProgram();
    attach(programs[index], GL_VERTEX_SHADER,
           "#version 300 es\nuniform float x; void main() { gl_Position = vec4(x + float(gl_VertexID & 1) * .1, "
           "float(gl_VertexID / 2) * .1, 0, 1); }");
    attach(programs[index], GL_FRAGMENT_SHADER, "#version 300 es\nout lowp vec4 c; void main() { c = vec4(1); }");
    glLinkProgram(programs[index]);
  }
  const char *gles = "libGLESv2.so.2";
  const struct functions sides[] = {
      {glUseProgram, glEnable, glDisable, glDrawArrays, eglSwapBuffers},
      {find_directly(gles, "glUseProgram"), find_directly(gles, "glEnable"), find_directly(gles, "glDisable"),
       find_directly(gles, "glDrawArrays"), find_directly("libEGL.so.1", "eglSwapBuffers")}};
  int draws = atoi(arguments[1]);
  for (int frame = 0; frame < WARM_UP_FRAMES; frame++) time_frame(&sides[1], draws);
  for (int pair = atoi(arguments[2]); pair > 0; pair--) {
    long long frame_ns[2];
    int first = rand() % 2;
    frame_ns[first] = time_frame(&sides[first], draws);
    frame_ns[!first] = time_frame(&sides[!first], draws);
    printf("pair %lld %lld\n", frame_ns[0], frame_ns[1]);
  }
}
