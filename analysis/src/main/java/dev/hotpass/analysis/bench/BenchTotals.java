package dev.hotpass.analysis.bench;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.diff.RowJudge;
import dev.hotpass.analysis.diff.RunSummary;
import dev.hotpass.analysis.diff.Runs;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.passes.PassTotals;
import dev.hotpass.analysis.shaders.InputBuilds;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.BenchTimes;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.model.text.ShellWords;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins a bench's CPU times, which give the totals, with its samples, which split those among passes. */
public final class BenchTotals {
    /** A command that takes less of another's time than this may not have compiled. */
    private static final double SUSPECT_SHARE = 0.25;

    private final BenchTimes times;
    private final Runs ends = new Runs();
    private final List<Passes> profiles = new ArrayList<>();
    private final List<ProgramCosts> costs = new ArrayList<>();

    public BenchTotals(BenchTimes times) {
        this.times = times;
    }

    /** Takes each command's recording in order, if there are any. */
    public void add(SelectedAnalysis recording) {
        boolean isFirst = profiles.isEmpty();
        boolean isLast = profiles.size() == times.commands().size() - 1;
        profiles.add(PassTotals.of(recording));
        costs.add(new ProgramCosts(
                recording,
                times.files().isEmpty()
                        ? recording.builds()
                        : InputBuilds.of(
                                recording.whole().recording(), recording.whole().order())));
        if ((isFirst || isLast)
                && times.commands().size() > 1
                && recording.recording().samples().size() > 0) {
            ends.add(RunSummary.of(recording), isFirst);
        }
    }

    /** The first command whose samples show no compiler at work, or little more than one starting up where another command's goes on. */
    public OptionalInt idleCommand() {
        long mostSamples = profiles.stream()
                .filter(profile -> inPhases(profile).clearlyExceeds(Amount.ZERO))
                .mapToLong(profile -> profile.compile().samples())
                .max()
                .orElse(0);
        return IntStream.range(0, profiles.size())
                .filter(i -> inPhases(profiles.get(i)).samples() == 0
                        && (double) profiles.get(i).compile().samples() <= SUSPECT_SHARE * (double) mostSamples)
                .findFirst();
    }

    private static Amount inPhases(Passes profile) {
        return profile.phases().stream()
                .map(row -> row.phase().isOther() ? row.amount().minus(row.outsidePasses()) : row.amount())
                .reduce(Amount.ZERO, Amount::plus);
    }

    public Bench result() {
        int count = times.commands().size();
        List<String> labels = labels();
        List<Bench.CommandRow> commands = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            PairedChange change = PairedChange.of(times, 0, i);
            commands.add(new Bench.CommandRow(
                    times.commands().get(i),
                    labels.get(i),
                    Math.round(change.afterNanos()),
                    change.change(),
                    i == 0 ? 0 : change.error(),
                    isIncomplete(change.change() < 0 ? i : 0) ? Diff.Verdict.SAME : change.verdict(count - 1)));
        }
        Optional<Diff> diff = count == 1 || profiles.isEmpty()
                ? Optional.empty()
                : Optional.of(RowJudge.of(ends, 0, Optional.empty()));
        BenchFiles files = new BenchFiles(times, costs);
        return new Bench(
                times.rounds(),
                times.sharesCore(),
                commands,
                step(),
                diff.map(found -> perRound(found.passes(), found, commands)).orElse(List.of()),
                diff.map(found -> perRound(found.phases(), found, commands)).orElse(List.of()),
                diff.map(found -> perRound(found.functions(), found, commands)).orElse(List.of()),
                profiles.stream().reduce((earlier, later) -> later),
                times.files().isEmpty(),
                files.rows(),
                files.growth(),
                doubts(commands),
                times.whyUnsampled());
    }

    private List<Doubt> doubts(List<Bench.CommandRow> commands) {
        List<Doubt> doubts = new ArrayList<>();
        times.leaveProcesses()
                .forEach(command -> doubts.add(
                        Doubt.Kind.PROCESS_LEFT.about(commands.get(command).label())));
        IntStream.range(1, commands.size())
                .filter(this::mayNotCompile)
                .forEach(command -> doubts.add(
                        Doubt.Kind.MAY_NOT_COMPILE.about(commands.get(command).label())));
        long unrunCount = times.jobsPerRound()
                - times.jobs().stream().map(BenchTimes.Job::file).distinct().count();
        if (unrunCount > 0) {
            doubts.add(Doubt.Kind.FILES_NOT_RUN.about("", (double) unrunCount));
        }
        return doubts;
    }

    /** Whether a command may have taken less time only because it did less, or did it unseen. */
    private boolean isIncomplete(int command) {
        return times.leaveProcesses().contains(command) || mayNotCompile(command);
    }

    private boolean mayNotCompile(int command) {
        return !times.isSampled() && 1 + PairedChange.of(times, 0, command).change() < SUSPECT_SHARE;
    }

    private Optional<Bench.Step> step() {
        int count = times.commands().size();
        return IntStream.range(1, count > 2 ? count : 0)
                .boxed()
                .flatMap(after -> Stream.of(PairedChange.of(times, after - 1, after))
                        .filter(change -> change.verdict(count - 1) != Diff.Verdict.SAME)
                        .map(change -> new Bench.Step(after, change.change(), change.error())))
                .max(Comparator.comparingDouble(step -> Math.abs(step.change())));
    }

    /** Scales each side's samples to the CPU time of one of its rounds. */
    private static List<Diff.Row> perRound(List<Diff.Row> rows, Diff diff, List<Bench.CommandRow> commands) {
        double before =
                (double) commands.get(0).cpuNanos() / (double) diff.total().beforeWeight();
        double after = (double) commands.get(commands.size() - 1).cpuNanos()
                / (double) diff.total().afterWeight();
        return rows.stream()
                .map(row -> new Diff.Row(
                        row.name(),
                        Math.round((double) row.beforeWeight() * before),
                        Math.round((double) row.afterWeight() * after),
                        Math.round((double) row.error() * after),
                        row.change(),
                        row.pValue(),
                        row.verdict(),
                        row.isInconclusive()))
                .toList();
    }

    /** Markdown, charts and pages hide a full path's folders, so a label cannot rest on them. */
    private static String withoutFolders(String word) {
        return word.startsWith("/") || !Privacy.HIDE.of(word).equals(word)
                ? word.substring(word.lastIndexOf('/') + 1)
                : word;
    }

    /** The words of each command that not all have. Where those do not tell the commands apart, their numbers do. */
    private List<String> labels() {
        List<List<String>> words =
                times.commands().stream().map(ShellWords::split).toList();
        List<String> labels = words.stream()
                .map(own -> own.stream()
                        .filter(word -> !words.stream().allMatch(other -> other.contains(word)))
                        .map(BenchTotals::withoutFolders)
                        .collect(Collectors.joining(" ")))
                .toList();
        return IntStream.range(0, labels.size())
                .mapToObj(i -> labels.size() == 1
                        ? withoutFolders(words.get(0).get(0))
                        : labels.get(i).isEmpty() || Collections.frequency(labels, labels.get(i)) > 1
                                ? "command " + (i + 1)
                                : labels.get(i))
                .toList();
    }
}
