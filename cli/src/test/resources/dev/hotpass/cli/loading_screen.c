// A game that has done as it was told: it draws with each material while loading, and shows its progress meanwhile.
// With MARK defined, it writes that line to the file $HOTPASS_MARKS. With an argument, it leaves one material to
// the first frame of play. It prints when it wrote the mark, on CLOCK_MONOTONIC.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "materials.h"

static EGLDisplay display;
static EGLSurface surface;
static GLuint programs[MATERIAL_COUNT];

static void open_window(void) {
  display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  eglInitialize(display, NULL, NULL);
  eglBindAPI(EGL_OPENGL_API);
  EGLConfig config;
  EGLint count;
  eglChooseConfig(display, (EGLint[]){EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE},
                  &config, 1, &count);
  EGLContext context = eglCreateContext(
      display, config, EGL_NO_CONTEXT, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE});
  surface = eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, 16, EGL_HEIGHT, 16, EGL_NONE});
  if (!eglMakeCurrent(display, surface, surface, context)) exit(1);
  GLuint vertex_array;
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);
}

static void show_frame(int material_count) {
  for (int material = 0; material < material_count; material++) {
    if (!programs[material]) programs[material] = load_material(material);
    draw_object(programs[material], 0);
  }
  glFinish();
  usleep(15000);
  eglSwapBuffers(display, surface);
}

int main(int argc, char **argv) {
  open_window();
  for (int loaded = 0; loaded <= MATERIAL_COUNT - (argc > 1); loaded++) show_frame(loaded);
#ifdef MARK
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  FILE *marks = fopen(getenv("HOTPASS_MARKS"), "a");
  fputs(MARK "\n", marks);
  fclose(marks);
  printf("marked %lld\n", now.tv_sec * 1000000000LL + now.tv_nsec);
#endif
  for (int frame = 0; frame < 30; frame++) show_frame(MATERIAL_COUNT);
}
