// What a thread has current. It is tracked, and never asked of GL, since a query can raise an error or stall.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "../first_use.h"
#include "../log.h"
#include "draw_state.h"

// Bound before the context last became current. The log has it, in that context's "leave".
#define AS_LEFT UINT32_MAX
// Program pipelines have names of their own, which this keeps apart from those of programs and shaders.
#define PIPELINE_BIT (UINT64_C(1) << 32)

struct current {
  uint64_t context;
  uint32_t program, pipeline;
  struct draw_state state;
  bool has_changed;  // Set it whenever what a draw would use may have.
};

extern __thread struct current current __attribute__((tls_model("initial-exec")));

#define GL_ENTRY(event_name, ...) \
  ((struct entry){.event = event_name, .function = __func__, .context = current.context, __VA_ARGS__})

void current_set_context(const char *function, void *context);
// A new context may have the address of one that was destroyed.
void current_forget_context(void *context);
// Logs a draw if it was slow, or the first with its program in its state.
void current_end_draw(const char *function, uint64_t start_ticks);
// Logs a query of a shader or program if it was slow, and so may have waited for a build.
void current_log_query(const char *function, uint32_t object, uint64_t start_ticks);
