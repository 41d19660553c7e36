// A small compiler whose passes are laid out, named and registered in the ways that LLVM's are.
// OLD gives the layout and the managers of LLVM before 3.3. FORK adds virtual methods, as a vendor might. DOUBTFUL adds
// one that cannot be told from runOnMachineFunction.
#define APART __attribute__((noinline))
#define WORK(n) { sink = n; }
extern volatile int sink;
#ifdef OLD
typedef const char *Text;
#define TEXT(s) s
#else
struct Text { const char *start; unsigned long length; };
#define TEXT(s) Text{s, sizeof s - 1}
#endif
#ifdef FORK
#define ADDED(...) __VA_ARGS__
#else
#define ADDED(...)
#endif

struct Pass {
    const void *id;
    explicit Pass(const void *id) : id(id) {}
    virtual ~Pass() WORK(1)
    ADDED(virtual int vendorVersion() { return 3; })
    virtual Text getPassName() { return TEXT("Unnamed pass: implement Pass::getPassName()"); }
#ifndef OLD
    virtual bool doInitialization() { return false; }
    virtual bool doFinalization() { return false; }
#endif
    virtual void print() WORK(4)
    virtual void createPrinterPass() WORK(5)
    virtual void assignPassManager() WORK(6)
    ADDED(virtual void vendorHook() WORK(40))
    virtual void preparePassManager() WORK(7)
    virtual int getPotentialPassManagerType() = 0;
    virtual void getAnalysisUsage() WORK(8)
    virtual void releaseMemory() WORK(9)
    virtual void getAsImmutablePass() WORK(2)
    virtual void verifyAnalysis() WORK(10)
    virtual void dumpPassStructure() WORK(11)
    ADDED(virtual void vendorDump() WORK(41))
};
struct ModulePass : Pass {
    using Pass::Pass;
    int getPotentialPassManagerType() override { return 1; }
    ADDED(virtual void vendorModuleHook() WORK(42))
    virtual void runOnModule() = 0;
};
struct FunctionPass : Pass {
    using Pass::Pass;
    int getPotentialPassManagerType() override { return 3; }
    ADDED(virtual void vendorFunctionHook() WORK(43))
#ifdef OLD
    virtual bool doInitialization() { return false; }
#endif
    virtual void runOnFunction() = 0;
#ifdef OLD
    virtual bool doFinalization() { return false; }
#endif
    ADDED(virtual void vendorReport() WORK(44))
};
struct MachineFunctionPass : FunctionPass {
    using FunctionPass::FunctionPass;
    void runOnFunction() override { runOnMachineFunction(); sink = 12; }
    ADDED(virtual void vendorMachineHook() WORK(45))
#ifdef DOUBTFUL
    virtual void vendorRun() = 0;
#endif
    virtual void runOnMachineFunction() = 0;
};
#ifdef DOUBTFUL
#define VENDOR_RUN virtual void vendorRun() WORK(__LINE__)
#else
#define VENDOR_RUN
#endif

struct PassInfo { const char *description, *argument; const void *id; Pass *(*make)(); };
APART void registerPass(PassInfo *info) { sink = *info->argument; }
template <class P> Pass *makeDefault() { return new P; }
template <class P> Pass *cannotMake() { __builtin_trap(); }
#define REGISTER(P, ARGUMENT, DESCRIPTION, MAKE) \
    void initialize##P(volatile PassInfo *info) { \
        info->description = DESCRIPTION; \
        info->argument = ARGUMENT; \
        info->id = &P::ID; \
        info->make = MAKE<P>; \
        registerPass(const_cast<PassInfo *>(info)); \
    } \
    void (*initializer##P)(volatile PassInfo *) = initialize##P;
#define PASS(P, BASE, BODY) \
    struct P : BASE { static char ID; P() : BASE(&ID) {} BODY VENDOR_RUN }; \
    char P::ID; \
    Pass *create##P() { return new P; } \
    Pass *(*creator##P)() = create##P;

APART void coalesce() { for (int i = 0; i < sink; i++) sink = i; }
APART void sharedHelper() { for (int i = 1; i < sink; i++) sink = i; }

#if defined OLD && defined __arm__
// Here clang takes addresses from literal pools. Other compilers build them in halves.
#ifdef __thumb__
#define DISTANCE "(2f - (1f + 4))"
#else
#define DISTANCE "(2f - (1f + 8))"
#endif
#define GREEDY_NAME ({ Text text; \
    asm("movw %0, :lower16:" DISTANCE "\n movt %0, :upper16:" DISTANCE "\n 1: add %0, pc, %0\n" \
        ".pushsection .rodata\n 2: .asciz \"Greedy Register Allocator\"\n .popsection" : "=r"(text)); text; })
