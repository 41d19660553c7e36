// Usage: host binary_scene.so
// No software driver has VK_KHR_pipeline_binary, so this is both the loader above the layer and the driver below it.
// It creates a pipeline from a saved binary, and another from SPIR-V after its binary was refused.
#include <assert.h>
#include <dlfcn.h>
#include <string.h>

#include "../../main/c/vulkan/abi.h"

static void *table;
static void *object = &table;
static vk_handle last_handle;

static vk_result create_instance(const void *info, const void *allocator, void **made) {
  *made = &object;
  return 0;
}

static vk_result create_device(void *physical, const void *info, const void *allocator, void **made) {
  static void *device = &object;
  *made = &device;
  return 0;
}

static vk_result create_binaries(void *device, const struct vk_binary_source *source, const void *allocator,
                                 struct vk_binaries_info *made) {
  *(vk_handle *)made->binaries = source->saved->keys[0].data[0] == 's' ? 0 : ++last_handle;
  return *made->binaries ? 0 : RESULT_INITIALIZATION_FAILED;
}

static vk_result create_pipelines(void *device, vk_handle cache, uint32_t count, const void *infos,
                                  const void *allocator, vk_handle *made) {
  *made = ++last_handle;
  return 0;
}

static void *get_proc(void *from, const char *name) {
  if (strcmp(name, "vkCreateInstance") == 0) return create_instance;
  if (strcmp(name, "vkCreateDevice") == 0) return create_device;
  if (strcmp(name, "vkCreatePipelineBinariesKHR") == 0) return create_binaries;
  return strcmp(name, "vkCreateComputePipelines") == 0 ? create_pipelines : NULL;
}

int run(void) {
  struct vk_negotiation layer = {.version = 2};
  assert(((vk_result(*)(void *))dlsym(RTLD_DEFAULT, "hotpass_negotiate_layer"))(&layer) == 0);
#define CALL(from, name, like) ((__typeof__(&like))layer.get_instance_proc(from, name))
  struct vk_layer_link link = {NULL, get_proc, get_proc};
  void *instance;
  void *device;
  struct vk_loader_info for_instance = {{TYPE_LOADER_INSTANCE}, LOADER_LINK, &link};
  struct vk_loader_info for_device = {{TYPE_LOADER_DEVICE}, LOADER_LINK, &link};
  CALL(NULL, "vkCreateInstance", create_instance)
  (&(struct vk_instance_info){{1, &for_instance.chain}}, NULL, &instance);
  CALL(instance, "vkCreateDevice", create_device)
  (instance, &(struct vk_device_info){{3, &for_device.chain}}, NULL, &device);
  for (int is_stale = 0; is_stale < 2; is_stale++) {
    struct vk_binary_key key = {.bytes = 1, .data = {is_stale ? 's' : 'f'}};
    struct vk_module_info code = {{TYPE_SHADER_MODULE}, .code_bytes = 4, .code = is_stale ? "code" : (void *)8};
    struct vk_name_info label = {{TYPE_NAME, &code.chain}, .name = is_stale ? "stale" : "fresh"};
    struct vk_binaries_info binaries = {{TYPE_BINARIES}, 1, &(vk_handle){0}};
    struct vk_binary_source source = {.saved = &(struct vk_saved_binaries){1, &key}};
    binaries.count =
        CALL(device, "vkCreatePipelineBinariesKHR", create_binaries)(device, &source, NULL, &binaries) == 0;
    struct vk_compute_info info = {{29, &binaries.chain}, .stage = {{18, &label.chain}, .entry_point = "main"}};
    CALL(device, "vkCreateComputePipelines", create_pipelines)(device, 0, 1, &info, NULL, &(vk_handle){0});
  }
  return 0;
}
