package dev.hotpass.record;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes an app's next start cold, and leaves its data alone. EGL and HWUI keep compiled shaders in files of the app's
 * device-protected storage: in {@code code_cache}, and from Android 14 in {@code cache}.
 */
record AppCaches(Adb adb, String app) {
    private static final List<String> FILES = List.of(
            "com.android.opengl.shaders_cache",
            "com.android.opengl.shaders_cache.multifile",
            "com.android.skia.shaders_cache",
            "com.android.skia.pipelines_cache");

    /** ProfileInstaller's RESULT_BENCHMARK_OPERATION_SUCCESS, as {@code am broadcast} prints it. */
    private static final Pattern DROPPED = Pattern.compile("result=14\\b");

    void stopApp() throws IOException {
        adb.shell("am", "force-stop", app);
    }

    /** For an app that is stopped, which it leaves so. Returns false if there is no way to its files. */
    boolean empty() throws IOException {
        String user = adb.shell("am", "get-current-user").output().strip();
        user = user.matches("\\d+") ? user : "0";
        List<String> removal = new ArrayList<>(
                adb.shell("id", "-u").output().strip().equals("0")
                        ? List.of()
                        : List.of("run-as", app, "--user", user));
        removal.addAll(List.of("rm", "-rf"));
        for (String folder : List.of("cache", "code_cache")) {
            for (String file : FILES) {
                removal.add(String.join("/", "/data/user_de", user, app, folder, file));
            }
        }
        return adb.shell(removal.toArray(new String[0])).succeeded() || askApp();
    }

    /** An app that has AndroidX's ProfileInstaller 1.3 empties that folder on request, as Macrobenchmark has it do. */
    private boolean askApp() throws IOException {
        Program answer = adb.shell(
                "am",
                "broadcast",
                "-a",
                "androidx.profileinstaller.action.BENCHMARK_OPERATION",
                "-e",
                "EXTRA_BENCHMARK_OPERATION",
                "DROP_SHADER_CACHE",
                app + "/androidx.profileinstaller.ProfileInstallReceiver");
        stopApp();
        return DROPPED.matcher(answer.output()).find();
    }
}
