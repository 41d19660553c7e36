// A hook stands between the program and one GL function, and has that function's name, so that samples show it.
//
// A process may hold several functions of one name, from several libraries. So each file of hooks is compiled several
// times. Copy 0 is exported, for callers that link to the symbol. Each other copy serves one address that dlsym or a
// GetProcAddress found.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct hook {
  const char *name;
  size_t name_length;
  void *function;
  bool is_exported;
  void *next;  // Set once.
};

// Null if no hook has this name.
const struct hook *hook_exported_as(const char *name);
// What to give the program in place of the function that it found.
void *hook_around(const char *name, void *found);
// As hook_around, for the answer of the GetProcAddress at this address.
void *hook_around_answer(const char *name, void *found, void *get_proc_address);
// Finds what an exported hook's caller would have reached without us.
void *hook_resolve(struct hook *hook, void *caller);

static inline void *hook_next(struct hook *hook, void *caller) {
  void *next = __atomic_load_n(&hook->next, __ATOMIC_ACQUIRE);
  return __builtin_expect(next != NULL, 1) ? next : hook_resolve(hook, caller);
}

#if HOOK_COPY == 0
#define HOOK_LINKAGE __attribute__((visibility("default")))
#else
#define HOOK_LINKAGE static
#endif

// Opens the definition of a hook, and lists it in a section that the linker gathers.
#define HOOK(type, name, ...)                                                                       \
  HOOK_LINKAGE type name(__VA_ARGS__);                                                              \
  static struct hook hook_##name = {#name, sizeof #name - 1, (void *)name, !HOOK_COPY, NULL};       \
  __attribute__((section("hotpass_hooks"), used)) static struct hook *listed_##name = &hook_##name; \
  HOOK_LINKAGE type name(__VA_ARGS__)

#define NEXT(name) ((__typeof__(&name))hook_next(&hook_##name, __builtin_return_address(0)))
#define UNWRAP(...) __VA_ARGS__

// GL's types, so that the build needs none of its headers.
typedef unsigned GLenum, GLuint;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean;
