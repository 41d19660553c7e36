package dev.hotpass.cli;

import dev.hotpass.analyzer.BenchResults;
import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.Comparison;
import dev.hotpass.analyzer.Drawing;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.report.PageOptions;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

final class ReportCommand extends Command {
    /** Those that change names or phases, and so the figures. */
    private static final Set<String> READING_FLAGS = Set.of(
            "--rules", "--symfs", "--proguard-mapping", "--kallsyms", "--debuginfod", "--inline", "--show-art-frames");

    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final Flags.Flag<Path> base = flags.value(
            "--base", "BEFORE", Path.class, "Compare with this capture, or folder of repeated runs, as diff does.");
    private final Flags.Flag<Path> output = flags.mainOutput();
    private final FrameFlags frames = new FrameFlags(flags);
    private final BaseFramesFlag baseFrames = new BaseFramesFlag(flags);
    private final Flags.Flag<Boolean> withSources =
            flags.toggle("--with-sources", "Let the page hold the shaders' sources, from a recording folder.");
    private final Flags.Flag<List<String>> app = CompileFlags.appFlag(flags);

    private final CaptureFlags captures = CaptureFlags.forDrawing(flags);

    ReportCommand() {
        super(
                "report",
                "Write one offline page with the verdict, timeline, flame graph and tables.",
                "perf.data -o report.html",
                "--base before.data after.data -o change.html");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        FrameOptions options = frames.options().withCompiles(CompileOptions.DEFAULT.withApp(app.or(List.of())));
        if (baseFrames.isGiven() && !base.isGiven()) {
            throw new InputException("--base-frames belongs to a capture. Give that with --base.");
        }
        if (!output.isGiven() && terminal.columns() > 0) {
            throw new InputException("give the page a name, such as -o report.html.");
        }
        PageOptions extras = new PageOptions(readingFlags(), withSources.isGiven());
        if (files.get().size() == 1
                && !base.isGiven()
                && BenchResults.isBench(files.get().get(0))) {
            terminal.writeText(
                    output.orNull(),
                    BenchResults.page(title(), files.get().get(0), captures.open(List.of(), terminal), extras)
                            ::writeTo);
            return SUCCESS;
        }
        Captures opened = captures.open(files.get(), terminal);
        Drawing page = base.isGiven()
                ? Comparison.of(opened.withFiles(List.of(base.get())), opened)
                        .page(title(), baseFrames.optionsBefore(options), options, extras)
                : opened.page(title(), options, extras);
        terminal.writeText(output.orNull(), page::writeTo);
        return SUCCESS;
    }

    private List<Filter.Flag> readingFlags() {
        return flags.given().stream()
                .filter(option -> READING_FLAGS.contains(option.longestName()))
                .flatMap(option -> option.originalStringValues().stream()
                        .map(value -> new Filter.Flag(
                                option.longestName(), option.arity().max() == 0 ? "" : value)))
                .toList();
    }

    /** Leaves out folders, which mean nothing to the page's next reader, unless they are all that tells the sides apart. */
    private String title() {
        int parts = 1;
        while (base.isGiven()
                && parts < base.get().getNameCount() + files.get().get(0).getNameCount()
                && nameOf(base.get(), parts).equals(nameOf(files.get().get(0), parts))) {
            parts++;
        }
        int others = files.get().size() - 1;
        String names = nameOf(files.get().get(0), parts) + (others == 0 ? "" : " and " + others + " more");
        return base.isGiven() ? nameOf(base.get(), parts) + " → " + names : names;
    }

    private static String nameOf(Path path, int lastParts) {
        int count = path.getNameCount();
        String whole = path.toAbsolutePath().toString();
        // Of a path in a home, one folder at most is shown, and never the home's own name.
        String hidden = Privacy.HIDE.ofPath(whole);
        int parts = hidden.equals(whole) ? lastParts : Math.min(lastParts, hidden.contains("…") ? 2 : 1);
        return Captures.nameOf(count == 0 ? path : path.subpath(Math.max(0, count - parts), count));
    }
}
