#include "log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "stopwatch.h"

struct header {
  char magic[8];
  uint64_t max_bytes;
  uint64_t allocated_bytes;  // hotpass raises it once the bytes exist, so a full disk cannot fault a write.
  uint64_t used_bytes;
  uint64_t lost_records;
  uint64_t is_closed;
};

static struct header *shared;

static struct header *map_log(const char *path) {
  int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0) return NULL;
  struct header header;
  void *mapping = MAP_FAILED;
  if (read(file, &header, sizeof header) == sizeof header && memcmp(header.magic, "hotpass1", 8) == 0) {
    mapping = mmap(NULL, header.max_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  close(file);
  if (mapping == MAP_FAILED) return NULL;
  madvise(mapping, header.max_bytes, MADV_DONTDUMP);
  return mapping;
}

// Runs before main, and so before the program can enter a sandbox.
__attribute__((constructor)) static void open_log(void) {
  int program_errno = errno;
  stopwatch_calibrate();
  const char *path = secure_getenv("HOTPASS_PROBE_LOG");
  if (path) __atomic_store_n(&shared, map_log(path), __ATOMIC_RELEASE);
  struct stat pid_namespace;
  log_instant((struct entry){.event = "process",
                             .function = "",
                             .object = stat("/proc/self/ns/pid", &pid_namespace) == 0 ? pid_namespace.st_ino : 0});
  errno = program_errno;
}

static struct record *reserve(uint64_t bytes) {
  struct header *header = __atomic_load_n(&shared, __ATOMIC_ACQUIRE);
  if (!header || __atomic_load_n(&header->is_closed, __ATOMIC_RELAXED)) return NULL;
  uint64_t used = __atomic_load_n(&header->used_bytes, __ATOMIC_RELAXED);
  do {
    if (used + bytes > __atomic_load_n(&header->allocated_bytes, __ATOMIC_ACQUIRE)) {
      __atomic_fetch_add(&header->lost_records, 1, __ATOMIC_RELAXED);
      return NULL;
    }
  } while (
      !__atomic_compare_exchange_n(&header->used_bytes, &used, used + bytes, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  struct record *record = (struct record *)((char *)header + used);
  __atomic_store_n(&record->bytes, (uint32_t)bytes, __ATOMIC_RELAXED);
  __atomic_thread_fence(__ATOMIC_RELEASE);
  return record;
}

// A start of zero is now.
static struct record *append(const struct entry *entry, uint64_t start_ns, uint64_t end_ns) {
  size_t event_bytes = strlen(entry->event) + 1;
  size_t function_bytes = strlen(entry->function) + 1;
  uint64_t data_bytes = entry->data_bytes < UINT32_MAX ? entry->data_bytes : UINT32_MAX;  // More than any log holds.
  struct record *record = reserve((sizeof *record + data_bytes + event_bytes + function_bytes + 7) & ~UINT64_C(7));
  if (!record) return NULL;
  record->pid = (uint32_t)getpid();
  record->tid = (uint32_t)syscall(SYS_gettid);
  record->data_type = entry->data_type;
  record->data_bytes = (uint32_t)data_bytes;
  record->context = entry->context;
  record->object = entry->object;
  record->argument = entry->argument;
  record->result = entry->result;
  if (entry->data) memcpy(log_data(record), entry->data, data_bytes);
  memcpy(log_data(record) + data_bytes, entry->event, event_bytes);
  memcpy(log_data(record) + data_bytes + event_bytes, entry->function, function_bytes);
  record->start_ns = start_ns ? start_ns : now_ns();
  record->end_ns = end_ns;
  __atomic_store_n(&record->is_filled, 1, __ATOMIC_RELEASE);
  return record;
}

struct record *log_begin(struct entry entry) {
  return append(&entry, 0, 0);
}

void log_end(struct record *record) {
  if (record) __atomic_store_n(&record->end_ns, now_ns(), __ATOMIC_RELEASE);
}

void log_end_with(struct record *record, uint64_t object) {
  if (record) record->object = object;
  log_end(record);
}

void log_instant(struct entry entry) {
  uint64_t now = now_ns();
  append(&entry, now, now);
}

void log_span(struct entry entry, uint64_t start_ns, uint64_t end_ns) {
  append(&entry, start_ns, end_ns);
}

void log_if_slow(struct entry entry, uint64_t start_ticks) {
  if (!stopwatch_may_be_slow(start_ticks)) return;
  struct span span = stopwatch_stop(start_ticks);
  if (span.end_ns - span.start_ns >= SLOW_NS) log_span(entry, span.start_ns, span.end_ns);
}
