// Presents, names, debug groups, and each pipeline's first use.
#include <string.h>

#include "../debug_group.h"
#include "../first_use.h"
#include "../log.h"
#include "../stopwatch.h"
#include "dispatch.h"

static vk_result vkQueuePresentKHR(void *queue, const struct vk_present_info *info) {
  const struct dispatch *dispatch = dispatch_of(queue);
  uint64_t start_ns = now_ns();
  struct record *first =
      log_begin(VK_ENTRY("present", dispatch, .object = info->swapchain_count ? info->swapchains[0] : 0));
  vk_result result = NEXT(dispatch, vkQueuePresentKHR)(queue, info);
  log_end(first);
  for (uint32_t index = 1; index < info->swapchain_count; index++) {
    log_span(VK_ENTRY("present", dispatch, .object = info->swapchains[index]), start_ns, now_ns());
  }
  return result;
}

static vk_result vkSetDebugUtilsObjectNameEXT(void *device, const struct vk_name_info *info) {
  const struct dispatch *dispatch = dispatch_of(device);
  bool is_module = info->object_type == OBJECT_SHADER_MODULE;
  if (info->name && (is_module || info->object_type == OBJECT_PIPELINE || info->object_type == OBJECT_SHADER)) {
    log_instant(VK_ENTRY(is_module ? "module-label" : "pipeline-label", dispatch, .object = info->object,
                         .data_type = DATA_TEXT, .data = info->name, .data_bytes = strlen(info->name)));
  }
  return dispatch->vkSetDebugUtilsObjectNameEXT ? NEXT(dispatch, vkSetDebugUtilsObjectNameEXT)(device, info) : 0;
}

static void vkCmdBeginDebugUtilsLabelEXT(void *commands, const struct vk_label *label) {
  const struct dispatch *dispatch = dispatch_of(commands);
  debug_group_open(label->name, SIZE_MAX);
  if (dispatch->vkCmdBeginDebugUtilsLabelEXT) NEXT(dispatch, vkCmdBeginDebugUtilsLabelEXT)(commands, label);
}

static void vkCmdEndDebugUtilsLabelEXT(void *commands) {
  const struct dispatch *dispatch = dispatch_of(commands);
  debug_group_close();
  if (dispatch->vkCmdEndDebugUtilsLabelEXT) NEXT(dispatch, vkCmdEndDebugUtilsLabelEXT)(commands);
}

static void log_if_first(const char *function, const struct dispatch *dispatch, vk_handle object) {
  uint64_t device = (uintptr_t)dispatch->object;
  if (object && first_use_take(device, object)) {
    log_instant((struct entry){"bind", function, device, .object = object});
    debug_group_log(function, device);
  }
}

static void vkCmdBindPipeline(void *commands, int32_t bind_point, vk_handle pipeline) {
  const struct dispatch *dispatch = dispatch_of(commands);
  log_if_first(__func__, dispatch, pipeline);
  NEXT(dispatch, vkCmdBindPipeline)(commands, bind_point, pipeline);
}

static void vkCmdBindShadersEXT(void *commands, uint32_t count, const void *stages, const vk_handle *shaders) {
  const struct dispatch *dispatch = dispatch_of(commands);
  for (uint32_t index = 0; shaders && index < count; index++) log_if_first(__func__, dispatch, shaders[index]);
  NEXT(dispatch, vkCmdBindShadersEXT)(commands, count, stages, shaders);
}

const struct vk_hook use_hooks[] = {{"vkQueuePresentKHR", vkQueuePresentKHR},
                                    {"vkSetDebugUtilsObjectNameEXT", vkSetDebugUtilsObjectNameEXT},
                                    {"vkCmdBeginDebugUtilsLabelEXT", vkCmdBeginDebugUtilsLabelEXT},
                                    {"vkCmdEndDebugUtilsLabelEXT", vkCmdEndDebugUtilsLabelEXT},
                                    {"vkCmdBindPipeline", vkCmdBindPipeline},
                                    {"vkCmdBindShadersEXT", vkCmdBindShadersEXT},
                                    {NULL, NULL}};
