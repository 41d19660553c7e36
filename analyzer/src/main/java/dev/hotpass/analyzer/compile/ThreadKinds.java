package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Profile;
import java.util.BitSet;
import java.util.Set;

/** Tells a profile's threads apart by their names, and by whether they run the program's main function. */
final class ThreadKinds {
    private static final Set<String> PROGRAM_ENTRIES =
            Set.of("main", "_start", "_start_main", "__libc_init", "android_main");

    private ThreadKinds() {}

    /** By thread id. */
    static ThreadKind[] of(Profile profile, CompilerRules rules) {
        BitSet entries = new BitSet();
        for (int function = 0; function < profile.tables().functions().size(); function++) {
            entries.set(
                    function,
                    PROGRAM_ENTRIES.contains(
                            profile.tables().functions().get(function).name()));
        }
        BitSet underMain = profile.stacksHolding(entries);
        BitSet threadsRunningMain = new BitSet();
        for (int row = 0; row < profile.samples().size(); row++) {
            if (underMain.get(profile.samples().stack(row))) {
                threadsRunningMain.set(profile.samples().thread(row));
            }
        }
        ThreadKind[] kinds = new ThreadKind[profile.tables().threads().size()];
        for (int id = 0; id < kinds.length; id++) {
            kinds[id] = rules.kindOf(profile.tables().threads().get(id), threadsRunningMain.get(id));
        }
        return kinds;
    }
}
