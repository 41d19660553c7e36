// Remembers which programs and pipelines have been used since they were built, with no lock and no allocation. Two that
// share a slot make a use count as the first again, which the log's reader sees through.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The object was built anew, so its next use is a first one in every context.
void first_use_reset(uint64_t object);
// Whether this use is the first in a context, or in a state of one. The next is not.
bool first_use_take(uint64_t context, uint64_t object);
