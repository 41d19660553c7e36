package dev.hotpass.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.ShellWords;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Android device, through adb. */
record Adb(String serial) {
    private static final String MISSING = "found no adb. Install Android's platform tools, and put them on PATH.";

    /** @param wanted a serial number, or null for the only device */
    static Adb choose(@Nullable String wanted) throws IOException {
        Program listing = Program.run(List.of("adb", "devices"), MISSING);
        if (!listing.succeeded()) {
            throw new InputException("adb cannot list devices: " + listing.excerpt());
        }
        Map<String, String> statesBySerial = new TreeMap<>();
        listing.output()
                .lines()
                .map(line -> line.strip().split("\t", 2))
                .filter(cells -> cells.length == 2)
                .forEach(cells -> statesBySerial.put(cells[0], cells[1]));
        String serials = String.join(", ", statesBySerial.keySet());
        if (statesBySerial.isEmpty()) {
            throw new InputException("adb sees no device. Connect one, and turn USB debugging on.");
        } else if (wanted == null && statesBySerial.size() > 1) {
            throw new InputException("adb sees several devices. Choose one with --serial: " + serials + ".");
        }
        String serial = wanted == null ? serials : wanted;
        String state = statesBySerial.get(serial);
        if (state == null) {
            throw new InputException("adb sees no device " + serial + ". Choose from " + serials + ".");
        } else if (!state.equals("device")) {
            throw new InputException(
                    "the device " + serial + " is " + state + ". Unlock it, allow USB debugging, and check the cable.");
        }
        return new Adb(serial);
    }

    /** adb hands one line to the device's shell, so each word is quoted for that. */
    Process start(String... words) {
        String line = Stream.of(words).map(ShellWords::quoted).collect(Collectors.joining(" "));
        return Program.start(new ProcessBuilder("adb", "-s", serial, "shell", line).redirectErrorStream(true), MISSING);
    }

    Program shell(String... words) throws IOException {
        return Program.finish(start(words));
    }

    /** As {@link #shell}, with text on its standard input. */
    Program shellReading(String input, String... words) throws IOException {
        Process process = start(words);
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        } catch (IOException e) {
            return new Program(-1, new String(process.getInputStream().readAllBytes(), UTF_8));
        }
        return Program.finish(process);
    }

    /** A system property; empty if it is not set. */
    String property(String name) throws IOException {
        Program answer = shell("getprop", name);
        return answer.succeeded() ? answer.output().strip() : "";
    }

    /** Leaves no file where it fails. */
    boolean pull(String devicePath, Path copy) throws IOException {
        boolean isPulled = Program.run(
                        List.of(
                                "adb",
                                "-s",
                                serial,
                                "pull",
                                devicePath,
                                copy.toAbsolutePath().toString()),
                        MISSING)
                .succeeded();
        if (!isPulled && Files.isRegularFile(copy)) {
            Files.delete(copy);
        }
        return isPulled && Files.isRegularFile(copy);
    }
}
