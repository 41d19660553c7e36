package dev.hotpass.model.unwinding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line is {@code thread;root;…;leaf COUNT}, in time order. */
class LostCallersTest {
    @Test
    void theCallersAreThoseThatBothNeighboursHave() {
        assertThat(restored("a;main;opt;read 1", "a;large;step 10", "a;main;opt;write 1"))
                .containsExactly("main;opt;read", "main;opt;[callers inferred];large;step", "main;opt;write");
    }

    @Test
    void aCallerThatFewOfTheStacksWouldGetIsLeftOut() {
        assertThat(restored(
                        "a;main;opt;read 1",
                        "a;large;step 3",
                        "a;main;opt;read 1",
                        "a;large;step 9",
                        "a;main;opt;write 1"))
                .containsExactly("main;opt;read", "main;opt;[callers inferred];large;step", "main;opt;write");
    }

    @Test
    void perfsAddressInNoFileIsNoCaller() {
        assertThat(restored("a;main;opt 1", "a;[unknown];large;step 10", "a;main;opt 1"))
                .containsExactly("main;opt", "main;opt;[callers inferred];large;step");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
 too few to be more than chance    | a;main;opt 1, a;large;step 9, a;main;opt 5
 it shows a caller elsewhere       | a;main;opt 1, a;large;step 10, a;main;opt;large 1
 it calls nothing                  | a;main;opt 1, a;large 10, a;main;opt 1
 no whole stack follows            | a;main;opt 1, a;large;step 10, b;main;opt 1
 no whole stack comes before       | b;main;opt 1, a;large;step 10, a;main;opt 1
 the neighbours share no caller    | a;main;opt 1, a;large;step 10, a;clone;opt 1
 """)
    void nothingIsInferredWithoutEvidence(String reason, String lines) {
        Recording recording = recordingOf(lines.split(", "));
        assertThat(LostCallers.restoredIn(recording)).as(reason).isSameAs(recording);
        assertThat(LostCallers.stacksIn(recording).cardinality()).isZero();
    }

    /** The distinct stacks, in order of arrival. */
    private static List<String> restored(String... lines) {
        Recording recorded = recordingOf(lines);
        Recording restored = LostCallers.restoredIn(recorded);
        assertThat(restored.total()).isEqualTo(recorded.total());
        return IntStream.range(0, restored.samples().size())
                .map(restored.samples()::stack)
                .distinct()
                .mapToObj(stack -> {
                    String text = Arrays.stream(
                                    IntArrays.reverse(restored.stacks().framesLeafFirst(stack)))
                            .mapToObj(
                                    frame -> restored.tables().functionOf(frame).name())
                            .collect(Collectors.joining(";"));
                    assertThat(LostCallers.stacksIn(restored).get(stack)).isEqualTo(text.contains(LostCallers.MARK));
                    return text;
                })
                .toList();
    }

    private static Recording recordingOf(String... lines) {
        RecordingBuilder builder = new RecordingBuilder("lines", true);
        Tables tables = builder.tables();
        long timeNanos = 0;
        for (String line : lines) {
            List<String> words = List.of(line.split("[; ]"));
            int stack = StackTable.EMPTY;
            for (String name : words.subList(1, words.size() - 1)) {
                Library library = name.equals(Function.UNKNOWN_NAME) ? Library.NONE : new Library("/usr/bin/opt", "");
                stack = builder.stacks()
                        .child(stack, tables.frames().intern(Frame.of(tables.internFunction(name, library))));
            }
            int thread = tables.threads().intern(new SampledThread(1, line.charAt(0), words.get(0)));
            for (int left = Integer.parseInt(words.get(words.size() - 1)); left > 0; left--) {
                builder.addSample(stack, thread, tables.events().intern(Event.SAMPLES), ++timeNanos, 0, 1);
            }
        }
        return builder.build();
    }
}
