#include "fixed_state.h"

#include <stdbool.h>

#include "../hash.h"
#include "render_pass.h"
#include "state_abi.h"

struct printer {
  FILE *text;
  const struct vk_dynamic_state *dynamic;
  uint64_t hash;
};

static bool is_fixed(const struct printer *printer, uint32_t state) {
  for (uint32_t index = 0; printer->dynamic && index < printer->dynamic->count; index++) {
    if (printer->dynamic->states[index] == state) return false;
  }
  return true;
}

static void add(struct printer *printer, const void *data, size_t bytes) {
  printer->hash = hash_bytes(printer->hash, data, bytes);
}

#define ADD(field) add(printer, &(field), sizeof(field))
#define ADD_FIXED(state, field) add(printer, &(field), is_fixed(printer, DYNAMIC_##state) ? sizeof(field) : 0)
// Whether what a switch governs can matter.
#define MAY_BE_ON(state, field) (!is_fixed(printer, DYNAMIC_##state) || (field))

// Of an extension's structure in the chain, only its presence counts.
static void print(struct printer *printer, const char *name, const struct vk_chain *chain) {
  for (; chain; chain = chain->next) ADD(chain->type);
  (void)fprintf(printer->text, " %s=%x", name, hash_short(printer->hash));
  printer->hash = HASH_START;
}

static void print_vertex_input(struct printer *printer, const struct vk_graphics_info *info) {
  const struct vk_vertex_input *input = is_fixed(printer, DYNAMIC_VERTEX_INPUT_EXT) ? info->vertex_input : NULL;
  if (input) {
    for (uint32_t index = 0; index < input->binding_count; index++) {
      ADD(input->bindings[index].binding);
      ADD_FIXED(VERTEX_INPUT_BINDING_STRIDE, input->bindings[index].stride);
      ADD(input->bindings[index].rate);
    }
    add(printer, input->attributes, input->attribute_count * sizeof *input->attributes);
    print(printer, "vertex-layout", &input->chain);
  }
  if (info->input_assembly) {
    ADD(info->input_assembly->topology);  // Where it is dynamic, its class is still fixed.
    ADD_FIXED(PRIMITIVE_RESTART_ENABLE, info->input_assembly->restarts);
    print(printer, "topology", &info->input_assembly->chain);
  }
}

static void print_rasterization(struct printer *printer, const struct vk_rasterization *state) {
  ADD_FIXED(CULL_MODE, state->cull_mode);
  ADD_FIXED(FRONT_FACE, state->front_face);
  print(printer, "culling", NULL);
  ADD_FIXED(DEPTH_CLAMP_ENABLE_EXT, state->clamps_depth);
  ADD_FIXED(RASTERIZER_DISCARD_ENABLE, state->discards);
  ADD_FIXED(POLYGON_MODE_EXT, state->polygon_mode);
  ADD_FIXED(DEPTH_BIAS_ENABLE, state->has_bias);
  if (MAY_BE_ON(DEPTH_BIAS_ENABLE, state->has_bias)) ADD_FIXED(DEPTH_BIAS, state->bias);
  ADD_FIXED(LINE_WIDTH, state->line_width);
  print(printer, "rasterization", &state->chain);
}

static void print_viewports(struct printer *printer, const struct vk_graphics_info *info) {
  bool counts_viewports = is_fixed(printer, DYNAMIC_VIEWPORT_WITH_COUNT);
  bool counts_scissors = is_fixed(printer, DYNAMIC_SCISSOR_WITH_COUNT);
  const struct vk_viewports *state = counts_viewports || counts_scissors ? info->viewports : NULL;
  if (!state) return;
  if (counts_viewports && is_fixed(printer, DYNAMIC_VIEWPORT)) {
    add(printer, state->viewports, state->viewport_count * sizeof *state->viewports);
  }
  if (counts_scissors && is_fixed(printer, DYNAMIC_SCISSOR)) {
    add(printer, state->scissors, state->scissor_count * sizeof *state->scissors);
  }
  print(printer, "viewport", &state->chain);
}

static void print_multisampling(struct printer *printer, const struct vk_multisampling *state) {
  ADD_FIXED(RASTERIZATION_SAMPLES_EXT, state->samples);
  if (state->shades_samples) ADD(state->min_shading);
  if (is_fixed(printer, DYNAMIC_SAMPLE_MASK_EXT)) add(printer, state->mask, sizeof *state->mask);
  ADD_FIXED(ALPHA_TO_COVERAGE_ENABLE_EXT, state->alpha_to_coverage);
  ADD_FIXED(ALPHA_TO_ONE_ENABLE_EXT, state->alpha_to_one);
  print(printer, "multisampling", &state->chain);
}

static void print_depth_stencil(struct printer *printer, const struct vk_depth_stencil *state) {
  if (MAY_BE_ON(DEPTH_TEST_ENABLE, state->tests_depth)) {
    ADD_FIXED(DEPTH_WRITE_ENABLE, state->writes_depth);
    ADD_FIXED(DEPTH_COMPARE_OP, state->comparison);
  }
  if (MAY_BE_ON(DEPTH_BOUNDS_TEST_ENABLE, state->tests_bounds)) ADD_FIXED(DEPTH_BOUNDS, state->bounds);
  ADD_FIXED(DEPTH_TEST_ENABLE, state->tests_depth);
  print(printer, "depth-test", &state->chain);
  for (int face = 0; face < 2 && MAY_BE_ON(STENCIL_TEST_ENABLE, state->tests_stencil); face++) {
    ADD_FIXED(STENCIL_OP, state->faces[face].operations);
    ADD_FIXED(STENCIL_COMPARE_MASK, state->faces[face].compare_mask);
    ADD_FIXED(STENCIL_WRITE_MASK, state->faces[face].write_mask);
    ADD_FIXED(STENCIL_REFERENCE, state->faces[face].reference);
  }
  print(printer, "stencil-test", NULL);
}

