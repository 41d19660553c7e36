package dev.hotpass.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The Perfetto trace that is recorded beside simpleperf. It needs no root. */
final class DeviceTrace {
    /** Android 10. The perfetto of 9 takes no text config, and adb may not read its folder. */
    private static final int FIRST_SDK = 29;

    /** Android 11. The compact form is half the size, and from Perfetto 34 it alone tells a timer from a waking thread. */
    private static final int FIRST_COMPACT_SDK = 30;

    /** The trace is ended along with simpleperf. This ends it if the cable is pulled. */
    private static final int SPARE_SECONDS = 60;

    /**
     * A field that the device does not know is an error; a source that it lacks is none. The
     * loaders mark presents in the category gfx, and HWUI and Skia mark their work in view.
     */
    private static final String CONFIG = """
            buffers { size_kb: 65536 }
            write_into_file: true
            file_write_period_ms: 1000
            duration_ms: %s
            data_sources { config { name: "linux.ftrace" ftrace_config {
              ftrace_events: "sched/sched_switch"
              ftrace_events: "sched/sched_waking"
              ftrace_events: "task/task_newtask"
              ftrace_events: "task/task_rename"
              ftrace_events: "ftrace/print"
              atrace_categories: "gfx"
              atrace_categories: "view"
              atrace_apps: "%s"
              buffer_size_kb: 8192 %s
            } } }
            data_sources { config { name: "linux.process_stats" process_stats_config {
              scan_all_processes_on_start: true
            } } }
            data_sources { config { name: "android.surfaceflinger.frametimeline" } }
            """;

    final DeviceJob job;

    DeviceTrace(Adb adb) {
        // SELinux lets perfetto write nowhere else.
        job = DeviceJob.writing(adb, "/data/misc/perfetto-traces", ".pftrace");
    }

    /** Its service is on by default from Android 11. */
    static boolean isOffered(Adb adb, int sdk) throws IOException {
        return sdk >= FIRST_SDK && adb.property("init.svc.traced").equals("running");
    }

    /** Before Android 12, SELinux lets perfetto read a config only from its standard input. */
    Program start(String app, int seconds, int sdk) throws IOException {
        long millis = Math.min(Integer.MAX_VALUE, (seconds + (long) SPARE_SECONDS) * 1000);
        return job.adb()
                .shellReading(
                        CONFIG.formatted(
                                millis, app, sdk >= FIRST_COMPACT_SDK ? "compact_sched { enabled: true }" : ""),
                        "perfetto",
                        "--background",
                        "--txt",
                        "-c",
                        "-",
                        "-o",
                        job.file());
    }

    /** Returns false, and leaves no copy, if there is no trace. */
    boolean finish(Path copy) throws IOException {
        job.stop();
        if (job.adb().pull(job.file(), copy) && Files.size(copy) > 0) {
            return true;
        }
        Files.deleteIfExists(copy);
        return false;
    }
}
