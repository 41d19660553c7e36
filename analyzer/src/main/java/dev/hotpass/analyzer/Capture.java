package dev.hotpass.analyzer;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.opening.Analyses;
import dev.hotpass.analyzer.opening.FolderFacts;
import dev.hotpass.analyzer.opening.Need;
import dev.hotpass.analyzer.opening.OpenedCapture;
import dev.hotpass.analyzer.opening.RuleFiles;
import dev.hotpass.analyzer.opening.Visit;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Recording;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A recording in any supported format, held in memory, or a filtered view of one. Immutable. It is analysed once, and
 * its views share that. Only the first event counts, unless {@link #ofEvent} picks another. Patterns are RE2.
 */
public final class Capture extends Questions {
    private final Analyses analyses;
    private final Supplier<CompilerRules> rules;
    private final Filter filter;
    private final Path file;
    private final ReadOptions options;

    private Capture(Path file, ReadOptions options, Analyses analyses, Supplier<CompilerRules> rules, Filter filter) {
        this.analyses = analyses;
        this.rules = rules;
        this.filter = filter;
        this.file = file;
        this.options = options;
    }

    public static Capture open(Path file) {
        return open(file, SymbolOptions.NONE);
    }

    /** @param symfs folders that hold the recorded binaries */
    public static Capture open(Path file, List<Path> symfs) {
        return open(file, SymbolOptions.builder().symfs(symfs).build());
    }

    /** @param path a capture, or a {@link RecordingFolder} */
    public static Capture open(Path path, SymbolOptions symbols) {
        Path recorded = new RecordingFolder(path).capture();
        Path file = RecordingFolder.around(recorded).isPresent() ? recorded : path;
        Supplier<CompilerRules> rules = RuleFiles.loading(List.of());
        ReadOptions options = ReadOptions.defaults()
                .withTimeline()
                .withAddresses()
                .withRecovery()
                .withSymbols(RecordingFolder.withBinariesOf(List.of(file), symbols));
        Recording recording = new FolderFacts(file, true).addedTo(CaptureFiles.read(file, options));
        return new Capture(
                file, options, new Analyses(CaptureInput.nameOf(file), recording, rules), rules, Filter.NONE);
    }

    /** What was cut short or passed over while reading. */
    public List<String> warnings() {
        return analyses.recording().facts().warnings();
    }

    /** Extends the bundled compiler rules with these files. */
    public Capture withRules(List<Path> ruleFiles) {
        Supplier<CompilerRules> extended = RuleFiles.loading(ruleFiles);
        return new Capture(
                file, options, new Analyses(analyses.name(), analyses.recording(), extended), extended, filter);
    }

    /** Adds conditions. Throws {@link InputException} if one names what the whole recording does not have. */
    public Capture filtered(Filter more) {
        // Wake-ups are samples only for whoever names their event.
        ReadOptions needed = options.forEvent(more.event());
        Analyses read = needed.keepsWakeUpSamples() == options.keepsWakeUpSamples()
                ? analyses
                : new Analyses(
                        analyses.name(), new FolderFacts(file, true).addedTo(CaptureFiles.read(file, needed)), rules);
        Capture view = new Capture(file, needed, read, rules, filter.and(more));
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
        OpenedCapture opened = visit.open(analyses);
        visit.finish();
        visitor.accept(opened);
        return 0;
    }

    @Override
    Supplier<CompilerRules> rules() {
        return rules;
    }

    @Override
    @Nullable
    Path ownFrameLog() {
        return RecordingFolder.framesOf(file);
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
        return List.of(analyses.recording().facts().source());
    }
}