#else
#define GREEDY_NAME TEXT("Greedy Register Allocator")
#endif
PASS(Greedy, MachineFunctionPass,
     Text getPassName() override { return GREEDY_NAME; }
     void runOnMachineFunction() override WORK(20))
PASS(Coalescer, MachineFunctionPass, void runOnMachineFunction() override { coalesce(); })
REGISTER(Coalescer, "register-coalescer", "Register Coalescer", makeDefault)
PASS(Combiner, FunctionPass, void runOnFunction() override { sharedHelper(); }
     bool doFinalization() override { return sink; })
REGISTER(Combiner, "combine", "Combine <a::b> (twice", makeDefault)
PASS(Inliner, ModulePass, void runOnModule() override WORK(21))
REGISTER(Inliner, "inline", "Function Inlining", makeDefault)
PASS(Pruner, ModulePass, void runOnModule() override WORK(28))
REGISTER(Pruner, "prune", "Dead Global Elimination", makeDefault)
PASS(Sinker, FunctionPass, void runOnFunction() override WORK(27))
REGISTER(Sinker, "sink", "Code sinking", makeDefault)
PASS(Unregistered, FunctionPass, void runOnFunction() override WORK(22))

struct Selector : MachineFunctionPass {
    using MachineFunctionPass::MachineFunctionPass;
    void runOnMachineFunction() override WORK(23)
};
PASS(ArmSelector, Selector, )
REGISTER(ArmSelector, "arm-isel", "ARM Instruction Selection", cannotMake)
PASS(GpuSelector, Selector, )
REGISTER(GpuSelector, "gpu-isel", "GPU Pattern Instruction Selection", cannotMake)

struct Splitter : FunctionPass {
    using FunctionPass::FunctionPass;
    void runOnFunction() override WORK(29)
};
PASS(FastSplitter, Splitter, )
REGISTER(FastSplitter, "split-fast", "Scalar Replacement (fast)", makeDefault)
PASS(FullSplitter, Splitter, )
REGISTER(FullSplitter, "split-full", "Scalar Replacement (full)", makeDefault)

// An abstract base runs its only pass.
struct Lowering : MachineFunctionPass {
    using MachineFunctionPass::MachineFunctionPass;
    void runOnMachineFunction() override;
    virtual void lower() = 0;
};
void Lowering::runOnMachineFunction() WORK(60)
PASS(GpuLowering, Lowering, Text getPassName() override { return TEXT("GPU Lowering"); } void lower() override WORK(61))

PASS(Peephole, MachineFunctionPass, bool isEarly;
     Text getPassName() override { return isEarly ? TEXT("pre-RA GPU Peephole") : TEXT("post-RA GPU Peephole"); }
     void runOnMachineFunction() override WORK(62))
PASS(Packer, FunctionPass, bool packs;
     Text getPassName() override { return packs ? TEXT("Pack Vectors") : TEXT("Split Scalars"); }
     void runOnFunction() override WORK(63))

APART void fail(const char *path) { sink = *path; }
PASS(Asserting, FunctionPass, void runOnFunction() override { if (sink) fail("lib/Target/Asserting.cpp"); sink = 64; })

