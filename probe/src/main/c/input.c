// Notes which file a process was started on, since a compiler is known by its input. No other argument is kept.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool has_source_ending(const char *word) {
  static const char *const endings[] = {
      ".glsl", ".vert",  ".frag",  ".comp",  ".geom",  ".tesc", ".tese", ".mesh",   ".task",        ".rgen",
      ".rint", ".rahit", ".rchit", ".rmiss", ".rcall", ".vs",   ".fs",   ".vsh",    ".fsh",         ".hlsl",
      ".fx",   ".wgsl",  ".slang", ".metal", ".sksl",  ".cl",   ".spv",  ".spvasm", ".dxil",        ".dxbc",
      ".ll",   ".bc",    ".mir",   ".ptx",   ".c",     ".cc",   ".cpp",  ".cu",     ".shader_test", ".pipe"};
  const char *ending = strrchr(word, '.');
  for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++) {
    if (strcmp(ending, endings[i]) == 0) return true;
  }
  return false;
}

// The only source among the arguments, where one after -o is an output. Null if there are none, or several.
static const char *find_input(int count, char **words) {
  const char *input = NULL;
  for (int i = 1; i < count; i++) {
    bool is_output = strcmp(words[i - 1], "-o") == 0 || strcmp(words[i - 1], "--output") == 0;
    if (!is_output && has_source_ending(words[i]) && access(words[i], R_OK) == 0) {
      if (input && strcmp(input, words[i]) != 0) return NULL;
      input = words[i];
    }
  }
  return input;
}

// A note is "NAMESPACE PID TIME BYTES PATH", a zero byte, the folder that the path starts from or nothing, and a zero
// byte. One write appends it, so notes never mix.
static void write_note(const char *notes_path, const char *input, bool needs_folder) {
  struct stat file;
  struct stat pid_namespace;
  struct timespec now;
  if (stat(input, &file) != 0 || stat("/proc/self/ns/pid", &pid_namespace) != 0) return;
  clock_gettime(CLOCK_MONOTONIC, &now);
  char folder[PATH_MAX];
  if (!needs_folder || !getcwd(folder, sizeof folder)) folder[0] = 0;
  char note[(2 * PATH_MAX) + 100];
  int length = snprintf(note, sizeof note, "%llu %d %lld %lld %s%c%s", (unsigned long long)pid_namespace.st_ino,
                        getpid(), (now.tv_sec * 1000000000LL) + now.tv_nsec, (long long)file.st_size, input, 0, folder);
  int notes = length > 0 && (size_t)length < sizeof note ? open(notes_path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
  if (notes >= 0) {
    (void)!write(notes, note, (size_t)length + 1);
    close(notes);
  }
}

// glibc gives a constructor the arguments of main. A bench names the file itself, whatever its ending.
__attribute__((constructor)) static void note_input(int count, char **words) {
  int program_errno = errno;
  const char *notes_path = secure_getenv("HOTPASS_INPUTS");
  const char *given = secure_getenv("HOTPASS_INPUT");
  const char *input = !notes_path ? NULL : given && *given ? given : find_input(count, words);
  if (input) write_note(notes_path, input, input != given && *input != '/');
  errno = program_errno;
}
