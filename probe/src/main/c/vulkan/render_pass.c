#include "render_pass.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "../hash.h"
#include "state_abi.h"

struct key {
  const struct dispatch *dispatch;
  vk_handle handle;
};

struct pass {
  struct key key;
  uint32_t subpass_count;
  struct targets subpasses[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *passes;

static int compare(const void *one, const void *other) {
  return memcmp(one, other, sizeof(struct key));
}

// Puts the pass, which may be null, in place of any that has this key.
static void replace(struct key key, struct pass *pass) {
  pthread_mutex_lock(&lock);
  struct pass **found = tfind(&key, &passes, compare);
  struct pass *earlier = found ? *found : NULL;
  tdelete(&key, &passes, compare);
  free(earlier);
  if (pass && !tsearch(pass, &passes, compare)) free(pass);
  pthread_mutex_unlock(&lock);
}

struct targets render_pass_targets(const struct dispatch *dispatch, vk_handle pass, uint32_t subpass) {
  pthread_mutex_lock(&lock);
  struct pass **found = tfind(&(struct key){dispatch, pass}, &passes, compare);
  struct targets targets = {0, false, false};
  if (found && subpass < (*found)->subpass_count) targets = (*found)->subpasses[subpass];
  pthread_mutex_unlock(&lock);
  return targets;
}

// The two versions of the call have the same fields in other places.
#define CREATE(name, info_type)                                                                                     \
  static vk_result name(void *device, const struct info_type *info, const void *allocator, vk_handle *handle) {     \
    const struct dispatch *dispatch = dispatch_of(device);                                                          \
    vk_result result = NEXT(dispatch, name)(device, info, allocator, handle);                                       \
    struct pass *pass = result < 0 ? NULL : calloc(1, sizeof *pass + info->subpass_count * sizeof(struct targets)); \
    if (!pass) return result;                                                                                       \
    uint64_t hash = HASH_START;                                                                                     \
    for (uint32_t index = 0; index < info->attachment_count; index++) {                                             \
      hash = hash_word(hash_word(hash, info->attachments[index].format), info->attachments[index].samples);         \
    }                                                                                                               \
    for (uint32_t index = 0; index < info->subpass_count; index++) {                                                \
      __typeof__(info->subpasses) subpass = &info->subpasses[index];                                                \
      struct targets *targets = &pass->subpasses[index];                                                            \
      targets->has_depth = subpass->depth && subpass->depth->attachment != ATTACHMENT_UNUSED;                       \
      targets->hash = hash_word(hash_word(hash, index), targets->has_depth);                                        \
      for (uint32_t color = 0; color < subpass->color_count; color++) {                                             \
        targets->has_color |= subpass->colors[color].attachment != ATTACHMENT_UNUSED;                               \
        targets->hash = hash_word(targets->hash, subpass->colors[color].attachment);                                \
      }                                                                                                             \
    }                                                                                                               \
    pass->key = (struct key){dispatch, *handle};                                                                    \
    pass->subpass_count = info->subpass_count;                                                                      \
    replace(pass->key, pass);                                                                                       \
    return result;                                                                                                  \
  }

CREATE(vkCreateRenderPass, vk_render_pass_info)
CREATE(vkCreateRenderPass2, vk_render_pass_info2)
CREATE(vkCreateRenderPass2KHR, vk_render_pass_info2)

static void vkDestroyRenderPass(void *device, vk_handle handle, const void *allocator) {
  const struct dispatch *dispatch = dispatch_of(device);
  replace((struct key){dispatch, handle}, NULL);
  NEXT(dispatch, vkDestroyRenderPass)(device, handle, allocator);
}

const struct vk_hook render_pass_hooks[] = {{"vkCreateRenderPass", vkCreateRenderPass},
                                            {"vkCreateRenderPass2", vkCreateRenderPass2},
                                            {"vkCreateRenderPass2KHR", vkCreateRenderPass2KHR},
                                            {"vkDestroyRenderPass", vkDestroyRenderPass},
                                            {NULL, NULL}};
