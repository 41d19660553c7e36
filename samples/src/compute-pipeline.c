// Creates one Vulkan compute pipeline from a SPIR-V file, and dispatches it once.
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define REQUIRE(call) \
  if ((call) < VK_SUCCESS) fprintf(stderr, "compute-pipeline: %s failed\n", #call), exit(1)

enum { MAX_SHADER_WORDS = 1 << 20 };

static VkDevice open_device(void) {
  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
  VkInstanceCreateInfo instance_info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance;
  REQUIRE(vkCreateInstance(&instance_info, NULL, &instance));
  uint32_t count = 1;
  VkPhysicalDevice gpu;
  REQUIRE(vkEnumeratePhysicalDevices(instance, &count, &gpu));
  float priority = 1;
  VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                   .pQueuePriorities = &priority};
  VkDeviceCreateInfo device_info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue};
  VkDevice device;
  REQUIRE(vkCreateDevice(gpu, &device_info, NULL, &device));
  return device;
}

static VkShaderModule load_shader(VkDevice device, const char *path) {
  static uint32_t words[MAX_SHADER_WORDS];
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .pCode = words,
                                   .codeSize = fread(words, 1, sizeof words, file)};
  fclose(file);
  VkShaderModule shader;
  REQUIRE(vkCreateShaderModule(device, &info, NULL, &shader));
  return shader;
}

static VkPipeline build_pipeline(VkDevice device, VkShaderModule shader) {
  VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 0};
  VkComputePipelineCreateInfo info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader, .pName = "main"}};
  REQUIRE(vkCreatePipelineLayout(device, &layout, NULL, &info.layout));
  VkPipeline pipeline;
  REQUIRE(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
  return pipeline;
}

// lavapipe generates machine code at the first dispatch, on its queue's thread.
static void dispatch_once(VkDevice device, VkPipeline pipeline) {
  VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = 0};
  VkCommandBufferAllocateInfo allocation = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
  REQUIRE(vkCreateCommandPool(device, &pool, NULL, &allocation.commandPool));
  VkCommandBuffer commands;
  REQUIRE(vkAllocateCommandBuffers(device, &allocation, &commands));
  VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, .flags = 0};
  REQUIRE(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdDispatch(commands, 1, 1, 1);
  REQUIRE(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  REQUIRE(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  REQUIRE(vkQueueWaitIdle(queue));
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: compute-pipeline SHADER.spv\n", stderr);
    return 2;
  }
  VkDevice device = open_device();
  dispatch_once(device, build_pipeline(device, load_shader(device, argv[1])));
  return 0;
}
