package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages and pictures can be attached to a public bug. */
class PrivacyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/home/ada/My Games/x/libgame.so                      | ~/…/libgame.so",
                "/Users/ada/a.data: is cut short. Use on/off, or /tmp/b | ~/a.data: is cut short. Use on/off, or /tmp/b",
                "--symfs /home/ada --rules /root/x/my.rules           | --symfs ~ --rules ~/…/my.rules",
                "(lambda at C:\\Users\\Ada L\\src\\a.cc:7)            | (lambda at ~/…\\a.cc:7)",
                "/usr/lib/libroot.so /data/root/x a/b                 | /usr/lib/libroot.so /data/root/x a/b"
            })
    void aPathInAHomeKeepsOnlyItsFileName(String text, String expected) {
        assertThat(Privacy.HIDE.of(text)).isEqualTo(expected);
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
