package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.text.Privacy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages, pictures, Markdown and packed folders can be attached to a public bug. */
class PrivacyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/home/ada/My Games/x/libgame.so                      | ~/…/libgame.so",
                "/home/ada/a/fire (+9%) and /home/ada/a/water         | ~/…/fire (+9%) and ~/…/water",
                "/Users/ada/a.data: is cut short. Use on/off, or /tmp/b | ~/a.data: is cut short. Use on/off, or /tmp/b",
                "--symfs /home/ada --rules /root/x/my.rules           | --symfs ~ --rules ~/…/my.rules",
                "(lambda at C:\\Users\\Ada L\\src\\a.cc:7)            | (lambda at ~/…\\a.cc:7)",
                "/srv/people/ada/Vol. 2: Gold, beta /libgame.so       | /…/libgame.so",
                "/home/ada/a;b \"c\",  d/x.data: is empty               | ~/…/x.data: is empty",
                "f<(lambda at /tank/ada/a.cc:7)> in file:///nfs/ada/a | f<(lambda at /…/a.cc:7)> in file:///…/a",
                "Z:\\home\\ada\\game.exe                                | ~\\game.exe",
                "/usr/lib/libroot.so a/b operator/(T) https://a.b/c/d | /usr/lib/libroot.so a/b operator/(T) https://a.b/c/d",
                "/data/app/~~a==/com.b-c==/base.apk!/lib/arm64/x.so   | /data/app/~~a==/com.b-c==/base.apk!/lib/arm64/x.so",
                "/Game/Materials/Fire res://shaders/a.gdshader        | /Game/Materials/Fire res://shaders/a.gdshader"
            })
    void aPathInAHomeKeepsOnlyItsFileName(String text, String expected) {
        assertThat(Privacy.HIDE.of(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/ada/game", "/tank/ada/one two three four five six seven eight nine/Node.js x. y/game"})
    void aLibraryKeepsNoFolderWhateverItIsCalled(String path) {
        assertThat(Privacy.HIDE.ofPath(path)).isEqualTo("/…/game");
    }

    @ParameterizedTest
    @ValueSource(strings = {"info", "summary"})
    void markdownFollowsThePage(String command) throws IOException {
        Path capture = privateCapture("/srv/secret/");

        assertThat(hotpass(command, capture, "--format", "markdown").succeeded().out())
                .doesNotContain("secret");
        assertThat(hotpass(command, capture, "--format", "markdown", "--show-private")
                        .succeeded()
                        .out())
                .contains("secret");
        assertThat(hotpass("info", capture).out()).contains("secret-host", "--token=secret");
    }

    @Test
    void aPackFollowsThePage() throws IOException {
        Path capture = privateCapture("/tank/secret/secret, v2: secret/");
        hotpass("pack", capture, "-o", folder.resolve("hidden")).succeeded();
        hotpass("pack", capture, "-o", folder.resolve("shown"), "--show-private")
                .succeeded();

        assertThat(textOfPack(folder.resolve("hidden"))).contains("libgame.so").doesNotContain("secret");
        assertThat(textOfPack(folder.resolve("shown"))).contains("secret-host", "--token=secret", "/tank/secret/");
    }

    @Test
    void theUsersOwnHomeIsHiddenWhereverItIs() throws Exception {
        Files.writeString(folder.resolve("capture"), Script.of("t;main;draw(/odd/secret/x/water) 3"));

        assertThat(new Shell(folder)
                        .run("HOME=/odd/secret/ hotpass top capture --format markdown")
                        .succeeded()
                        .out())
                .contains("draw(~/…/water)");
    }

    /** The game wakes a chat program, and is woken by a compositor, which a daemon woke. A third program only ran. */
    @ParameterizedTest
    @ValueSource(strings = {"pack", "perf-script", "simpleperf", "perfetto"})
    void noBystanderIsNamed(String form) throws IOException {
        Path capture = Files.writeString(folder.resolve("capture"), Script.of("game;main;draw 30") + """
                        game 100/100 1.001000: PERF_RECORD_SWITCH OUT
                        secret-late 500/500 1.001100: PERF_RECORD_SWITCH OUT
                        daemon 400/400 1.001200: 1 sched:sched_waking: comm=compositor pid=300 prio=120 target_cpu=000

                        compositor 300/300 1.001400: 1 sched:sched_waking: comm=game pid=100 prio=120 target_cpu=000

                        game 100/100 1.001500: PERF_RECORD_SWITCH IN
                        secret-late 500/500 1.001600: PERF_RECORD_SWITCH IN
                        game 100/100 1.002500: 1 sched:sched_waking: comm=secret-chat pid=200 prio=120 target_cpu=000

                        """);
        Path copy = folder.resolve("copy");
        (form.equals("pack")
                        ? hotpass("pack", capture, "--show-private", "-o", copy)
                        : hotpass("convert", capture, "--to", form, "-o", copy))
                .succeeded();

        assertThat(form.equals("pack") ? textOfPack(copy) : Files.readString(copy, ISO_8859_1))
                .contains("compositor", "daemon")
                .doesNotContain("secret");
    }

    private Path privateCapture(String home) throws IOException {
        return Files.writeString(
                Files.createDirectory(folder.resolve("secret")).resolve("capture"),
                "# hostname : secret-host\n# cmdline : perf record ./game --token=secret\n"
                        + Script.of("t;main;draw<(lambda at /home/secret/a.cc:1)>;[unknown] 30")
                                .replace("/data/", home));
    }

    /** All that its files hold, with the samples inflated. */
    static String textOfPack(Path pack) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(pack)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (CaptureInput input = CaptureInput.open(file, bytes -> {})) {
                    text.append(new String(input.stream().readAllBytes(), UTF_8));
                }
            }
        }
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "flame"})
    void holdsNothingPrivateUnlessAsked(String command) throws IOException {
        Path capture = Files.writeString(
                folder.resolve("capture"),
                "# hostname : secret-host\n# cmdline : perf record ./game --token=secret\n"
                        + Script.of("t;main;draw<(lambda at /home/secret/a.cc:1)> 30")
                                .replace("/data/", "/home/secret/secret build/"));

        assertThat(inClear(hotpass(command, capture, "--ignore", "/home/secret/libz.so")))
                .contains("libgame.so")
                .doesNotContain("secret");
        assertThat(inClear(hotpass(command, capture, "--show-private")))
                .contains("/home/secret/secret build/libgame.so");
    }

    /** With each deflated block of base64 spelt out. */
    private static String inClear(Run run) {
        StringBuilder text = new StringBuilder(run.succeeded().out());
        for (Matcher block = Pattern.compile("eJ[A-Za-z0-9+/]{40,}=*").matcher(run.out()); block.find(); ) {
            try (InputStream in = new InflaterInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(block.group())))) {
                text.append(new String(in.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return text.toString();
    }
}
