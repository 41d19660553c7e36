// Joins the Vulkan loader's chain of layers.
#include <stdio.h>
#include <string.h>

#include "../log.h"
#include "dispatch.h"

// Takes our link, and leaves the next layer its own.
static const struct vk_layer_link *take_link(const struct vk_chain *chain, int32_t type) {
  struct vk_loader_info *info = (struct vk_loader_info *)chain_find(chain, type);
  while (info && info->function != LOADER_LINK) info = (struct vk_loader_info *)chain_find(info->chain.next, type);
  const struct vk_layer_link *link = info ? info->link : NULL;
  if (link) info->link = link->next;
  return link;
}

static vk_result vkCreateInstance(const struct vk_instance_info *info, const void *allocator, void **instance) {
  const struct vk_layer_link *link = take_link(&info->chain, TYPE_LOADER_INSTANCE);
  if (!link) return RESULT_INITIALIZATION_FAILED;
  struct dispatch *dispatch = dispatch_claim();
  if (!dispatch) return RESULT_OUT_OF_HOST_MEMORY;
  vk_get_proc_address *get_proc = link->get_instance_proc;
  vk_result result = ((__typeof__(&vkCreateInstance))get_proc(NULL, __func__))(info, allocator, instance);
  if (result < 0) {
    dispatch_release(dispatch);
    return result;
  }
  dispatch->has_feedback = info->application && info->application->api_version >= VERSION_1_3;
  const char *engine = info->application ? info->application->engine : NULL;
  (void)snprintf(dispatch->engine, sizeof dispatch->engine, "%s", engine ? engine : "");
  dispatch->vkDestroyInstance = get_proc(*instance, "vkDestroyInstance");
  dispatch->vkGetPhysicalDeviceProperties = get_proc(*instance, "vkGetPhysicalDeviceProperties");
  dispatch_bind(dispatch, *instance, get_proc);
  return result;
}

// Creation feedback may be asked for only where the program itself could: we turn on no extension.
static bool allows_feedback(const struct dispatch *instance, void *physical_device, const struct vk_device_info *info) {
  for (uint32_t index = 0; index < info->extension_count; index++) {
    if (strcmp(info->extensions[index], "VK_EXT_pipeline_creation_feedback") == 0) return true;
  }
  if (!instance->has_feedback) return false;
  struct vk_device_properties properties;
  ((void (*)(void *, struct vk_device_properties *))instance->vkGetPhysicalDeviceProperties)(physical_device,
                                                                                             &properties);
  return properties.api_version >= VERSION_1_3;
}

static vk_result vkCreateDevice(void *physical_device, const struct vk_device_info *info, const void *allocator,
                                void **device) {
  const struct vk_layer_link *link = take_link(&info->chain, TYPE_LOADER_DEVICE);
  const struct dispatch *instance = dispatch_of(physical_device);
  if (!link || !instance) return RESULT_INITIALIZATION_FAILED;
  struct dispatch *dispatch = dispatch_claim();
  if (!dispatch) return RESULT_OUT_OF_HOST_MEMORY;
  vk_get_proc_address *get_proc = link->get_device_proc;
  __typeof__(&vkCreateDevice) next = link->get_instance_proc(instance->object, __func__);
  vk_result result = next(physical_device, info, allocator, device);
  if (result < 0) {
    dispatch_release(dispatch);
    return result;
  }
  dispatch->has_feedback = allows_feedback(instance, physical_device, info);
#define FIND(name) dispatch->name = get_proc(*device, #name);
  DEVICE_FUNCTIONS(FIND)
  dispatch_bind(dispatch, *device, get_proc);
  log_instant(VK_ENTRY("device", dispatch, .data_type = DATA_TEXT, .data = instance->engine,
                       .data_bytes = strlen(instance->engine)));
  return result;
}

// The entry goes first: once the object is destroyed, another thread's new one may get its key.
#define DESTROY(name)                                     \
  static void name(void *object, const void *allocator) { \
    if (!object) return;                                  \
    struct dispatch *dispatch = dispatch_of(object);      \
    __typeof__(&name) next = NEXT(dispatch, name);        \
    dispatch_release(dispatch);                           \
    next(object, allocator);                              \
  }

DESTROY(vkDestroyInstance)
DESTROY(vkDestroyDevice)

static void *find(const struct vk_hook *hooks, const char *name) {
  while (hooks->name && strcmp(hooks->name, name) != 0) hooks++;
  return hooks->function;
}

// An instance is asked for these too. A function is offered only where the next layer has it.
static void *get_device_proc(void *object, const char *name) {
  static const struct vk_hook own[] = {
      {"vkGetDeviceProcAddr", get_device_proc}, {"vkDestroyDevice", vkDestroyDevice}, {NULL, NULL}};
  const struct dispatch *dispatch = object ? dispatch_of(object) : NULL;
  void *next = dispatch ? dispatch->get_proc(object, name) : NULL;
  void *hook = find(own, name);
  if (hook) return hook;
  hook = find(build_hooks, name);
  if (!hook) hook = find(use_hooks, name);
  if (!hook) hook = find(render_pass_hooks, name);
  if (!hook) hook = find(wait_hooks, name);
  return next && hook ? hook : next;
}

static void *get_instance_proc(void *instance, const char *name) {
  static const struct vk_hook own[] = {{"vkGetInstanceProcAddr", get_instance_proc},
                                       {"vkCreateInstance", vkCreateInstance},
                                       {"vkDestroyInstance", vkDestroyInstance},
                                       {"vkCreateDevice", vkCreateDevice},
                                       {NULL, NULL}};
  void *hook = find(own, name);
  return hook ? hook : get_device_proc(instance, name);
}

// The layer's manifest names it.
__attribute__((visibility("default"))) vk_result hotpass_negotiate_layer(struct vk_negotiation *negotiation) {
  if (negotiation->version < 2) return RESULT_INITIALIZATION_FAILED;
  negotiation->version = 2;
  negotiation->get_instance_proc = get_instance_proc;
  negotiation->get_device_proc = get_device_proc;
  negotiation->get_physical_device_proc = NULL;
  return 0;
}
