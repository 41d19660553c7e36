package dev.hotpass.symbolizer;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.symbolizer.recovery.RecoveredFunction;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Strips our own libraries, and compares what is recovered with the symbols that they had. */
class RecoveryTest {
    private record Symbol(long address, long size) {}

    private final Toolchain tools;

    RecoveryTest(@TempDir Path folder) {
        tools = new Toolchain(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "x86_64-linux-gnu, ''",
        "x86_64-linux-gnu, '-Wl,--no-eh-frame-hdr'",
        "aarch64-linux-android, ''",
        "armv7a-linux-androideabi, '-mthumb -Wl,--no-merge-exidx-entries -fexceptions'",
        "armv7a-linux-androideabi, -mthumb",
        "armv7a-linux-androideabi, -marm"
    })
    void functionsStartWhereTheirSymbolsDid(String target, String flags) throws Exception {
        Map<String, Symbol> functions = buildAndStrip("shapes.c", target, flags + " -funwind-tables");
        Binary binary = tools.open("lib.so");

        assertThat(functions).hasSizeGreaterThan(1);
        functions.forEach((name, symbol) -> {
            for (long offset : new long[] {0, symbol.size() - 1}) {
                assertThat(binary.recoveredAt(symbol.address() + offset))
                        .as(name)
                        .isEqualTo(new RecoveredFunction(symbol.address(), RecoveredFunction.Kind.NAMELESS, ""));
            }
        });
        assertThat(binary.recoveredAt(8)).as("in the ELF header").isNull();
        assertThat(binary.problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "x86_64-linux-gnu, none, default",
        "x86_64-linux-gnu, relr, hidden",
        "aarch64-linux-android, none, hidden",
        "aarch64-linux-android, android, default",
        "aarch64-linux-android, android, hidden",
        "aarch64-linux-android, 'android+relr,--use-android-relr-tags', hidden",
        "armv7a-linux-androideabi -mthumb, none, hidden",
        "armv7a-linux-androideabi -mthumb, relr, default",
        "armv7a-linux-androideabi -marm, android, hidden"
    })
    void virtualFunctionsBelongToTheClassThatDefinesThem(String target, String packing, String visibility)
            throws Exception {
        Map<String, Symbol> functions = buildAndStrip(
                "classes.cpp", target, "-fvisibility=" + visibility + " -Wl,--pack-dyn-relocs=" + packing);

        assertThat(recoveredNames(functions))
                .containsExactlyInAnyOrderEntriesOf(Map.of(
                        "gfx::Shape::area()", "gfx::Shape::virtual#0",
                        "gfx::Shape::sides()", "gfx::Shape::virtual#1",
                        "gfx::Tagged::tag()", "gfx::Tagged::virtual#0",
                        "gfx::Polygon::sides()", "gfx::Polygon::virtual#1",
                        "gfx::Square::area()", "gfx::Square::virtual#0",
                        "gfx::Square::colour()", "gfx::Square::virtual#2",
                        "gfx::Triangle::colour()", "gfx::Triangle::virtual#2"));
    }

    static Stream<Arguments> layoutsAndTargets() {
        List<String> targets = List.of(
                "x86_64-linux-gnu -fvisibility=hidden",
                "x86_64-linux-gnu -fno-omit-frame-pointer -fcf-protection",
                "aarch64-linux-android -fvisibility=hidden -Wl,--pack-dyn-relocs=android+relr,--icf=all",
                "aarch64-linux-android -mbranch-protection=standard",
                "armv7a-linux-androideabi -mthumb -fvisibility=hidden -Wl,--pack-dyn-relocs=android+relr",
                "armv7a-linux-androideabi -marm -Wl,--pack-dyn-relocs=android");
        return Stream.concat(
                Stream.of(Arguments.of("-DOLD -DFAR -ffunction-sections", targets.get(4))),
                Stream.of("-DNEW", "-DOLD", "-DNEW -DFORK", "-DOLD -DFORK")
                        .flatMap(layout -> targets.stream().map(target -> Arguments.of(layout, target))));
    }

