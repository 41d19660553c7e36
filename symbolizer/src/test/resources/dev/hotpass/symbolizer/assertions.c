// Functions that pass on paths, as assertions do.
#define APART __attribute__((noinline))
extern volatile int sink;

APART void fail(const char *text) { sink = *text; }
#define CHECK(path) if (sink) fail(path)

void schedule(void) { CHECK("vendor/llvm/lib/Scheduler.cpp"); CHECK("vendor/llvm/include/Casting.h"); }
void pick(void) { CHECK("vendor/llvm/lib/Scheduler.cpp"); sink = 1; }
void bare(void) { CHECK("nir_opt_dce.c"); }
void header(void) { CHECK("vendor/llvm/include/Casting.h"); }
void inlinedFromTwo(void) { CHECK("vendor/llvm/lib/Scheduler.cpp"); CHECK("vendor/llvm/lib/Spiller.cpp"); }
void message(void) { CHECK("cannot open main.c"); CHECK("%s/dump.c"); }
