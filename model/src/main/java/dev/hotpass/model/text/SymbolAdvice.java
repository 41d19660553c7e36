package dev.hotpass.model.text;

import dev.hotpass.analyzer.model.Library;
import java.util.ArrayList;
import java.util.List;

/** Says how to get names for a library. Who made it, which its path tells, decides what can be had. */
public final class SymbolAdvice {
    private static final List<String> DEVICE_FOLDERS =
            List.of("/vendor/", "/odm/", "/system/", "/system_ext/", "/product/", "/apex/");

    /** Distributions install these, and have no symbols for them either. */
    private static final List<String> CLOSED_DRIVERS = List.of("nvidia", "libcuda", "amdvlk", "libmali");

    /** In newer Adreno drivers this is only the front end, and the passes are in the file beside it. */
    private static final String ADRENO_FRONT_END = "libllvm-glnext.so";

    private static final String ADRENO_BACK_END = "libllvm-qgl.so";

    private enum Maker {
        VENDOR,
        DISTRIBUTION,
        USER
    }

    private SymbolAdvice() {}

    /** What to supply, short enough for a table. */
    public static String phrase(Library library) {
        String buildId = library.buildId().isEmpty() ? "" : ", build ID " + library.buildId();
        return switch (library.kind()) {
            case KERNEL -> "--kallsyms with a copy of /proc/kallsyms made as root";
            case GENERATED -> "--symfs with the " + library.fileName() + " that the JIT compiler wrote";
            case NO_FILE -> "nothing: no file backs this code";
            case NATIVE_FILE, JAVA ->
                library.path().startsWith("[")
                        ? "nothing: no file backs this code"
                        : library.isWindows()
                                ? "nothing: hotpass reads no Windows binaries"
                                : switch (makerOf(library)) {
                                    case VENDOR ->
                                        "--symfs with this file"
                                                + (isFrontEnd(library) ? " and any " + ADRENO_BACK_END : "")
                                                + ", pulled from the device" + buildId;
                                    case DISTRIBUTION ->
                                        "its debug package or --debuginfod, and --symfs for text" + buildId;
                                    case USER -> "--symfs with an unstripped copy" + buildId;
                                };
        };
    }

    /** A sentence for each kind among the given native libraries; without any, where to look. */
    public static String sentences(List<Library> libraries) {
        List<String> sentences = new ArrayList<>();
        for (Maker maker : Maker.values()) {
            List<String> names = new ArrayList<>();
            for (Library library : libraries) {
                String name = maker == Maker.VENDOR ? library.path() : library.fileName();
                if (makerOf(library) == maker && !names.contains(name)) {
                    names.add(name);
                }
            }
            if (!names.isEmpty()) {
                sentences.add(sentence(maker, String.join(" and ", names)));
            }
        }
        if (libraries.stream().anyMatch(SymbolAdvice::isFrontEnd)
                && libraries.stream().noneMatch(library -> library.fileName().equals(ADRENO_BACK_END))) {
            sentences.add(
                    "If " + ADRENO_BACK_END + " is beside " + ADRENO_FRONT_END + ", pull it too: it holds the passes.");
        }
        return sentences.isEmpty() ? "hotpass info says what to supply." : String.join(" ", sentences);
    }

    private static String sentence(Maker maker, String names) {
        return switch (maker) {
            case VENDOR -> "Pull " + names + " from the device, and give the folder with --symfs.";
            case DISTRIBUTION ->
                "Install the debug package of " + names
                        + " or add --debuginfod. Unless the capture is a bare perf.data, also give \"--symfs /\".";
            case USER -> "Give an unstripped copy of " + names + " with --symfs.";
        };
    }

    private static boolean isFrontEnd(Library library) {
        return library.fileName().equals(ADRENO_FRONT_END);
    }

    private static Maker makerOf(Library library) {
        for (String driver : CLOSED_DRIVERS) {
            if (library.fileName().contains(driver)) {
                return Maker.VENDOR;
            }
        }
        return isInAny(library, DEVICE_FOLDERS)
                ? Maker.VENDOR
                : library.isDistributions() ? Maker.DISTRIBUTION : Maker.USER;
    }

    private static boolean isInAny(Library library, List<String> folders) {
        for (String folder : folders) {
            if (library.path().startsWith(folder)) {
                return true;
            }
        }
        return false;
    }
}
