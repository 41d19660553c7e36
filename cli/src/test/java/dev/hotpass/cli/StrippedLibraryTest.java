package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A small library of our own without its symbols: what is recovered of it, and what debuginfod adds. */
class StrippedLibraryTest {
    private static final String HASH = "!!!0000!0f3a9c";

    @TempDir
    Path folder;

    private long blend;
    private long draw;
    private long fold;
    private long prune;

    @BeforeEach
    void buildAndStrip() throws Exception {
        Files.writeString(folder.resolve("mesh.cpp"), """
                volatile int sink;
                struct Mesh { virtual void draw(); };
                void blend() { sink = 1; sink = 2; }
                void Mesh::draw() { sink = 3; sink = 4; }
                __attribute__((noinline)) void fail(const char *path) { sink = *path; }
                void fold() { fail("src/nir_opt_fold.c"); sink = 5; }
                void prune() { fail("src/nir_opt_fold.c"); sink = 6; }
                __attribute__((visibility("default"))) Mesh *make() { return new Mesh; }
                """);
        shell("clang --target=aarch64-linux-android -O1 -g -fPIC -shared -nostdlib -fuse-ld=lld -fvisibility=hidden"
                + " -Wl,--build-id mesh.cpp -o whole.so; mkdir lib; llvm-strip whole.so -o lib/libmesh.so");
        blend = addressOf("_Z5blendv");
        draw = addressOf("_ZN4Mesh4drawEv");
        fold = addressOf("_Z4foldv");
        prune = addressOf("_Z5prunev");
    }

    @Test
    void functionsOfOneSourceFileStayApartAndAreNoPasses() throws IOException {
        Path capture = capture(unnamed(fold + 4), unnamed(fold + 8), unnamed(prune + 4));
        Path lib = folder.resolve("lib");
        List<String> names = List.of(
                "nir_opt_fold.c: " + unnamed(fold) + " (recovered)",
                "nir_opt_fold.c: " + unnamed(prune) + " (recovered)");

        assertThat(json("top", capture, "--symfs", lib).findValuesAsText("name"))
                .isEqualTo(names);
        assertThat(json("symbolize", lib.resolve("libmesh.so"), Long.toHexString(fold + 4))
                        .findValuesAsText("function"))
                .containsExactly(names.get(0));
        assertThat(hotpass("grep", "-c", "nir_opt_fold", capture, "--symfs", lib)
                        .succeeded()
                        .out())
                .isEqualTo("3\n");
        // Mesa's passes are the functions called nir_opt_*.
        assertThat(passes(capture, "library libmesh.so").get("passes")).isEmpty();
        assertThat(passes(capture, "function " + unnamed(fold))
                        .at("/phases/0/samples")
                        .asInt())
                .isEqualTo(2);
        assertThat(passes(capture, "function " + unnamed(fold + 8))
                        .at("/phases/0/samples")
                        .asInt())
                .isEqualTo(1);
        for (String format : List.of("folded", "perf-script", "simpleperf")) {
            Path copy = folder.resolve("copy." + format);
            hotpass("convert", capture, "--symfs", lib, "--to", format, "-o", copy)
                    .succeeded();
            JsonNode again = json("top", copy, "--symfs", lib);
            assertThat(again.findValuesAsText("name")).as(format).containsAll(names);
            assertThat(again.findValuesAsText("library"))
                    .as(format)
                    .anyMatch(library -> library.endsWith("libmesh.so"))
                    .noneMatch(library -> library.contains("nir"));
        }
    }