    @ParameterizedTest
    @MethodSource("layoutsAndTargets")
    void passesAreNamedWithoutTypeInformation(String layout, String target) throws Exception {
        Map<String, Symbol> functions = buildAndStrip("passes.cpp", target, "-O2 -fno-rtti " + layout);
        long unregistered =
                requireNonNull(functions.get("Unregistered::runOnFunction()")).address();
        Map<String, String> expected = new TreeMap<>();
        expected.put("MachineFunctionPass::runOnFunction()", "llvm::MachineFunctionPass::runOnFunction");
        expected.put("Greedy::runOnMachineFunction()", "{Greedy Register Allocator}::runOnMachineFunction");
        expected.put("Coalescer::runOnMachineFunction()", "{Register Coalescer}::runOnMachineFunction");
        expected.put("Combiner::runOnFunction()", "{Combine a b twice}::runOnFunction");
        expected.put("Combiner::doFinalization()", "{Combine a b twice}::doFinalization");
        expected.put("Scheduler::runOnMachineFunction()", "{Machine Instruction Scheduler}::runOnMachineFunction");
        expected.put("Sinker::runOnFunction()", "{Code sinking}::runOnFunction");
        expected.put("Pruner::runOnModule()", "{Dead Global Elimination}::runOnModule");
        expected.put("Splitter::runOnFunction()", "{Scalar Replacement}::runOnFunction");
        expected.put("Inliner::runOnModule()", "{Function Inlining}::runOnModule");
        expected.put("Selector::runOnMachineFunction()", "{Instruction Selection}::runOnMachineFunction");
        expected.put("Unregistered::runOnFunction()", "{pass at +%x}::runOnFunction".formatted(unregistered));
        expected.put("Lowering::runOnMachineFunction()", "{GPU Lowering}::runOnMachineFunction");
        expected.put("Peephole::runOnMachineFunction()", "{GPU Peephole}::runOnMachineFunction");
        expected.put("Packer::runOnFunction()", "{Pack Vectors or Split Scalars}::runOnFunction");
        expected.put(
                "Asserting::runOnFunction()",
                "{pass at +%x in Asserting.cpp}::runOnFunction"
                        .formatted(requireNonNull(functions.get("Asserting::runOnFunction()"))
                                .address()));
        expected.put("Numbering::runOnFunction()", "{Global Value Numbering}::runOnFunction");
        expected.put("Threading::runOnFunction()", "{Jump Threading}::runOnFunction");
        expected.put("Unrolling::runOnFunction()", "{Unroll loops}::runOnFunction");
        expected.put("GraphViewer::runOnFunction()", "{View the tree}::runOnFunction");
        expected.put("llvm::PassModel<llvm::GVNPass>::run()", "llvm::detail::PassModel<?, llvm::GVNPass>::run");
        if (layout.contains("OLD")) {
            expected.put("FPPassManager::runOnModule()", "llvm::FPPassManager::runOnModule");
            expected.put("FPPassManager::runOnFunction()", "llvm::FPPassManager::runOnFunction");
            expected.put("runModulePasses(ModulePass*)", "llvm::MPPassManager::runOnModule");
            expected.put("runFunctionManager(FPPassManager*)", "llvm::FunctionPassManagerImpl::run");
        }

        assertThat(recoveredNames(functions)).containsExactlyInAnyOrderEntriesOf(expected);
    }

    static Stream<String> targets() {
        return Stream.of(
                "x86_64-linux-gnu",
                "aarch64-linux-android",
                "armv7a-linux-androideabi -mthumb",
                "armv7a-linux-androideabi -marm");
    }

