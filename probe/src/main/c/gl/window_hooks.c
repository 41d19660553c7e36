// GLX and EGL: presents, contexts, and the functions that find functions. Every handle is as wide as a pointer.
#include "current.h"
#include "hook.h"

typedef unsigned long GLXDrawable;

#define GET_PROC_ADDRESS(name)                                     \
  HOOK(void *, name, const char *wanted) {                         \
    __typeof__(&name) next = NEXT(name);                           \
    return hook_around_answer(wanted, next(wanted), (void *)next); \
  }

GET_PROC_ADDRESS(glXGetProcAddress)
GET_PROC_ADDRESS(glXGetProcAddressARB)
GET_PROC_ADDRESS(eglGetProcAddress)

HOOK(void, glXSwapBuffers, void *display, GLXDrawable surface) {
  struct record *record = log_begin(GL_ENTRY("present", .object = surface));
  NEXT(glXSwapBuffers)(display, surface);
  log_end(record);
}

#define PRESENT(type, name, parameters, arguments)                                        \
  HOOK(type, name, UNWRAP parameters) {                                                   \
    struct record *record = log_begin(GL_ENTRY("present", .object = (uintptr_t)surface)); \
    type result = NEXT(name) arguments;                                                   \
    log_end(record);                                                                      \
    return result;                                                                        \
  }

#define CREATE_CONTEXT(name, parameters, arguments)                                               \
  HOOK(void *, name, UNWRAP parameters) {                                                         \
    void *context = NEXT(name) arguments;                                                         \
    current_forget_context(context);                                                              \
    log_instant(GL_ENTRY("context", .object = (uintptr_t)context, .argument = (uintptr_t)share)); \
    return context;                                                                               \
  }

#define MAKE_CURRENT(name, parameters, arguments)        \
  HOOK(int, name, UNWRAP parameters) {                   \
    int is_current = NEXT(name) arguments;               \
    if (is_current) current_set_context(#name, context); \
    return is_current;                                   \
  }

// clang-format off
PRESENT(int64_t, glXSwapBuffersMscOML, (void *d, GLXDrawable surface, int64_t a, int64_t b, int64_t c), (d, surface, a, b, c))
PRESENT(unsigned, eglSwapBuffers, (void *d, void *surface), (d, surface))
PRESENT(unsigned, eglSwapBuffersWithDamageKHR, (void *d, void *surface, const int *rects, int n), (d, surface, rects, n))
PRESENT(unsigned, eglSwapBuffersWithDamageEXT, (void *d, void *surface, const int *rects, int n), (d, surface, rects, n))
PRESENT(unsigned, eglPostSubBufferNV, (void *d, void *surface, int x, int y, int w, int h), (d, surface, x, y, w, h))

CREATE_CONTEXT(glXCreateContext, (void *d, void *visual, void *share, int direct), (d, visual, share, direct))
CREATE_CONTEXT(glXCreateNewContext, (void *d, void *config, int type, void *share, int direct), (d, config, type, share, direct))
CREATE_CONTEXT(glXCreateContextAttribsARB, (void *d, void *config, void *share, int direct, const int *list), (d, config, share, direct, list))
CREATE_CONTEXT(eglCreateContext, (void *d, void *config, void *share, const int *list), (d, config, share, list))

MAKE_CURRENT(glXMakeCurrent, (void *d, GLXDrawable draw, void *context), (d, draw, context))
MAKE_CURRENT(glXMakeContextCurrent, (void *d, GLXDrawable draw, GLXDrawable read, void *context), (d, draw, read, context))
MAKE_CURRENT(eglMakeCurrent, (void *d, void *draw, void *read, void *context), (d, draw, read, context))
