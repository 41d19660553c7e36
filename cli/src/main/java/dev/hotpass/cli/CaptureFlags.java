package dev.hotpass.cli;

import dev.hotpass.analyzer.Captures;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags of every command that reads captures. */
final class CaptureFlags {
    static final String FILES_HELP =
            "A capture in any format, plain or compressed; - for standard input; or a folder of captures.";

    private final Flags.@Nullable Flag<List<Path>> rules;
    private final FilterFlags filter;
    private final SymbolFlags symbols;
    private final Flags.Flag<Integer> jobs;
    private final Flags.Flag<Boolean> keepGoing;

    private final Flags.@Nullable Flag<Boolean> showPrivate;

    private CaptureFlags(Flags flags, boolean usesRules, boolean draws) {
        showPrivate = draws ? flags.showPrivate() : null;
        rules = usesRules ? rulesFlag(flags) : null;
        filter = new FilterFlags(flags);
        symbols = new SymbolFlags(flags);
        jobs = flags.count("-j --jobs", 1, "Threads to read with (default: one a core).");
        keepGoing = flags.toggle("--keep-going", "Pass over unreadable files, and count them.");
    }

    static Flags.Flag<List<Path>> rulesFlag(Flags flags) {
        return flags.values("--rules", "FILE", Path.class, "Further rules, for your own engine or compiler.");
    }

    static CaptureFlags plain(Flags flags) {
        return new CaptureFlags(flags, false, false);
    }

    /** For the commands that know compilers. */
    static CaptureFlags withRules(Flags flags) {
        return new CaptureFlags(flags, true, false);
    }

    /** For those of them that write a page or a flame graph. */
    static CaptureFlags forDrawing(Flags flags) {
        return new CaptureFlags(flags, true, true);
    }

    Captures open(List<Path> paths, Terminal terminal) {
        Captures.Builder captures = Captures.of(paths)
                .filter(filter.filter())
                .symbols(symbols.options(terminal))
                .keepGoing(keepGoing.isGiven())
                .showPrivate(showPrivate != null && showPrivate.isGiven())
                .rules(rules == null ? List.of() : rules.or(List.of()))
                .listener(new Progress(terminal));
        return (jobs.isGiven() ? captures.jobs(jobs.get()) : captures).build();
    }
}
