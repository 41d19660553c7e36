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

/** In these tables a slash ends a line, a tilde is a tab, and a caret a slash. */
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
                "end_s,frame_time_ms/3019.50146,1.46/",
                "Frame time (ms)/run 4,12/start_s,duration_ms/3019.5,1.46/",
                "fps,start_s,duration_ms/# 60,1.5,2/####/#DIV^0!,3019.5,1.46/",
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
                "start_s,end_s/1.01,1.02/#1.03,1.04/",
                "frame_time_ms/16/NaN/16/",
                "frame_time_ms,scene/16,cave/,cave/16,cave/",
                GFXINFO + "0,1000000000,0,1001000000,/0,3000000000,0,3001000000,/"
            })
    void doubtsALogThatMayHaveLostFrames(String text) throws IOException {
        assertThat(read(text).doubts()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"#DIV^0!,1.04", "#N^A,#N^A", "\"#WERT!\",1.04", "########,1.04", "Err:502,Err:502"})
    void refusesARowWhoseFormulaFailed(String row) {
        assertThatThrownBy(() -> read("start_s,end_s/1.01,1.02/" + row + "/1.05,1.06/"))
                .hasMessageContainingAll("line 3", "is no time");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Frame Time (ns),Benchmark State/16000000,0/216500000,0/",
                "frame_time_ms/16/216,5/",
                "frame_time_ms/1.6E+01/2.165E+02/",
                "frame;Duration [s]/1;0,016/frame;Duration [s]/2;0,2165/"
            })
    void lengthsAloneGoEndToEnd(String text) throws IOException {
        FrameLog log = read(text);

        assertThat(log.frames())
                .containsExactly(DisplayFrame.of(0, 16_000_000), DisplayFrame.of(16_000_000, 232_500_000));
        assertThat(log.hasOwnClock()).isTrue();
        assertThat(log.warnings()).isEmpty();
    }

    @Test
    void aTotalIsNoLongFrame() throws IOException {
        FrameLog log = read("frame,duration_ms/count,ms/1,16/2,17/Total,33/");

        assertThat(log.frames()).hasSize(2);
        assertThat(log.doubts()).isEmpty();
    }

    @Test
    void momentsAndNamesWithoutAUnitAreNoLengths() {
        assertThatThrownBy(() -> read("frame_time_s/1/2/3/4/5/6/7/8/9/10/")).hasMessageContaining("moments");
        assertThatThrownBy(() -> read("Frame times/16/17/")).hasMessageContaining("no header");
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
        return FrameLog.read(Files.writeString(
                folder.resolve("log"),
                text.replace('/', '\n').replace('~', '\t').replace('^', '/')));
    }
}
