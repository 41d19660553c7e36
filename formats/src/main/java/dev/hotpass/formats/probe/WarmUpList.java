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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** The id of a program that the probe saw, whatever an editor or a spreadsheet has made of the tab after it. */
    private static final Pattern HASH = Pattern.compile("\"?([0-9a-f]{16}(?:-[0-9a-f]{8})?)(?:[\\s\",;]|$)");

    private WarmUpList() {}

    public static void write(List<ShaderProgram> programs, Writer out) throws IOException {
        out.write(FORMAT + "\n# id, name and sources of each program that stalled a frame, in order of first use\n");
        for (ShaderProgram program : programs) {
            out.write(cellOf(program.id()) + "\t" + cellOf(program.name()) + "\t"
                    + program.sources().stream()
                            .map(source -> source.toString().replace('\\', '/'))
                            .collect(Collectors.joining(" "))
                    + "\n");
        }
    }

    private static String idIn(String line, CaptureInput input) {
        Matcher hash = HASH.matcher(line);
        if (hash.lookingAt()) {
            return hash.group(1);
        } else if (line.indexOf('\t') < 0) {
            throw input.error(Printable.excerpt(line)
                    + " does not begin with a program's id. Remove that line, or put # before it.");
        }
        return line.substring(0, line.indexOf('\t')).strip();
    }

    private static String cellOf(String text) {
        return Printable.of(text).replace("\t", "\\x09");
    }

    public static Set<String> idsIn(Path file) {
        try (CaptureInput input = CaptureInput.open(file, ReadOptions.defaults().progress())) {
            List<String> lines = new BufferedReader(new InputStreamReader(input.stream(), UTF_8))
                    .lines()
                    .map(line -> line.replace("\uFEFF", "").strip())
                    .filter(line -> !line.isEmpty() && !line.matches("\"?#.*"))
                    .toList();
            if (lines.isEmpty() || !lines.get(0).matches("\"?" + FORMAT + "[\\s\",;]*")) {
                throw input.error("does not begin with \"" + FORMAT
                        + "\". Give a list that hotpass shaders --warm-up-list wrote.");
            }
            return lines.stream().skip(1).map(line -> idIn(line, input)).collect(Collectors.toSet());
        } catch (IOException e) {
            throw InputException.of(CaptureInput.nameOf(file), e);
        }
    }
}
