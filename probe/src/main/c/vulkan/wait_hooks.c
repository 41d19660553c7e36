// The calls that wait for the GPU or the display. Only a slow one is logged.
#include "../log.h"
#include "../stopwatch.h"
#include "dispatch.h"

// The first parameter is the device or the queue.
#define WAIT(name, parameters, arguments)                 \
  static vk_result name parameters {                      \
    const struct dispatch *dispatch = dispatch_of(owner); \
    uint64_t start_ticks = stopwatch_ticks();             \
    vk_result result = NEXT(dispatch, name) arguments;    \
    log_if_slow(VK_ENTRY("wait", dispatch), start_ticks); \
    return result;                                        \
  }

// clang-format off
WAIT(vkWaitForFences, (void *owner, uint32_t count, const vk_handle *fences, uint32_t all, uint64_t timeout), (owner, count, fences, all, timeout))
WAIT(vkWaitSemaphores, (void *owner, const void *info, uint64_t timeout), (owner, info, timeout))
WAIT(vkWaitSemaphoresKHR, (void *owner, const void *info, uint64_t timeout), (owner, info, timeout))
WAIT(vkQueueWaitIdle, (void *owner), (owner))
WAIT(vkDeviceWaitIdle, (void *owner), (owner))
WAIT(vkAcquireNextImageKHR, (void *owner, vk_handle swapchain, uint64_t timeout, vk_handle semaphore, vk_handle fence, uint32_t *index), (owner, swapchain, timeout, semaphore, fence, index))
WAIT(vkAcquireNextImage2KHR, (void *owner, const void *info, uint32_t *index), (owner, info, index))
WAIT(vkWaitForPresentKHR, (void *owner, vk_handle swapchain, uint64_t id, uint64_t timeout), (owner, swapchain, id, timeout))

#define LISTED(name) {#name, name},
const struct vk_hook wait_hooks[] = {WAIT_FUNCTIONS(LISTED) {NULL, NULL}};
// clang-format on
