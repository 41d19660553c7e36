package dev.hotpass.formats.probe;

import static dev.hotpass.model.run.BuildCall.Origin.CACHE;
import static dev.hotpass.model.run.BuildCall.Origin.DUPLICATE;
import static dev.hotpass.model.run.BuildCall.Origin.SOURCE;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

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
                cells.put(words[index].split("=")[0], words[index].split("=", 2)[1]);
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
                        + (call.program() == null ? "" : " " + call.program().label())
                        + (call.origin() == BuildCall.Origin.SOURCE ? "" : " " + call.origin())
                        + (call.changedState().isEmpty() ? "" : " " + call.changedState()))
                .toList();
    }

    @Test
    void theSameSourcesAreOneProgramInAnyProcessAndASecondBuildIsADuplicate() throws IOException {
        ProbeLog log = read(LAVA + "process;" + LAVA.replace("=1", "=5")
                + "draw object=2; draw object=2; draw object=2 result=1; end");

        assertThat(calls(log))
                .containsExactly(
                        "COMPILE lava",
                        "LINK lava",
                        "COMPILE lava DUPLICATE",
                        "LINK lava DUPLICATE",
                        "FIRST_DRAW lava DUPLICATE",
                        "LATER_DRAW lava DUPLICATE");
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
                        "COMPILE lava", "LINK lava", "FIRST_DRAW lava", "COMPILE ice", "LINK ice", "FIRST_DRAW ice");
    }

    @Test
    void aContextKeepsItsProgramWhileItIsNotCurrent() throws IOException {
        String asLeft = "draw object=4294967295 argument=4294967295 result=1";
        assertThat(calls(read(LAVA + "leave object=2;" + asLeft + " context=9;" + asLeft)))
                .endsWith("LATER_DRAW", "FIRST_DRAW lava");
    }

    @Test
    void aBinaryThatTheRunSavedIsItsProgram() throws IOException {
        ProbeLog log = read(
                LAVA
                        + "save-binary object=2 argument=99; create object=3; load-binary object=3 argument=99; status object=3 result=1; create object=4; load-binary object=4 argument=98");

        assertThat(calls(log)).endsWith("LOAD_BINARY lava CACHE", "QUERY lava CACHE", "LOAD_BINARY null CACHE");
    }

    @Test
    void aBinaryThatIsFollowedByALinkWasRejectedUnlessTheDriverSaidOtherwise() throws IOException {
        String load = "create object=2; load-binary object=2 argument=98;";
        String link = LAVA.replace("create object=2;", "");
        for (String scene : List.of(
                load + link,
                load + "status object=2;" + link,
                load + "draw object=2;" + link,
                load + "status object=2;" + LAVA)) {
            assertThat(calls(read(scene))).as(scene).allMatch(call -> call.endsWith(" lava REJECTED_BINARY"));
        }
        assertThat(calls(read(load + "status object=2 result=1;" + link)))
                .startsWith("LOAD_BINARY lava CACHE")
                .endsWith("LINK lava");
        assertThat(calls(read(load + "status object=2 result=1;" + LAVA)))
                .startsWith("LOAD_BINARY null CACHE")
                .endsWith("LINK lava");
    }

    @Test
    void aDrawSaysHowItsStateDiffersFromTheMostAlike() throws IOException {
        ProbeLog log = read(LAVA
                + "draw object=2; draw object=2 data=blending=1+render-target=3; draw object=2 data=blending=2+render-target=3;"
                + "draw object=2; draw object=2 result=1");

        assertThat(calls(log))
                .endsWith(
                        "FIRST_DRAW lava",
                        "LATER_DRAW lava [blending, render target]",
                        "LATER_DRAW lava [blending]",
                        "LATER_DRAW lava");
    }

    private static String vulkan(String scene) {
        return scene.replace(";", " function=vk;");
    }

    private static String pipeline(String state, String cells) {
        return vulkan("stage data=aaaaaaaaaaaaaaaa.spv;" + (state == null ? "" : "state data=" + state + ";")
                + "pipeline " + cells + ";");
    }

    private List<BuildCall.Origin> origins(String scene) throws IOException {
        return read(scene).calls().stream().map(BuildCall::origin).toList();
    }

    @Test
    void onlyPipelinesOfOneKnownStateAreDuplicates() throws IOException {
        String first = pipeline("constant-3=10+blending=1", "object=1");
        assertThat(origins(first + first)).containsExactly(SOURCE, DUPLICATE);
        assertThat(origins(first.replace("pipeline object=1", "pipeline") + first))
                .as("after a failure")
                .containsExactly(SOURCE, SOURCE);
        assertThat(origins(pipeline(null, "object=1").repeat(2)))
                .as("without state")
                .containsExactly(SOURCE, SOURCE);

        List<ShaderProgram> variants = read(first
                        + first.replace("=10", "=3f800000")
                        + first.replace("blending=1", "blending=2"))
                .programs();
        assertThat(variants)
                .extracting(ShaderProgram::differsIn)
                .containsExactly(List.of("constant 3 = 16"), List.of("constant 3 = 0x3f800000"), List.of("blending"));
        assertThat(read(first + pipeline("libraries=800", "object=2")).programs())
                .allMatch(each -> each.differsIn().isEmpty());
        assertThat(variants).extracting(ShaderProgram::name).doesNotHaveDuplicates();
        assertThat(variants)
                .filteredOn(each -> each.hasId(variants.get(0).id()))
                .hasSize(1);
    }

    /** Warm-up lists hold them. The first is what hotpass 0.2.0 gives. */
    @Test
    void idsStayAsTheyAre() throws IOException {
        ShaderProgram stateless = read(pipeline(null, "object=1")).programs().get(0);
        ShaderProgram variant =
                read(pipeline("blending=1", "object=1")).programs().get(0);

        assertThat(stateless.id()).isEqualTo("8dc81586b297538a");
        assertThat(variant.id()).isEqualTo("8dc81586b297538a-402f6c49");
        assertThat(variant.hasId(stateless.id()) && stateless.hasId(variant.id()))
                .isTrue();
    }

    @Test
    void aHitIsOneInACacheThatWasKept() throws IOException {
        String hit = pipeline("blending=1", "object=1 argument=3");
        String loaded = vulkan("cache argument=4096;");
        assertThat(origins(loaded + hit)).containsExactly(CACHE);
        assertThat(origins(vulkan("cache argument=32;") + hit)).containsExactly(SOURCE);
        assertThat(origins(loaded + hit.replace("argument=3", "argument=1") + hit))
                .containsExactly(SOURCE, DUPLICATE);
    }

    @Test
    void aLookUpThatMissesIsNoProgram() throws IOException {
        ProbeLog log = read(vulkan("identifier argument=5; state; pipeline;") + pipeline("blending=1", "object=1"));

        assertThat(calls(log)).containsExactly("LOAD_BINARY", "PIPELINE null");
    }

    @Test
    void thePipelinesOfOneCallShareAllItsTime() throws IOException {
        String batch = vulkan("batch object=2;")
                + pipeline("a=1", "object=1 start=100 end=1099 argument=1 result=740")
                + pipeline("a=2", "object=2 start=101 end=1100 argument=1 result=260");
        assertThat(read(batch).calls())
                .extracting(
                        call -> call.span().startNanos(), call -> call.span().nanos(), BuildCall::isInferred)
                .containsExactly(tuple(100L, 740L, false), tuple(840L, 260L, false));
        assertThat(read(batch.replace("argument=1", "argument=0")).calls())
                .extracting(call -> call.span().nanos(), BuildCall::isInferred)
                .containsExactly(tuple(500L, true), tuple(500L, true));
    }

    @Test
    void shaderObjectsThatAreLinkedWithOthersAreNoDuplicates() throws IOException {
        String pair = vulkan("batch object=2;")
                + pipeline("linking=1", "object=1")
                + pipeline("linking=1", "object=2").replace("aaaa.", "bbbb.");

        assertThat(origins(pair + pair.replace("bbbb.", "cccc.") + pair))
                .containsExactly(SOURCE, SOURCE, SOURCE, SOURCE, DUPLICATE, DUPLICATE);
    }

    @Test
    void underALayerOnlyTheGamesProgramsAndPresentsCount() throws IOException {
        String scene = LAVA + pipeline("a=1", "object=1") + "present; present function=vk tid=8;";
        ProbeLog zink = read(vulkan("device data=mesa+zink;") + scene);
        assertThat(zink.programs()).extracting(ShaderProgram::name).containsExactly("lava");
        assertThat(zink.presents()).hasSize(1);

        ProbeLog both = read(vulkan("device data=own;") + scene);
        assertThat(both.programs()).hasSize(2);
        assertThat(both.presents()).hasSize(2);
        assertThat(read(vulkan("device data=ANGLE;") + pipeline("a=1", "object=1"))
                        .programs())
                .as("where no GL was seen")
                .hasSize(1);
    }

    @Test
    void namesakesAreToldApartAndTheRarerGroupNames() throws IOException {
        List<ShaderProgram> namesakes =
                read(LAVA + LAVA.replace("aaaa.", "bbbb.")).programs();
        assertThat(namesakes).allSatisfy(each -> {
            assertThat(each.name()).isEqualTo("lava#" + each.id().substring(0, 4));
            assertThat(each.isCalled("lava")).isTrue();
        });
        assertThat(namesakes.get(0).isCalled(namesakes.get(1).name())).isFalse();

        String loading = LAVA.replace("label object=2 data=lava", "group data=Loading");
        assertThat(read(loading + "draw object=2; group data=Sky;" + loading.replace("aaaa.", "bbbb."))
                        .programs())
                .extracting(ShaderProgram::name)
                .containsExactly("Sky", "Loading");
    }

    @Test
    void separableProgramsBelongToThePipelineThatDraws() throws IOException {
        ProbeLog log = read(
                "stage data=aaaaaaaaaaaaaaaa.glsl; compile-and-link object=1; stage data=bbbbbbbbbbbbbbbb.glsl; compile-and-link object=2;"
                        + "use-stages object=4294967297 argument=1 result=1; use-stages object=4294967297 argument=2 result=2; label object=4294967297 data=sky; draw argument=1");

        assertThat(calls(log)).containsExactly("LINK sky", "LINK sky", "FIRST_DRAW sky");
        assertThat(log.programs().get(0).sources()).hasSize(2);
    }

    @Test
    void aVulkanLibraryBelongsToThePipelineThatLinksIt() throws IOException {
        ProbeLog log = read(
                ("module object=1 data=aaaaaaaaaaaaaaaa.spv; stage object=1; pipeline object=1 argument=3 result=42;"
                                + "library object=1; pipeline object=2; pipeline-label object=2 data=sky; bind object=2; bind object=2;")
                        .replace(";", " function=vk;"));

        assertThat(calls(log))
                .containsExactly("SHADER_MODULE sky", "PIPELINE sky CACHE", "PIPELINE sky", "FIRST_BIND sky");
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
