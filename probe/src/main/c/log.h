// The log: a file that hotpass made, and that every recorded process maps. Writing takes no lock and opens no file, so
// it is safe after a fork or in a sandbox, and a process that dies loses nothing. LiveLog.java has the same layout.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum data_type { DATA_NONE, DATA_TEXT, DATA_GLSL, DATA_SPIRV };

// What to log. docs/probe.md says what each event puts in the numbers.
struct entry {
  const char *event;
  const char *function;
  uint64_t context, object, argument, result;
  enum data_type data_type;
  const void *data;  // If null, the caller fills in log_data().
  size_t data_bytes;
};

// It is followed by its data, then by its event and function, each ending in a zero byte.
struct record {
  uint32_t bytes;  // Written first, so that a reader can step over a record that was never filled in.
  uint32_t is_filled;
  uint32_t pid, tid;
  uint32_t data_type, data_bytes;
  uint64_t start_ns;
  uint64_t end_ns;  // Zero until the call returns.
  uint64_t context, object, argument, result;
};

// Logs the start of a call. Gives null where there is no log, or no room in it; the functions below accept that.
struct record *log_begin(struct entry entry);
void log_end(struct record *record);
// For a call that makes its object.
void log_end_with(struct record *record, uint64_t object);
void log_instant(struct entry entry);
void log_span(struct entry entry, uint64_t start_ns, uint64_t end_ns);
// For a call that has just returned, and began at this reading of the stopwatch.
void log_if_slow(struct entry entry, uint64_t start_ticks);

static inline char *log_data(struct record *record) {
  return (char *)(record + 1);
}
