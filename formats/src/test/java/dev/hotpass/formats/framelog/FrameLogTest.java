package dev.hotpass.formats.framelog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.DisplayFrame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tables a slash ends a line and a tilde is a tab. */
class FrameLogTest {
    private static final String GFXINFO = "---PROFILEDATA---/Flags,IntendedVsync,FrameDeadline,FrameCompleted,/";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "start_s~duration_us/3019.5~1,460/",
                "start_s;duration_us/3019,5;1.460/",
                "start_s;duration_ms/3019,5;1,460/",
                "start_s,duration_ms/\"3,019.5\",1.460/,/",
                "start_ns~duration_ns/3 019 500 000 000~1'460'000/",
                "Start [s],Duration [μs]/3019.5,1460/",
                "Start [s],Duration [µs],note/3019.5,1460,slow, again/",
                "start_ns,duration_ns/3.019500000000E+12,1.46E+06/",
                GFXINFO + "0,3019500000000,9223372036854775807,3019501460000,/"
            })
    void readsTheSameFrameHoweverItIsWritten(String text) throws IOException {
        FrameLog log = read(text);

        assertThat(log.frames()).containsExactly(DisplayFrame.of(3_019_500_000_000L, 3_019_501_460_000L));
        assertThat(log.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "start_ns,duration_s/3019959219000,0,001460/ | more cells than the header",
                "start_ns,end_ns/3.02E+12,3.02E+12/          | lost its last digits",
                "start_ns~duration_us/3019959219000~1,460/   | thousands separator"
            })
    void refusesWhatHasTwoReadingsOrLostItsDigits(String text, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 2", cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n,start_s,end_s/0,1.01,1.02/f1;1.03;1.04/",
                "start_s,end_s/1.01,1.02/1.03,",
                "start_s,end_s/1,1/1,1/1,2/",
                GFXINFO + "0,1000000000,0,1001000000,/0,3000000000,0,3001000000,/"
            })
    void doubtsALogThatMayHaveLostFrames(String text) throws IOException {
        assertThat(read(text).doubts()).hasSize(1);
    }

    @Test
    void aRemarkOrAnIdleAppIsNoDoubt() throws IOException {
        assertThat(read("start_s,end_s/1.01,1.02/loaded level 2/1.03,1.04/").doubts())
                .isEmpty();
        assertThat(read(dump(1, 2) + dump(1000, 119)).doubts()).isEmpty();
    }

    @Test
    void aFullRingMustOverlapTheDumpBeforeIt() throws IOException {
        assertThat(read(dump(1, 120) + dump(100, 120)).doubts()).isEmpty();
        assertThat(read(dump(1, 120) + dump(100, 120)).frames()).hasSize(219);
        assertThat(read(dump(1, 120) + dump(130, 120)).doubts())
                .singleElement()
                .asString()
                .contains("1 gap");
    }

    private static String dump(int firstVsync, int count) {
        return "Total frames rendered: 9/" + GFXINFO
                + IntStream.range(firstVsync, firstVsync + count)
                        .mapToObj(vsync -> "0," + vsync * 16_000_000L + ",0," + (vsync * 16_000_000L + 1000) + ",/")
                        .collect(Collectors.joining())
                + "---PROFILEDATA---/";
    }

    private FrameLog read(String text) throws IOException {
        return FrameLog.read(
                Files.writeString(folder.resolve("log"), text.replace('/', '\n').replace('~', '\t')));
    }
}
