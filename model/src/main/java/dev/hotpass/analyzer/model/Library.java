package dev.hotpass.analyzer.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A mapped file, by its path on the recorded machine. Both fields are empty when the capture does not give them.
 *
 * @param buildId lower-case hexadecimal
 */
public record Library(String path, String buildId) {
    public static final Library NONE = new Library("", "");

    private static final String DELETED = " (deleted)";
    private static final String HOST_IN_CONTAINER = "/run/host";
    private static final List<String> DISTRIBUTION_FOLDERS = List.of(
            "/usr/lib", "/usr/bin/", "/usr/sbin/", "/usr/games/", "/lib/", "/lib32/", "/lib64/", "/bin/", "/sbin/");
    private static final List<String> WINDOWS_ENDINGS =
            List.of(".dll", ".exe", ".drv", ".sys", ".ocx", ".acm", ".ax", ".cpl");

    /** What holds a library's code. */
    public enum Kind {
        NATIVE_FILE,
        /** The kernel, or one of its modules. */
        KERNEL,
        /** Byte code, or what ART compiled it to. */
        JAVA,
        /** Code that was made while running, and that a {@code perf-PID.map} may name. */
        GENERATED,
        /** Memory that no file backs, or a place that the capture does not give. */
        NO_FILE
    }

    private static final List<String> KERNEL_MODULE_ENDINGS = List.of(".ko", ".ko.xz", ".ko.gz", ".ko.zst");
    private static final List<String> JAVA_ENDINGS = List.of(".dex", ".jar", ".oat", ".odex", ".vdex", ".art", ".apk");
    private static final List<String> JAVA_CACHES = List.of("JIT ", "jit-cache", "jit_app_cache", "dalvik-");

    public Kind kind() {
        String name = fileName();
        if (path.startsWith("[kernel")
                || name.equals("vmlinux")
                || name.startsWith("vmlinux-")
                || endsInAny(name, KERNEL_MODULE_ENDINGS)) {
            return Kind.KERNEL;
        } else if (endsInAny(name, JAVA_ENDINGS) || isJavaCache()) {
            return Kind.JAVA;
        } else if (name.startsWith("perf-") && name.endsWith(".map")) {
            return Kind.GENERATED;
        }
        boolean isBracketed = path.startsWith("[") && !path.startsWith("[vdso");
        return path.isEmpty()
                        || name.equals("unknown")
                        || path.startsWith("//anon")
                        || path.startsWith("/memfd:")
                        || isBracketed
                ? Kind.NO_FILE
                : Kind.NATIVE_FILE;
    }

    private boolean isJavaCache() {
        for (String cache : JAVA_CACHES) {
            if (path.contains(cache)) {
                return true;
            }
        }
        return false;
    }

    private static boolean endsInAny(String name, List<String> endings) {
        for (String ending : endings) {
            if (name.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    /** Steam's container and Flatpak show the host's {@code /usr}, and so its drivers, below {@code /run/host}. */
    public String hostPath() {
        return path.startsWith(HOST_IN_CONTAINER + "/") ? path.substring(HOST_IN_CONTAINER.length()) : path;
    }

    /** Whether a distribution's package installed it. */
    public boolean isDistributions() {
        String onHost = hostPath();
        return DISTRIBUTION_FOLDERS.stream().anyMatch(onHost::startsWith);
    }

    /** Whether it is a Windows program or library under Wine, in which we can neither unwind nor name. */
    public boolean isWindows() {
        return endsInAny(fileName().toLowerCase(Locale.ROOT), WINDOWS_ENDINGS);
    }

    /** The last part of the path, less the kernel's mark for a deleted file. */
    public String fileName() {
        int end = path.endsWith(DELETED) ? path.length() - DELETED.length() : path.length();
        return path.substring(path.lastIndexOf('/', end) + 1, end);
    }

    // Written out in every table row: the generated methods cost tens of milliseconds to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Library that && path.equals(that.path) && buildId.equals(that.buildId);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}
