package dev.hotpass.cli;

import dev.hotpass.analyzer.BenchResults;
import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.write.view.BenchView;
import dev.hotpass.charts.BenchChart;
import dev.hotpass.model.run.BenchTimes;
import dev.hotpass.record.BenchRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

final class BenchCommand extends Command {
    static final int ROWS = 8;
    private static final long PROGRESS_NANOS = 500_000_000;

    private final Flags.Flag<List<String>> commands = flags.operands(
            "COMMAND",
            String.class,
            1,
            "A quoted command, run without a shell. The first is the baseline. {} stands for a file of --each, and {scratch} for an empty folder of the run's own.");
    private final Flags.Flag<List<Path>> files =
            flags.list("--each", "FILE", Path.class, "Run the commands once for each of these files.");
    private final Flags.Flag<String> failAbove = flags.value(
            "--fail-above",
            "PERCENT",
            String.class,
            "Exit 1 if a command is slower than the first by more than this; 3 if that cannot be told.");
    private final GateFlag gate = new GateFlag(flags);
    private final Flags.Flag<Integer> rounds =
            flags.count("--rounds", 1, "Rounds to run (default: until the answer is settled, or the time is up).");
    private final Flags.Flag<Integer> seconds = flags.count(
            "-d --duration",
            1,
            "Seconds after which the time is up (default: " + BenchRunner.DEFAULT_TIME.toSeconds()
                    + "). Two rounds always run.");
    private final Flags.Flag<Integer> cores = flags.count("-j --jobs", 1, "Cores to use (default: all).");
    private final Flags.Flag<Boolean> inTurns = flags.toggle(
            "--in-turns", "Run one command at a time, for commands that cannot run together. The error is far larger.");
    private final Flags.Flag<Boolean> noSamples =
            flags.toggle("--no-samples", "Give totals and files alone, without perf.");
    private final Flags.Flag<Path> folder = flags.output(
            "-o --output", "Keep the result, with a recording for each command, in this new or empty folder.");
    private final ChartFlag chart = new ChartFlag(flags, "each command's change");
    private final Flags.Flag<Integer> limit = ReportFlags.limitFlag(flags, ROWS);
    private final ReportFlags report = ReportFlags.toStandardOutput(flags);
    private final Flags.Flag<List<Path>> rules = CaptureFlags.rulesFlag(flags);

    BenchCommand() {
        super(
                "bench",
                "Tell which of several builds of a compiler is slower, by file and pass.",
                "'old/llc {} -o /dev/null' 'new/llc {} -o /dev/null' --fail-above 2% --each *.bc",
                "'glslang -V {} -o {scratch}/out.spv' --each shaders/*");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        chart.check();
        OptionalDouble share = failAbove.isGiven()
                ? OptionalDouble.of(Flags.share("--fail-above", failAbove.get()))
                : OptionalDouble.empty();
        if (share.isPresent() && commands.get().size() == 1) {
            throw new InputException("--fail-above needs a second command to compare with the first.");
        }
        Captures reading = Captures.of(List.of())
                .rules(rules.or(List.of()))
                .listener(new Progress(terminal))
                .build();
        BenchRunner.Settings settings = new BenchRunner.Settings(
                commands.get(),
                files.or(List.of()),
                rounds.or(0),
                seconds.isGiven() ? Duration.ofSeconds(seconds.get()) : BenchRunner.DEFAULT_TIME,
                cores.or(Integer.MAX_VALUE),
                inTurns.isGiven(),
                !noSamples.isGiven());
        Bench bench;
        try (BenchRunner runner = new BenchRunner(settings, new RecordCommand.Messages(terminal))) {
            Path kept;
            try (CtrlC ctrlC = new CtrlC()) {
                kept = runner.run(folder.orNull(), new Watcher(share, terminal), ctrlC::wasPressed)
                        .path();
            } catch (IOException e) {
                throw InputException.of(
                        (folder.isGiven() ? folder.get() : "the temporary folder") + ": cannot write", e);
            } finally {
                if (terminal.showsProgress()) {
                    terminal.showStatus("");
                }
            }
            bench = BenchResults.read(kept, reading, runner::printedBy);
        }
        if (chart.isGiven()) {
            chart.write(terminal, () -> BenchChart.of(bench));
        }
        report.write(BenchView.of(bench, share, report.limit(limit, ROWS)), terminal);
        return gate.exitCodeOf(share.isEmpty() ? Optional.empty() : Optional.of(bench.gate(share.getAsDouble())));
    }

    private static final class Watcher implements BenchRunner.Judge {
        private final OptionalDouble limit;
        private final Terminal terminal;
        private long shownNanos = System.nanoTime();

        Watcher(OptionalDouble limit, Terminal terminal) {
            this.limit = limit;
            this.terminal = terminal;
        }

        @Override
        public boolean isSettled(BenchTimes times) {
            return BenchResults.isSettled(times, limit);
        }

        @Override
        public void see(Supplier<BenchTimes> times) {
            if (terminal.showsProgress() && System.nanoTime() - shownNanos > PROGRESS_NANOS) {
                shownNanos = System.nanoTime();
                terminal.showStatus(BenchResults.progressOf(times.get()) + "; Ctrl-C ends it");
            }
        }
    }
}
