package dev.hotpass.analyzer;

import dev.hotpass.analysis.compiles.WarmUpChecks;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.WarmUpCheck;
import dev.hotpass.formats.probe.WarmUpList;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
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

    public static WarmUp readList(Path file) {
        return new WarmUp(WarmUpList.idsIn(file));
    }

    public WarmUpCheck check(Shaders later) {
        return WarmUpChecks.of(later, ids);
    }
}
