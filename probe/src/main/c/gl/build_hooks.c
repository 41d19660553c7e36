// The calls that build a program, and those that wait for a build.
#include "../debug_group.h"
#include "../stopwatch.h"
#include "contents.h"
#include "current.h"
#include "hook.h"

enum { GL_COMPILE_STATUS = 0x8b81, GL_LINK_STATUS = 0x8b82 };

static void note_rebuilt(const char *function, uint64_t object) {
  debug_group_log(function, current.context);
  first_use_reset(object);
  current.has_changed = true;
}

#define COMPILE(name, parameters, arguments)                                  \
  HOOK(void, name, UNWRAP parameters) {                                       \
    struct record *record = log_begin(GL_ENTRY("compile", .object = shader)); \
    NEXT(name) arguments;                                                     \
    log_end(record);                                                          \
  }

#define LINK(name)                                                          \
  HOOK(void, name, GLuint program) {                                        \
    struct record *record = log_begin(GL_ENTRY("link", .object = program)); \
    NEXT(name)(program);                                                    \
    log_end(record);                                                        \
    note_rebuilt(#name, program);                                           \
  }

#define COMPILE_AND_LINK(name)                                                 \
  HOOK(GLuint, name, GLenum type, GLsizei count, const char *const *strings) { \
    contents_log_source(GL_ENTRY("stage"), count, strings, NULL);              \
    struct record *record = log_begin(GL_ENTRY("compile-and-link"));           \
    GLuint program = NEXT(name)(type, count, strings);                         \
    log_end_with(record, program);                                             \
    note_rebuilt(#name, program);                                              \
    return program;                                                            \
  }

#define LOAD_BINARY(name)                                                                            \
  HOOK(void, name, GLuint program, GLenum format, const void *binary, GLsizei bytes) {               \
    uint64_t hash = contents_hash(binary, bytes);                                                    \
    struct record *record = log_begin(GL_ENTRY("load-binary", .object = program, .argument = hash)); \
    NEXT(name)(program, format, binary, bytes);                                                      \
    log_end(record);                                                                                 \
    note_rebuilt(#name, program);                                                                    \
  }

#define SAVE_BINARY(name)                                                                         \
  HOOK(void, name, GLuint program, GLsizei room, GLsizei *bytes, GLenum *format, void *binary) {  \
    struct record *record = log_begin(GL_ENTRY("save-binary", .object = program));                \
    NEXT(name)(program, room, bytes, format, binary);                                             \
    log_end(record);                                                                              \
    if (record) record->argument = contents_hash(binary, bytes && *bytes < room ? *bytes : room); \
  }

#define STATUS(name)                                                           \
  HOOK(void, name, GLuint object, GLenum wanted, GLint *answer) {              \
    if (answer && (wanted == GL_COMPILE_STATUS || wanted == GL_LINK_STATUS)) { \
      struct record *record = log_begin(GL_ENTRY("status", .object = object)); \
      NEXT(name)(object, wanted, answer);                                      \
      if (record) record->result = *answer != 0;                               \
      log_end(record);                                                         \
    } else {                                                                   \
      uint64_t start_ticks = stopwatch_ticks();                                \
      NEXT(name)(object, wanted, answer);                                      \
      current_log_query(#name, object, start_ticks);                           \
    }                                                                          \
  }

#define INFO_LOG(name)                                                         \
  HOOK(void, name, GLuint object, GLsizei room, GLsizei *length, char *text) { \
    uint64_t start_ticks = stopwatch_ticks();                                  \
    NEXT(name)(object, room, length, text);                                    \
    current_log_query(#name, object, start_ticks);                             \
  }

#define LOCATION(name)                                      \
  HOOK(GLint, name, GLuint program, const char *variable) { \
    uint64_t start_ticks = stopwatch_ticks();               \
    GLint location = NEXT(name)(program, variable);         \
    current_log_query(#name, program, start_ticks);         \
    return location;                                        \
  }

// clang-format off
COMPILE(glCompileShader, (GLuint shader), (shader))
COMPILE(glCompileShaderARB, (GLuint shader), (shader))
COMPILE(glSpecializeShader, (GLuint shader, const char *entry, GLuint n, const GLuint *ids, const GLuint *values), (shader, entry, n, ids, values))
COMPILE(glSpecializeShaderARB, (GLuint shader, const char *entry, GLuint n, const GLuint *ids, const GLuint *values), (shader, entry, n, ids, values))
LINK(glLinkProgram)
LINK(glLinkProgramARB)
COMPILE_AND_LINK(glCreateShaderProgramv)
COMPILE_AND_LINK(glCreateShaderProgramvEXT)
LOAD_BINARY(glProgramBinary)
LOAD_BINARY(glProgramBinaryOES)
SAVE_BINARY(glGetProgramBinary)
SAVE_BINARY(glGetProgramBinaryOES)
STATUS(glGetShaderiv)
STATUS(glGetProgramiv)
STATUS(glGetObjectParameterivARB)
INFO_LOG(glGetShaderInfoLog)
INFO_LOG(glGetProgramInfoLog)
INFO_LOG(glGetInfoLogARB)
LOCATION(glGetUniformLocation)
LOCATION(glGetUniformLocationARB)
LOCATION(glGetUniformBlockIndex)
LOCATION(glGetAttribLocation)
