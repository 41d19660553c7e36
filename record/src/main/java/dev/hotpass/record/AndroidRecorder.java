package dev.hotpass.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Records an app with its device's own simpleperf, and with Perfetto beside it where the device has that. */
public final class AndroidRecorder extends Recorder {
    public static final int DEFAULT_HERTZ = 4000;
    public static final int DEFAULT_SECONDS = 10;

    /** Android keeps a window's last 120 frames, which last one second at 120 Hz. */
    private static final long POLL_MILLIS = 750;

    private static final Pattern FRAME_ROW = Pattern.compile("(?m)^\\d+,-?\\d+,");

    /** Android 9 says "isn't debuggable", later ones add "/profileable", and their app runner has words of its own. */
    private static final Pattern NOT_PROFILEABLE = Pattern.compile("isn't debuggable|profileable from shell");

    /** Ctrl-C reaches adb too, and may end it before this process has heard. */
    private static final int ENDED_BY_CTRL_C = 130;

    /** simpleperf says this once it polls for the app's process, which it does every millisecond. */
    private static final String IS_WAITING = "Waiting for process of app";

    /** For a simpleperf that has other words. Its set-up takes a second or so. */
    private static final int MAX_SET_UP_SECONDS = 10;

    /** Android 10. */
    private static final int FIRST_PROFILEABLE_SDK = 29;

    /** @param serial null for the only device */
    public record Settings(String app, @Nullable String serial, int hertz, int seconds) {}

    private final Settings settings;
    private String event = Perf.CLOCK;
    private boolean restarts;
    private boolean wantsCold = true;
    private @Nullable Adb device;
    private List<String> features = List.of();
    private int sdk;

    /** The one to start, unless the app is running. */
    private @Nullable String activity;

    public AndroidRecorder(Settings settings, Listener listener) {
        super(listener);
        this.settings = settings;
    }

    @Override
    void prepare() throws IOException {
        if (!settings.app.matches("[A-Za-z]\\w*(\\.\\w+)*")) {
            throw new InputException(
                    "--app " + Printable.excerpt(settings.app) + ": give a package's name, such as com.example.game.");
        }
        device = Adb.choose(settings.serial);
        if (!adb().shell("pm", "path", settings.app).output().contains("package:")) {
            throw new InputException(settings.app + " is not installed on " + adb().serial()
                    + ". adb shell pm list packages lists the apps.");
        }
        Program listing = adb().shell("simpleperf", "list", "--show-features");
        if (!listing.succeeded()) {
            throw new InputException("simpleperf does not run on this device: " + listing.excerpt()
                    + ". Use the NDK's app_profiler.py, which brings its own.");
        }
        features = listing.output().lines().map(String::strip).toList();
        sdk = requireNonNullElse(Ints.tryParse(adb().property("ro.build.version.sdk")), 0);
        activity = !restarts && isRunning() ? null : launcherActivity();
    }

    @Override
    RunFacts run(ClaimedFolder claimed, BooleanSupplier shouldStop) throws IOException {
        RecordingFolder folder = claimed.folder;
        RunFacts.Cache cache = activity == null ? RunFacts.Cache.ON : stopAndEmptyCaches();
        DeviceJob samples = DeviceJob.writing(adb(), "/data/local/tmp", ".data");
        // Samples on perf's own clock cannot be lined up with a trace.
        DeviceTrace trace =
                features.contains("set-clockid") && DeviceTrace.isOffered(adb(), sdk) ? new DeviceTrace(adb()) : null;
        List<DeviceJob> jobs = trace == null ? List.of(samples) : List.of(samples, trace.job);

        try {
            boolean isTracing = trace != null && start(trace);
            if (!isTracing && !features.contains("trace-offcpu")) {
                listener.warn("this device cannot record time off the CPU, so waits will be inferred.");
            }
            String dumps = sample(samples, !isTracing, shouldStop);
            if (!isTracing) {
                keepFrames(dumps, folder);
            } else if (!requireNonNull(trace).finish(folder.trace())) {
                listener.warn(
                        "Perfetto left no trace, so the recording has no frames. adb logcat -s perfetto says why.");
            }
            if (!adb().pull(samples.file(), folder.capture())) {
                throw new InputException(
                        "adb could not pull the recording. Check the cable, the room on this disk, and that the app was running.");
            }
            return RunFacts.UNKNOWN.withCache(cache);
        } finally {
            remove(jobs);
        }
    }

