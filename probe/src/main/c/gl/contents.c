#include "contents.h"

#include <string.h>

#include "../hash.h"
#include "current.h"

enum {
  GL_SHADER = 0x82e1,
  GL_PROGRAM = 0x82e2,
  GL_PROGRAM_PIPELINE = 0x82e4,
  GL_PROGRAM_OBJECT_EXT = 0x8b40,
  GL_SHADER_OBJECT_EXT = 0x8b48,
  GL_PROGRAM_PIPELINE_OBJECT_EXT = 0x8a4f,
};

static size_t length_of(const char *const *strings, const GLint *lengths, GLsizei index) {
  if (!strings[index]) return 0;
  return lengths && lengths[index] >= 0 ? (size_t)lengths[index] : strlen(strings[index]);
}

void contents_log_source(struct entry entry, GLsizei count, const char *const *strings, const GLint *lengths) {
  if (!strings || count < 0) return;
  entry.data_type = DATA_GLSL;
  for (GLsizei index = 0; index < count; index++) entry.data_bytes += length_of(strings, lengths, index);
  struct record *record = log_begin(entry);
  if (!record) return;
  size_t offset = 0;
  for (GLsizei index = 0; index < count; index++) {
    size_t length = length_of(strings, lengths, index);
    if (length == 0 || length > entry.data_bytes - offset) continue;
    memcpy(log_data(record) + offset, strings[index], length);
    offset += length;
  }
  log_end(record);
}

void contents_log_label(struct entry entry, GLenum type, GLsizei length, const char *label) {
  if (type == GL_PROGRAM_PIPELINE || type == GL_PROGRAM_PIPELINE_OBJECT_EXT) {
    entry.object |= PIPELINE_BIT;
  } else if (type != GL_SHADER && type != GL_PROGRAM && type != GL_PROGRAM_OBJECT_EXT && type != GL_SHADER_OBJECT_EXT) {
    return;
  }
  if (!label) return;
  entry.data_type = DATA_TEXT;
  entry.data = label;
  entry.data_bytes = length < 0 ? strlen(label) : strnlen(label, (size_t)length);
  log_instant(entry);
}

uint64_t contents_hash(const void *binary, GLsizei bytes) {
  return hash_bytes(HASH_START, binary, bytes < 0 ? 0 : (size_t)bytes);
}
