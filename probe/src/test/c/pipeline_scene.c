// Usage: host pipeline_scene.so (batch | variants | libraries | objects), beside heavy.glsl as vert.spv, frag.spv and
// comp.spv. Creates pipelines as engines do, and prints its own stopwatch. All that Vulkan ignores is a wild pointer.
#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#include "scene.h"

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define FIND(name) ((PFN_##name)vkGetInstanceProcAddr(instance, #name))
#define WILD ((void *)8)

static VkInstance instance;
static VkDevice device;
static VkDescriptorSetLayout set;
static VkPipelineLayout layout;

static void open_device(const void *features, uint32_t count, const char *const *extensions) {
  VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo instance_info = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application,
                                        .enabledExtensionCount = 1,
                                        .ppEnabledExtensionNames = (const char *[]){"VK_EXT_debug_utils"}};
  assert(vkCreateInstance(&instance_info, NULL, &instance) == VK_SUCCESS);
  VkPhysicalDevice physical;
  assert(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical) >= 0);
  VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1, .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo device_info = {TYPE(DEVICE_CREATE_INFO),       features,
                                    .queueCreateInfoCount = 1,      .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = count, .ppEnabledExtensionNames = extensions};
  assert(vkCreateDevice(physical, &device_info, NULL, &device) == VK_SUCCESS);
  VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayoutCreateInfo set_info = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .bindingCount = 1,
                                              .pBindings = &binding};
  vkCreateDescriptorSetLayout(device, &set_info, NULL, &set);
  VkPipelineLayoutCreateInfo layout_info = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
                                            .pSetLayouts = &set};
  vkCreatePipelineLayout(device, &layout_info, NULL, &layout);
}

static VkShaderModuleCreateInfo code_of(const char *path) {
  enum { MAX_BYTES = 1 << 20 };
  FILE *file = fopen(path, "rb");
  uint32_t *code = malloc(MAX_BYTES);
  VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = fread(code, 1, MAX_BYTES, file),
                                   .pCode = code};
  fclose(file);
  return info;
}

static const VkSpecializationInfo *with_scale(int scale) {
  static const VkSpecializationMapEntry entry = {3, 0, sizeof scale};
  static int values[64];
  static VkSpecializationInfo infos[64];
  values[scale] = scale;
  infos[scale] = (VkSpecializationInfo){1, &entry, sizeof scale, &values[scale]};
  return &infos[scale];
}

static VkPipelineShaderStageCreateInfo stage_of(const char *path, VkShaderStageFlagBits bit, int scale) {
  VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = bit, .pName = "main",
                                           .pSpecializationInfo = scale ? with_scale(scale) : NULL};
  VkShaderModuleCreateInfo code = code_of(path);
  vkCreateShaderModule(device, &code, NULL, &stage.module);
  return stage;
}

static void name(VkPipeline pipeline, const char *text) {
  VkDebugUtilsObjectNameInfoEXT info = {TYPE(DEBUG_UTILS_OBJECT_NAME_INFO_EXT), NULL, VK_OBJECT_TYPE_PIPELINE,
                                        (uint64_t)pipeline, text};
  FIND(vkSetDebugUtilsObjectNameEXT)(device, &info);
}

static void create_batch(void) {
  open_device(NULL, 0, NULL);
  VkComputePipelineCreateInfo infos[4];
  for (int index = 0; index < 4; index++) {
    infos[index] =
        (VkComputePipelineCreateInfo){TYPE(COMPUTE_PIPELINE_CREATE_INFO), .layout = layout,
                                      .stage = stage_of("comp.spv", VK_SHADER_STAGE_COMPUTE_BIT, 12 + 4 * index)};
  }
  long long start_ns = now_ns();
  assert(vkCreateComputePipelines(device, VK_NULL_HANDLE, 4, infos, NULL, (VkPipeline[4]){0}) == VK_SUCCESS);
  print_stopwatch("batch", start_ns);
}

