// The calls that create shader modules, pipelines and shader objects, and the caches and binaries that those come from.
#include "../hash.h"
#include "../stopwatch.h"
#include "batch.h"
#include "dispatch.h"
#include "fixed_state.h"
#include "parts.h"

static vk_result vkCreateShaderModule(void *device, const struct vk_module_info *info, const void *allocator,
                                      vk_handle *module) {
  const struct dispatch *dispatch = dispatch_of(device);
  struct record *record = log_begin(
      VK_ENTRY("module", dispatch, .data_type = DATA_SPIRV, .data = info->code, .data_bytes = info->code_bytes));
  vk_result result = NEXT(dispatch, vkCreateShaderModule)(device, info, allocator, module);
  log_end_with(record, result < 0 ? 0 : *module);
  return result;
}

static vk_result vkCreatePipelineCache(void *device, const struct vk_cache_info *info, const void *allocator,
                                       vk_handle *cache) {
  const struct dispatch *dispatch = dispatch_of(device);
  log_instant(VK_ENTRY("cache", dispatch, .argument = info->data_bytes));
  return NEXT(dispatch, vkCreatePipelineCache)(device, info, allocator, cache);
}

// Only binaries that the program saved are loaded here. The first has the time of the call.
static vk_result vkCreatePipelineBinariesKHR(void *device, const struct vk_binary_source *source, const void *allocator,
                                             struct vk_binaries_info *made) {
  const struct dispatch *dispatch = dispatch_of(device);
  uint64_t start_ns = now_ns();
  vk_result result = NEXT(dispatch, vkCreatePipelineBinariesKHR)(device, source, allocator, made);
  uint64_t end_ns = now_ns();
  for (uint32_t index = 0; source->saved && made->binaries && index < source->saved->count; index++) {
    const struct vk_binary_key *key = &source->saved->keys[index];
    log_span(VK_ENTRY("load-binary", dispatch, .object = result >= 0 && index < made->count ? made->binaries[index] : 0,
                      .argument = hash_bytes(HASH_START, key->data, key->bytes)),
             index ? end_ns : start_ns, end_ns);
  }
  return result;
}

// Those that the create info itself describes. A pipeline that only joins libraries has none.
static uint32_t own_parts(const struct vk_graphics_info *info, const struct vk_libraries_info *libraries) {
  const struct vk_graphics_library_info *library = chain_find(&info->chain, TYPE_GRAPHICS_LIBRARY);
  if (library) return library->parts;
  return parts_flags(&info->chain, info->flags) & PIPELINE_IS_LIBRARY || (libraries && libraries->count) ? 0
                                                                                                         : ALL_PARTS;
}

static vk_result vkCreateGraphicsPipelines(void *device, vk_handle cache, uint32_t count,
                                           const struct vk_graphics_info *infos, const void *allocator,
                                           vk_handle *pipelines) {
  const struct dispatch *dispatch = dispatch_of(device);
  struct batch batch = batch_open(VK_ENTRY("pipeline", dispatch), infos, sizeof *infos, count, dispatch->has_feedback);
  for (uint32_t index = 0; index < count; index++) {
    const struct vk_graphics_info *info = &infos[index];
    const struct vk_libraries_info *libraries = chain_find(&info->chain, TYPE_LIBRARIES);
    uint32_t own = own_parts(info, libraries);
    uint32_t stage_count = own & (PART_GEOMETRY | PART_FRAGMENT) ? info->stage_count : 0;
    struct parts parts;
    parts_open(&parts, batch.entry);
    parts_add_pipeline(&parts, &info->chain, info->flags, info->stages, stage_count, libraries);
    if (parts.state) fixed_state_print(parts.state, dispatch, info, own);
    parts_close(&parts);
    batch_begin_member(&batch, index, stage_count);
  }
  vk_result result = NEXT(dispatch, vkCreateGraphicsPipelines)(device, cache, count, batch.infos, allocator, pipelines);
  batch_close(&batch, pipelines);
  return result;
}

static vk_result vkCreateComputePipelines(void *device, vk_handle cache, uint32_t count,
                                          const struct vk_compute_info *infos, const void *allocator,
                                          vk_handle *pipelines) {
  const struct dispatch *dispatch = dispatch_of(device);
  struct batch batch = batch_open(VK_ENTRY("pipeline", dispatch), infos, sizeof *infos, count, dispatch->has_feedback);
  for (uint32_t index = 0; index < count; index++) {
    struct parts parts;
    parts_open(&parts, batch.entry);
    parts_add_pipeline(&parts, &infos[index].chain, infos[index].flags, &infos[index].stage, 1, NULL);
    parts_close(&parts);
    batch_begin_member(&batch, index, 1);
  }
  vk_result result = NEXT(dispatch, vkCreateComputePipelines)(device, cache, count, batch.infos, allocator, pipelines);
  batch_close(&batch, pipelines);
  return result;
}

// A deferred call reads its arguments and writes its results after it has returned, so we touch neither.
static vk_result vkCreateRayTracingPipelinesKHR(void *device, vk_handle deferred, vk_handle cache, uint32_t count,
                                                const struct vk_ray_tracing_info *infos, const void *allocator,
                                                vk_handle *pipelines) {
  const struct dispatch *dispatch = dispatch_of(device);
  struct batch batch =
      batch_open(VK_ENTRY("pipeline", dispatch), infos, sizeof *infos, count, dispatch->has_feedback && !deferred);
  for (uint32_t index = 0; index < count; index++) {
    const struct vk_ray_tracing_info *info = &infos[index];
    struct parts parts;
    parts_open(&parts, batch.entry);
    parts_add_pipeline(&parts, &info->chain, info->flags, info->stages, info->stage_count, info->libraries);
    parts_close(&parts);
    batch_begin_member(&batch, index, info->stage_count);
  }
  vk_result result =
      NEXT(dispatch, vkCreateRayTracingPipelinesKHR)(device, deferred, cache, count, batch.infos, allocator, pipelines);
  batch_close(&batch, deferred ? NULL : pipelines);
  return result;
}

static vk_result vkCreateShadersEXT(void *device, uint32_t count, const struct vk_shader_info *infos,
                                    const void *allocator, vk_handle *shaders) {
  const struct dispatch *dispatch = dispatch_of(device);
  struct batch batch = batch_open(VK_ENTRY("pipeline", dispatch), infos, sizeof *infos, count, false);
  for (uint32_t index = 0; index < count; index++) {
    struct parts parts;
    parts_open(&parts, batch.entry);
    parts_add_shader_object(&parts, &infos[index]);
    parts_close(&parts);
    batch_begin_member(&batch, index, 1);
  }
  vk_result result = NEXT(dispatch, vkCreateShadersEXT)(device, count, infos, allocator, shaders);
  batch_close(&batch, shaders);
  return result;
}

const struct vk_hook build_hooks[] = {{"vkCreateShaderModule", vkCreateShaderModule},
                                      {"vkCreatePipelineCache", vkCreatePipelineCache},
                                      {"vkCreatePipelineBinariesKHR", vkCreatePipelineBinariesKHR},
                                      {"vkCreateGraphicsPipelines", vkCreateGraphicsPipelines},
                                      {"vkCreateComputePipelines", vkCreateComputePipelines},
                                      {"vkCreateRayTracingPipelinesKHR", vkCreateRayTracingPipelinesKHR},
                                      {"vkCreateShadersEXT", vkCreateShadersEXT},
                                      {NULL, NULL}};
