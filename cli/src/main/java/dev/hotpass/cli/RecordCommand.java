package dev.hotpass.cli;

import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.DocumentFormat;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.model.text.ShellWords;
import dev.hotpass.record.AndroidRecorder;
import dev.hotpass.record.PerfRecorder;
import dev.hotpass.record.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

final class RecordCommand extends Command {
    private static final String DEFAULT_FOLDER = "hotpass-recording";

    private final Flags.Flag<List<String>> command = flags.operands(
            "COMMAND", String.class, 0, "After --, the program to record on this machine, and its arguments.");
    private final Flags.Flag<String> app =
            flags.value("--app", "PACKAGE", String.class, "Record this Android app through adb instead.");
    private final Flags.Flag<String> serial =
            flags.value("-s --serial", "SERIAL", String.class, "The device, if adb sees several.");
    private final Flags.Flag<Path> output = flags.output(
            "-o --output", "A new or empty folder (default: " + DEFAULT_FOLDER + ", with a number if that exists).");
    private final Flags.Flag<Integer> seconds =
            flags.count("-d --duration", 1, "Seconds to record (default: until the program ends; 10 for an app).");
    private final Flags.Flag<Integer> hertz =
            flags.count("-F --frequency", 1, "Samples a second (default: 1000; 4000 for an app).");
    private final Flags.Flag<String> event = flags.value(
            "-e --event",
            "EVENT",
            String.class,
            "The event to sample, such as instructions (default: cpu-clock, which frames need).");
    private final Flags.Flag<Boolean> cold =
            flags.toggle("--cold", "Give the drivers empty shader caches, as on a first run. It is the default.");
    private final Flags.Flag<Boolean> noCold =
            flags.toggle("--no-cold", "Let the drivers use your own shader caches, which may be warm.");
    private final Flags.Flag<Boolean> noProbe =
            flags.toggle("--no-probe", "Load nothing into the program, and so log neither its frames nor its shaders.");
    private final Flags.Flag<Path> frames = flags.value(
            "--frames",
            "FILE",
            Path.class,
            "The frame log that the program writes, unless it writes to $HOTPASS_FRAMES.");
    private final FrameRateFlag frameRate = new FrameRateFlag(flags);

    RecordCommand() {
        super(
                "record",
                "Record a program or an Android app with the right flags, and give the verdict.",
                "-- ./game --level 3",
                "--app com.example.game --duration 20 -o stutter");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        FrameOptions options = frameRate.options();
        try (Recorder recorder = recorder(new Messages(terminal))) {
            terminal.onSignal(recorder::abandon);
            claimFolder(recorder);
            recorder.check();
            RecordingFolder folder;
            try (CtrlC ctrlC = new CtrlC()) {
                folder = recorder.record(options.frameRate(), frames.orNull(), ctrlC::wasPressed);
            }
            try {
                keepNames(recorder, folder);
            } catch (IOException | InputException e) {
                throw recorder.abandonFor(e);
            }
            giveVerdict(folder, options, terminal);
            try {
                writePage(folder, options, terminal);
            } catch (OutputException e) {
                throw recorder.abandonFor(e);
            }
            return folder.facts().hasFailed() ? CANNOT_TELL : SUCCESS;
        }
    }

    private static void giveVerdict(RecordingFolder folder, FrameOptions options, Terminal terminal)
            throws IOException {
        terminal.summarize("Saved " + folder.path() + ", with "
                + Numbers.grouped((Files.size(folder.capture()) + 999_999) / 1_000_000)
                + " MB of samples. Give that folder to any command.");

        Captures captures = Captures.of(List.of(folder.path()))
                .listener(new Progress(terminal))
                .build();
        Document verdict = SummaryCommand.verdictOn(
                captures,
                options,
                (name, more) -> ("hotpass " + name + " "
                                + ShellWords.quoted(folder.path().toString())
                                + " " + more)
                        .strip());
        terminal.writeText(null, out -> DocumentFormat.TABLE.write(verdict, terminal.columns(), out));
    }

    private void writePage(RecordingFolder folder, FrameOptions options, Terminal terminal) throws IOException {
        String title =
                app.isGiven() ? app.get() : Privacy.HIDE.ofPath(command.get().get(0));
        terminal.writeText(
                folder.page(), Captures.of(List.of(folder.path())).build().page(title, options)::writeTo);
        terminal.writeText(
                null,
                out -> out.write("\nThe page is " + Printable.of(folder.page().toString()) + ".\n"));
    }

    private void claimFolder(Recorder recorder) {
        Path path = output.or(Path.of(DEFAULT_FOLDER));
        try {
            if (path.toString().equals("-")) {
                throw new InputException("-: a recording needs a new or empty folder. Give its name.");
            } else if (output.isGiven()) {
                recorder.claim(path);
            } else {
                recorder.claimNumbered(path);
            }
        } catch (IOException e) {
            throw InputException.of(path + ": cannot write", e);
        }
    }

    /** A phone's binaries must be here before its samples can be named; this machine's are already. */
    private void keepNames(Recorder recorder, RecordingFolder folder) throws IOException {
        if (command.isGiven()) {
            folder.keepUnwound();
        }
        recorder.copyBinaries(
                folder, Captures.of(List.of(folder.path())).build().sampledBinaries(recorder.fetchesOnlyDrivers()));
        if (app.isGiven()) {
            folder.keepUnwound();
        }
    }

    private Recorder recorder(Recorder.Listener listener) {
        if (app.isGiven() == command.isGiven()) {
            throw new InputException(
                    "give either a program after --, as in hotpass record -- ./game, or --app PACKAGE.");
        } else if (cold.isGiven() && noCold.isGiven()) {
            throw new InputException("--cold and --no-cold contradict each other. Give one.");
        } else if (command.isGiven()) {
            return new PerfRecorder(
                            new PerfRecorder.Settings(
                                    command.get(),
                                    hertz.or(PerfRecorder.DEFAULT_HERTZ),
                                    seconds.or(0),
                                    !noCold.isGiven(),
                                    !noProbe.isGiven()),
                            listener)
                    .sampling(event.or("cpu-clock"));
        } else if (cold.isGiven()) {
            throw new InputException(
                    "--cold cannot reach an app's caches. Clear its storage in Android's settings before you record.");
        }
        return new AndroidRecorder(
                        new AndroidRecorder.Settings(
                                app.get(),
                                serial.isGiven() ? serial.get() : System.getenv("ANDROID_SERIAL"),
                                hertz.or(AndroidRecorder.DEFAULT_HERTZ),
                                seconds.or(AndroidRecorder.DEFAULT_SECONDS)),
                        listener)
                .sampling(event.or("cpu-clock"));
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
