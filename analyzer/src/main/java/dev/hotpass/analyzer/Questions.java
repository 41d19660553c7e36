package dev.hotpass.analyzer;

import com.google.common.collect.Sets;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.compiles.CompileTotals;
import dev.hotpass.analysis.compiles.ShaderTotals;
import dev.hotpass.analysis.compiles.ShadersOfRuns;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.frames.TraceFrames;
import dev.hotpass.analysis.passes.PassDetailTotals;
import dev.hotpass.analysis.passes.PassTotals;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.PassDetail;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.opening.FrameQuestion;
import dev.hotpass.analyzer.opening.Need;
import dev.hotpass.analyzer.opening.OpenedCapture;
import dev.hotpass.analyzer.opening.OptionalFrames;
import dev.hotpass.analyzer.page.PageLimits;
import dev.hotpass.analyzer.page.ReportPage;
import dev.hotpass.analyzer.report.Info;
import dev.hotpass.analyzer.report.PageOptions;
import dev.hotpass.analyzer.report.Top;
import dev.hotpass.analyzer.report.Tree;
import dev.hotpass.analyzer.report.TreeOptions;
import dev.hotpass.analyzer.search.Matches;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.write.flame.FlameStyle;
import dev.hotpass.analyzer.write.flame.Flames;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.formats.framelog.FrameLog;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SideTask;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.CallTree;
import dev.hotpass.model.sums.RecordingMerger;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * All that can be asked of captures. {@link Capture} answers from one that it holds in memory, and {@link Captures}
 * reads its files for each question. Bad input throws {@link InputException}.
 */
public abstract sealed class Questions permits Capture, Captures {
    /** The first answer on some captures. */
    public record Summary(Compiles compiles, Optional<FrameReport> frames) {}

    private static final Set<Need> COMPILES_NEEDS =
            Set.of(Need.TIMELINE, Need.RULES, Need.CALLERS_LINES, Need.OWN_EVENT, Need.UNNAMED_PLACES);

    Questions() {}

    /** Gives the visitor each capture in order. Returns how many files were passed over as unreadable. */
    abstract int each(Set<Need> needs, Consumer<OpenedCapture> visitor);

    abstract Supplier<CompilerRules> rules();

    abstract Filter filter();

    /** How many threads may work. */
    int jobs() {
        return 1;
    }

    /** For pages and pictures. */
    Privacy privacy() {
        return Privacy.HIDE;
    }

    /** The captures, with each folder replaced by its files. */
    abstract List<Path> files();

    /** The folder of the one capture, if it has one. */
    private Optional<RecordingFolder> folder() {
        return files().size() == 1 ? RecordingFolder.around(files().get(0)) : Optional.empty();
    }

    /** Where the one capture's shader sources are. Throws if it is no recording folder. */
    final Path folderOfSources() {
        return folder().orElseThrow(() ->
                        new InputException("--with-sources needs one recording folder, as hotpass record makes it."))
                .shaders();
    }

    abstract Captures.Listener listener();

    /** What the captures' formats declare, as far as that can be told before they are read. */
    abstract List<Source> declaredSources();

    /** Events, threads, lost samples and missing symbols. */
    public final Info info() {
        return Info.of(merged(Set.of(Need.ALL_EVENTS)));
    }

    /** Every function, by self weight. */
    public final Top top() {
        return top(Top.Grouping.FUNCTION, Top.Order.SELF);
    }

    public final Top top(Top.Grouping grouping, Top.Order order) {
        return Top.of(
                merged(
                        grouping == Top.Grouping.LINE
                                ? Set.of(Need.LOST_CALLERS, Need.SOURCE_LINES)
                                : Set.of(Need.LOST_CALLERS)),
                grouping,
                order);
    }

    public final Tree tree(TreeOptions options) {
        Recording recording = merged(Set.of(Need.LOST_CALLERS));
        CallTree tree = CallTree.byFunction(recording);
        if (options.root() != null) {
            BitSet functions = options.root().functionsIn(recording.tables());
            if (functions.isEmpty()) {
                listener()
                        .note("no function matches " + options.root().source()
                                + "; hotpass grep --functions -i finds names.");
            }
            tree = options.showsCallers() ? tree.callersOf(functions) : tree.calleesOf(functions);
        }
        return Tree.of(recording, tree, options.minShare(), options.maxDepth());
    }