    @ParameterizedTest
    @MethodSource("targets")
    void modelsWithoutTablesAreNamedWhereTheyAreMade(String target) throws Exception {
        Map<String, String> expected = new TreeMap<>();
        for (String pass :
                List.of("GVNPass", "DSEPass", "SROAPass", "UnrollPass", "LoopAnalysis", "DominatorTreeAnalysis")) {
            String model = pass.endsWith("Pass") ? "PassModel" : "AnalysisPassModel";
            expected.put(
                    "llvm::%s<llvm::%s>::runImpl(llvm::Concept*)".formatted(model, pass),
                    "llvm::detail::%s<?, llvm::%s>::runImpl".formatted(model, pass));
        }
        for (String inlining : List.of("inline", "APART")) {
            Map<String, Symbol> functions = buildAndStrip(
                    "models.cpp",
                    target,
                    "-O2 -fno-exceptions -funwind-tables -fvisibility=hidden -DNAME_ATTRIBUTE=" + inlining);

            assertThat(recoveredNames(functions)).as(inlining).containsExactlyInAnyOrderEntriesOf(expected);
            assertThat(tools.open("lib.so")
                            .passBetween(
                                    addressAfterCallIn(functions, "llvm::add(llvm::Concept*)"),
                                    requireNonNull(functions.get("llvm::DSEPass::run()"))
                                            .address()))
                    .extracting(RecoveredFunction::name)
                    .isEqualTo("llvm::detail::PassModel<?, llvm::DSEPass>::runImpl");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "x86_64-linux-gnu -DPURE_BASE, spvtools::opt, Process",
        "aarch64-linux-android, spvtools::opt, Process",
        "armv7a-linux-androideabi -mthumb -DPURE_BASE, spvtools::opt, Process",
        "x86_64-linux-gnu, engine, {pass}"
    })
    void classesThatDeriveFromPassAreNamedByTheirTypes(String target, String space, String method) throws Exception {
        Map<String, Symbol> functions =
                buildAndStrip("typed.cpp", target, "-std=c++17 -O2 -fvisibility=hidden -DSPACE=" + space);
        Map<String, String> passes = recoveredNames(functions);
        passes.values().removeIf(name -> name.contains("::virtual#"));

        assertThat(passes)
                .containsExactlyInAnyOrderEntriesOf(Stream.of("Folder", "Merger", "Unroller", "Eliminator", "Inliner")
                        .map(pass -> space + "::" + pass + "::")
                        .collect(Collectors.toMap(pass -> pass + "Process()", pass -> pass + method)));
        assertThat(tools.open("lib.so")
                        .passesThatCall(
                                requireNonNull(functions.get("eliminate()")).address()))
                .extracting(RecoveredFunction::name)
                .containsExactly(space + "::Eliminator::" + method);
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aFunctionIsOfTheOneSourceFileThatItRefersTo(String target) throws Exception {
        assertThat(recoveredNames(buildAndStrip("assertions.c", target, "-funwind-tables")))
                .containsExactlyInAnyOrderEntriesOf(
                        Map.of("schedule", "Scheduler.cpp", "pick", "Scheduler.cpp", "bare", "nir_opt_dce.c"));
    }

    @Test
    void codeThatReadsAsTheOtherModePartsNoFunction() throws Exception {
        Symbol whole = requireNonNull(
                buildAndStrip("modes-arm.s", "armv7a-linux-androideabi", "").get("whole"));

        assertThat(tools.open("lib.so").recoveredAt(whole.address() + whole.size() - 2))
                .extracting(RecoveredFunction::startAddress)
                .isEqualTo(whole.address());
    }

    @Test
    void aSlotThatIsNotProvedGetsNoName() throws Exception {
        Map<String, Symbol> functions =
                buildAndStrip("passes.cpp", "aarch64-linux-android", "-O2 -fno-rtti -DOLD -DFORK -DDOUBTFUL");

        assertThat(recoveredNames(functions).values())
                .contains("{Function Inlining}::runOnModule")
                .noneMatch(name -> name.contains("runOnMachineFunction"));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aPassWithoutAFrameIsFoundByWhatItCalls(String target) throws Exception {
        Map<String, Symbol> functions = buildAndStrip("passes.cpp", target, "-O2 -fvisibility=hidden");
        long returnAddress = addressAfterCallIn(functions, "MachineFunctionPass::runOnFunction()");
        long coalesce = requireNonNull(functions.get("coalesce()")).address();
        Binary binary = tools.open("lib.so");

        for (long caller : new long[] {returnAddress, returnAddress - 1}) {
            assertThat(binary.mayBeCallSite(caller)).isTrue();
            assertThat(binary.passBetween(caller, coalesce + 4))
                    .extracting(RecoveredFunction::name)
                    .isEqualTo("Coalescer::runOnMachineFunction");
        }
        assertThat(binary.passesThatCall(coalesce))
                .extracting(RecoveredFunction::name)
                .containsExactly("Coalescer::runOnMachineFunction");
        assertThat(binary.passesThatCall(
                        requireNonNull(functions.get("sharedHelper()")).address()))
                .isEmpty();
        assertThat(binary.mayBeCallSite(coalesce + 4)).isFalse();
        assertThat(binary.passBetween(coalesce + 4, coalesce))
                .as("with no virtual call")
                .isNull();
        assertThat(binary.passBetween(
                        returnAddress,
                        requireNonNull(functions.get("sharedHelper()")).address()))
                .as("where something else jumps there too")
                .isNull();
    }

    private long addressAfterCallIn(Map<String, Symbol> functions, String name) throws Exception {
        Symbol caller = requireNonNull(functions.get(name));
        String afterCall = tools.run(("llvm-objdump -d --no-show-raw-insn --start-address=%d --stop-address=%d whole.so"
                        + " | grep -E -A1 'call|bl[rx]' | tail -1 | cut -d: -f1")
                .formatted(caller.address(), caller.address() + caller.size()));
        return Long.parseLong(afterCall.strip(), 16);
    }

    /** The functions, by llvm-nm, before they lost their symbols. */
    private Map<String, Symbol> buildAndStrip(String source, String target, String flags) throws Exception {
        tools.library(source, "lib.so", target, flags);
        Map<String, Symbol> functions = new TreeMap<>();
        for (String line : tools.run("llvm-nm -SC --defined-only lib.so; cp lib.so whole.so; llvm-strip lib.so")
                .split("\n")) {
            String[] fields = line.split(" ", 4);
            if (fields.length == 4 && "tTW".contains(fields[2]) && Long.parseLong(fields[1], 16) > 0) {
                functions.put(
                        fields[3], new Symbol(Long.parseLong(fields[0], 16) & ~1L, Long.parseLong(fields[1], 16)));
            }
        }
        return functions;
    }

    private Map<String, String> recoveredNames(Map<String, Symbol> functions) throws Exception {
        Binary binary = tools.open("lib.so");
        Map<String, String> names = new TreeMap<>();
        functions.forEach((name, symbol) -> {
            RecoveredFunction function = binary.recoveredAt(symbol.address());
            if (function != null && !function.name().isEmpty()) {
                names.put(name, function.name());
            }
        });
        assertThat(binary.problems()).isEmpty();
        return names;
    }
}
