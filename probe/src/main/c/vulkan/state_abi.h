// The rest of abi.h: a graphics pipeline's fixed state, and render passes. A float is only hashed, so it is a word
// here.
#pragma once

#include "abi.h"

#define ATTACHMENT_UNUSED UINT32_MAX

enum {
  DYNAMIC_VIEWPORT = 0,
  DYNAMIC_SCISSOR = 1,
  DYNAMIC_LINE_WIDTH = 2,
  DYNAMIC_DEPTH_BIAS = 3,
  DYNAMIC_BLEND_CONSTANTS = 4,
  DYNAMIC_DEPTH_BOUNDS = 5,
  DYNAMIC_STENCIL_COMPARE_MASK = 6,
  DYNAMIC_STENCIL_WRITE_MASK = 7,
  DYNAMIC_STENCIL_REFERENCE = 8,
  DYNAMIC_CULL_MODE = 1000267000,
  DYNAMIC_FRONT_FACE = 1000267001,
  DYNAMIC_VIEWPORT_WITH_COUNT = 1000267003,
  DYNAMIC_SCISSOR_WITH_COUNT = 1000267004,
  DYNAMIC_VERTEX_INPUT_BINDING_STRIDE = 1000267005,
  DYNAMIC_DEPTH_TEST_ENABLE = 1000267006,
  DYNAMIC_DEPTH_WRITE_ENABLE = 1000267007,
  DYNAMIC_DEPTH_COMPARE_OP = 1000267008,
  DYNAMIC_DEPTH_BOUNDS_TEST_ENABLE = 1000267009,
  DYNAMIC_STENCIL_TEST_ENABLE = 1000267010,
  DYNAMIC_STENCIL_OP = 1000267011,
  DYNAMIC_VERTEX_INPUT_EXT = 1000352000,
  DYNAMIC_PATCH_CONTROL_POINTS_EXT = 1000377000,
  DYNAMIC_RASTERIZER_DISCARD_ENABLE = 1000377001,
  DYNAMIC_DEPTH_BIAS_ENABLE = 1000377002,
  DYNAMIC_LOGIC_OP_EXT = 1000377003,
  DYNAMIC_PRIMITIVE_RESTART_ENABLE = 1000377004,
  DYNAMIC_DEPTH_CLAMP_ENABLE_EXT = 1000455003,
  DYNAMIC_POLYGON_MODE_EXT = 1000455004,
  DYNAMIC_RASTERIZATION_SAMPLES_EXT = 1000455005,
  DYNAMIC_SAMPLE_MASK_EXT = 1000455006,
  DYNAMIC_ALPHA_TO_COVERAGE_ENABLE_EXT = 1000455007,
  DYNAMIC_ALPHA_TO_ONE_ENABLE_EXT = 1000455008,
  DYNAMIC_LOGIC_OP_ENABLE_EXT = 1000455009,
  DYNAMIC_COLOR_BLEND_ENABLE_EXT = 1000455010,
  DYNAMIC_COLOR_BLEND_EQUATION_EXT = 1000455011,
  DYNAMIC_COLOR_WRITE_MASK_EXT = 1000455012,
};

struct vk_dynamic_state {
  struct vk_chain chain;
  uint32_t flags, count;
  const uint32_t *states;
};

struct vk_vertex_binding {
  uint32_t binding, stride, rate;
};

struct vk_vertex_input {
  struct vk_chain chain;
  uint32_t flags, binding_count;
  const struct vk_vertex_binding *bindings;
  uint32_t attribute_count;
  const uint32_t (*attributes)[4];
};

struct vk_input_assembly {
  struct vk_chain chain;
  uint32_t flags, topology, restarts;
};

struct vk_tessellation {
  struct vk_chain chain;
  uint32_t flags, control_points;
};

struct vk_viewports {
  struct vk_chain chain;
  uint32_t flags, viewport_count;
  const uint32_t (*viewports)[6];
  uint32_t scissor_count;
  const uint32_t (*scissors)[4];
};

struct vk_rasterization {
  struct vk_chain chain;
  uint32_t flags, clamps_depth, discards, polygon_mode, cull_mode, front_face, has_bias, bias[3], line_width;
};

struct vk_multisampling {
  struct vk_chain chain;
  uint32_t flags, samples, shades_samples, min_shading;
  const uint32_t *mask;
  uint32_t alpha_to_coverage, alpha_to_one;
};

struct vk_stencil {
  uint32_t operations[4], compare_mask, write_mask, reference;
};

struct vk_depth_stencil {
  struct vk_chain chain;
  uint32_t flags, tests_depth, writes_depth, comparison, tests_bounds, tests_stencil;
  struct vk_stencil faces[2];
  uint32_t bounds[2];
};

struct vk_blend_target {
  uint32_t blends, equation[6], write_mask;
};

struct vk_blending {
  struct vk_chain chain;
  uint32_t flags, has_logic, logic, target_count;
  const struct vk_blend_target *targets;
  uint32_t constants[4];
};

struct vk_rendering_info {
  struct vk_chain chain;
  uint32_t view_mask, color_count;
  const uint32_t *color_formats;
  uint32_t depth_format, stencil_format;
};

struct vk_attachment {
  uint32_t flags, format, samples, rest[6];
};

struct vk_reference {
  uint32_t attachment, layout;
};

struct vk_subpass {
  uint64_t before[3];
  uint32_t color_count;
  const struct vk_reference *colors, *resolves, *depth;
  uint64_t rest[2];
};

struct vk_render_pass_info {
  struct vk_chain chain;
  uint32_t flags, attachment_count;
  const struct vk_attachment *attachments;
  uint32_t subpass_count;
  const struct vk_subpass *subpasses;
};

struct vk_attachment2 {
  struct vk_chain chain;
  uint32_t flags, format, samples, rest[6];
};

struct vk_reference2 {
  struct vk_chain chain;
  uint32_t attachment, layout, aspects;
};

struct vk_subpass2 {
  uint64_t before[5];
  uint32_t color_count;
  const struct vk_reference2 *colors, *resolves, *depth;
  uint64_t rest[2];
};

struct vk_render_pass_info2 {
  struct vk_chain chain;
  uint32_t flags, attachment_count;
  const struct vk_attachment2 *attachments;
  uint32_t subpass_count;
  const struct vk_subpass2 *subpasses;
};
