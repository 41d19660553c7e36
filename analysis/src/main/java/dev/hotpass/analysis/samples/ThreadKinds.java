package dev.hotpass.analysis.samples;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Threads;
import java.util.BitSet;
import java.util.Set;

/** Tells a recording's threads apart. One that presents frames is a render thread whatever its name. */
public final class ThreadKinds {
    private static final Set<String> PROGRAM_ENTRIES =
            Set.of("main", "_start", "_start_main", "__libc_init", "android_main");

    private ThreadKinds() {}

    /** By the ids of {@link Threads}. */
    public static ThreadKind[] of(Recording recording, CompilerRules rules, Presents presents) {
        BitSet entries = new BitSet();
        for (int function = 0; function < recording.tables().functions().size(); function++) {
            entries.set(
                    function,
                    PROGRAM_ENTRIES.contains(
                            recording.tables().functions().get(function).name()));
        }
        BitSet underMain = recording.stacksHolding(entries);
        BitSet threadsRunningMain = new BitSet();
        for (int row = 0; row < recording.samples().size(); row++) {
            if (underMain.get(recording.samples().stack(row))) {
                threadsRunningMain.set(recording.threadOf(row));
            }
        }
        ThreadKind[] kinds = new ThreadKind[recording.threads().size()];
        for (int id = 0; id < kinds.length; id++) {
            kinds[id] = presents.hasAny(id)
                    ? ThreadKind.RENDER
                    : rules.kindOf(
                            recording.threads().get(id), recording.threads().ownNames(id), threadsRunningMain.get(id));
        }
        return kinds;
    }
}
