package dev.hotpass.cli;

import dev.hotpass.analyzer.compile.PassDetail;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.write.view.PassDetailView;
import dev.hotpass.analyzer.write.view.PassesView;
import dev.hotpass.charts.BarCharts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

final class PassesCommand extends Command {
    private static final int ROWS = 30;
    private static final int EXPLAINED_ROWS = 8;

    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final ChartFlag chart = new ChartFlag(flags, "the passes");
    private final Flags.Flag<String> explained = flags.value(
            "--explain",
            "NAME",
            String.class,
            "For one pass, phase or other row, show its heaviest callees and lines, and its share of allocation, page faults and locks.");

    private final Flags.Flag<Integer> limit = ReportFlags.limitFlag(flags, ROWS);
    private final ReportFlags report = new ReportFlags(flags);
    private final CaptureFlags captures = CaptureFlags.withRules(flags);

    PassesCommand() {
        super(
                "passes",
                "Show which compiler phases and passes take the time.",
                "app.trace",
                "perf.data --focus backendCodeGen --chart passes.png",
                "app.trace --explain GVN",
                "captures/ --keep-going --format csv");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        if (explained.isGiven()) {
            if (chart.isGiven()) {
                throw new InputException("give --explain or --chart, not both.");
            }
            PassDetail detail = captures.open(files.get(), terminal).explainPass(explained.get());
            report.write(PassDetailView.of(detail, report.limit(limit, EXPLAINED_ROWS)), terminal);
            return SUCCESS;
        }
        chart.check();
        Passes passes = captures.open(files.get(), terminal).passes();
        if (chart.isGiven()) {
            chart.write(terminal, () -> BarCharts.ofPasses(passes));
        }
        report.write(PassesView.of(passes, report.limit(limit, ROWS)), terminal);
        return SUCCESS;
    }
}
