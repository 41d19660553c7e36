#include "debug_group.h"

#include <string.h>

#include "log.h"

// A library that is loaded late gets little thread-local room, so only the innermost groups are kept.
enum { KEPT = 4, NAME_BYTES = 56 };

struct group {
  uint32_t depth, bytes;
  char name[NAME_BYTES];
};

static __thread struct {
  uint32_t depth;
  struct group innermost[KEPT];
} open __attribute__((tls_model("initial-exec")));

void debug_group_open(const char *name, size_t max_bytes) {
  struct group *group = &open.innermost[++open.depth % KEPT];
  group->depth = open.depth;
  group->bytes = name ? (uint32_t)strnlen(name, max_bytes < NAME_BYTES ? max_bytes : NAME_BYTES) : 0;
  if (name) memcpy(group->name, name, group->bytes);
}

void debug_group_close(void) {
  if (open.depth) open.depth--;
}

void debug_group_log(const char *function, uint64_t context) {
  const struct group *group = &open.innermost[open.depth % KEPT];
  if (open.depth && group->depth == open.depth && group->bytes) {
    log_instant((struct entry){"group", function, context, .data_type = DATA_TEXT, .data = group->name,
                               .data_bytes = group->bytes});
  }
}
