// An optimizer whose passes derive from one class, as SPIRV-Tools' do. With PURE_BASE that class's own table is kept.
#define APART __attribute__((noinline))
#define WORK { sink = __LINE__; }
extern volatile int sink;

APART void eliminate() { for (int i = 0; i < sink; i++) sink = i; }

namespace SPACE {
struct Pass {
    virtual ~Pass() {}
    virtual const char *name() = 0;
    virtual void preserved();
    virtual void Process() = 0;
};
#ifndef PURE_BASE
inline
#endif
void Pass::preserved() WORK

#define PASS(P, BASE, ...) \
    struct P : BASE { const char *name() override { return #P; } __VA_ARGS__ }; \
    __attribute__((visibility("default"))) Pass *create##P() { return new P; }
PASS(Folder, Pass, void Process() override WORK)
PASS(Merger, Pass, void Process() override WORK)
PASS(Unroller, Pass, void Process() override WORK
     void preserved() override WORK)
PASS(Eliminator, Pass, void Process() override { eliminate(); })
struct Inliner : Pass { void Process() override WORK };
PASS(FullInliner, Inliner)
PASS(OpaqueInliner, Inliner)

// Laid out as a pass is, but none.
struct Type {
    virtual ~Type() {}
    virtual const char *name() { return "type"; }
    virtual void hash() WORK
    virtual void compare() WORK
};
__attribute__((visibility("default"))) Type *createType() { return new Type; }
} // namespace SPACE
