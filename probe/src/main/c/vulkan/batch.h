// One call that creates several pipelines or shader objects. Each is logged, after the parts that it is made of.
#pragma once

#include <stdbool.h>

#include "../log.h"
#include "abi.h"

struct batch {
  struct entry entry;
  uint32_t count;
  size_t info_bytes;
  const void *infos;       // What to give the driver: the program's own, or a copy that asks for creation feedback.
  struct member *members;  // Null if memory was short; the call then goes unlogged, and the log says so.
  char *copies;
};

struct batch batch_open(struct entry entry, const void *infos, size_t info_bytes, uint32_t count,
                        bool asks_for_feedback);
void batch_begin_member(struct batch *batch, uint32_t index, uint32_t stage_count);
// The handles are null where the call has not written them.
void batch_close(struct batch *batch, const vk_handle *handles);