    private RunFacts.Cache stopAndEmptyCaches() throws IOException {
        AppCaches caches = new AppCaches(adb(), settings.app);
        caches.stopApp();
        if (wantsCold && caches.empty()) {
            return RunFacts.Cache.OFF;
        } else if (wantsCold) {
            listener.note(
                    "the shader caches of " + settings.app
                            + " cannot be emptied, so it may start warm. Make it debuggable, add androidx.profileinstaller to it, or use a rooted device.");
        }
        return RunFacts.Cache.ON;
    }

    /** A phone's binaries must be here before its samples can be named. Only drivers and compilers are worth the wait. */
    @Override
    public void keepNames(RecordingFolder folder, SampledBinaries sampled) throws IOException {
        keepEach(sampled.of(true), library -> {
            // In today's Adreno drivers the first is only a front end, and the passes are in the second.
            if (library.path().endsWith("/libllvm-glnext.so")) {
                pull(library.path().replace("/libllvm-glnext.so", "/libllvm-qgl.so"), folder);
            }
            return pull(library.path(), folder);
        });
        folder.keepUnwound();
    }

    private boolean pull(String devicePath, RecordingFolder folder) throws IOException {
        Path copy = folder.placeFor(devicePath).orElse(null);
        if (copy == null || Files.exists(copy)) {
            return true;
        }
        Files.createDirectories(requireNonNull(copy.getParent()));
        return adb().pull(devicePath, copy);
    }

    private boolean isRunning() throws IOException {
        return adb().shell("pidof", settings.app).succeeded();
    }

