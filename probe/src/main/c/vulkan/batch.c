#include "batch.h"

#include <stdlib.h>
#include <string.h>

#include "../debug_group.h"
#include "../first_use.h"

struct member {
  struct record *record;
  const struct vk_feedback *answer;
  struct vk_feedback_info request;
  struct vk_feedback feedback;
};

static struct entry entry_of(const struct batch *batch, const char *event, vk_handle object) {
  return (struct entry){event, batch->entry.function, batch->entry.context, .object = object};
}

struct batch batch_open(struct entry entry, const void *infos, size_t info_bytes, uint32_t count,
                        bool asks_for_feedback) {
  struct batch batch = {entry, count, info_bytes, infos, NULL, NULL};
  if (count == 0) return batch;
  batch.members = calloc(count, sizeof *batch.members);
  if (!batch.members) log_instant(entry_of(&batch, "unhooked", 0));
  batch.copies = batch.members && asks_for_feedback ? calloc(count, info_bytes) : NULL;
  if (batch.copies) batch.infos = memcpy(batch.copies, infos, count * info_bytes);
  return batch;
}

static void ask_for_feedback(struct member *member, struct vk_chain *copy, uint32_t stage_count) {
  // Early drivers want room for each stage's feedback too.
  struct vk_feedback *stages = calloc((size_t)stage_count + 1, sizeof *stages);
  if (!stages) return;
  member->request = (struct vk_feedback_info){{TYPE_FEEDBACK, copy->next}, &member->feedback, stage_count, stages};
  member->answer = &member->feedback;
  copy->next = &member->request.chain;
}

void batch_begin_member(struct batch *batch, uint32_t index, uint32_t stage_count) {
  if (!batch->members) return;
  struct member *member = &batch->members[index];
  size_t offset = index * batch->info_bytes;
  const struct vk_feedback_info *own = chain_find((const void *)((const char *)batch->infos + offset), TYPE_FEEDBACK);
  if (own) {
    member->answer = own->pipeline;
  } else if (batch->copies) {
    ask_for_feedback(member, (struct vk_chain *)(batch->copies + offset), stage_count);
  }
  if (index == 0 && batch->count > 1) log_instant(entry_of(batch, "batch", batch->count));
  member->record = log_begin(batch->entry);
  debug_group_log(batch->entry.function, batch->entry.context);
}

void batch_close(struct batch *batch, const vk_handle *handles) {
  for (uint32_t index = 0; batch->members && index < batch->count; index++) {
    struct member *member = &batch->members[index];
    vk_handle handle = handles ? handles[index] : 0;
    if (member->record && member->answer && handle) {
      member->record->argument = member->answer->flags;
      member->record->result = member->answer->duration_ns;
    }
    log_end_with(member->record, handle);
    first_use_reset(handle);
    free(member->request.stages);
  }
  free(batch->members);
  free(batch->copies);
}
