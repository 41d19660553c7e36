package dev.hotpass.cli;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.report.Info;
import dev.hotpass.analyzer.write.view.InfoView;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

final class InfoCommand extends Command {
    private static final int ROWS = 20;

    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final Flags.Flag<Integer> limit = ReportFlags.limitFlag(flags, ROWS);
    private final ReportFlags report = new ReportFlags(flags);
    private final CaptureFlags captures = CaptureFlags.plain(flags);

    InfoCommand() {
        super(
                "info",
                "Show what is in a capture: events, threads, lost samples and missing symbols.",
                "perf.data",
                "app.trace --format json");
    }

    @Override
    int run(Terminal terminal) throws IOException {

        Info info =
                shownBy(report.privacy(), captures.open(files.get(), terminal).info());
        report.write(InfoView.of(info, report.limit(limit, ROWS)), terminal);
        return SUCCESS;
    }

    private static Info shownBy(Privacy privacy, Info info) {
        return new Info(
                privacy.of(info.facts()),
                info.sampleCount(),
                info.cutOffSamples(),
                info.hasCallGraphs(),
                info.events(),
                info.threads(),
                info.unnamedLibraries().stream()
                        .map(row -> new Info.UnnamedLibrary(
                                new Library(
                                        privacy.ofPath(row.library().path()),
                                        row.library().buildId()),
                                row.amount()))
                        .toList());
    }
}
