// Usage: host gl_scene.so (linked | dlsym | getproc) (exit | kill)
// Builds and draws three programs, and presents five frames. It prints what it drew, and its own stopwatch.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scene.h"

static const char *way;
static EGLDisplay display;
static EGLConfig config;

static void *find(const char *name, void *linked) {
  if (strcmp(way, "getproc") == 0) return (void *)eglGetProcAddress(name);
  if (strcmp(way, "linked") == 0) return linked;
  return dlsym(dlopen(name[0] == 'e' ? "libEGL.so.1" : "libGLESv2.so.2", RTLD_NOW), name);
}

#define GL(name) ((__typeof__(&name))find(#name, (void *)name))

static EGLContext create_context(EGLContext share) {
  return GL(eglCreateContext)(display, config, share, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
}

static void attach(GLuint program, GLenum type, const char *body) {
  GLuint shader = GL(glCreateShader)(type);
  GL(glShaderSource)(shader, 2, (const char *[]){"#version 300 es\nnot this", body}, (GLint[]){16, -1});
  GL(glCompileShader)(shader);
  GL(glAttachShader)(program, shader);
}

static void link_with(GLuint program, const char *label, const char *colour) {
  char fragment[128];
  snprintf(fragment, sizeof fragment, "out lowp vec4 c; void main() { c = vec4(%s); }", colour);
  attach(program, GL_VERTEX_SHADER, "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 8.0; }");
  attach(program, GL_FRAGMENT_SHADER, fragment);
  GL(glLinkProgram)(program);
  GLint is_linked = 0;
  GL(glGetProgramiv)(program, GL_LINK_STATUS, &is_linked);
  assert(is_linked);
  GL(glObjectLabel)(GL_PROGRAM, program, -1, label);
}

static void draw(GLuint program, EGLSurface surface) {
  GL(glUseProgram)(program);
  PFNGLDRAWARRAYSPROC draw_arrays = GL(glDrawArrays);
  long long start_ns = now_ns();
  draw_arrays(GL_POINTS, 0, 1);
  printf("stopwatch %lld %lld\n", start_ns, now_ns());
  unsigned pixel = 0;
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
  printf("pixel %06x error %x\n", pixel & 0xffffff, glGetError());
  GL(eglSwapBuffers)(display, surface);
}

static GLuint ice;

static void *build_on_worker(void *context) {
  GL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
  ice = GL(glCreateProgram)();
  link_with(ice, "../ice\t\n", "0, 0, 1, 1");
  GL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  return NULL;
}

int run(char **arguments) {
  way = arguments[0];
  display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  EGLint count = 0;
  eglInitialize(display, NULL, NULL);
  EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_RED_SIZE, 8,
                     EGL_NONE};
  eglChooseConfig(display, wanted, &config, 1, &count);
  assert(count == 1);
  EGLSurface surface = eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE});
  EGLContext first = create_context(EGL_NO_CONTEXT);
  GL(eglMakeCurrent)(display, surface, surface, first);
  GLuint lava = GL(glCreateProgram)();
  link_with(lava, "lava", "1, 0, 0, 1");

  // A context that shares nothing has the same name for another program, whose binary is rejected.
  GL(eglMakeCurrent)(display, surface, surface, create_context(EGL_NO_CONTEXT));
  GLuint moss = GL(glCreateProgram)();
  assert(moss == lava);
  GLint is_linked = 1;
  GL(glProgramBinary)(moss, 0x875f, (char[64]){0}, 64);
  GL(glGetProgramiv)(moss, GL_LINK_STATUS, &is_linked);
  assert(!is_linked);
  glGetError();  // Without its cache, Mesa knows no format of binary either.
  link_with(moss, "moss", "0, 1, 0, 1");
  draw(moss, surface);

  GL(eglMakeCurrent)(display, surface, surface, first);
  draw(lava, surface);
  pthread_t worker;
  pthread_create(&worker, NULL, build_on_worker, create_context(first));
  pthread_join(worker, NULL);
  draw(ice, surface);

  fflush(stdout);
  __typeof__(&eglSwapBuffers) swap = GL(eglSwapBuffers);
  if (fork() == 0) _exit((int)swap(EGL_NO_DISPLAY, EGL_NO_SURFACE));
  wait(NULL);
  swap(display, surface);
  if (strcmp(arguments[1], "kill") == 0) raise(SIGKILL);
  return 0;
}
