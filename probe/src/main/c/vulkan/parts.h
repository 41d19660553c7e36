// Logs what the next pipeline or shader object is made of: its code, and the state that makes it one variant of that.
#pragma once

#include <stdio.h>

#include "../log.h"
#include "abi.h"

struct parts {
  struct entry call;
  FILE *state;  // Null if memory was short. The log then has no state, which its reader takes as unknown.
  char *state_text;
  size_t state_bytes;
};

// It must stay where it is until it is closed.
void parts_open(struct parts *parts, struct entry call);
// All that every kind of pipeline has. The chain is its create info's.
void parts_add_pipeline(struct parts *parts, const struct vk_chain *chain, uint32_t flags,
                        const struct vk_stage_info *stages, uint32_t stage_count,
                        const struct vk_libraries_info *libraries);
void parts_add_shader_object(struct parts *parts, const struct vk_shader_info *info);
void parts_close(struct parts *parts);

// The flags in the chain replace the create info's own.
static inline uint64_t parts_flags(const struct vk_chain *chain, uint32_t flags) {
  const struct vk_flags_info *wide = chain_find(chain, TYPE_FLAGS);
  return wide ? wide->flags : flags;
}
