package dev.hotpass.analyzer;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.opening.HeldCapture;
import dev.hotpass.analyzer.opening.Need;
import dev.hotpass.analyzer.opening.OpenedCapture;
import dev.hotpass.analyzer.opening.RuleFiles;
import dev.hotpass.analyzer.opening.Visit;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import dev.hotpass.formats.folder.RecordingFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A recording in any supported format, held in memory, or a filtered view of one. Immutable. It is analysed once, and
 * its views share that. Only the first event counts, unless {@link #ofEvent} picks another. Patterns are RE2.
 */
public final class Capture extends Questions {
    private final HeldCapture held;
    private final Filter filter;

    private Capture(HeldCapture held, Filter filter) {
        this.held = held;
        this.filter = filter;
    }

    public static Capture open(Path file) {
        return open(file, SymbolOptions.NONE);
    }

    /** @param symfs folders that hold the recorded binaries */
    public static Capture open(Path file, List<Path> symfs) {
        return open(file, SymbolOptions.builder().symfs(symfs).build());
    }

    /** @param path a capture, or a recording's folder */
    public static Capture open(Path path, SymbolOptions symbols) {
        List<Path> files = RecordingFolder.expand(List.of(path));
        if (files.size() != 1) {
            throw new InputException(path + ": holds " + files.size() + " captures. Open one, or all with Captures.");
        }
        return new Capture(HeldCapture.read(files.get(0), symbols, RuleFiles.loading(List.of())), Filter.NONE);
    }

    /** What was cut short or passed over while reading. */
    public List<String> warnings() {
        return held.first().recording().facts().warnings();
    }

    /** Extends the bundled compiler rules with these files. */
    public Capture withRules(List<Path> ruleFiles) {
        return new Capture(held.withRules(RuleFiles.loading(ruleFiles)), filter);
    }

    /** Adds conditions. Throws {@link InputException} if one names what the whole recording does not have. */
    public Capture filtered(Filter more) {
        Capture view = new Capture(held, filter.and(more));
        view.each(Set.of(Need.ALL_EVENTS), capture -> {});
        return view;
    }

    public Capture ofEvent(String name) {
        return filtered(Filter.builder().event(name).build());
    }

    public Capture onThreads(String namePattern) {
        return filtered(Filter.builder().threads(List.of(namePattern)).build());
    }

    /** Both times are on the capture's clock, and both are included. */
    public Capture during(long fromNanos, long toNanos) {
        return filtered(
                Filter.builder().time(TimeRange.between(fromNanos, toNanos)).build());
    }

    /** The samples with a frame whose function or library matches. */
    public Capture focusedOn(String pattern) {
        return filtered(Filter.builder().focus(List.of(pattern)).build());
    }

    @Override
    int each(Set<Need> needs, Consumer<OpenedCapture> visitor) {
        Visit visit = new Visit(filter, needs);
        OpenedCapture opened = visit.open(held.analysesFor(needs, filter.event()));
        visit.finish();
        visitor.accept(opened);
        return 0;
    }

    @Override
    Supplier<CompilerRules> rules() {
        return held.rules();
    }

    @Override
    List<Path> files() {
        return List.of(held.file());
    }

    @Override
    Filter filter() {
        return filter;
    }

    @Override
    Captures.Listener listener() {
        return Captures.Listener.SILENT;
    }

    @Override
    List<Source> declaredSources() {
        return List.of(held.first().recording().facts().source());
    }
}