    /** The functions that match a query of {@code hotpass grep}, heaviest first. */
    public final List<Matches.MatchedFunction> search(String query) {
        return matches(Query.parse(query, Query.Flags.NONE, null)).functions(Long.MAX_VALUE);
    }

    /** The matching stacks and functions. */
    public final Matches matches(Query query) {
        return new Matches(merged(query.scope() == Query.Scope.LINE ? Set.of(Need.ADDRESSES) : Set.of()), query);
    }

    public final Passes passes() {
        return passes(Set.of(), analysis -> {});
    }

    /** For the pass, phase or other row of this name: its heaviest callees and lines, and its share of allocation, page faults and locks. */
    public final PassDetail explainPass(String name) {
        PassDetailTotals detail = new PassDetailTotals(name);
        return detail.result(passes(Set.of(Need.SOURCE_LINES), detail::add));
    }

    private Passes passes(Set<Need> more, Consumer<SelectedAnalysis> alsoTold) {
        PassTotals totals = new PassTotals();
        List<String> leftOut = new ArrayList<>();
        int unreadableCount =
                each(Sets.union(Set.of(Need.TIMELINE, Need.RULES, Need.UNNAMED_PLACES), more), capture -> {
                    // A median over captures would count one of another event as zero.
                    if (capture.lacksEvent()) {
                        leftOut.add(capture.name());
                    } else {
                        SelectedAnalysis analysis = capture.analysis();
                        totals.add(analysis);
                        alsoTold.accept(analysis);
                    }
                });
        if (!leftOut.isEmpty()) {
            listener()
                    .warn("left out " + Numbers.counted(leftOut.size(), "capture")
                            + " without samples of this event, from " + leftOut.get(0) + ".");
        }
        return totals.result(unreadableCount);
    }

    /** The certain compiles, in time order. */
    public final List<Compile> compiles() {
        return compiles(CompileOptions.DEFAULT).rows();
    }

    /** Compiles, suspected compiles, the waits for them, and with a budget the gate. */
    public final Compiles compiles(CompileOptions options) {
        CompileTotals totals = new CompileTotals(options);
        int unreadableCount = each(COMPILES_NEEDS, capture -> addCompiles(capture, options, totals));
        if (unreadableCount > 0) {
            totals.doubt(Doubt.Kind.UNREADABLE.about("", unreadableCount));
        }
        return totals.result();
    }

    /** As {@link #compiles(CompileOptions)}, but a capture without timestamps only adds to the passes, and is no error. */
    public final Compiles overview(CompileOptions options) {
        return overview(options, capture -> true);
    }

    /** The {@link #overview}, and the frames too if the options give a source or a lone capture holds some. */
    public final Summary summary(FrameOptions options) {
        OptionalFrames frames = optionalFrames(options);
        return new Summary(
                overview(options.compiles(), capture -> {
                    frames.see(capture);
                    return true;
                }),
                frames.report());
    }

    /** The frames of the {@link #summary} if it has any, and else its compiles. It works out only the one that it gives. */
    public final <T> T framesOrCompiles(
            FrameOptions options,
            java.util.function.Function<FrameReport, T> ofFrames,
            java.util.function.Function<Compiles, T> ofCompiles) {
        if (knowsFrames(options)) {
            return ofFrames.apply(frames(options));
        }
        OptionalFrames frames = optionalFrames(options);
        Compiles compiles = overview(options.compiles(), capture -> {
            frames.see(capture);
            return files().size() > 1 || frames.report().isEmpty();
        });
        return frames.report().map(ofFrames).orElseGet(() -> ofCompiles.apply(compiles));
    }

    private Compiles overview(CompileOptions options, Predicate<OpenedCapture> isWanted) {
        CompileTotals totals = new CompileTotals(options);
        each(COMPILES_NEEDS, capture -> {
            if (!isWanted.test(capture)) {
                return;
            }
            if (capture.whole().samples().isTimeline()) {
                addCompiles(capture, options, totals);
            } else if (capture.addsUp()) {
                totals.addUntimed(capture.analysis());
            }
        });
        return totals.result();
    }

