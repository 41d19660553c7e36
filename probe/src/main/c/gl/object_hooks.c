// The calls that say what a program is made of, what it is called, and which one draws.
#include "contents.h"
#include "current.h"
#include "hook.h"

enum { GL_SHADER_BINARY_FORMAT_SPIR_V = 0x9551 };

#define CREATE(name, parameters, arguments)            \
  HOOK(GLuint, name, UNWRAP parameters) {              \
    GLuint object = NEXT(name) arguments;              \
    log_instant(GL_ENTRY("create", .object = object)); \
    return object;                                     \
  }

#define SOURCE(name)                                                                                 \
  HOOK(void, name, GLuint shader, GLsizei count, const char *const *strings, const GLint *lengths) { \
    NEXT(name)(shader, count, strings, lengths);                                                     \
    contents_log_source(GL_ENTRY("source", .object = shader), count, strings, lengths);              \
  }

#define ATTACH(name, event)                                              \
  HOOK(void, name, GLuint program, GLuint shader) {                      \
    NEXT(name)(program, shader);                                         \
    log_instant(GL_ENTRY(event, .object = program, .argument = shader)); \
  }

#define LABEL(name)                                                                 \
  HOOK(void, name, GLenum type, GLuint object, GLsizei length, const char *label) { \
    NEXT(name)(type, object, length, label);                                        \
    contents_log_label(GL_ENTRY("label", .object = object), type, length, label);   \
  }

#define BIND(name, binding)         \
  HOOK(void, name, GLuint object) { \
    NEXT(name)(object);             \
    current.binding = object;       \
    current.has_changed = true;     \
  }

#define USE_STAGES(name)                                                                                           \
  HOOK(void, name, GLuint pipeline, GLuint stages, GLuint program) {                                               \
    NEXT(name)(pipeline, stages, program);                                                                         \
    log_instant(GL_ENTRY("use-stages", .object = pipeline | PIPELINE_BIT, .argument = program, .result = stages)); \
    first_use_reset(pipeline | PIPELINE_BIT);                                                                      \
    current.has_changed = true;                                                                                    \
  }

HOOK(void, glShaderBinary, GLsizei count, const GLuint *shaders, GLenum format, const void *binary, GLsizei bytes) {
  NEXT(glShaderBinary)(count, shaders, format, binary, bytes);
  if (format != GL_SHADER_BINARY_FORMAT_SPIR_V || !shaders || !binary || bytes < 0) return;
  for (GLsizei index = 0; index < count; index++) {
    log_instant(GL_ENTRY("source", .object = shaders[index], .data_type = DATA_SPIRV, .data = binary,
                         .data_bytes = (size_t)bytes));
  }
}

// Here it is a length of zero that means a label which ends in a zero byte.
HOOK(void, glLabelObjectEXT, GLenum type, GLuint object, GLsizei length, const char *label) {
  NEXT(glLabelObjectEXT)(type, object, length, label);
  if (length >= 0) contents_log_label(GL_ENTRY("label", .object = object), type, length ? length : -1, label);
}

// clang-format off
CREATE(glCreateShader, (GLenum type), (type))
CREATE(glCreateShaderObjectARB, (GLenum type), (type))
CREATE(glCreateProgram, (void), ())
CREATE(glCreateProgramObjectARB, (void), ())
SOURCE(glShaderSource)
SOURCE(glShaderSourceARB)
ATTACH(glAttachShader, "attach")
ATTACH(glAttachObjectARB, "attach")
ATTACH(glDetachShader, "detach")
ATTACH(glDetachObjectARB, "detach")
LABEL(glObjectLabel)
LABEL(glObjectLabelKHR)
BIND(glUseProgram, program)
BIND(glUseProgramObjectARB, program)
BIND(glBindProgramPipeline, pipeline)
BIND(glBindProgramPipelineEXT, pipeline)
USE_STAGES(glUseProgramStages)
USE_STAGES(glUseProgramStagesEXT)
