package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.record.AndroidRecorder;
import dev.hotpass.record.PerfRecorder;
import dev.hotpass.record.Recorder;
import java.util.List;
import java.util.stream.Stream;

/** The flags that say what {@code record} records, and how. */
final class RecorderFlags {
    private static final String CLOCK = "cpu-clock";

    private final Flags.Flag<List<String>> command;
    private final Flags.Flag<Integer> pid;
    private final Flags.Flag<String> app;
    private final Flags.Flag<String> serial;
    private final Flags.Flag<Integer> seconds;
    private final Flags.Flag<Integer> hertz;
    private final Flags.Flag<String> event;
    private final Flags.Flag<Boolean> cold;
    private final Flags.Flag<Boolean> noCold;
    private final Flags.Flag<Boolean> noProbe;

    RecorderFlags(Flags flags) {
        command = flags.operands(
                "COMMAND", String.class, 0, "After --, the program to record on this machine, and its arguments.");
        pid = flags.count(
                "-p --pid",
                1,
                "Record this running process instead, without frames or shaders' names, and leave it running.");
        app = flags.value("--app", "PACKAGE", String.class, "Record this Android app through adb instead.");
        serial = flags.value("-s --serial", "SERIAL", String.class, "The device, if adb sees several.");
        seconds =
                flags.count("-d --duration", 1, "Seconds to record (default: until the program ends; 10 for an app).");
        hertz = flags.count("-F --frequency", 1, "Samples a second (default: 1000; 4000 for an app).");
        event = flags.value(
                "-e --event",
                "EVENT",
                String.class,
                "The event to sample, such as instructions (default: cpu-clock, which frames need).");
        cold = flags.toggle(
                "--cold",
                "Give the drivers empty shader caches, as on a first run. It is the default, except for an app that is running, which it restarts.");
        noCold = flags.toggle("--no-cold", "Let the drivers use your own shader caches, which may be warm.");
        noProbe = flags.toggle(
                "--no-probe", "Load nothing into the program, and so log neither its frames nor its shaders.");
    }

    /** @param isRepeated whether it is for one of several runs */
    void check(boolean isRepeated) {
        if (Stream.of(command, pid, app).filter(Flags.Flag::isGiven).count() != 1) {
            throw new InputException(
                    "give either a program after --, as in hotpass record -- ./game, or --pid N, or --app PACKAGE.");
        } else if (cold.isGiven() && noCold.isGiven()) {
            throw new InputException("--cold and --no-cold contradict each other. Give one.");
        } else if (pid.isGiven() && (isRepeated || cold.isGiven())) {
            throw new InputException(
                    (isRepeated ? "--runs" : "--cold")
                            + " needs to start the program, and --pid takes one that is running. Give its command after -- instead.");
        }
    }

    Recorder recorder(boolean isRepeated, Recorder.Listener listener) {
        if (app.isGiven()) {
            AndroidRecorder recorder = new AndroidRecorder(
                            new AndroidRecorder.Settings(
                                    app.get(),
                                    serial.isGiven() ? serial.get() : System.getenv("ANDROID_SERIAL"),
                                    hertz.or(AndroidRecorder.DEFAULT_HERTZ),
                                    seconds.or(AndroidRecorder.DEFAULT_SECONDS)),
                            listener)
                    .sampling(event.or(CLOCK));
            return recorder.starting(isRepeated || cold.isGiven(), !noCold.isGiven());
        }
        int rate = hertz.or(PerfRecorder.DEFAULT_HERTZ);
        PerfRecorder recorder = pid.isGiven()
                ? PerfRecorder.attachedTo(pid.get(), rate, seconds.or(0), listener)
                : new PerfRecorder(
                        new PerfRecorder.Settings(
                                command.get(), rate, seconds.or(0), !noCold.isGiven(), !noProbe.isGiven()),
                        listener);
        return recorder.sampling(event.or(CLOCK));
    }

    String title() {
        return app.isGiven()
                ? app.get()
                : pid.isGiven()
                        ? "pid " + pid.get()
                        : Privacy.HIDE.ofPath(command.get().get(0));
    }
}
