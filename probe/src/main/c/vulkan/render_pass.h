// What each subpass of a render pass draws to. A pipeline's state is only there to be read for targets that it has.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "abi.h"
#include "dispatch.h"

struct targets {
  uint64_t hash;  // Of their formats and sample counts, so that it is the same in every run.
  bool has_color, has_depth;
};

// All zero for a render pass that is not known.
struct targets render_pass_targets(const struct dispatch *dispatch, vk_handle pass, uint32_t subpass);
