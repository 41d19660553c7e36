// Passes that are wrapped as LLVM 24 wraps them: in models that hold their name and pointers to functions, and no table.
#define APART __attribute__((noinline))
extern volatile int sink;
void operator delete(void *, __SIZE_TYPE__) noexcept;

namespace llvm {
APART void write(const char *text) { sink = *text; }
template <class DesiredTypeName> NAME_ATTRIBUTE const char *getTypeName() { return __PRETTY_FUNCTION__ + 30; }

struct Concept {
    const char *name;
    void (*destroy)(Concept *);
    void (*run)(Concept *);
    void (*print)(Concept *);
};
template <class P> struct Mixin {
    void printPipeline() { write(getTypeName<P>()); sink = 0; }
};
template <class P> struct PassModel : Concept {
    P pass;
    PassModel() : Concept{getTypeName<P>(), destroyImpl, runImpl, printImpl} {}
    static void destroyImpl(Concept *self) { ::operator delete(self); }
    static void runImpl(Concept *self) { static_cast<PassModel *>(self)->pass.run(); }
    static void printImpl(Concept *self) { static_cast<PassModel *>(self)->pass.printPipeline(); }
};
template <class P> struct AnalysisPassModel : Concept {
    P pass;
    AnalysisPassModel() : Concept{getTypeName<P>(), destroyImpl, runImpl, nullptr} {}
    static void destroyImpl(Concept *self) { ::operator delete(self, sizeof(AnalysisPassModel)); }
    static void runImpl(Concept *self) { static_cast<AnalysisPassModel *>(self)->pass.run(); sink = 0; }
};

#define PASS(P, ...) struct P : Mixin<P> { APART void run() { sink = __LINE__; } __VA_ARGS__ };
PASS(GVNPass)
PASS(DSEPass)
PASS(SROAPass)
PASS(UnrollPass, APART void printPipeline() { write("unroll<O2>"); sink = 0; })
PASS(LoopAnalysis)
PASS(DominatorTreeAnalysis)

APART void add(Concept *model) { model->run(model); sink = 0; }
APART void addCallbacks(const char *name, void (*before)(), void (*after)()) { write(name); before(); after(); }
void before() { sink = 1; }
void after() { sink = 2; }

__attribute__((visibility("default"))) void buildPipeline() {
    add(new PassModel<GVNPass>);
    add(new PassModel<DSEPass>);
    add(new AnalysisPassModel<LoopAnalysis>);
    add(new PassModel<UnrollPass>);
    addCallbacks(getTypeName<Concept>(), before, after); // a type's name and two functions, but no model
    add(new AnalysisPassModel<DominatorTreeAnalysis>);
    add(new PassModel<SROAPass>);
}
} // namespace llvm
