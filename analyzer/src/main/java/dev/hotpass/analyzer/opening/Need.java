package dev.hotpass.analyzer.opening;

import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.folder.RecordingFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What a question needs of its captures, beyond each stack's totals. */
public enum Need {
    TIMELINE,
    /** Stacks that one large frame cut off get their callers back. The compiler rules always see them so. */
    LOST_CALLERS,
    ADDRESSES,
    /** The addresses of the frames that have no name. */
    UNNAMED_PLACES,
    SOURCE_LINES,
    /** Source lines, if binaries were given to find them in. */
    CALLERS_LINES,
    /** The compiler rules apply, and may name addresses. */
    RULES,
    /** The result keeps events apart, so by default all of them stay. */
    ALL_EVENTS,
    /** A capture of another event than the first is taken with its own. */
    OWN_EVENT;

    /** The user's options, with the binaries that the captures' folders keep, and with source lines if those are needed. */
    public static SymbolOptions symbolsFor(Set<Need> needs, List<Path> files, SymbolOptions given) {
        SymbolOptions sources = RecordingFolder.withBinariesOf(files, given);
        boolean findsLines = needs.contains(SOURCE_LINES)
                || (needs.contains(CALLERS_LINES)
                        && (!sources.symfs().isEmpty() || files.stream().anyMatch(RecordingFolder::isUnwound)));
        return findsLines ? sources.withSourceLines() : sources;
    }
}
