// FNV-1a, which is the same in every run.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  return (hash ^ word) * UINT64_C(0x100000001b3);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t bytes) {
  for (size_t index = 0; data && index < bytes; index++) hash = hash_word(hash, ((const unsigned char *)data)[index]);
  return hash;
}

// For a log, where 32 bits are enough to tell one program's states apart.
static inline uint32_t hash_short(uint64_t hash) {
  return (uint32_t)(hash ^ hash >> 32);
}