static void print_blending(struct printer *printer, const struct vk_blending *state) {
  bool has_targets = is_fixed(printer, DYNAMIC_COLOR_BLEND_ENABLE_EXT) ||
                     is_fixed(printer, DYNAMIC_COLOR_BLEND_EQUATION_EXT) ||
                     is_fixed(printer, DYNAMIC_COLOR_WRITE_MASK_EXT);
  uint32_t count = has_targets && state->targets ? state->target_count : 0;
  for (uint32_t index = 0; index < count; index++) {
    ADD_FIXED(COLOR_BLEND_ENABLE_EXT, state->targets[index].blends);
    if (MAY_BE_ON(COLOR_BLEND_ENABLE_EXT, state->targets[index].blends)) {
      ADD_FIXED(COLOR_BLEND_EQUATION_EXT, state->targets[index].equation);
      ADD_FIXED(BLEND_CONSTANTS, state->constants);
    }
  }
  if (MAY_BE_ON(LOGIC_OP_ENABLE_EXT, state->has_logic)) ADD_FIXED(LOGIC_OP_EXT, state->logic);
  print(printer, "blending", &state->chain);
  for (uint32_t index = 0; index < count; index++) ADD_FIXED(COLOR_WRITE_MASK_EXT, state->targets[index].write_mask);
  print(printer, "color-mask", NULL);
}

// Without a render pass, the formats belong to the output part alone, and a fragment part by itself always has depth
// state.
static struct targets targets_of(const struct dispatch *dispatch, const struct vk_graphics_info *info,
                                 bool has_output) {
  if (info->render_pass) return render_pass_targets(dispatch, info->render_pass, info->subpass);
  const struct vk_rendering_info *rendering = chain_find(&info->chain, TYPE_RENDERING);
  struct targets targets = {HASH_START, false, !has_output};
  if (!rendering || !has_output) return targets;
  targets.has_depth = rendering->depth_format || rendering->stencil_format;
  targets.hash = hash_word(hash_word(targets.hash, rendering->depth_format), rendering->stencil_format);
  for (uint32_t index = 0; index < rendering->color_count; index++) {
    targets.has_color |= rendering->color_formats[index] != 0;
    targets.hash = hash_word(targets.hash, rendering->color_formats[index]);
  }
  return targets;
}

static void print_fragment_parts(struct printer *printer, const struct dispatch *dispatch,
                                 const struct vk_graphics_info *info, uint32_t parts) {
  struct targets targets = targets_of(dispatch, info, parts & PART_OUTPUT);
  if (info->multisampling) print_multisampling(printer, info->multisampling);
  if (parts & PART_FRAGMENT && targets.has_depth && info->depth_stencil)
    print_depth_stencil(printer, info->depth_stencil);
  if (!(parts & PART_OUTPUT)) return;
  if (targets.has_color && info->blending) print_blending(printer, info->blending);
  ADD(targets.hash);
  print(printer, "render-target", NULL);
}

// Gives whether anything may be rasterized.
static bool print_geometry_part(struct printer *printer, const struct vk_graphics_info *info, uint32_t stages) {
  const struct vk_rendering_info *rendering = info->render_pass ? NULL : chain_find(&info->chain, TYPE_RENDERING);
  if (rendering && rendering->view_mask) (void)fprintf(printer->text, " views=%x", rendering->view_mask);
  if (stages & STAGE_TESSELLATION && is_fixed(printer, DYNAMIC_PATCH_CONTROL_POINTS_EXT) && info->tessellation) {
    ADD(info->tessellation->control_points);
    print(printer, "tessellation", &info->tessellation->chain);
  }
  if (info->rasterization) print_rasterization(printer, info->rasterization);
  if (info->rasterization && is_fixed(printer, DYNAMIC_RASTERIZER_DISCARD_ENABLE) && info->rasterization->discards) {
    return false;
  }
  print_viewports(printer, info);
  return true;
}

void fixed_state_print(FILE *text, const struct dispatch *dispatch, const struct vk_graphics_info *info,
                       uint32_t parts) {
  if (!parts) return;
  struct printer printer = {text, info->dynamic, HASH_START};
  uint32_t stages = 0;
  for (uint32_t index = 0; parts & PART_GEOMETRY && index < info->stage_count; index++)
    stages |= info->stages[index].stage;
  // A mesh shader takes no vertices.
  if (parts & PART_VERTEX_INPUT && (!(parts & PART_GEOMETRY) || stages & STAGE_VERTEX))
    print_vertex_input(&printer, info);
  bool rasterizes = !(parts & PART_GEOMETRY) || print_geometry_part(&printer, info, stages);
  if (rasterizes && parts & (PART_FRAGMENT | PART_OUTPUT)) print_fragment_parts(&printer, dispatch, info, parts);
  // A sum, since their order means nothing.
  for (uint32_t index = 0; info->dynamic && index < info->dynamic->count; index++) {
    printer.hash += hash_bytes(HASH_START, &info->dynamic->states[index], sizeof(uint32_t));
  }
  print(&printer, "dynamic-state", NULL);
}
