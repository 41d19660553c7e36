#include "current.h"

#include "../debug_group.h"
#include "../stopwatch.h"

__thread struct current current;

// Zero where it is nothing, or not known here.
static uint64_t drawing_object(void) {
  if (current.program && current.program != AS_LEFT) return current.program;
  return current.pipeline && current.pipeline != AS_LEFT ? current.pipeline | PIPELINE_BIT : 0;
}

static struct entry with_bindings(const char *event, const char *function) {
  return (struct entry){event, function, current.context, .object = current.program, .argument = current.pipeline};
}

void current_set_context(const char *function, void *context) {
  if ((uintptr_t)context == current.context) return;
  if (current.context && (current.program != AS_LEFT || current.pipeline != AS_LEFT)) {
    log_instant(with_bindings("leave", function));
  }
  struct draw_state *left = draw_state_kept_for(current.context);
  if (left) *left = current.state;
  const struct draw_state *kept = draw_state_kept_for((uintptr_t)context);
  current = (struct current){(uintptr_t)context, AS_LEFT, AS_LEFT, kept ? *kept : (struct draw_state){0}, false};
}

void current_forget_context(void *context) {
  struct draw_state *kept = draw_state_kept_for((uintptr_t)context);
  if (kept) *kept = (struct draw_state){0};
}

static bool take_first_use(void) {
  uint64_t object = current.has_changed ? drawing_object() : 0;
  current.has_changed = false;
  return object && first_use_take(current.context + draw_state_hash(&current.state), object);
}

void current_end_draw(const char *function, uint64_t start_ticks) {
  bool is_first_use = take_first_use();
  if (!is_first_use && !stopwatch_may_be_slow(start_ticks)) return;
  struct span span = stopwatch_stop(start_ticks);
  char state[DRAW_STATE_TEXT_BYTES];
  struct entry entry = with_bindings("draw", function);
  entry.result = span.end_ns - span.start_ns >= SLOW_NS;
  if (!is_first_use && !entry.result) return;
  entry.data_type = DATA_TEXT;
  entry.data = state;
  entry.data_bytes = draw_state_print(&current.state, state);
  log_span(entry, span.start_ns, span.end_ns);
  if (is_first_use) debug_group_log(function, current.context);
}

void current_log_query(const char *function, uint32_t object, uint64_t start_ticks) {
  if (!stopwatch_may_be_slow(start_ticks)) return;
  struct span span = stopwatch_stop(start_ticks);
  if (span.end_ns - span.start_ns >= SLOW_NS) {
    log_span((struct entry){"query", function, current.context, .object = object}, span.start_ns, span.end_ns);
  }
}
