package dev.hotpass.symbolizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.symbolizer.unwind.Architecture;
import dev.hotpass.symbolizer.unwind.Unwinder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stacks laid out word by word from the assembly in the resources. Real recordings are tested through the command. */
class UnwindingTest {
    private static final long STACK = 0x7ff0_0000L;
    private static final long AUTHENTICATION_CODE = 0x003b_0000_0000_0000L;

    private Toolchain tools;
    private Map<String, Long> at;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        tools = new Toolchain(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"eh_frame", "eh_frame without a search table", "debug_frame"})
    void unwindsAarch64ThroughASignedReturnAddress(String table) throws Exception {
        tools.copySource("frames-aarch64.s");
        tools.run((table.equals("debug_frame") ? "echo .cfi_sections .debug_frame" : "echo") + " > sections.s");
        tools.run("cat sections.s frames-aarch64.s > all.s; clang --target=aarch64-linux-gnu -c all.s; ld.lld all.o "
                + (table.equals("eh_frame") ? "--eh-frame-hdr" : "") + " -e entry -o program");
        at = tools.addresses("program");
        Map<Integer, Long> registers =
                Map.of(32, at.get("leaf"), 31, STACK, 30, at.get("after_signs_call"), 29, STACK + 16);
        long signed = at.get("after_entry_call") | AUTHENTICATION_CODE;

        assertThat(walk(Architecture.AARCH64, registers, 0, 0, 0, signed, 0, 0))
                .containsExactly(
                        at.get("leaf"),
                        at.get("after_signs_call") - 1,
                        at.get("after_entry_call") - 1,
                        Unwinder.Step.OUTERMOST);
        assertThat(walk(Architecture.AARCH64, registers, 0, 0, 0))
                .as("with the copy of the stack ending before the return address")
                .containsExactly(at.get("leaf"), at.get("after_signs_call") - 1, Unwinder.Step.CUT_OFF);
    }

    @Test
    void unwindsX86ThroughExpressionsAndASignalFrame() throws Exception {
        buildX86();
        long[] stack = {0, at.get("in_trampoline"), STACK + 32, at.get("interrupted"), at.get("after_entry_call")};

        assertThat(walk(Architecture.X86_64, Map.of(16, at.get("in_realigned"), 7, STACK), stack))
                .containsExactly(
                        at.get("in_realigned"),
                        at.get("in_trampoline") - 1,
                        at.get("interrupted"),
                        at.get("after_entry_call") - 1,
                        Unwinder.Step.OUTERMOST);
    }

    @Test
    void anEndlessExpressionCutsTheStackOff() throws Exception {
        buildX86();

        assertThat(walk(Architecture.X86_64, Map.of(16, at.get("loops"), 7, STACK), 1, 2))
                .containsExactly(at.get("loops"), Unwinder.Step.CUT_OFF);
    }

    @Test
    void followsTheFramePointerWhereNoTableCoversTheCode() throws Exception {
        buildX86();

        assertThat(walk(Architecture.X86_64, Map.of(16, 64L, 7, STACK, 6, STACK + 8), 0, 0, at.get("after_entry_call")))
                .containsExactly(64L, at.get("after_entry_call") - 1, Unwinder.Step.OUTERMOST);
    }

    private void buildX86() throws Exception {
        tools.library("frames-x86_64.s", "program", "x86_64-linux-gnu", "-Wl,-Bsymbolic");
        at = tools.addresses("program");
    }

    /** The frames' addresses, then how the walk ended. */
    private List<Object> walk(Architecture architecture, Map<Integer, Long> registers, long... words) throws Exception {
        ByteBuffer stack = ByteBuffer.allocate(8 * words.length).order(ByteOrder.LITTLE_ENDIAN);
        stack.asLongBuffer().put(words);
        Binary binary = tools.open("program");
        Unwinder unwinder = new Unwinder(architecture);
        registers.forEach(unwinder::setRegister);
        assertThat(unwinder.start(stack, 0, stack.limit())).isTrue();
        List<Object> walk = new ArrayList<>();
        Unwinder.Step step;
        do {
            walk.add(unwinder.address());
            step = unwinder.step(binary.unwindRuleAt(unwinder.address(), architecture));
        } while (step == Unwinder.Step.CALLER);
        walk.add(step);
        return walk;
    }
}
