package dev.hotpass.analyzer;

import dev.hotpass.analysis.compiles.WarmUpChecks;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.WarmUpCheck;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.probe.WarmUpList;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Numbers;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The list of programs to build while loading, and a later recording's check against it. */
public final class WarmUp {
    private final Set<String> ids;

    private WarmUp(Set<String> ids) {
        this.ids = ids;
    }

    /** Lists the programs that stalled a frame, in order of first use. The writer must encode UTF-8. */
    public static void writeList(Shaders shaders, Writer out) throws IOException {
        WarmUpList.write(
                shaders.stalling().stream().map(Shaders.Program::program).toList(), out);
    }

    /**
     * Why the programs that stalled in this run must not be written to a file; empty if they may. A run that was warm or
     * is not whole shows too few. It may add to what is known, but cannot show that a program needs no warming up.
     */
    public static Optional<String> reasonNotToWrite(Shaders shaders, Path file) {
        List<Shaders.Program> stalling = shaders.stalling();
        long droppedCount = idsIfList(file).stream()
                .filter(id -> stalling.stream().noneMatch(row -> row.program().hasId(id)))
                .count();
        if (droppedCount > 0) {
            return doubtsOn(shaders).stream()
                    .findFirst()
                    .or(() -> doubtOnWarmth(shaders))
                    .map(doubt -> file + " is left as it was, since this run would take "
                            + Numbers.counted(droppedCount, "program") + " off it. " + doubt
                            + " To write a new list all the same, remove the file.");
        }
        return doubtsOn(shaders).stream()
                .filter(doubt -> stalling.isEmpty())
                .findFirst()
                .map(doubt -> file + " is not written, since no program stalled and some may be missing. " + doubt);
    }

    /** Why the list of this run may lack programs, as sentences. */
    public static List<String> doubtsOn(Shaders shaders) {
        CaptureFacts facts = shaders.capture().facts();
        List<String> doubts = new ArrayList<>();
        if (facts.run().cache() == RunFacts.Cache.ON) {
            doubts.add("The run used the drivers' own caches, which may have been warm. Record with --cold.");
        }
        if (facts.run().hasFailed()) {
            doubts.add("The recorded program " + facts.run().failure() + ".");
        } else if (facts.isCutShort()) {
            doubts.add("The recording is cut short or damaged.");
        }
        // These hold the gaps of the probe's log.
        doubts.addAll(shaders.doubts());
        return doubts;
    }

    /** Too weak to doubt a new list, but enough to keep an old one. */
    private static Optional<String> doubtOnWarmth(Shaders shaders) {
        if (shaders.programs().stream().anyMatch(row -> row.had(Shaders.Outcome.CACHE_HIT))) {
            return Optional.of("Some programs came from the program's own cache. Empty that, and record again.");
        }
        return shaders.capture().facts().run().cache() == RunFacts.Cache.UNKNOWN
                ? Optional.of("The capture does not say that its caches were cold.")
                : Optional.empty();
    }

    private static Set<String> idsIfList(Path file) {
        try {
            return Files.isRegularFile(file) ? WarmUpList.idsIn(file) : Set.of();
        } catch (InputException isNoList) {
            return Set.of();
        }
    }

    public static WarmUp readList(Path file) {
        return new WarmUp(WarmUpList.idsIn(file));
    }

    public WarmUpCheck check(Shaders later) {
        return WarmUpChecks.of(later, ids);
    }
}
