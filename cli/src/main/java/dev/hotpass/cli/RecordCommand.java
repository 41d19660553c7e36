package dev.hotpass.cli;

import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.record.Recorder;
import dev.hotpass.record.RunsFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

final class RecordCommand extends Command {
    private static final String DEFAULT_FOLDER = "hotpass-recording";

    private final RecorderFlags recorded = new RecorderFlags(flags);
    private final Flags.Flag<Path> output = flags.output(
            "-o --output", "A new or empty folder (default: " + DEFAULT_FOLDER + ", with a number if that exists).");
    private final Flags.Flag<Integer> runCount =
            flags.count("--runs", 1, "Start the program or app this many times, into a folder of runs.");
    private final Flags.Flag<Path> frames = flags.value(
            "--frames",
            "FILE",
            Path.class,
            "The frame log that the program writes, unless it writes to $HOTPASS_FRAMES.");
    private final FrameRateFlag frameRate = new FrameRateFlag(flags);
    private final Flags.Flag<String> after = flags.value(
            "--after",
            "NAME",
            String.class,
            "Begin the verdict and the page at this mark or function. The folder keeps the whole run.");

    RecordCommand() {
        super(
                "record",
                "Record a program or an Android app with the right flags, and give the verdict.",
                "-- ./game --level 3",
                "--runs 5 --after play -- ./game --benchmark",
                "--app com.example.game --duration 20 -o stutter");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        recorded.check(runCount.isGiven());
        Path path = output.or(Path.of(DEFAULT_FOLDER));
        if (path.toString().equals("-")) {
            throw new InputException("-: a recording needs a new or empty folder. Give its name.");
        }
        Filter filter = Filter.builder()
                .after(after.isGiven() ? List.of(after.get()) : List.of())
                .build();
        RecordVerdict verdict = new RecordVerdict(recorded.title(), filter, frameRate.options(), terminal);
        List<RecordingFolder> runs =
                runCount.isGiven() ? recordRuns(path, verdict, terminal) : List.of(recordOnce(path, verdict, terminal));
        return runs.stream().anyMatch(run -> run.facts().hasFailed()) ? CANNOT_TELL : SUCCESS;
    }

    private RecordingFolder recordOnce(Path path, RecordVerdict verdict, Terminal terminal) throws IOException {
        try (Recorder recorder = recorded.recorder(false, new Messages(terminal))) {
            terminal.onSignal(recorder::abandon);
            claim(recorder, path, !output.isGiven());
            recorder.check();
            RecordingFolder folder;
            try (CtrlC ctrlC = new CtrlC()) {
                folder = recorder.record(frameRate.options().frameRate(), frames.orNull(), ctrlC::wasPressed);
            }
            keepNames(recorder, folder);
            try {
                verdict.give(folder.path(), List.of(folder));
            } catch (OutputException e) {
                throw recorder.abandonFor(e);
            }
            return folder;
        }
    }

    private List<RecordingFolder> recordRuns(Path path, RecordVerdict verdict, Terminal terminal) throws IOException {
        try (RunsFolder runs = openRuns(path)) {
            try (CtrlC ctrlC = new CtrlC()) {
                while (runs.finished().size() < runCount.get() && !ctrlC.wasPressed()) {
                    recordNextRun(runs, ctrlC, terminal);
                }
            } catch (IOException e) {
                throw new InputException(
                        InputException.of(runs.path() + ": cannot write", e).getMessage() + whatIsFinished(runs), e);
            }
            if (runs.finished().isEmpty()) {
                throw new InputException("interrupted before anything was recorded.");
            }
            terminal.onSignal(() -> whatIsFinished(runs));
            verdict.give(runs.path(), runs.finished());
            return runs.finished();
        }
    }

    /** A run that Ctrl-C cut short is unlike the others, so it is kept only if there is no other. */
    private void recordNextRun(RunsFolder runs, CtrlC ctrlC, Terminal terminal) throws IOException {
        String name = "Run " + (runs.finished().size() + 1) + " of " + runCount.get();
        terminal.summarize(name + ".");
        boolean isKept = false;
        try (Recorder recorder = recorded.recorder(true, new Messages(terminal))) {
            terminal.onSignal(() -> whatIsLeft(recorder.abandon(), runs));
            claim(recorder, runs.draft(), false);
            recorder.check();
            RecordingFolder folder =
                    recorder.record(frameRate.options().frameRate(), frames.orNull(), ctrlC::wasPressed);
            isKept = !ctrlC.wasPressed() || runs.finished().isEmpty();
            if (isKept) {
                keepNames(recorder, folder);
            }
        } catch (InputException e) {
            if (isKept || !ctrlC.wasPressed()) {
                throw new InputException(whatIsLeft(String.valueOf(e.getMessage()), runs), e);
            }
        }
        if (isKept) {
            runs.finishRun();
        } else {
            runs.discardRun();
            terminal.summarize(name + " was interrupted, and is left out.");
        }
    }

    private static String whatIsLeft(String ofLastRun, RunsFolder runs) {
        return runs.finished().isEmpty()
                ? ofLastRun
                : ofLastRun.replace("Nothing was kept.", "").strip() + whatIsFinished(runs);
    }

    private static String whatIsFinished(RunsFolder runs) {
        return runs.finished().isEmpty()
                ? ""
                : " " + runs.path() + " holds "
                        + Numbers.counted(runs.finished().size(), "finished run") + ".";
    }

    private RunsFolder openRuns(Path path) {
        try {
            return output.isGiven() ? RunsFolder.at(path, runCount.get()) : RunsFolder.numbered(path, runCount.get());
        } catch (IOException e) {
            throw InputException.of(path + ": cannot write", e);
        }
    }

    private static void claim(Recorder recorder, Path path, boolean mayNumber) {
        try {
            if (mayNumber) {
                recorder.claimNumbered(path);
            } else {
                recorder.claim(path);
            }
        } catch (IOException e) {
            throw InputException.of(path + ": cannot write", e);
        }
    }

    private static void keepNames(Recorder recorder, RecordingFolder folder) {
        try {
            recorder.keepNames(
                    folder,
                    onlyDrivers -> Captures.of(List.of(folder.path())).build().sampledBinaries(onlyDrivers));
        } catch (IOException | InputException e) {
            throw recorder.abandonFor(e);
        }
    }

    record Messages(Terminal terminal) implements Recorder.Listener {
        @Override
        public void announce(String message) {
            terminal.summarize(message);
        }

        @Override
        public void note(String message) {
            terminal.note(message);
        }

        @Override
        public void warn(String message) {
            terminal.warn(message);
        }
    }
}
