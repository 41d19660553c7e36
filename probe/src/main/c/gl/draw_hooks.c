// Draws and dispatches, where drivers finish a compile. A quick one costs two readings of the processor's counter.
#include "../stopwatch.h"
#include "current.h"
#include "hook.h"

#define DRAW(name, parameters, arguments)                                                                \
  HOOK(void, name, UNWRAP parameters) {                                                                  \
    __typeof__(&name) next = NEXT(name);                                                                 \
    uint64_t start_ticks = stopwatch_ticks();                                                            \
    next arguments;                                                                                      \
    if (current.has_changed || stopwatch_may_be_slow(start_ticks)) current_end_draw(#name, start_ticks); \
  }

// The arguments only pass through, so a draw is known by their widths: I for 32 bits, and P for a pointer or an offset.
// clang-format off
#define DRAW_VOID(name) DRAW(name, (void), ())
DRAW_VOID(glEnd)

#define DRAW_I(name) DRAW(name, (GLuint a), (a))
DRAW_I(glCallList)

#define DRAW_IIP(name) DRAW(name, (GLuint a, GLuint b, const void *c), (a, b, c))
DRAW_IIP(glCallLists)
DRAW_IIP(glDrawElementsIndirect)

#define DRAW_III(name) DRAW(name, (GLuint a, GLuint b, GLuint c), (a, b, c))
DRAW_III(glDrawArrays)
DRAW_III(glDrawTransformFeedbackInstanced)
DRAW_III(glDrawTransformFeedbackStream)
DRAW_III(glDispatchCompute)

#define DRAW_IIIP(name) DRAW(name, (GLuint a, GLuint b, GLuint c, const void *d), (a, b, c, d))
DRAW_IIIP(glDrawElements)

#define DRAW_IIIIIP(name) DRAW(name, (GLuint a, GLuint b, GLuint c, GLuint d, GLuint e, const void *f), (a, b, c, d, e, f))
DRAW_IIIIIP(glDrawRangeElements)
DRAW_IIIIIP(glDrawRangeElementsEXT)

#define DRAW_IIII(name) DRAW(name, (GLuint a, GLuint b, GLuint c, GLuint d), (a, b, c, d))
DRAW_IIII(glDrawArraysInstanced)
DRAW_IIII(glDrawArraysInstancedARB)
DRAW_IIII(glDrawArraysInstancedEXT)
DRAW_IIII(glDrawTransformFeedbackStreamInstanced)

#define DRAW_IIIPI(name) DRAW(name, (GLuint a, GLuint b, GLuint c, const void *d, GLuint e), (a, b, c, d, e))
DRAW_IIIPI(glDrawElementsInstanced)
DRAW_IIIPI(glDrawElementsInstancedARB)
DRAW_IIIPI(glDrawElementsInstancedEXT)
DRAW_IIIPI(glDrawElementsBaseVertex)
DRAW_IIIPI(glDrawElementsBaseVertexEXT)
DRAW_IIIPI(glDrawElementsBaseVertexOES)

#define DRAW_IIIIIPI(name) DRAW(name, (GLuint a, GLuint b, GLuint c, GLuint d, GLuint e, const void *f, GLuint g), (a, b, c, d, e, f, g))
DRAW_IIIIIPI(glDrawRangeElementsBaseVertex)
DRAW_IIIIIPI(glDrawRangeElementsBaseVertexEXT)
DRAW_IIIIIPI(glDrawRangeElementsBaseVertexOES)

#define DRAW_IIIPII(name) DRAW(name, (GLuint a, GLuint b, GLuint c, const void *d, GLuint e, GLuint f), (a, b, c, d, e, f))
DRAW_IIIPII(glDrawElementsInstancedBaseVertex)
DRAW_IIIPII(glDrawElementsInstancedBaseVertexEXT)
DRAW_IIIPII(glDrawElementsInstancedBaseVertexOES)
DRAW_IIIPII(glDrawElementsInstancedBaseInstance)
DRAW_IIIPII(glDrawElementsInstancedBaseInstanceEXT)

#define DRAW_IIIII(name) DRAW(name, (GLuint a, GLuint b, GLuint c, GLuint d, GLuint e), (a, b, c, d, e))
DRAW_IIIII(glDrawArraysInstancedBaseInstance)
DRAW_IIIII(glDrawArraysInstancedBaseInstanceEXT)

#define DRAW_IIIPIII(name) DRAW(name, (GLuint a, GLuint b, GLuint c, const void *d, GLuint e, GLuint f, GLuint g), (a, b, c, d, e, f, g))
DRAW_IIIPIII(glDrawElementsInstancedBaseVertexBaseInstance)
DRAW_IIIPIII(glDrawElementsInstancedBaseVertexBaseInstanceEXT)

#define DRAW_IP(name) DRAW(name, (GLuint a, const void *b), (a, b))
DRAW_IP(glDrawArraysIndirect)

#define DRAW_IPPI(name) DRAW(name, (GLuint a, const void *b, const void *c, GLuint d), (a, b, c, d))
DRAW_IPPI(glMultiDrawArrays)
DRAW_IPPI(glMultiDrawArraysEXT)

#define DRAW_IPIPI(name) DRAW(name, (GLuint a, const void *b, GLuint c, const void *d, GLuint e), (a, b, c, d, e))
DRAW_IPIPI(glMultiDrawElements)
DRAW_IPIPI(glMultiDrawElementsEXT)

#define DRAW_IPIPIP(name) DRAW(name, (GLuint a, const void *b, GLuint c, const void *d, GLuint e, const void *f), (a, b, c, d, e, f))
DRAW_IPIPIP(glMultiDrawElementsBaseVertex)
DRAW_IPIPIP(glMultiDrawElementsBaseVertexEXT)

#define DRAW_IPII(name) DRAW(name, (GLuint a, const void *b, GLuint c, GLuint d), (a, b, c, d))
DRAW_IPII(glMultiDrawArraysIndirect)
DRAW_IPII(glMultiDrawArraysIndirectEXT)

#define DRAW_IIPII(name) DRAW(name, (GLuint a, GLuint b, const void *c, GLuint d, GLuint e), (a, b, c, d, e))
DRAW_IIPII(glMultiDrawElementsIndirect)
DRAW_IIPII(glMultiDrawElementsIndirectEXT)

#define DRAW_IPPII(name) DRAW(name, (GLuint a, const void *b, const void *c, GLuint d, GLuint e), (a, b, c, d, e))
DRAW_IPPII(glMultiDrawArraysIndirectCount)
DRAW_IPPII(glMultiDrawArraysIndirectCountARB)

#define DRAW_IIPPII(name) DRAW(name, (GLuint a, GLuint b, const void *c, const void *d, GLuint e, GLuint f), (a, b, c, d, e, f))
DRAW_IIPPII(glMultiDrawElementsIndirectCount)
DRAW_IIPPII(glMultiDrawElementsIndirectCountARB)

#define DRAW_II(name) DRAW(name, (GLuint a, GLuint b), (a, b))
DRAW_II(glDrawTransformFeedback)

#define DRAW_P(name) DRAW(name, (const void *a), (a))
DRAW_P(glDispatchComputeIndirect)
