// What the scenes that time themselves share.
#pragma once

#include <stdio.h>
#include <time.h>

static inline long long now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static inline void print_stopwatch(const char *name, long long start_ns) {
  printf("stopwatch %s %lld\n", name, now_ns() - start_ns);
}
