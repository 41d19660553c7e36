package dev.hotpass.cli;

import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.FramesOfRuns;
import dev.hotpass.analyzer.write.view.FramesOfRunsView;
import dev.hotpass.analyzer.write.view.FramesView;
import dev.hotpass.charts.FramesChart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

final class FramesCommand extends Command {
    private static final int ROWS = 50;

    private final Flags.Flag<Path> file = flags.operand(
            "FILE",
            Path.class,
            "A capture with timestamps, plain or compressed; - for standard input; or a folder of runs.");
    private final FrameFlags frames = new FrameFlags(flags);
    private final Flags.Flag<Integer> maxLate = flags.count(
            "--max-late", 0, "Exit 1 if more frames are late because of compiles; 3 if that cannot be told.");
    private final CompileFlags compiles = new CompileFlags(flags, "the compiling in one frame");
    private final GateFlag gate = new GateFlag(flags);
    private final ChartFlag chart = new ChartFlag(flags, "the frame times");
    private final Flags.Flag<Integer> limit = ReportFlags.limitFlag(flags, ROWS);
    private final ReportFlags report = new ReportFlags(flags);
    private final CaptureFlags captures = CaptureFlags.withRules(flags);

    FramesCommand() {
        super(
                "frames",
                "Show which frames were late, and why.",
                "perf.data --frames frames.tsv",
                "perf.data --frames framestats.txt --frame-rate 120 --chart frames.png",
                "perf.data --frame-marker eglSwapBuffers --max-late 0");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        chart.check();
        FrameOptions options = frames.options().withCompiles(compiles.options());
        FramesOfRuns runs = captures.open(List.of(file.get()), terminal)
                .framesOfRuns(maxLate.isGiven() ? options.withMaxLate(maxLate.get()) : options);
        FrameReport result = runs.worst();
        if (chart.isGiven()) {
            chart.write(terminal, () -> FramesChart.of(result));
        }
        report.write(
                runs.runs().size() > 1 ? FramesOfRunsView.of(runs) : FramesView.of(result, report.limit(limit, ROWS)),
                terminal);
        return gate.exitCodeOf(runs.gate());
    }
}
