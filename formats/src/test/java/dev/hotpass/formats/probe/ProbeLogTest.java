package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.Present;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.ShaderProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbeLogTest {
    private static final String LAVA = "create object=1; source object=1 data=aaaaaaaaaaaaaaaa.glsl; compile object=1;"
            + "create object=2; attach object=2 argument=1; link object=2; label object=2 data=lava;";

    @TempDir
    Path folder;

    /** Rows end in semicolons, and give only the cells that matter. */
    private ProbeLog read(String scene) throws IOException {
        StringBuilder text = new StringBuilder("hotpass-probe 1\ncolumns\n");
        int time = 0;
        for (String row : scene.split(";")) {
            String[] words = row.strip().split(" ");
            time += 10;
            Map<String, String> cells = new HashMap<>(Map.of(
                    "function", "gl", "pid", "7", "tid", "7", "start", "" + time, "end", "" + (time + 5), "data", ""));
            for (int index = 1; index < words.length; index++) {
                cells.put(words[index].split("=")[0], words[index].split("=")[1]);
            }
            text.append(words[0]);
            for (String column : "function pid tid start end context object argument result data".split(" ")) {
                text.append('\t').append(cells.getOrDefault(column, "0"));
            }
            text.append('\n');
        }
        RecordingFolder recording = new RecordingFolder(folder);
        Files.writeString(recording.probeLog(), text);
        return recording.probe().orElseThrow();
    }

    private static List<String> calls(ProbeLog log) {
        return log.calls().stream()
                .map(call -> call.kind()
                        + (call.program() == null ? "" : " " + call.program().label() + call.build()))
                .toList();
    }

    @Test
    void theSameSourcesAreOneProgramInAnyProcessAndEachBuildIsCounted() throws IOException {
        ProbeLog log = read(LAVA + "process;" + LAVA.replace("=1", "=5")
                + "draw object=2; draw object=2; draw object=2 result=1; end");

        assertThat(calls(log))
                .containsExactly(
                        "COMPILE lava0",
                        "LINK lava0",
                        "COMPILE lava1",
                        "LINK lava1",
                        "FIRST_DRAW lava1",
                        "SLOW_DRAW lava1");
        assertThat(log.programs())
                .singleElement()
                .extracting(ShaderProgram::sources)
                .isEqualTo(List.of(Path.of("shaders/aaaaaaaaaaaaaaaa.glsl")));
        assertThat(log.isWhole()).isTrue();
        assertThat(read(LAVA).programs()).isEqualTo(log.programs());
    }

    @Test
    void aRelinkedProgramIsAnother() throws IOException {
        ProbeLog log = read(
                LAVA
                        + "draw object=2; label object=2 data=ice; source object=1 data=bbbbbbbbbbbbbbbb.glsl; compile object=1; link object=2; draw object=2");

        assertThat(calls(log))
                .containsExactly(
                        "COMPILE lava0",
                        "LINK lava0",
                        "FIRST_DRAW lava0",
                        "COMPILE ice0",
                        "LINK ice0",
                        "FIRST_DRAW ice0");
    }

    @Test
    void aContextKeepsItsProgramWhileItIsNotCurrent() throws IOException {
        String asLeft = "draw object=4294967295 argument=4294967295 result=1";
        assertThat(calls(read(LAVA + "leave object=2;" + asLeft + " context=9;" + asLeft)))
                .endsWith("SLOW_DRAW", "FIRST_DRAW lava0");
    }

    @Test
    void aBinaryThatTheRunSavedIsItsProgram() throws IOException {
        ProbeLog log = read(
                LAVA
                        + "save-binary object=2 argument=99; create object=3; load-binary object=3 argument=99; status object=3 result=1; create object=4; load-binary object=4 argument=98");

        assertThat(calls(log)).endsWith("LOAD_BINARY lava1", "QUERY lava1", "LOAD_BINARY null0");
        assertThat(log.calls())
                .filteredOn(call -> call.kind() == BuildCall.Kind.LOAD_BINARY)
                .extracting(BuildCall::outcome)
                .containsExactly(BuildCall.Outcome.SUCCEEDED, BuildCall.Outcome.UNKNOWN);
    }

    @Test
    void separableProgramsBelongToThePipelineThatDraws() throws IOException {
        ProbeLog log = read(
                "stage data=aaaaaaaaaaaaaaaa.glsl; compile-and-link object=1; stage data=bbbbbbbbbbbbbbbb.glsl; compile-and-link object=2;"
                        + "use-stages object=4294967297 argument=1 result=1; use-stages object=4294967297 argument=2 result=2; label object=4294967297 data=sky; draw argument=1");

        assertThat(calls(log)).containsExactly("LINK sky0", "LINK sky0", "FIRST_DRAW sky0");
        assertThat(log.programs().get(0).sources()).hasSize(2);
    }

    @Test
    void aVulkanLibraryBelongsToThePipelineThatLinksIt() throws IOException {
        ProbeLog log = read(
                ("module object=1 data=aaaaaaaaaaaaaaaa.spv; stage object=1; pipeline object=1 argument=3 result=42;"
                                + "library object=1; pipeline object=2; pipeline-label object=2 data=sky; bind object=2; bind object=2;")
                        .replace(";", " function=vk;"));

        assertThat(calls(log))
                .containsExactly("SHADER_MODULE sky0", "PIPELINE sky0", "PIPELINE sky0", "FIRST_BIND sky0");
        assertThat(log.calls())
                .extracting(BuildCall::feedback)
                .containsExactly(null, new BuildCall.Feedback(42, true), null, null);
    }

    @Test
    void aPresentInsideAnotherIsNoFrame() throws IOException {
        ProbeLog log = read(
                "present object=1 end=35; present object=2 function=vk; present object=3 tid=8; present object=4 end=0");

        assertThat(log.presents()).extracting(Present::surface).containsExactly(1L, 3L, 4L);
        assertThat(log.presents().get(2).span()).isEqualTo(new CallSpan("gl", 7, 7, 40, 40, false));
    }

    @Test
    void everyLossIsAGap() throws IOException {
        assertThat(read("present").gaps()).containsExactly("it is cut short");
        assertThat(read("end result=3").gaps()).singleElement().asString().contains("3 records");
        assertThat(read("unlogged data=game; end").gaps())
                .singleElement()
                .asString()
                .contains("game (pid 7)");
        assertThat(read("unhooked; end").isWhole()).isFalse();
        assertThat(read("process-with-own-ids; end").isWhole()).isTrue();
        assertThat(read("process-with-own-ids; present; end").isWhole()).isFalse();
        assertThat(new RecordingFolder(folder.resolve("other")).probe()).isEmpty();
    }

    /** The checksum is zlib's crc32 of all before it. */
    private static final String CHECKED =
            "hotpass-probe 2\ncolumns\npresent\tgl\t7\t7\t10\t15\t0\t1\t0\t0\t\nend\t\t0\t0\t0\t0\t0\t0\t0\t0\t799ffe2d\n";

    private ProbeLog read(byte[] bytes) throws IOException {
        RecordingFolder recording = new RecordingFolder(folder);
        Files.write(recording.probeLog(), bytes);
        return recording.probe().orElseThrow();
    }

    @Test
    void noFlippedBitGoesUnnoticed() throws IOException {
        assertThat(read(CHECKED.getBytes(UTF_8)).isWhole()).isTrue();
        for (int bit = 0; bit < 8 * CHECKED.length(); bit++) {
            byte[] flipped = CHECKED.getBytes(UTF_8);
            flipped[bit / 8] ^= (byte) (1 << bit % 8);
            try {
                assertThat(read(flipped).gaps()).as("bit %d", bit).containsExactly("it is cut short");
            } catch (InputException e) {
                assertThat(e).hasMessageContaining("probe.tsv");
            }
        }
    }

    @Test
    void whatAnEditorAddsIsNoDamage() throws IOException {
        for (String text : List.of(CHECKED, CHECKED.replace("probe 2", "probe 1"))) {
            for (String saved : List.of("\uFEFF" + text, text + "\n \n", text.replace("\n", "\r\n"), text.strip())) {
                assertThat(read(saved.getBytes(UTF_8))).isEqualTo(read(CHECKED.getBytes(UTF_8)));
            }
            assertThat(read(text.getBytes(UTF_16)).presents()).hasSize(1);
        }
    }

    @Test
    void aDamagedRowIsRefusedAndNoRowChoosesAPath() {
        for (String row : List.of("source data=../../etc/passwd", "link start=x", "link end=1", "jump")) {
            assertThatThrownBy(() -> read("present;" + row + "; end"))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("probe.tsv: line 4");
        }
    }
}