    /** Which frames were late, and why. Frames belong to one recording, so there must be just one. */
    public final FrameReport frames(FrameOptions asked) {
        FrameOptions options = withOwnFrames(asked);
        FrameLog log = FrameQuestion.logOf(options, listener());
        List<FrameReport> reports = new ArrayList<>();
        each(Set.of(Need.TIMELINE, Need.RULES, Need.CALLERS_LINES, Need.ALL_EVENTS), capture -> {
            if (!reports.isEmpty()) {
                throw FrameQuestion.secondCapture(capture);
            }
            reports.add(FrameQuestion.answer(capture, log, options, listener()));
        });
        return reports.get(0);
    }

    /** The programs or files that were built, and the frames that each held up. Several captures count as repeated runs. */
    public final Shaders shaders(FrameOptions options) {
        if (this instanceof Captures runs && files().size() > 1) {
            return ShadersOfRuns.joined(runs.ofEachRun(options, run -> run.shaders(options)));
        }
        OptionalFrames frames = optionalFrames(options);
        List<Shaders> reports = new ArrayList<>();
        each(Set.of(Need.TIMELINE, Need.RULES, Need.CALLERS_LINES), capture -> {
            CompileAnalysis analysis = capture.analysis().whole();
            SideTask<Boolean> hasBuilds = new SideTask<>(() ->
                    capture.whole().samples().isTimeline() && !analysis.builds().isEmpty());
            if (!capture.whole().facts().probe().calls().isEmpty() || hasBuilds.get()) {
                frames.see(capture);
            }
            if (!hasBuilds.get()) {
                throw new InputException(
                        capture.name()
                                + ": names no shader program. Record with hotpass record -- PROGRAM, whose probe logs them, and give its folder. hotpass compiles needs no names.");
            }
            reports.add(ShaderTotals.of(
                    capture.name(),
                    capture.analysis(),
                    frames.report(),
                    options.compiles().app()));
        });
        return reports.get(0);
    }

    /** Whether {@link #frames} has a source that is known before reading: one in the options, or a recording folder's. */
    public final boolean knowsFrames(FrameOptions options) {
        return withOwnFrames(options).namesSource();
    }

    /** The files that samples ran in. */
    public final List<Library> sampledBinaries(boolean onlyDriversAndCompilers) {
        Tables tables = merged(Set.of(Need.RULES, Need.ALL_EVENTS)).tables();
        return IntStream.range(0, tables.frames().size())
                .map(frame -> tables.functionOf(frame).library())
                .distinct()
                .mapToObj(tables.libraries()::get)
                .filter(library -> library.kind() == Library.Kind.NATIVE_FILE
                        && library.path().startsWith("/"))
                .filter(library -> !onlyDriversAndCompilers
                        || rules().get().isDriver(library)
                        || !rules().get().compilerOf(library).isEmpty())
                .toList();
    }

    /** Writes SVG. The writer must encode UTF-8. */
    public final void drawFlameGraph(Writer out) throws IOException {
        flameGraph(FlameStyle.DEFAULT).writeTo(out);
    }

    /** An interactive SVG. */
    public final Drawing flameGraph(FlameStyle style) {
        Recording recording = merged(Set.of(Need.RULES, Need.LOST_CALLERS));
        if (recording.samples().size() == 0) {
            listener().warn("no samples are left to draw. Check the filters.");
        }
        if (style.highlight() != null
                && style.highlight().functionsIn(recording.tables()).isEmpty()) {
            listener().note("no function matches " + style.highlight().source() + ", so nothing is highlighted.");
        }
        return out -> Flames.write(recording, rules().get(), style, privacy(), out);
    }

    /** One offline HTML page. It opens on the frames, if there is one capture and they have a source. */
    public final Drawing page(String title, FrameOptions options) {
        return page(title, options, PageOptions.DEFAULT);
    }

    public final Drawing page(String title, FrameOptions options, PageOptions extras) {
        return page(title, options, extras, PageLimits.DEFAULT);
    }

