// The calls that wait for the GPU. Only a slow one is logged.
#include "../stopwatch.h"
#include "current.h"
#include "hook.h"

HOOK(void, glFinish, void) {
  __typeof__(&glFinish) next = NEXT(glFinish);
  uint64_t start_ticks = stopwatch_ticks();
  next();
  log_if_slow(GL_ENTRY("wait"), start_ticks);
}

#define WAIT(name, parameters, arguments)       \
  HOOK(GLenum, name, UNWRAP parameters) {       \
    __typeof__(&name) next = NEXT(name);        \
    uint64_t start_ticks = stopwatch_ticks();   \
    GLenum result = next arguments;             \
    log_if_slow(GL_ENTRY("wait"), start_ticks); \
    return result;                              \
  }

// clang-format off
WAIT(glClientWaitSync, (void *sync, GLuint flags, uint64_t timeout), (sync, flags, timeout))
WAIT(eglClientWaitSync, (void *d, void *sync, int flags, uint64_t timeout), (d, sync, flags, timeout))
WAIT(eglClientWaitSyncKHR, (void *d, void *sync, int flags, uint64_t timeout), (d, sync, flags, timeout))
// clang-format on
