// A graphics pipeline's fixed state. What the specification calls ignored may be anything, a stale pointer included,
// and is not read: the state of parts that a library lacks, of targets that a subpass lacks, and all that is dynamic.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "abi.h"
#include "dispatch.h"

// Prints " NAME=HASH" for each kind of state that these parts of a pipeline have.
void fixed_state_print(FILE *text, const struct dispatch *dispatch, const struct vk_graphics_info *info,
                       uint32_t parts);
