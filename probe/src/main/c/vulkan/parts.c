#include "parts.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "../hash.h"

static void log_part(const struct parts *parts, const char *event, vk_handle object, uint64_t argument) {
  log_instant((struct entry){event, parts->call.function, parts->call.context, .object = object, .argument = argument});
}

static void log_data_part(const struct parts *parts, const char *event, enum data_type type, const void *data,
                          size_t bytes) {
  log_instant((struct entry){event, parts->call.function, parts->call.context, .data_type = type, .data = data,
                             .data_bytes = bytes});
}

static void add_state(struct parts *parts, const char *name, uint64_t value) {
  if (parts->state && value) (void)fprintf(parts->state, " %s=%" PRIx64, name, value);
}

static void add_entry_point(struct parts *parts, const char *name, const struct vk_specialization *constants) {
  if (name && strcmp(name, "main") != 0) log_data_part(parts, "entry-point", DATA_TEXT, name, strlen(name));
  for (uint32_t index = 0; parts->state && constants && index < constants->count; index++) {
    const struct vk_constant *constant = &constants->entries[index];
    uint64_t value = 0;
    if (constant->bytes > sizeof value || constant->offset + constant->bytes > constants->data_bytes) continue;
    if (constant->bytes) memcpy(&value, constants->data + constant->offset, constant->bytes);
    (void)fprintf(parts->state, " constant-%u=%" PRIx64, constant->id, value);
  }
}

static void add_code(struct parts *parts, const struct vk_stage_info *stage) {
  const struct vk_module_info *inlined = chain_find(&stage->chain, TYPE_SHADER_MODULE);
  const struct vk_identifier_info *identifier = chain_find(&stage->chain, TYPE_MODULE_IDENTIFIER);
  if (stage->module) {
    log_part(parts, "stage", stage->module, 0);
  } else if (inlined) {
    log_data_part(parts, "stage", DATA_SPIRV, inlined->code, inlined->code_bytes);
  } else if (identifier) {
    log_part(parts, "identifier", 0, hash_bytes(HASH_START, identifier->data, identifier->bytes));
  }
}

void parts_open(struct parts *parts, struct entry call) {
  *parts = (struct parts){call, NULL, NULL, 0};
  parts->state = open_memstream(&parts->state_text, &parts->state_bytes);
}

void parts_add_pipeline(struct parts *parts, const struct vk_chain *chain, uint32_t flags,
                        const struct vk_stage_info *stages, uint32_t stage_count,
                        const struct vk_libraries_info *libraries) {
  const struct vk_binaries_info *binaries = chain_find(chain, TYPE_BINARIES);
  uint32_t binary_count = binaries ? binaries->count : 0;
  for (uint32_t index = 0; index < binary_count; index++) log_part(parts, "binary", binaries->binaries[index], 0);
  for (uint32_t index = 0; index < stage_count; index++) {
    const struct vk_stage_info *stage = &stages[index];
    const struct vk_name_info *label = chain_find(&stage->chain, TYPE_NAME);
    const struct vk_subgroup_info *subgroup = chain_find(&stage->chain, TYPE_SUBGROUP_SIZE);
    // With binaries the stages' code is ignored, and may be gone.
    if (!binary_count) add_code(parts, stage);
    if (label && label->name) log_data_part(parts, "stage-label", DATA_TEXT, label->name, strlen(label->name));
    add_entry_point(parts, stage->entry_point, stage->specialization);
    add_state(parts, "subgroup-size", (subgroup ? (uint64_t)subgroup->size << 32 : 0) | stage->flags);
  }
  for (uint32_t index = 0; libraries && index < libraries->count; index++) {
    log_part(parts, "library", libraries->libraries[index], 0);
  }
  uint64_t all_flags = parts_flags(chain, flags);
  add_state(parts, "libraries", all_flags & PIPELINE_IS_LIBRARY);
  add_state(parts, "optimization", all_flags & PIPELINE_OPTIMIZATION);
  add_state(parts, "flags", all_flags & ~(PIPELINE_IS_LIBRARY | PIPELINE_OPTIMIZATION | PIPELINE_SAME_CODE));
}

void parts_add_shader_object(struct parts *parts, const struct vk_shader_info *info) {
  if (info->code_type == SHADER_CODE_SPIRV) {
    log_data_part(parts, "stage", DATA_SPIRV, info->code, info->code_bytes);
    add_entry_point(parts, info->entry_point, info->specialization);
  } else {
    log_part(parts, "binary", 0, hash_bytes(HASH_START, info->code, info->code_bytes));
  }
  add_state(parts, "linking", info->flags & SHADER_IS_LINKED);
  add_state(parts, "flags", info->flags & ~(uint32_t)SHADER_IS_LINKED);
  add_state(parts, "next-stage", info->next_stage);
}

void parts_close(struct parts *parts) {
  if (parts->state && fclose(parts->state) == 0) {
    size_t space = parts->state_bytes > 0;
    log_data_part(parts, "state", DATA_TEXT, parts->state_text + space, parts->state_bytes - space);
  }
  free(parts->state_text);
}
