#include "draw_state.h"

#include <stdbool.h>
#include <stdio.h>

enum {
  GL_CULL_FACE = 0x0b44,
  GL_DEPTH_TEST = 0x0b71,
  GL_STENCIL_TEST = 0x0b90,
  GL_ALPHA_TEST = 0x0bc0,
  GL_BLEND = 0x0be2,
  GL_CLIP_DISTANCE0 = 0x3000,
  GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809e,
  GL_SAMPLE_SHADING = 0x8c36,
  GL_FRAMEBUFFER_SRGB = 0x8db9,
};

// The clip distances have the low eight bits.
enum { CLIP = 0xff, BLEND = 1 << 8, DEPTH = 1 << 9, STENCIL = 1 << 10, ALPHA = 1 << 11, CULL = 1 << 12 };
enum { COVERAGE = 1 << 13, SHADING = 1 << 14, SRGB = 1 << 15 };

uint32_t draw_state_switch_of(uint32_t capability) {
  // clang-format off
  switch (capability) {
    case GL_BLEND: return BLEND;
    case GL_DEPTH_TEST: return DEPTH;
    case GL_STENCIL_TEST: return STENCIL;
    case GL_ALPHA_TEST: return ALPHA;
    case GL_CULL_FACE: return CULL;
    case GL_SAMPLE_ALPHA_TO_COVERAGE: return COVERAGE;
    case GL_SAMPLE_SHADING: return SHADING;
    case GL_FRAMEBUFFER_SRGB: return SRGB;
    default: return capability - GL_CLIP_DISTANCE0 < 8 ? 1U << (capability - GL_CLIP_DISTANCE0) : 0;
  }
  // clang-format on
}

static uint32_t blending(const struct draw_state *state) {
  return state->switches & BLEND ? 1 + state->blend_factors * 31 + state->blend_equations : 0;
}

static uint32_t depth_test(const struct draw_state *state) {
  return state->switches & DEPTH ? 1 | state->is_depth_masked << 1 | state->depth_function << 2 : 0;
}

uint64_t draw_state_hash(const struct draw_state *state) {
  uint64_t hash = hash_word(HASH_START, state->switches | state->masked_colors << 16 | depth_test(state) << 20);
  return hash_word(hash_word(hash, blending(state)), state->framebuffer);
}

size_t draw_state_print(const struct draw_state *state, char text[DRAW_STATE_TEXT_BYTES]) {
  const struct {
    const char *name;
    uint32_t value;
  } parts[] = {{"blending", blending(state)},
               {"color-mask", state->masked_colors},
               {"depth-test", depth_test(state)},
               {"stencil-test", state->switches & STENCIL},
               {"alpha-test", state->switches & ALPHA},
               {"culling", state->switches & CULL},
               {"clipping", state->switches & CLIP},
               {"multisampling", state->switches & (COVERAGE | SHADING)},
               {"sRGB-conversion", state->switches & SRGB},
               {"render-target", state->framebuffer}};
  size_t length = 0;
  for (size_t index = 0; index < sizeof parts / sizeof *parts; index++) {
    if (!parts[index].value) continue;
    length += (size_t)snprintf(text + length, DRAW_STATE_TEXT_BYTES - length, "%s%s=%x", length ? " " : "",
                               parts[index].name, parts[index].value);
  }
  return length;
}

struct draw_state *draw_state_kept_for(uint64_t context) {
  enum { MAX_CONTEXTS = 1024 };
  static uint64_t contexts[MAX_CONTEXTS];
  static struct draw_state states[MAX_CONTEXTS];
  for (size_t index = 0; context && index < MAX_CONTEXTS; index++) {
    uint64_t owner = __atomic_load_n(&contexts[index], __ATOMIC_RELAXED);
    if (!owner)
      __atomic_compare_exchange_n(&contexts[index], &owner, context, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    if (!owner || owner == context) return &states[index];
  }
  return NULL;
}
