// The calls that change draw state, and those that open and close debug groups. They log nothing themselves.
#include "../debug_group.h"
#include "current.h"
#include "hook.h"

enum { GL_ONE = 1, GL_LESS = 0x201, GL_FUNC_ADD = 0x8006, GL_READ_FRAMEBUFFER = 0x8ca8 };

// Each gives zero for what a new context has.
static uint32_t factors(GLenum source, GLenum target, GLenum source_alpha, GLenum target_alpha) {
  return (((source - GL_ONE) * 1021 + target) * 1021 + source_alpha - GL_ONE) * 1021 + target_alpha;
}

static uint32_t equations(GLenum color, GLenum alpha) {
  return (color - GL_FUNC_ADD) * 1021 + alpha - GL_FUNC_ADD;
}

static uint32_t masked(GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) {
  return (red ? 0U : 1) | (green ? 0U : 2) | (blue ? 0U : 4) | (alpha ? 0U : 8);
}

#define SET_IF(condition, name, parameters, arguments, change) \
  HOOK(void, name, UNWRAP parameters) {                        \
    if (condition) current.state.change;                       \
    current.has_changed = true;                                \
    NEXT(name) arguments;                                      \
  }

#define SET(name, parameters, arguments, change) SET_IF(true, name, parameters, arguments, change)

#define OPEN_GROUP(name, parameters, arguments, ends_in_zero)           \
  HOOK(void, name, UNWRAP parameters) {                                 \
    NEXT(name) arguments;                                               \
    debug_group_open(text, (ends_in_zero) ? SIZE_MAX : (size_t)length); \
  }

#define CLOSE_GROUP(name)  \
  HOOK(void, name, void) { \
    NEXT(name)();          \
    debug_group_close();   \
  }

// Of several draw buffers, the first is followed.
// clang-format off
SET(glEnable, (GLenum what), (what), switches |= draw_state_switch_of(what))
SET(glDisable, (GLenum what), (what), switches &= ~draw_state_switch_of(what))
SET_IF(!i, glEnablei, (GLenum what, GLuint i), (what, i), switches |= draw_state_switch_of(what))
SET_IF(!i, glDisablei, (GLenum what, GLuint i), (what, i), switches &= ~draw_state_switch_of(what))
SET(glBlendFunc, (GLenum a, GLenum b), (a, b), blend_factors = factors(a, b, a, b))
SET_IF(!i, glBlendFunci, (GLuint i, GLenum a, GLenum b), (i, a, b), blend_factors = factors(a, b, a, b))
SET(glBlendFuncSeparate, (GLenum a, GLenum b, GLenum c, GLenum d), (a, b, c, d), blend_factors = factors(a, b, c, d))
SET_IF(!i, glBlendFuncSeparatei, (GLuint i, GLenum a, GLenum b, GLenum c, GLenum d), (i, a, b, c, d), blend_factors = factors(a, b, c, d))
SET(glBlendEquation, (GLenum a), (a), blend_equations = equations(a, a))
SET(glBlendEquationSeparate, (GLenum a, GLenum b), (a, b), blend_equations = equations(a, b))
SET(glColorMask, (GLboolean r, GLboolean g, GLboolean b, GLboolean a), (r, g, b, a), masked_colors = masked(r, g, b, a))
SET_IF(!i, glColorMaski, (GLuint i, GLboolean r, GLboolean g, GLboolean b, GLboolean a), (i, r, g, b, a), masked_colors = masked(r, g, b, a))
SET(glDepthFunc, (GLenum function), (function), depth_function = (function ^ GL_LESS) & 7)
SET(glDepthMask, (GLboolean writes), (writes), is_depth_masked = !writes)
SET_IF(target != GL_READ_FRAMEBUFFER, glBindFramebuffer, (GLenum target, GLuint name), (target, name), framebuffer = name)
SET_IF(target != GL_READ_FRAMEBUFFER, glBindFramebufferEXT, (GLenum target, GLuint name), (target, name), framebuffer = name)

OPEN_GROUP(glPushDebugGroup, (GLenum source, GLuint id, GLsizei length, const char *text), (source, id, length, text), length < 0)
OPEN_GROUP(glPushDebugGroupKHR, (GLenum source, GLuint id, GLsizei length, const char *text), (source, id, length, text), length < 0)
OPEN_GROUP(glPushGroupMarkerEXT, (GLsizei length, const char *text), (length, text), length <= 0)
CLOSE_GROUP(glPopDebugGroup)
CLOSE_GROUP(glPopDebugGroupKHR)
CLOSE_GROUP(glPopGroupMarkerEXT)
