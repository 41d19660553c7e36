// The little of Vulkan's ABI that the layer touches, on 64-bit Linux, so that the build needs none of its headers.
// A test holds it against them.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int32_t vk_result;  // Errors are negative.
typedef uint64_t vk_handle;
typedef void *vk_get_proc_address(void *object, const char *name);

enum {
  RESULT_OUT_OF_HOST_MEMORY = -1,
  RESULT_INITIALIZATION_FAILED = -3,
  TYPE_SHADER_MODULE = 16,
  TYPE_LOADER_INSTANCE = 47,
  TYPE_LOADER_DEVICE = 48,
  TYPE_RENDERING = 1000044002,
  TYPE_NAME = 1000128000,
  TYPE_FEEDBACK = 1000192000,
  TYPE_SUBGROUP_SIZE = 1000225001,
  TYPE_LIBRARIES = 1000290000,
  TYPE_GRAPHICS_LIBRARY = 1000320002,
  TYPE_MODULE_IDENTIFIER = 1000462002,
  TYPE_FLAGS = 1000470005,
  TYPE_BINARIES = 1000483002,
  OBJECT_SHADER_MODULE = 15,
  OBJECT_PIPELINE = 19,
  OBJECT_SHADER = 1000482000,
  LOADER_LINK = 0,
  PART_VERTEX_INPUT = 0x1,
  PART_GEOMETRY = 0x2,
  PART_FRAGMENT = 0x4,
  PART_OUTPUT = 0x8,
  ALL_PARTS = 0xf,
  STAGE_VERTEX = 0x1,
  STAGE_TESSELLATION = 0x2 | 0x4,
  SHADER_IS_LINKED = 0x1,
  SHADER_CODE_SPIRV = 1,
  VERSION_1_3 = 1 << 22 | 3 << 12,
};

#define PIPELINE_IS_LIBRARY UINT64_C(0x800)
#define PIPELINE_OPTIMIZATION UINT64_C(0x800401)
// Flags that say how to create a pipeline, and leave what is created as it is.
#define PIPELINE_SAME_CODE UINT64_C(0x800003c6)

struct vk_chain {
  int32_t type;
  const struct vk_chain *next;
};

static inline const void *chain_find(const struct vk_chain *chain, int32_t type) {
  while (chain && chain->type != type) chain = chain->next;
  return chain;
}

struct vk_negotiation {
  struct vk_chain chain;
  uint32_t version;
  vk_get_proc_address *get_instance_proc, *get_device_proc, *get_physical_device_proc;
};

struct vk_layer_link {
  struct vk_layer_link *next;
  vk_get_proc_address *get_instance_proc;
  vk_get_proc_address *get_device_proc;  // Only in a device's link.
};

struct vk_loader_info {
  struct vk_chain chain;
  int32_t function;
  struct vk_layer_link *link;
};

struct vk_application_info {
  struct vk_chain chain;
  const char *name;
  uint32_t version;
  const char *engine;
  uint32_t engine_version, api_version;
};

struct vk_instance_info {
  struct vk_chain chain;
  uint32_t flags;
  const struct vk_application_info *application;
};

struct vk_device_info {
  struct vk_chain chain;
  uint32_t flags, queue_count;
  const void *queues;
  uint32_t layer_count;
  const void *layers;
  uint32_t extension_count;
  const char *const *extensions;
};

struct vk_device_properties {
  uint32_t api_version;
  uint64_t rest[102];
};

struct vk_present_info {
  struct vk_chain chain;
  uint32_t semaphore_count;
  const void *semaphores;
  uint32_t swapchain_count;
  const vk_handle *swapchains;
};

struct vk_name_info {
  struct vk_chain chain;
  int32_t object_type;
  vk_handle object;
  const char *name;
};

struct vk_label {
  struct vk_chain chain;
  const char *name;
};

struct vk_cache_info {
  struct vk_chain chain;
  uint32_t flags;
  size_t data_bytes;
};

struct vk_constant {
  uint32_t id, offset;
  size_t bytes;
};

struct vk_specialization {
  uint32_t count;
  const struct vk_constant *entries;
  size_t data_bytes;
  const char *data;
};

struct vk_subgroup_info {
  struct vk_chain chain;
  uint32_t size;
};

struct vk_identifier_info {
  struct vk_chain chain;
  uint32_t bytes;
  const void *data;
};

struct vk_flags_info {
  struct vk_chain chain;
  uint64_t flags;
};

// Both the binaries that a pipeline is created from, and those that vkCreatePipelineBinariesKHR gives.
struct vk_binaries_info {
  struct vk_chain chain;
  uint32_t count;
  const vk_handle *binaries;
};

struct vk_binary_key {
  struct vk_chain chain;
  uint32_t bytes;
  uint8_t data[32];
};

struct vk_saved_binaries {
  uint32_t count;
  const struct vk_binary_key *keys;
};

struct vk_binary_source {
  struct vk_chain chain;
  const struct vk_saved_binaries *saved;
};

struct vk_module_info {
  struct vk_chain chain;
  uint32_t flags;
  size_t code_bytes;
  const void *code;
};

struct vk_stage_info {
  struct vk_chain chain;
  uint32_t flags, stage;
  vk_handle module;
  const char *entry_point;
  const struct vk_specialization *specialization;
};

struct vk_libraries_info {
  struct vk_chain chain;
  uint32_t count;
  const vk_handle *libraries;
};

struct vk_graphics_library_info {
  struct vk_chain chain;
  uint32_t parts;
};

struct vk_graphics_info {
  struct vk_chain chain;
  uint32_t flags, stage_count;
  const struct vk_stage_info *stages;
  const struct vk_vertex_input *vertex_input;
  const struct vk_input_assembly *input_assembly;
  const struct vk_tessellation *tessellation;
  const struct vk_viewports *viewports;
  const struct vk_rasterization *rasterization;
  const struct vk_multisampling *multisampling;
  const struct vk_depth_stencil *depth_stencil;
  const struct vk_blending *blending;
  const struct vk_dynamic_state *dynamic;
  vk_handle layout, render_pass;
  uint32_t subpass;
  uint64_t rest[2];
};

struct vk_compute_info {
  struct vk_chain chain;
  uint32_t flags;
  struct vk_stage_info stage;
  uint64_t rest[3];
};

struct vk_ray_tracing_info {
  struct vk_chain chain;
  uint32_t flags, stage_count;
  const struct vk_stage_info *stages;
  uint64_t groups_and_depth[3];
  const struct vk_libraries_info *libraries;
  uint64_t rest[5];
};

struct vk_shader_info {
  struct vk_chain chain;
  uint32_t flags, stage, next_stage;
  int32_t code_type;
  size_t code_bytes;
  const void *code;
  const char *entry_point;
  uint64_t layout[4];
  const struct vk_specialization *specialization;
};

struct vk_feedback {
  uint32_t flags;
  uint64_t duration_ns;
};

struct vk_feedback_info {
  struct vk_chain chain;
  struct vk_feedback *pipeline;
  uint32_t stage_count;
  struct vk_feedback *stages;
};