    /** Of several, it is the first. resolve-activity would answer with the system's chooser. */
    private String launcherActivity() throws IOException {
        return adb().shell(
                        "cmd",
                        "package",
                        "query-activities",
                        "--brief",
                        "-a",
                        "android.intent.action.MAIN",
                        "-c",
                        "android.intent.category.LAUNCHER",
                        settings.app)
                .output()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith(settings.app + "/"))
                .findFirst()
                .orElseThrow(() -> new InputException(settings.app
                        + (restarts
                                ? " has no launcher activity, so hotpass cannot start it. Start it yourself, and record without --runs or --cold."
                                : " is not running, and has no launcher activity. Start it, and record again.")));
    }

    private boolean start(DeviceTrace trace) throws IOException {
        Program started = trace.start(settings.app, settings.seconds, sdk);
        if (!started.succeeded()) {
            listener.warn("Perfetto did not start, so the recording goes without it: " + started.excerpt());
        }
        return started.succeeded();
    }

    /** Returns what gfxinfo printed meanwhile, if it was to be asked. */
    private String sample(DeviceJob job, boolean pollsFrames, BooleanSupplier shouldStop) throws IOException {
        if (pollsFrames) {
            adb().shell("dumpsys", "gfxinfo", settings.app, "reset");
        }
        listener.announce((activity == null ? "Recording " : "Starting and recording ") + settings.app + " for "
                + settings.seconds + " s. Make it stutter now; Ctrl-C ends it early.");
        Process simpleperf = adb().start(simpleperfWords(job.file()));
        // Its warnings must be read as they come, or a full pipe would stop it.
        CompletableFuture<Boolean> isReady =
                new CompletableFuture<Boolean>().completeOnTimeout(true, MAX_SET_UP_SECONDS, TimeUnit.SECONDS);
        CompletableFuture<Program> result = CompletableFuture.supplyAsync(() -> finished(simpleperf, isReady));
        // simpleperf waits for the app's process, and would do so for ever. Until it does, it would miss the app's
        // start.
        if (activity != null && isReady.join()) {
            Program launch = adb().shell("am", "start", "-W", "-n", activity);
            if (!isRunning() && !shouldStop.getAsBoolean()) {
                throw new InputException(settings.app + " did not start, or ended at once: " + launch.excerpt());
            }
        }
        StringBuilder dumps = new StringBuilder();
        for (boolean isLast = false; !isLast; ) {
            isLast = Program.endsWithin(simpleperf, POLL_MILLIS) || shouldStop.getAsBoolean();
            if (pollsFrames) {
                Program dump = adb().shell("dumpsys", "gfxinfo", settings.app, "framestats");
                dumps.append(dump.succeeded() ? dump.output() : "");
            }
        }
        refuseIfAbandoned();
        if (shouldStop.getAsBoolean() || result.join().exitCode() == ENDED_BY_CTRL_C) {
            job.stop();
        } else if (!result.join().succeeded()) {
            throw refusal(result.join());
        }
        return dumps.toString();
    }

    private String[] simpleperfWords(String file) {
        // Without root only user space (:u) may be sampled. -g unwinds with DWARF: drivers have no frame pointers.
        List<String> words = new ArrayList<>(List.of("simpleperf", "record", "--app", settings.app));
        words.addAll(List.of(
                "-e", event.contains(":") ? event : event + ":u", "-f", Integer.toString(settings.hertz), "-g"));
        words.addAll(features.contains("set-clockid") ? List.of("--clockid", "monotonic") : List.of());
        words.addAll(features.contains("trace-offcpu") ? List.of("--trace-offcpu") : List.of());
        words.addAll(List.of("--duration", Integer.toString(settings.seconds), "-o", file));
        return words.toArray(new String[0]);
    }

    /** Samples this event of simpleperf's, such as {@code instructions}, and not the clock. Call it before recording. */
    public AndroidRecorder sampling(String eventName) {
        event = eventName;
        return this;
    }

    /**
     * Says how the app is started. Call it before recording.
     *
     * @param restarts whether to stop an app that is running, which loses what it has not saved
     * @param isCold whether to empty the app's shader caches before starting it, as is the default
     */
    public AndroidRecorder starting(boolean restarts, boolean isCold) {
        this.restarts = restarts;
        wantsCold = isCold;
        return this;
    }

    private InputException refusal(Program simpleperf) {
        if (!NOT_PROFILEABLE.matcher(simpleperf.output()).find()) {
            return new InputException("simpleperf could not record: " + simpleperf.excerpt());
        }
        return new InputException(
                settings.app + " may not be profiled. "
                        + (sdk < FIRST_PROFILEABLE_SDK
                                ? "Make it debuggable, or use a rooted device; <profileable> needs Android 10."
                                : "Add <profileable android:shell=\"true\"/> to its manifest, make it debuggable, or use a rooted device."));
    }

    private void keepFrames(String dumps, RecordingFolder folder) throws IOException {
        if (FRAME_ROW.matcher(dumps).find()) {
            Files.writeString(folder.frames(), dumps);
        } else {
            listener.note(
                    "without Perfetto, Android keeps no frames for a game that draws its own surface. Give hotpass frames its log, dumps of dumpsys SurfaceFlinger --latency, or --frame-marker eglSwapBuffers.");
        }
    }

    /** @param isReady becomes true once simpleperf waits for the app, and false if it ends first */
    private static Program finished(Process simpleperf, CompletableFuture<Boolean> isReady) {
        try (BufferedReader lines = simpleperf.inputReader(StandardCharsets.UTF_8)) {
            simpleperf.getOutputStream().close();
            StringBuilder output = new StringBuilder();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.contains(IS_WAITING)) {
                    isReady.complete(true);
                } else {
                    output.append(line).append('\n');
                }
            }
            return new Program(simpleperf.onExit().join().exitValue(), output.toString());
        } catch (IOException e) {
            return new Program(-1, String.valueOf(e.getMessage()));
        } finally {
            isReady.complete(false);
        }
    }

    private void remove(List<DeviceJob> jobs) {
        for (DeviceJob job : jobs) {
            if (!job.remove()) {
                listener.warn("could not remove " + job.file() + " from the device.");
            }
        }
    }

    private Adb adb() {
        return requireNonNull(device);
    }
}