    @Test
    void aHashKeepsItsRuleBesideItsSourceFile() throws Exception {
        shell("llvm-objcopy -g --redefine-sym '_Z4foldv=%sa' --redefine-sym '_Z5prunev=%1$sb' whole.so lib/libmesh.so"
                .formatted(HASH));
        Path capture = capture(HASH + "a", HASH + "a", HASH + "b");

        assertThat(json("top", capture, "--symfs", folder.resolve("lib")).findValuesAsText("name"))
                .containsExactly(
                        "nir_opt_fold.c: " + HASH + "a (recovered)", "nir_opt_fold.c: " + HASH + "b (recovered)");
        assertThat(passes(capture, "function " + HASH + "a")
                        .at("/phases/0/samples")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void eachFunctionIsOneBoxAndARecoveredNameSaysSo() throws IOException {
        Path capture =
                capture(unnamed(blend + 4), unnamed(blend + 8), unnamed(draw + 4), unnamed(draw + 8), unnamed(4));
        Path lib = folder.resolve("lib");
        String recovered = "Mesh::virtual#0 (recovered)";

        assertThat(json("top", capture, "--symfs", lib).findValuesAsText("name"))
                .containsExactlyInAnyOrder(unnamed(blend), recovered, unnamed(4));
        for (String command : List.of("top", "tree", "flame")) {
            List<Object> output = command.equals("flame") ? List.of("-o", "-") : List.of();
            assertThat(hotpass(Stream.concat(Stream.of(command, capture, "--symfs", lib), output.stream())
                                    .toArray())
                            .succeeded()
                            .out())
                    .as(command)
                    .contains(recovered, unnamed(blend))
                    .doesNotContain(unnamed(blend + 4), unnamed(draw + 4));
        }
        assertThat(hotpass("convert", capture, "--symfs", lib, "--to", "perf-script")
                        .succeeded()
                        .out())
                .as("a listing keeps each address that has no name")
                .contains(unnamed(blend + 4), recovered);
        assertThat(hotpass("grep", "-c", "refs:Mesh", capture, "--symfs", lib)
                        .succeeded()
                        .out())
                .isEqualTo("2\n");
    }

    @Test
    void aHashedNameGivesWayOnlyToARecoveredOne() throws Exception {
        shell(
                "llvm-objcopy -g --redefine-sym '_ZN4Mesh4drawEv=%sa' --redefine-sym '_Z5blendv=%1$sb' whole.so lib/libmesh.so"
                        .formatted(HASH));

        assertThat(json("top", capture(HASH + "a", HASH + "b"), "--symfs", folder.resolve("lib"))
                        .findValuesAsText("name"))
                .containsExactlyInAnyOrder("Mesh::virtual#0 (recovered)", HASH + "b");
        Path copy = folder.resolve("copy.trace");
        hotpass("convert", capture(HASH + "a"), "--symfs", folder.resolve("lib"), "--to", "simpleperf", "-o", copy)
                .succeeded();
        Run again = hotpass("top", copy, "--symfs", folder.resolve("lib")).succeeded();
        assertThat(again.out()).contains("Mesh::virtual#0 (recovered)");
        assertThat(again.err())
                .as("a recovered name is no witness against the binary")
                .doesNotContain("not used");
        assertThat(json("symbolize", folder.resolve("lib/libmesh.so"), Long.toHexString(draw), Long.toHexString(blend))
                        .findValuesAsText("function"))
                .containsExactly("Mesh::virtual#0 (recovered)", HASH + "b");
    }

    @Test
    void debuginfodIsAskedOnlyWithItsFlagAndRealSymbolsWin() throws Exception {
        capture(unnamed(blend + 4), unnamed(draw + 4));
        byte[] whole = Files.readAllBytes(folder.resolve("whole.so"));
        List<String> requests = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(200, whole.length);
            exchange.getResponseBody().write(whole);
            exchange.close();
        });
        server.start();
        String top =
                "DEBUGINFOD_URLS=http://127.0.0.1:%d DEBUGINFOD_CACHE_PATH=cache TERM=xterm '%s/bin/java' -Dhotpass.progress=true -cp '%s' dev.hotpass.cli.Main top capture.txt --symfs lib"
                        .formatted(
                                server.getAddress().getPort(),
                                System.getProperty("java.home"),
                                System.getProperty("java.class.path"));
        try {
            assertThat(shell(top)).contains("(recovered)");
            assertThat(requests).isEmpty();
            assertThat(shell(top + " --debuginfod"))
                    .contains("fetching libmesh.so", "blend", "Mesh::draw")
                    .doesNotContain("(recovered)");
        } finally {
            server.stop(0);
        }
        String buildId =
                shell("llvm-readelf -n whole.so | sed -n 's/.*Build ID: //p'").strip();
        assertThat(requests).containsExactly("/buildid/" + buildId + "/debuginfo");
        hotpass("top", folder.resolve("capture.txt"), "--debuginfod").refused("DEBUGINFOD_URLS is not set");
    }

    private JsonNode passes(Path capture, String rule) throws IOException {
        Path rules = Files.writeString(folder.resolve("mesh.rules"), "hotpass-rules 1\ncompiler Mesh\n" + rule + "\n");
        return json("passes", capture, "--symfs", folder.resolve("lib"), "--rules", rules);
    }

    private long addressOf(String symbol) throws IOException, InterruptedException {
        return Long.parseLong(
                shell("llvm-nm whole.so | grep " + symbol + " | cut -c1-16").strip(), 16);
    }

    private static String unnamed(long elfAddress) {
        return "libmesh.so[+" + Long.toHexString(elfAddress) + "]";
    }

    /** simpleperf's text, with one sample in each frame. */
    private Path capture(String... frames) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < frames.length; i++) {
            text.append("app\t10/10 [000] 5.00%d000: 1000000 cpu-clock:\n\t      7a%d000 %s (/data/libmesh.so)\n\n"
                    .formatted(i, i, frames[i]));
        }
        return Files.writeString(folder.resolve("capture.txt"), text);
    }

    private String shell(String command) throws IOException, InterruptedException {
        Tool.named("clang");
        return Tool.named("sh").run(folder, "-ec", command);
    }
}
