// The next layer's functions, for each instance and device.
#pragma once

#include <stdbool.h>

#include "abi.h"

#define WAIT_FUNCTIONS(each)                                                                                          \
  each(vkWaitForFences) each(vkWaitSemaphores) each(vkWaitSemaphoresKHR) each(vkQueueWaitIdle) each(vkDeviceWaitIdle) \
      each(vkAcquireNextImageKHR) each(vkAcquireNextImage2KHR) each(vkWaitForPresentKHR)

#define DEVICE_FUNCTIONS(each)                                                                                   \
  each(vkDestroyDevice) each(vkQueuePresentKHR) each(vkSetDebugUtilsObjectNameEXT) each(vkCreateShaderModule)    \
      each(vkCreateGraphicsPipelines) each(vkCreateComputePipelines) each(vkCreateRayTracingPipelinesKHR)        \
          each(vkCreateShadersEXT) each(vkCmdBindPipeline) each(vkCmdBindShadersEXT) each(vkCreatePipelineCache) \
              each(vkCreatePipelineBinariesKHR) each(vkCreateRenderPass) each(vkCreateRenderPass2)               \
                  each(vkCreateRenderPass2KHR) each(vkDestroyRenderPass) each(vkCmdBeginDebugUtilsLabelEXT)      \
                      each(vkCmdEndDebugUtilsLabelEXT) WAIT_FUNCTIONS(each)

struct dispatch {
  struct dispatch *older;
  void *key;  // The loader's table, which an object shares with its instance or device. Null while the entry is free.
  void *object;
  vk_get_proc_address *get_proc;
  bool has_feedback;  // For an instance, whether its version allows that.
  char engine[32];    // An instance's, by its own word.
  void *vkDestroyInstance, *vkGetPhysicalDeviceProperties;
#define DECLARE(name) void *name;
  DEVICE_FUNCTIONS(DECLARE)
#undef DECLARE
};

// Gives null if memory is short. The entry is found by no one until it is bound.
struct dispatch *dispatch_claim(void);
void dispatch_bind(struct dispatch *dispatch, void *object, vk_get_proc_address *get_proc);
void dispatch_release(struct dispatch *dispatch);
struct dispatch *dispatch_of(void *object);

// A hook has its function's name, so that samples show it. It is static, since the loader exports those names.
struct vk_hook {
  const char *name;
  void *function;
};

#define NEXT(dispatch, name) ((__typeof__(&name))(dispatch)->name)
#define VK_ENTRY(event_name, dispatch, ...) \
  ((struct entry){.event = event_name, .function = __func__, .context = (uintptr_t)(dispatch)->object, __VA_ARGS__})

// Each ends in an entry without a name.
extern const struct vk_hook build_hooks[], use_hooks[], render_pass_hooks[], wait_hooks[];
