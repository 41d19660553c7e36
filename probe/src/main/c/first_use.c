#include "first_use.h"

#define SLOT_BITS 16
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)  // Spreads both small names and aligned addresses.

static uint32_t builds[1 << SLOT_BITS];
// Each key has two slots to choose from, so that two busy objects seldom push each other out.
static uint64_t used[1 << SLOT_BITS];

static uint64_t slot_of(uint64_t key) {
  return key * GOLDEN_RATIO >> (64 - SLOT_BITS);
}

// The low half tells objects apart, and the high half their builds.
static uint64_t tag_of(uint64_t context, uint64_t object) {
  uint64_t build = __atomic_load_n(&builds[slot_of(object)], __ATOMIC_RELAXED);
  return build << 32 | (uint32_t)((context + object) * GOLDEN_RATIO >> 16) | 1;
}

void first_use_reset(uint64_t object) {
  __atomic_fetch_add(&builds[slot_of(object)], 1, __ATOMIC_RELAXED);
}

bool first_use_take(uint64_t context, uint64_t object) {
  uint64_t slot = slot_of(context + object);
  uint64_t tag = tag_of(context, object);
  if (__atomic_load_n(&used[slot], __ATOMIC_RELAXED) == tag ||
      __atomic_load_n(&used[slot ^ 1], __ATOMIC_RELAXED) == tag) {
    return false;
  }
  uint64_t earlier = __atomic_exchange_n(&used[slot], tag, __ATOMIC_RELAXED);
  if (earlier && (uint32_t)earlier != (uint32_t)tag) __atomic_store_n(&used[slot ^ 1], earlier, __ATOMIC_RELAXED);
  return true;
}
