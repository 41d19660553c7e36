package dev.hotpass.analyzer.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.compiles.ShaderTotals;
import dev.hotpass.analysis.shaders.Build;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.ShadersView;
import dev.hotpass.analyzer.write.view.Wording;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The programs of one series, as {@code hotpass shaders} has them, each with the times that {@code --shader} keeps. */
final class ShadersDescription {
    private static final int MAX_SOURCE_BYTES = 1 << 20;

    private final Series series;
    private final SelectedAnalysis analysis;
    private final Map<ShaderProgram, List<Build>> buildsByProgram;

    private ShadersDescription(Series series, SelectedAnalysis analysis) {
        this.series = series;
        this.analysis = analysis;
        buildsByProgram = analysis.whole().builds().all().stream().collect(Collectors.groupingBy(Build::program));
    }

    /** Null unless the series is one capture that names programs. */
    static @Nullable Fields of(Series series) {
        Series.LoneCapture capture = series.loneCapture().orElse(null);
        if (capture == null || capture.analysis().whole().builds().isEmpty()) {
            return null;
        }
        Shaders shaders = ShaderTotals.of(capture.name(), capture.analysis(), series.frames(), series.options.app());
        ShadersDescription description = new ShadersDescription(series, capture.analysis());
        return new Fields()
                .with("answer", ShadersView.headline(shaders))
                .with("doubts", shaders.doubts())
                .with("hasFrames", shaders.hasFrames())
                .with(
                        "list",
                        shaders.programs().stream().map(description::programOf).toList())
                .with("sources", series.sourceFolder == null ? null : sourcesOf(shaders, series.sourceFolder));
    }

    /** Tells samples apart as {@link #spansOf} does. */
    static SamplePools.Programs programsOf(Series series) {
        Map<Integer, TreeMap<Long, Build>> byThreadAndStart = new HashMap<>();
        series.loneCapture().map(Series.LoneCapture::analysis).ifPresent(analysis -> {
            for (Build build : analysis.whole().builds().all()) {
                if (build.lengthNanos() > 0) {
                    byThreadAndStart
                            .computeIfAbsent(
                                    series.threadId(
                                            analysis.recording().threads().get(build.thread())),
                                    unused -> new TreeMap<>())
                            .put(build.fromNanos(), build);
                }
            }
        });
        InternTable<ShaderProgram> programs = new InternTable<>();
        long startNanos = series.facts().startNanos();
        return (thread, timeNanos) -> {
            TreeMap<Long, Build> builds = byThreadAndStart.get(thread);
            Map.Entry<Long, Build> last = builds == null ? null : builds.lowerEntry(startNanos + timeNanos);
            return last == null || last.getValue().toNanos() < startNanos + timeNanos
                    ? 0
                    : 1 + programs.intern(last.getValue().program());
        };
    }

    private Fields programOf(Shaders.Program row) {
        ShaderProgram program = row.program();
        return new Fields()
                .with("id", program.id())
                .with("name", program.name())
                .with(
                        "flag",
                        "--shader " + ShellWords.quoted(isAmbiguous(program.name()) ? program.id() : program.name()))
                .with("outcome", row.outcome().label())
                .with("wallNanos", row.wallNanos())
                .with("stallNanos", row.stallNanos())
                .with("frames", row.frames())
                .with("callers", row.callers().isEmpty() ? "" : Wording.chain(row.callers()))
                .with(
                        "pass",
                        row.passes().isEmpty()
                                ? ""
                                : Wording.pass(
                                        row.passes().get(0).name(),
                                        row.passes().get(0).isRecovered()))
                .with("isInferred", row.isInferred())
                .with("advice", row.advice())
                .with(
                        "sources",
                        program.sources().stream()
                                .map(ShadersDescription::nameOf)
                                .toList())
                .with("spans", spansOf(program));
    }

    /** No two programs have one name, but it may be the label of another's shader. */
    private boolean isAmbiguous(String name) {
        return buildsByProgram.keySet().stream()
                        .filter(program -> program.isCalled(name))
                        .count()
                > 1;
    }

    /** A sample belongs to a span if it is after its start, and not after its end. Those of one thread never overlap. */
    private List<Fields> spansOf(ShaderProgram program) {
        Map<Integer, Spans.Builder> byThread = new TreeMap<>();
        for (Build build : buildsByProgram.getOrDefault(program, List.of())) {
            byThread.computeIfAbsent(
                            series.threadId(analysis.recording().threads().get(build.thread())),
                            unused -> new Spans.Builder())
                    .add(build.fromNanos(), build.toNanos());
        }
        long startNanos = analysis.recording().facts().startNanos();
        List<Fields> described = new ArrayList<>();
        byThread.forEach((thread, builder) -> {
            Spans spans = builder.build();
            for (int i = 0; i < spans.size(); i++) {
                described.add(new Fields()
                        .with("thread", thread)
                        .with("from", spans.startNanos(i) - startNanos)
                        .with("to", spans.endNanos(i) - startNanos));
            }
        });
        return described;
    }

    private static List<Fields> sourcesOf(Shaders shaders, Path folder) {
        return shaders.programs().stream()
                .flatMap(row -> row.program().sources().stream())
                .map(ShadersDescription::nameOf)
                .distinct()
                .map(name -> new Fields().with("name", name).with("text", textOf(folder.resolve(name))))
                .toList();
    }

    private static String nameOf(Path source) {
        return String.valueOf(source.getFileName());
    }

    /** A link is not followed, since a folder from elsewhere must not put this machine's files in the page. */
    private static String textOf(Path file) {
        try {
            if (!Files.isDirectory(file.resolveSibling(""), LinkOption.NOFOLLOW_LINKS)
                    || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                return "(not in the recording folder)";
            } else if (Files.size(file) > MAX_SOURCE_BYTES) {
                return "(" + Numbers.counted(Files.size(file), "byte") + ", too large for the page)";
            }
            String text = new String(Files.readAllBytes(file), UTF_8);
            return text.indexOf(0) < 0
                    ? text
                    : "(" + Numbers.counted(Files.size(file), "byte") + " of binary code, such as SPIR-V)";
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }
}