// As before LLVM 2.9, one static initializer registers all the options and passes of a file.
struct Option {
    const char *name, *help;
    Option(const char *name, const char *help) : name(name), help(help) { add(); }
    APART void add() { sink = *name + *help; }
};
template <class P> struct RegisterPass : PassInfo {
    RegisterPass(const char *argument, const char *text) : PassInfo{text, argument, &P::ID, makeDefault<P>} { registerPass(this); }
};
template <class P> struct RegisterApart : RegisterPass<P> {
    APART RegisterApart(const char *argument, const char *text) : RegisterPass<P>(argument, text) {}
};
PASS(Numbering, FunctionPass, void runOnFunction() override WORK(65))
PASS(Threading, FunctionPass, void runOnFunction() override WORK(66))
PASS(Unrolling, FunctionPass, void runOnFunction() override WORK(67))
// A base that could be a pass, but is only ever a part of one.
struct GraphViewer : FunctionPass {
    using FunctionPass::FunctionPass;
    ~GraphViewer() override;
    void runOnFunction() override WORK(68)
};
APART GraphViewer::~GraphViewer() { fail((const char *)this); }
PASS(TreeViewer, GraphViewer, )
Option enablePre("enable-pre", "Remove partial redundancies");
RegisterPass<Numbering> numbering("gvn", "Global Value Numbering");
Option threshold("threading-threshold", "The largest block to copy");
RegisterPass<Threading> threading("jump-threading", "Jump Threading");
RegisterPass<TreeViewer> treeViewer("view-tree", "View the tree");
RegisterApart<Unrolling> unrolling("unroll", "Unroll loops");

struct Context { virtual ~Context() WORK(25) long fields[4]; };
struct Scheduler : Context, MachineFunctionPass {
    static char ID;
    Scheduler() : MachineFunctionPass(&ID) {}
    APART void runOnMachineFunction() override WORK(26)
    VENDOR_RUN
};
char Scheduler::ID;
REGISTER(Scheduler, "scheduler", "Machine Instruction Scheduler", makeDefault)

#ifdef OLD
template <int N> APART void helper() WORK(50 + N)
#define AROUND(CALL) { helper<0>(); helper<1>(); helper<2>(); CALL; helper<3>(); helper<4>(); sink = 0; }
struct FPPassManager : ModulePass {
    FunctionPass *pass;
    FPPassManager() : ModulePass(0) {}
    Text getPassName() override { return "Function Pass Manager"; }
    APART void prepare() { sink = pass->doInitialization(); }
    APART void runOnFunction() AROUND(pass->runOnFunction())
    void runOnModule() override { prepare(); runOnFunction(); sink = 0; }
};
Pass *createManager() { return new FPPassManager; }
Pass *(*managerCreator)() = createManager;
APART void runModulePasses(ModulePass *pass) AROUND(pass->runOnModule())
APART void runFunctionManager(FPPassManager *manager) { helper<0>(); manager->runOnFunction(); sink = 0; }
void compile(FPPassManager *manager) { runModulePasses(manager); runFunctionManager(manager); sink = 0; }
void (*compiler)(FPPassManager *) = compile;
#endif

struct NoPass { virtual void run() { sink = 24; sharedHelper(); } };
NoPass *createNoPass() { return new NoPass; }

namespace llvm {
struct GVNPass;
template <class DesiredTypeName> APART const char *getTypeName() { return __PRETTY_FUNCTION__; }
template <class P> struct PassModel {
    virtual ~PassModel() WORK(30)
    virtual void run() WORK(31)
    virtual void printPipeline() WORK(32)
    virtual const char *name() { return getTypeName<P>(); }
    virtual void isRequired() WORK(33)
};
} // namespace llvm
void *createGvn() { return new llvm::PassModel<llvm::GVNPass>; }

#ifdef FAR
// Inline functions follow this one, out of the reach of Thumb's branches.
__attribute__((used)) void gap() { asm(".space 16 << 20"); }
#endif
