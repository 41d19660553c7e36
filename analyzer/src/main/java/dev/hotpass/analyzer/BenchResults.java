package dev.hotpass.analyzer;

import dev.hotpass.analysis.bench.BenchTotals;
import dev.hotpass.analysis.bench.PairedChange;
import dev.hotpass.analysis.bench.Settling;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.opening.Need;
import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.report.PageOptions;
import dev.hotpass.analyzer.write.view.BenchView;
import dev.hotpass.formats.folder.BenchFolder;
import dev.hotpass.model.run.BenchTimes;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Reads what {@code BenchRunner} left, and tells it when to stop. */
public final class BenchResults {

    private BenchResults() {}

    public static boolean isBench(Path folder) {
        return BenchFolder.isOne(folder);
    }

    /** With the bundled rules. */
    public static Bench read(Path folder) {
        return read(folder, Captures.of(List.of()).build(), command -> "");
    }

    /**
     * Throws {@link InputException} if a command compiled nothing.
     *
     * @param settings its rules and symbols are used, and not its files
     * @param outputs a sentence on what each command printed, for that message
     */
    public static Bench read(Path folder, Captures settings, IntFunction<String> outputs) {
        BenchTimes times = new BenchFolder(folder).read();
        BenchTotals totals = new BenchTotals(times);
        for (int command = 0; times.isSampled() && command < times.commands().size(); command++) {
            recordingOf(folder, command, settings)
                    .each(
                            Set.of(Need.TIMELINE, Need.RULES, Need.UNNAMED_PLACES),
                            capture -> totals.add(capture.analysis()));
        }
        totals.idleCommand().ifPresent(command -> {
            throw new InputException((times.commands().get(command)
                            + ": compiled nothing that hotpass knows. Name your own compiler with --rules, or give --no-samples for the totals alone. "
                            + outputs.apply(command))
                    .strip());
        });
        return totals.result();
    }

    /** One offline page, which compares the last command's samples with the first's. */
    public static Drawing page(String title, Path folder, Captures settings, PageOptions asked) {
        Bench bench = read(folder, settings, command -> "");
        if (!bench.whyUnsampled().isEmpty()) {
            throw new InputException(folder + ": has no samples to show. " + bench.whyUnsampled());
        }
        PageOptions extras = new PageOptions(
                asked.readingFlags(),
                asked.holdsSources(),
                Stream.concat(BenchView.summary(bench).stream(), Doubt.inWords(bench.doubts()).stream())
                        .toList());
        Captures last = recordingOf(folder, bench.commands().size() - 1, settings);
        return bench.commands().size() == 1
                ? last.page(title, FrameOptions.DEFAULT, extras)
                : Comparison.of(recordingOf(folder, 0, settings), last)
                        .page(title, FrameOptions.DEFAULT, FrameOptions.DEFAULT, extras);
    }

    private static Captures recordingOf(Path folder, int command, Captures settings) {
        return settings.withFiles(
                List.of(new BenchFolder(folder).recordingOf(command).path()));
    }

    /** @param limit the gate's, as a share */
    public static boolean isSettled(BenchTimes times, OptionalDouble limit) {
        return Settling.isSettled(times, limit);
    }

    /** One line on a bench that is still running. */
    public static String progressOf(BenchTimes times) {
        PairedChange change = PairedChange.of(times, 0, times.commands().size() - 1);
        return "round " + (times.rounds() + 1)
                + (times.files().isEmpty()
                        ? ""
                        : ", file " + (times.jobs().size() % times.jobsPerRound() + 1) + " of " + times.jobsPerRound())
                + (times.commands().size() == 1 ? "" : ": " + BenchView.changeOf(change.change(), change.error()));
    }
}
