package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.read.CaptureInput;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.write.html.ReportPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

final class ReportCommand extends Command {
    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final Flags.Flag<Path> base = flags.value(
            "--base", "BEFORE", Path.class, "Compare with this capture, or folder of repeated runs, as diff does.");
    private final Flags.Flag<Path> output = flags.mainOutput();
    private final FrameRateFlag frameRate = new FrameRateFlag(flags);
    private final RuleFlags rules = new RuleFlags(flags);
    private final CaptureFlags captures = new CaptureFlags(flags);

    ReportCommand() {
        super(
                "report",
                "Write one offline page with the verdict, timeline, flame graph and tables.",
                "perf.data -o report.html",
                "--base before.data after.data -o change.html");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        double framesPerSecond = frameRate.framesPerSecond();
        if (!output.isGiven() && terminal.columns() > 0) {
            throw new InputException("give the page a name, such as -o report.html.");
        }
        ReportPage page = new ReportPage(rules.rules(terminal), base.isGiven());
        if (base.isGiven()) {
            Sides.read(
                    () -> captures.reading(terminal, CaptureFlags.Need.TIMELINE),
                    List.of(base.get()),
                    files.get(),
                    page::addRun);
        } else {
            Reading reading = captures.reading(terminal, CaptureFlags.Need.TIMELINE, CaptureFlags.Need.ALL_EVENTS);
            Filter filter = reading.selector().filter();
            boolean isEventChosen = filter.event() != null || filter.cpuMode() != null;
            reading.each(files.get(), isEventChosen ? page::add : page::addEventsApart);
        }
        if (!page.hasSamples()) {
            throw new InputException(
                    "there are no samples to show. Check the filters; hotpass info says what is there.");
        }
        terminal.writeText(output.orNull(), out -> page.write(title(), framesPerSecond, out));
        return SUCCESS;
    }

    /** Leaves out folders, which mean nothing to the page's next reader. */
    private String title() {
        int others = files.get().size() - 1;
        String names = nameOf(files.get().get(0)) + (others == 0 ? "" : " and " + others + " more");
        return base.isGiven() ? nameOf(base.get()) + " → " + names : names;
    }

    private static String nameOf(Path path) {
        return CaptureInput.nameOf(Objects.requireNonNullElse(path.getFileName(), path));
    }
}
