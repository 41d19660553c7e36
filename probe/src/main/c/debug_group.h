// The debug groups that a thread has open, in GL or in a Vulkan command buffer. They name programs that nothing else
// does.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The name ends at a zero byte, or after that many.
void debug_group_open(const char *name, size_t max_bytes);
void debug_group_close(void);
// Logs the innermost one, if any, for the call that the thread logged last.
void debug_group_log(const char *function, uint64_t context);
