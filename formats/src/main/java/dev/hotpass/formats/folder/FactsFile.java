package dev.hotpass.formats.folder;

import com.google.common.collect.Iterables;
import com.google.common.net.UrlEscapers;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.run.RunFacts.Cache;
import dev.hotpass.model.run.RunFacts.ProcessRole;
import dev.hotpass.model.text.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** The text of the file that marks a recording's folder. */
final class FactsFile {
    private static final String FORMAT = "hotpass-recording 3";

    private FactsFile() {}

    static String textOf(RunFacts facts) {
        List<String> lines = new ArrayList<>(List.of(FORMAT, "# Give this folder to any hotpass command."));
        facts.framesPerSecond().ifPresent(rate -> lines.add("frame-rate " + rate));
        lines.add("shader-cache " + facts.cache().name().toLowerCase(Locale.ROOT));
        facts.exitCode().ifPresent(code -> lines.add("exit-code " + code));
        facts.processes().forEach(process -> lines.add("role " + process.pid() + " " + process.role()));
        facts.inputs()
                .forEach(input -> lines.add("input " + input.pid() + " " + input.startNanos() + " " + input.bytes()
                        + " "
                        + asWord(input.path())));
        facts.marks().forEach(mark -> lines.add("mark " + mark.timeNanos() + " " + asWord(mark.name())));
        return String.join("\n", lines) + "\n";
    }

    private static String asWord(String text) {
        return UrlEscapers.urlFragmentEscaper().escape(text).replace("+", "%2B");
    }

    // frame-rate 120.0
    // role 3072 gpu-process
    // input 3080 2437333190000 1832 shaders/deep%20water.frag
    // mark 2438010412000 level%202
    static RunFacts read(Path file) {
        List<String> lines;
        try (CaptureInput input = CaptureInput.open(file, bytes -> {})) {
            lines = new BufferedReader(new InputStreamReader(input.stream(), StandardCharsets.UTF_8))
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
        int first = Iterables.indexOf(lines, line -> !isRemark(line));
        String format = first < 0 ? "" : lines.get(first).strip();
        if (format.equals("hotpass-recording 1")) {
            return RunFacts.UNKNOWN;
        } else if (!format.equals(FORMAT) && !format.equals("hotpass-recording 2")) {
            throw new InputException(
                    file + ": does not begin with \"" + FORMAT + "\". It is damaged, or needs a newer hotpass.");
        }
        OptionalDouble rate = OptionalDouble.empty();
        Cache cache = Cache.UNKNOWN;
        OptionalInt exitCode = OptionalInt.empty();
        List<ProcessRole> processes = new ArrayList<>();
        List<RunFacts.ProcessInput> inputs = new ArrayList<>();
        List<RunFacts.RunMark> marks = new ArrayList<>();
        for (int index = first + 1; index < lines.size(); index++) {
            String line = lines.get(index).strip();
            if (isRemark(line)) {
                continue;
            }
            String[] words = line.split("\\s+");
            try {
                switch (words[0] + "/" + words.length) {
                    case "frame-rate/2" -> rate = OptionalDouble.of(positive(Double.parseDouble(words[1])));
                    case "shader-cache/2" -> cache = Cache.valueOf(words[1].toUpperCase(Locale.ROOT));
                    case "exit-code/2" -> exitCode = OptionalInt.of(Integer.parseInt(words[1]));
                    case "role/3" -> processes.add(new ProcessRole(Integer.parseInt(words[1]), words[2]));
                    case "input/5" ->
                        inputs.add(new RunFacts.ProcessInput(
                                Integer.parseInt(words[1]),
                                Long.parseLong(words[2]),
                                Long.parseLong(words[3]),
                                URLDecoder.decode(words[4], StandardCharsets.UTF_8)));
                    case "mark/3" ->
                        marks.add(new RunFacts.RunMark(
                                URLDecoder.decode(words[2], StandardCharsets.UTF_8), Long.parseLong(words[1])));
                    default -> throw new IllegalArgumentException();
                }
            } catch (IllegalArgumentException e) {
                throw new InputException(
                        file + ": line " + (index + 1) + ": cannot read " + Printable.excerpt(line)
                                + ". Mend the line, or record again.",
                        e);
            }
        }
        marks.sort(Comparator.comparingLong(RunFacts.RunMark::timeNanos));
        return new RunFacts(rate, cache, exitCode, processes, inputs, marks);
    }

    private static boolean isRemark(String line) {
        return line.isBlank() || line.strip().startsWith("#");
    }

    private static double positive(double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