    final Drawing page(String title, FrameOptions options, PageOptions extras, PageLimits limits) {
        ReportPage page = new ReportPage(false, filter(), options, extras, limits);
        OptionalFrames frames = optionalFrames(options).ofEveryProcess();
        AtomicBoolean hasSamples = new AtomicBoolean();
        boolean isEventChosen = filter().event() != null || filter().cpuMode() != null;
        each(Set.of(Need.TIMELINE, Need.RULES, Need.CALLERS_LINES, Need.ALL_EVENTS, Need.UNNAMED_PLACES), capture -> {
            frames.see(capture);
            hasSamples.compareAndSet(false, capture.whole().samples().size() > 0);
            if (isEventChosen || capture.whole().samples().size() == 0) {
                page.add(capture.name(), capture.analysis());
            } else {
                page.addEventsApart(
                        capture.name(),
                        capture.events().kept().stream()
                                .mapToObj(capture::analysisOf)
                                .toList());
            }
        });
        if (!page.hasSamples()) {
            throw new InputException(
                    hasSamples.get()
                            ? "there are no samples to show. Check the filters; hotpass info says what is there."
                            : "the recording has no samples, so there is nothing to show.");
        }
        page.setFrames(frames.reports());
        if (extras.holdsSources()) {
            Path folder = folderOfSources();
            page.addSources(folder, folder);
        }
        return out -> page.write(title, privacy(), out);
    }

    public final Export export(Export.Format format) {
        return format == Export.Format.PERFETTO
                ? exportToPerfetto(FrameOptions.DEFAULT)
                : new Export(format, false, merged(Export.needsOf(format)), rules());
    }

    /** Samples, with compiles as slices; and frames too, if the options give a source or a lone capture holds some. */
    public final Export exportToPerfetto(FrameOptions asked) {
        FrameOptions options = withOwnFrames(asked);
        FrameLog log = FrameQuestion.logOf(options, listener());
        boolean namesFrames = options.namesSource();
        RecordingMerger merger = new RecordingMerger(true);
        CompileTotals totals = new CompileTotals(CompileOptions.DEFAULT);
        List<Optional<FrameReport>> reports = new ArrayList<>();
        each(Export.needsOf(Export.Format.PERFETTO), capture -> {
            if (!capture.whole().samples().isTimeline()) {
                throw new InputException(
                        capture.name()
                                + ": has no timestamps, which a Perfetto trace needs. Give the recording itself, or convert --to pprof.");
            } else if (namesFrames && !reports.isEmpty()) {
                throw FrameQuestion.secondCapture(capture);
            }
            merger.add(capture.samples());
            totals.add(capture.name(), capture.analysis(), true);
            boolean hasFrames = namesFrames || TraceFrames.areSelected(capture.analysis());
            reports.add(
                    hasFrames
                            ? Optional.of(FrameQuestion.answer(capture, log, options, listener()))
                            : Optional.empty());
        });
        return new Export(
                Export.Format.PERFETTO,
                false,
                merger.result(),
                rules(),
                totals.result(),
                reports.size() == 1 ? reports.get(0).orElse(null) : null);
    }

    /** Folded stacks whose lines end in numbers of samples, and not in weights. */
    public final Export exportSampleCounts() {
        return new Export(Export.Format.FOLDED, true, merged(Set.of()), rules());
    }

    final OptionalFrames optionalFrames(FrameOptions asked) {
        return new OptionalFrames(withOwnFrames(asked), listener());
    }

    final FrameOptions withOwnFrames(FrameOptions options) {
        Path log = options.namesSource()
                ? null
                : folder().flatMap(RecordingFolder::frameLog).orElse(null);
        return log == null ? options : options.withLog(log);
    }

    private Recording merged(Set<Need> needs) {
        RecordingMerger merger = new RecordingMerger(needs.contains(Need.TIMELINE) || filter().looksAtTimes());
        each(
                needs,
                capture ->
                        merger.add(needs.contains(Need.LOST_CALLERS) ? capture.restoredSamples() : capture.samples()));
        return merger.result();
    }

    private void addCompiles(OpenedCapture capture, CompileOptions options, CompileTotals totals) {
        totals.add(capture.name(), capture.analysis(), capture.addsUp());
        if (!capture.addsUp()) {
            listener()
                    .note(capture.name() + " measures "
                            + capture.events().shown().name()
                            + ", so its compiles are listed and judged, but are in no sum of weights.");
        } else if (capture.lacksEvent()) {
            totals.doubt(Doubt.Kind.CAPTURE_LEFT_OUT.about(capture.name()));
        }
        if (options.budgetNanos().isPresent() && filter().event() == null) {
            BitSet leftOut = capture.whole().sampledEvents();
            leftOut.andNot(capture.events().analysed());
            leftOut.stream().forEach(event -> totals.checkLeftOutEvent(capture.name(), capture.analysisOf(event)));
        }
    }
}
