// The part of a context's state for which drivers compile a program again, as far as single calls show it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "../hash.h"

// All zero is the state of a new context.
struct draw_state {
  uint32_t switches;  // A bit for each capability that is not as it began.
  uint32_t blend_factors, blend_equations, masked_colors, depth_function, is_depth_masked, framebuffer;
};

enum { DRAW_STATE_TEXT_BYTES = 256 };

// Zero for a capability that is not followed.
uint32_t draw_state_switch_of(uint32_t capability);
uint64_t draw_state_hash(const struct draw_state *state);
// Writes what docs/probe.md describes, and gives its length.
size_t draw_state_print(const struct draw_state *state, char text[DRAW_STATE_TEXT_BYTES]);

// A context keeps its state while it is not current. Null once a process has had very many.
struct draw_state *draw_state_kept_for(uint64_t context);