static VkRenderPass pass_of(VkFormat format) {
  VkAttachmentDescription target = {
      .format = format, .samples = 1, .finalLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                  .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_GENERAL}};
  VkRenderPassCreateInfo info = {TYPE(RENDER_PASS_CREATE_INFO), .attachmentCount = 1, .pAttachments = &target,
                                 .subpassCount = 1, .pSubpasses = &subpass};
  VkRenderPass pass;
  assert(vkCreateRenderPass(device, &info, NULL, &pass) == VK_SUCCESS);
  return pass;
}

struct variant {
  const char *name;
  int scale;
  bool blends;
  VkFormat format;
  VkBlendFactor factor;
  VkGraphicsPipelineLibraryFlagsEXT parts;
  const VkPipelineLibraryCreateInfoKHR *libraries;
  VkPipelineCreateFlags flags;
};

static void *in_part(struct variant variant, VkGraphicsPipelineLibraryFlagsEXT parts, void *state) {
  return (!variant.parts && !variant.libraries) || variant.parts & parts ? state : WILD;
}

enum { INPUT = 1, GEOMETRY = 2, FRAGMENT = 4, OUTPUT = 8 };

static VkPipeline create(struct variant variant) {
  VkPipelineShaderStageCreateInfo stages[2];
  uint32_t count = 0;
  if (in_part(variant, GEOMETRY, NULL) == NULL) stages[count++] = stage_of("vert.spv", VK_SHADER_STAGE_VERTEX_BIT, 0);
  if (in_part(variant, FRAGMENT, NULL) == NULL)
    stages[count++] = stage_of("frag.spv", VK_SHADER_STAGE_FRAGMENT_BIT, variant.scale);
  VkPipelineVertexInputStateCreateInfo input = {TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)};
  VkPipelineInputAssemblyStateCreateInfo assembly = {TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                     .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  VkPipelineViewportStateCreateInfo viewports = {TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
                                                 .pViewports = WILD, .scissorCount = 1, .pScissors = WILD};
  VkPipelineRasterizationStateCreateInfo rasterization = {TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                          .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo samples = {TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                  .rasterizationSamples = 1};
  VkPipelineColorBlendAttachmentState target = {variant.blends, variant.factor, .colorWriteMask = 15};
  VkPipelineColorBlendStateCreateInfo blending = {TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO), .attachmentCount = 1,
                                                  .pAttachments = &target};
  VkPipelineDynamicStateCreateInfo dynamic = {
      TYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO), .dynamicStateCount = 2,
      .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
  VkGraphicsPipelineLibraryCreateInfoEXT library = {TYPE(GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT),
                                                    .flags = variant.parts};
  VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                       variant.parts ? &library : (const void *)variant.libraries,
                                       variant.flags,
                                       count,
                                       count ? stages : WILD,
                                       in_part(variant, INPUT, &input),
                                       in_part(variant, INPUT, &assembly),
                                       WILD,
                                       in_part(variant, GEOMETRY, &viewports),
                                       in_part(variant, GEOMETRY, &rasterization),
                                       &samples,
                                       WILD,
                                       in_part(variant, OUTPUT, &blending),
                                       &dynamic,
                                       layout,
                                       pass_of(variant.format ? variant.format : VK_FORMAT_R8G8B8A8_UNORM)};
  VkPipeline pipeline;
  long long start_ns = now_ns();
  assert(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline) == VK_SUCCESS);
  print_stopwatch(variant.name, start_ns);
  name(pipeline, variant.name);
  vkDestroyRenderPass(device, info.renderPass, NULL);
  return pipeline;
}

static void create_variants(void) {
  open_device(NULL, 0, NULL);
  create((struct variant){"plain", 16});
  create((struct variant){"scaled", 20});
  create((struct variant){"blended", 16, true});
  create((struct variant){"wide", 16, .format = VK_FORMAT_R16G16B16A16_SFLOAT});
  // Without blending its factors mean nothing, so these two are the same.
  create((struct variant){"twice", 24, .factor = VK_BLEND_FACTOR_ONE});
  create((struct variant){"twice", 24, .factor = VK_BLEND_FACTOR_SRC_ALPHA});
}

