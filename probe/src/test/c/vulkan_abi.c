// Compiles only if the layer's own declarations agree with Vulkan's headers.
#include <vulkan/vk_layer.h>

#include "../../main/c/vulkan/state_abi.h"

#define VALUE(ours, theirs) _Static_assert((long)(ours) == (long)(theirs), #ours)
#define SIZE(ours, theirs) VALUE(sizeof(struct ours), sizeof(theirs))
#define FIELD(ours, our_field, theirs, their_field) \
  VALUE(offsetof(struct ours, our_field), offsetof(theirs, their_field))

VALUE(RESULT_OUT_OF_HOST_MEMORY, VK_ERROR_OUT_OF_HOST_MEMORY);
VALUE(RESULT_INITIALIZATION_FAILED, VK_ERROR_INITIALIZATION_FAILED);
VALUE(TYPE_SHADER_MODULE, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
VALUE(TYPE_LOADER_INSTANCE, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
VALUE(TYPE_LOADER_DEVICE, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
VALUE(TYPE_FEEDBACK, VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO);
VALUE(TYPE_LIBRARIES, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
VALUE(TYPE_GRAPHICS_LIBRARY, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
VALUE(OBJECT_SHADER_MODULE, VK_OBJECT_TYPE_SHADER_MODULE);
VALUE(OBJECT_PIPELINE, VK_OBJECT_TYPE_PIPELINE);
VALUE(LOADER_LINK, VK_LAYER_LINK_INFO);
VALUE(PIPELINE_IS_LIBRARY, VK_PIPELINE_CREATE_LIBRARY_BIT_KHR);
VALUE(VERSION_1_3, VK_API_VERSION_1_3);

FIELD(vk_negotiation, version, VkNegotiateLayerInterface, loaderLayerInterfaceVersion);
FIELD(vk_negotiation, get_physical_device_proc, VkNegotiateLayerInterface, pfnGetPhysicalDeviceProcAddr);
FIELD(vk_layer_link, get_device_proc, VkLayerDeviceLink, pfnNextGetDeviceProcAddr);
FIELD(vk_loader_info, function, VkLayerDeviceCreateInfo, function);
FIELD(vk_loader_info, link, VkLayerDeviceCreateInfo, u);
FIELD(vk_application_info, api_version, VkApplicationInfo, apiVersion);
FIELD(vk_instance_info, application, VkInstanceCreateInfo, pApplicationInfo);
FIELD(vk_device_info, extension_count, VkDeviceCreateInfo, enabledExtensionCount);
FIELD(vk_device_info, extensions, VkDeviceCreateInfo, ppEnabledExtensionNames);
SIZE(vk_device_properties, VkPhysicalDeviceProperties);
FIELD(vk_present_info, swapchain_count, VkPresentInfoKHR, swapchainCount);
FIELD(vk_present_info, swapchains, VkPresentInfoKHR, pSwapchains);
FIELD(vk_name_info, object, VkDebugUtilsObjectNameInfoEXT, objectHandle);
FIELD(vk_name_info, name, VkDebugUtilsObjectNameInfoEXT, pObjectName);
FIELD(vk_module_info, code_bytes, VkShaderModuleCreateInfo, codeSize);
FIELD(vk_module_info, code, VkShaderModuleCreateInfo, pCode);
SIZE(vk_stage_info, VkPipelineShaderStageCreateInfo);
FIELD(vk_stage_info, module, VkPipelineShaderStageCreateInfo, module);
FIELD(vk_stage_info, entry_point, VkPipelineShaderStageCreateInfo, pName);
FIELD(vk_libraries_info, libraries, VkPipelineLibraryCreateInfoKHR, pLibraries);
FIELD(vk_graphics_library_info, parts, VkGraphicsPipelineLibraryCreateInfoEXT, flags);
SIZE(vk_graphics_info, VkGraphicsPipelineCreateInfo);
FIELD(vk_graphics_info, stage_count, VkGraphicsPipelineCreateInfo, stageCount);
FIELD(vk_graphics_info, stages, VkGraphicsPipelineCreateInfo, pStages);
SIZE(vk_compute_info, VkComputePipelineCreateInfo);
FIELD(vk_compute_info, stage, VkComputePipelineCreateInfo, stage);
SIZE(vk_ray_tracing_info, VkRayTracingPipelineCreateInfoKHR);
FIELD(vk_ray_tracing_info, stages, VkRayTracingPipelineCreateInfoKHR, pStages);
FIELD(vk_ray_tracing_info, libraries, VkRayTracingPipelineCreateInfoKHR, pLibraryInfo);
SIZE(vk_feedback, VkPipelineCreationFeedback);
FIELD(vk_feedback, duration_ns, VkPipelineCreationFeedback, duration);
SIZE(vk_feedback_info, VkPipelineCreationFeedbackCreateInfo);
FIELD(vk_feedback_info, stages, VkPipelineCreationFeedbackCreateInfo, pPipelineStageCreationFeedbacks);

VALUE(TYPE_RENDERING, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
VALUE(TYPE_NAME, VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT);
VALUE(TYPE_SUBGROUP_SIZE, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
VALUE(TYPE_MODULE_IDENTIFIER, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT);
VALUE(PART_VERTEX_INPUT, VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT);
VALUE(PART_GEOMETRY, VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT);
VALUE(PART_FRAGMENT, VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT);
VALUE(PART_OUTPUT, VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT);
VALUE(STAGE_VERTEX, VK_SHADER_STAGE_VERTEX_BIT);
VALUE(STAGE_TESSELLATION, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT);
VALUE(ATTACHMENT_UNUSED, VK_ATTACHMENT_UNUSED);
VALUE(PIPELINE_OPTIMIZATION, VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT |
                                 VK_PIPELINE_CREATE_LINK_TIME_OPTIMIZATION_BIT_EXT |
                                 VK_PIPELINE_CREATE_RETAIN_LINK_TIME_OPTIMIZATION_INFO_BIT_EXT);
VALUE(PIPELINE_SAME_CODE &INT32_MAX,
      VK_PIPELINE_CREATE_ALLOW_DERIVATIVES_BIT | VK_PIPELINE_CREATE_DERIVATIVE_BIT |
          VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR | VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR |
          VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT | VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT);

#define DYNAMIC(name) VALUE(DYNAMIC_##name, VK_DYNAMIC_STATE_##name)
DYNAMIC(VIEWPORT);
DYNAMIC(SCISSOR);
DYNAMIC(LINE_WIDTH);
DYNAMIC(DEPTH_BIAS);
DYNAMIC(BLEND_CONSTANTS);
DYNAMIC(DEPTH_BOUNDS);
DYNAMIC(STENCIL_COMPARE_MASK);
DYNAMIC(STENCIL_WRITE_MASK);
DYNAMIC(STENCIL_REFERENCE);
DYNAMIC(CULL_MODE);
DYNAMIC(FRONT_FACE);
DYNAMIC(VIEWPORT_WITH_COUNT);
DYNAMIC(SCISSOR_WITH_COUNT);
DYNAMIC(VERTEX_INPUT_BINDING_STRIDE);
DYNAMIC(DEPTH_TEST_ENABLE);
DYNAMIC(DEPTH_WRITE_ENABLE);
DYNAMIC(DEPTH_COMPARE_OP);
DYNAMIC(DEPTH_BOUNDS_TEST_ENABLE);
DYNAMIC(STENCIL_TEST_ENABLE);
DYNAMIC(STENCIL_OP);
DYNAMIC(VERTEX_INPUT_EXT);
DYNAMIC(PATCH_CONTROL_POINTS_EXT);
DYNAMIC(RASTERIZER_DISCARD_ENABLE);
DYNAMIC(DEPTH_BIAS_ENABLE);
DYNAMIC(LOGIC_OP_EXT);
DYNAMIC(PRIMITIVE_RESTART_ENABLE);
DYNAMIC(DEPTH_CLAMP_ENABLE_EXT);
DYNAMIC(POLYGON_MODE_EXT);
DYNAMIC(RASTERIZATION_SAMPLES_EXT);
DYNAMIC(SAMPLE_MASK_EXT);
DYNAMIC(ALPHA_TO_COVERAGE_ENABLE_EXT);
DYNAMIC(ALPHA_TO_ONE_ENABLE_EXT);
DYNAMIC(LOGIC_OP_ENABLE_EXT);
DYNAMIC(COLOR_BLEND_ENABLE_EXT);
DYNAMIC(COLOR_BLEND_EQUATION_EXT);
DYNAMIC(COLOR_WRITE_MASK_EXT);

FIELD(vk_application_info, engine, VkApplicationInfo, pEngineName);
FIELD(vk_label, name, VkDebugUtilsLabelEXT, pLabelName);
FIELD(vk_cache_info, data_bytes, VkPipelineCacheCreateInfo, initialDataSize);
SIZE(vk_constant, VkSpecializationMapEntry);
FIELD(vk_constant, offset, VkSpecializationMapEntry, offset);
FIELD(vk_constant, bytes, VkSpecializationMapEntry, size);
FIELD(vk_specialization, entries, VkSpecializationInfo, pMapEntries);
FIELD(vk_specialization, data_bytes, VkSpecializationInfo, dataSize);
FIELD(vk_specialization, data, VkSpecializationInfo, pData);
FIELD(vk_stage_info, stage, VkPipelineShaderStageCreateInfo, stage);
FIELD(vk_stage_info, specialization, VkPipelineShaderStageCreateInfo, pSpecializationInfo);
FIELD(vk_subgroup_info, size, VkPipelineShaderStageRequiredSubgroupSizeCreateInfo, requiredSubgroupSize);
FIELD(vk_identifier_info, bytes, VkPipelineShaderStageModuleIdentifierCreateInfoEXT, identifierSize);
FIELD(vk_identifier_info, data, VkPipelineShaderStageModuleIdentifierCreateInfoEXT, pIdentifier);
FIELD(vk_graphics_info, vertex_input, VkGraphicsPipelineCreateInfo, pVertexInputState);
FIELD(vk_graphics_info, input_assembly, VkGraphicsPipelineCreateInfo, pInputAssemblyState);
FIELD(vk_graphics_info, tessellation, VkGraphicsPipelineCreateInfo, pTessellationState);
FIELD(vk_graphics_info, viewports, VkGraphicsPipelineCreateInfo, pViewportState);
FIELD(vk_graphics_info, rasterization, VkGraphicsPipelineCreateInfo, pRasterizationState);
FIELD(vk_graphics_info, multisampling, VkGraphicsPipelineCreateInfo, pMultisampleState);
FIELD(vk_graphics_info, depth_stencil, VkGraphicsPipelineCreateInfo, pDepthStencilState);
FIELD(vk_graphics_info, blending, VkGraphicsPipelineCreateInfo, pColorBlendState);
FIELD(vk_graphics_info, dynamic, VkGraphicsPipelineCreateInfo, pDynamicState);
FIELD(vk_graphics_info, render_pass, VkGraphicsPipelineCreateInfo, renderPass);
FIELD(vk_graphics_info, subpass, VkGraphicsPipelineCreateInfo, subpass);
FIELD(vk_dynamic_state, count, VkPipelineDynamicStateCreateInfo, dynamicStateCount);
FIELD(vk_dynamic_state, states, VkPipelineDynamicStateCreateInfo, pDynamicStates);
SIZE(vk_vertex_binding, VkVertexInputBindingDescription);
FIELD(vk_vertex_binding, stride, VkVertexInputBindingDescription, stride);
FIELD(vk_vertex_input, bindings, VkPipelineVertexInputStateCreateInfo, pVertexBindingDescriptions);
FIELD(vk_vertex_input, attributes, VkPipelineVertexInputStateCreateInfo, pVertexAttributeDescriptions);
FIELD(vk_input_assembly, topology, VkPipelineInputAssemblyStateCreateInfo, topology);
FIELD(vk_tessellation, control_points, VkPipelineTessellationStateCreateInfo, patchControlPoints);
FIELD(vk_viewports, viewports, VkPipelineViewportStateCreateInfo, pViewports);
FIELD(vk_viewports, scissors, VkPipelineViewportStateCreateInfo, pScissors);
FIELD(vk_rasterization, discards, VkPipelineRasterizationStateCreateInfo, rasterizerDiscardEnable);
FIELD(vk_rasterization, cull_mode, VkPipelineRasterizationStateCreateInfo, cullMode);
FIELD(vk_rasterization, has_bias, VkPipelineRasterizationStateCreateInfo, depthBiasEnable);
FIELD(vk_rasterization, line_width, VkPipelineRasterizationStateCreateInfo, lineWidth);
FIELD(vk_multisampling, mask, VkPipelineMultisampleStateCreateInfo, pSampleMask);
FIELD(vk_multisampling, alpha_to_one, VkPipelineMultisampleStateCreateInfo, alphaToOneEnable);
FIELD(vk_depth_stencil, tests_stencil, VkPipelineDepthStencilStateCreateInfo, stencilTestEnable);
FIELD(vk_depth_stencil, bounds, VkPipelineDepthStencilStateCreateInfo, minDepthBounds);
SIZE(vk_blend_target, VkPipelineColorBlendAttachmentState);
FIELD(vk_blend_target, write_mask, VkPipelineColorBlendAttachmentState, colorWriteMask);
FIELD(vk_blending, targets, VkPipelineColorBlendStateCreateInfo, pAttachments);
FIELD(vk_blending, constants, VkPipelineColorBlendStateCreateInfo, blendConstants);
FIELD(vk_rendering_info, color_formats, VkPipelineRenderingCreateInfo, pColorAttachmentFormats);
FIELD(vk_rendering_info, stencil_format, VkPipelineRenderingCreateInfo, stencilAttachmentFormat);
SIZE(vk_attachment, VkAttachmentDescription);
FIELD(vk_attachment, samples, VkAttachmentDescription, samples);
SIZE(vk_reference, VkAttachmentReference);
FIELD(vk_reference, attachment, VkAttachmentReference, attachment);
SIZE(vk_subpass, VkSubpassDescription);
FIELD(vk_subpass, color_count, VkSubpassDescription, colorAttachmentCount);
FIELD(vk_subpass, depth, VkSubpassDescription, pDepthStencilAttachment);
FIELD(vk_render_pass_info, attachments, VkRenderPassCreateInfo, pAttachments);
FIELD(vk_render_pass_info, subpasses, VkRenderPassCreateInfo, pSubpasses);
SIZE(vk_attachment2, VkAttachmentDescription2);
FIELD(vk_attachment2, samples, VkAttachmentDescription2, samples);
SIZE(vk_reference2, VkAttachmentReference2);
FIELD(vk_reference2, attachment, VkAttachmentReference2, attachment);
SIZE(vk_subpass2, VkSubpassDescription2);
FIELD(vk_subpass2, color_count, VkSubpassDescription2, colorAttachmentCount);
FIELD(vk_subpass2, depth, VkSubpassDescription2, pDepthStencilAttachment);
FIELD(vk_render_pass_info2, attachments, VkRenderPassCreateInfo2, pAttachments);
FIELD(vk_render_pass_info2, subpasses, VkRenderPassCreateInfo2, pSubpasses);

#ifdef VK_EXT_shader_object
VALUE(OBJECT_SHADER, VK_OBJECT_TYPE_SHADER_EXT);
VALUE(SHADER_CODE_SPIRV, VK_SHADER_CODE_TYPE_SPIRV_EXT);
SIZE(vk_shader_info, VkShaderCreateInfoEXT);
FIELD(vk_shader_info, code_type, VkShaderCreateInfoEXT, codeType);
FIELD(vk_shader_info, code, VkShaderCreateInfoEXT, pCode);
FIELD(vk_shader_info, entry_point, VkShaderCreateInfoEXT, pName);
VALUE(SHADER_IS_LINKED, VK_SHADER_CREATE_LINK_STAGE_BIT_EXT);
FIELD(vk_shader_info, next_stage, VkShaderCreateInfoEXT, nextStage);
FIELD(vk_shader_info, specialization, VkShaderCreateInfoEXT, pSpecializationInfo);
#endif

#ifdef VK_KHR_pipeline_binary
VALUE(TYPE_FLAGS, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR);
VALUE(TYPE_BINARIES, VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR);
FIELD(vk_flags_info, flags, VkPipelineCreateFlags2CreateInfoKHR, flags);
FIELD(vk_binaries_info, binaries, VkPipelineBinaryInfoKHR, pPipelineBinaries);
FIELD(vk_binaries_info, binaries, VkPipelineBinaryHandlesInfoKHR, pPipelineBinaries);
SIZE(vk_binary_key, VkPipelineBinaryKeyKHR);
FIELD(vk_binary_key, data, VkPipelineBinaryKeyKHR, key);
FIELD(vk_saved_binaries, keys, VkPipelineBinaryKeysAndDataKHR, pPipelineBinaryKeys);
FIELD(vk_binary_source, saved, VkPipelineBinaryCreateInfoKHR, pKeysAndDataInfo);
#endif
