package dev.hotpass.analysis.passes;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.PassDetail;
import dev.hotpass.analyzer.model.Amount;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassDetailTotalsTest {
    private static final String GVN = "t;main;glLinkProgram;GVN::runOnFunction;";
    private static final Play PLAY = Play.of(
            GVN + "number;number 20",
            GVN + "number;malloc@libc.so 8",
            GVN + "malloc@libc.so;pthread_mutex_lock@libc.so 4",
            GVN + "malloc@libc.so;handle_mm_fault@[kernel.kallsyms] 2",
            GVN + "DSE::runOnFunction 1",
            "t;main;glLinkProgram;emit;number 30",
            "t;main;physics;emit;malloc@libc.so 50");

    @Test
    void aPassIsSplitAmongItsCalleesAndEachSampleHasOneCost() {
        PassDetail detail = explain("GVN");
        assertThat(List.of(detail.allocation(), detail.locks(), detail.pageFaults()))
                .extracting(Amount::samples)
                .containsExactly(8L, 4L, 2L);
        assertThat(detail.callees())
                .extracting(
                        PassDetail.Callee::name,
                        row -> row.self().samples(),
                        row -> row.total().samples())
                .startsWith(tuple("GVN::runOnFunction", 0L, 35L), tuple("number", 20L, 28L), tuple("malloc", 8L, 14L))
                .hasSize(6);
        assertThat(detail.hasKernelFrames()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"DSE, PASS, 1", "link, PHASE, 65", "GPU driver link, PHASE, 65", "number, WORK, 30"})
    void aNameMayBeThatOfAPassAPhaseOrOtherWork(String name, PassDetail.Kind kind, long samples) {
        assertThat(explain(name))
                .extracting(PassDetail::kind, detail -> detail.pass().total().samples())
                .containsExactly(kind, samples);
    }

    @Test
    void anyOtherNameGetsTheNearest() {
        assertThatThrownBy(() -> explain("GVM")).hasMessageContaining("Did you mean GVN");
    }

    private static PassDetail explain(String name) {
        PassDetailTotals totals = new PassDetailTotals(name);
        totals.add(PLAY.analyse(SAMPLES));
        return totals.result(PLAY.passes());
    }
}
