package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.text.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The programs to build while loading, a line each: id, name and sources, with tabs between.
 *
 * <pre>
 * hotpass-warm-up 1
 * 5d41402abc4b2a76	lava	shaders/0c9f.glsl shaders/77e1.glsl
 * </pre>
 */
public final class WarmUpList {
    private static final String FORMAT = "hotpass-warm-up 1";

    private WarmUpList() {}

    public static void write(List<ShaderProgram> programs, Writer out) throws IOException {
        out.write(FORMAT + "\n# id, name and sources of each program that stalled a frame, in order of first use\n");
        for (ShaderProgram program : programs) {
            out.write(Printable.of(program.id()) + "\t" + Printable.of(program.name()) + "\t"
                    + program.sources().stream()
                            .map(source -> source.toString().replace('\\', '/'))
                            .collect(Collectors.joining(" "))
                    + "\n");
        }
    }

    public static Set<String> idsIn(Path file) {
        try (CaptureInput input = CaptureInput.open(file, ReadOptions.defaults().progress())) {
            List<String> lines = new BufferedReader(new InputStreamReader(input.stream(), UTF_8))
                    .lines()
                    .map(line -> line.replace("\uFEFF", "").strip())
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .toList();
            if (lines.isEmpty() || !lines.get(0).equals(FORMAT)) {
                throw input.error("does not begin with \"" + FORMAT
                        + "\". Give a list that hotpass shaders --warm-up-list wrote.");
            }
            return lines.stream().skip(1).map(line -> line.split("\t", 2)[0]).collect(Collectors.toSet());
        } catch (IOException e) {
            throw InputException.of(CaptureInput.nameOf(file), e);
        }
    }
}