static void create_libraries(void) {
  VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT features = {
      TYPE(PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT), .graphicsPipelineLibrary = true};
  open_device(&features, 2, (const char *[]){"VK_KHR_pipeline_library", "VK_EXT_graphics_pipeline_library"});
  VkPipelineCreateFlags flags =
      VK_PIPELINE_CREATE_LIBRARY_BIT_KHR | VK_PIPELINE_CREATE_RETAIN_LINK_TIME_OPTIMIZATION_INFO_BIT_EXT;
  VkPipeline parts[4];
  for (int index = 0; index < 4; index++)
    parts[index] = create((struct variant){"fast", 24, .parts = 1U << index, .flags = flags});
  VkPipelineLibraryCreateInfoKHR libraries = {TYPE(PIPELINE_LIBRARY_CREATE_INFO_KHR), .libraryCount = 4,
                                              .pLibraries = parts};
  create((struct variant){"fast", .libraries = &libraries});
  create((struct variant){"optimized", .libraries = &libraries,
                          .flags = VK_PIPELINE_CREATE_LINK_TIME_OPTIMIZATION_BIT_EXT});
  parts[3] = create((struct variant){"blended", .blends = true, .parts = OUTPUT, .flags = flags});
  create((struct variant){"blended", .libraries = &libraries});
}

#ifdef VK_EXT_shader_object
// One vertex shader is linked with two fragment shaders. Then a binary is loaded, and a stale one is replaced.
static void create_objects(void) {
  VkPhysicalDeviceShaderObjectFeaturesEXT features = {TYPE(PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT),
                                                      .shaderObject = true};
  open_device(&features, 1, (const char *[]){"VK_EXT_shader_object"});
  VkShaderEXT shaders[2];
  VkShaderCreateInfoEXT infos[3];
  for (int index = 0; index < 3; index++) {
    VkShaderModuleCreateInfo code = code_of((const char *[]){"vert.spv", "frag.spv", "comp.spv"}[index]);
    infos[index] = (VkShaderCreateInfoEXT){
        TYPE(SHADER_CREATE_INFO_EXT),
        NULL,
        index < 2 ? VK_SHADER_CREATE_LINK_STAGE_BIT_EXT : 0,
        (int[]){VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT, VK_SHADER_STAGE_COMPUTE_BIT}[index],
        index ? 0 : VK_SHADER_STAGE_FRAGMENT_BIT,
        VK_SHADER_CODE_TYPE_SPIRV_EXT,
        code.codeSize,
        code.pCode,
        "main",
        1,
        &set};
  }
  long long start_ns = now_ns();
  for (int scale = 16; scale <= 20; scale += 4) {
    infos[1].pSpecializationInfo = with_scale(scale);
    assert(FIND(vkCreateShadersEXT)(device, 2, infos, NULL, shaders) == VK_SUCCESS);
  }
  VkShaderCreateInfoEXT saved = infos[1];
  FIND(vkGetShaderBinaryDataEXT)(device, shaders[1], &saved.codeSize, NULL);
  char *binary = malloc(saved.codeSize);
  FIND(vkGetShaderBinaryDataEXT)(device, shaders[1], &saved.codeSize, binary);
  saved.flags = 0;
  saved.codeType = VK_SHADER_CODE_TYPE_BINARY_EXT;
  saved.pCode = binary;
  assert(FIND(vkCreateShadersEXT)(device, 1, &saved, NULL, shaders) == VK_SUCCESS);
  binary[0] ^= 1;
  assert(FIND(vkCreateShadersEXT)(device, 1, &saved, NULL, shaders) != VK_SUCCESS);
  assert(FIND(vkCreateShadersEXT)(device, 1, &infos[2], NULL, shaders) == VK_SUCCESS);
  print_stopwatch("objects", start_ns);
}
#endif

int run(char **arguments) {
  if (strcmp(arguments[0], "batch") == 0) create_batch();
  if (strcmp(arguments[0], "variants") == 0) create_variants();
  if (strcmp(arguments[0], "libraries") == 0) create_libraries();
#ifdef VK_EXT_shader_object
  if (strcmp(arguments[0], "objects") == 0) create_objects();
#endif
  return !device;
}
