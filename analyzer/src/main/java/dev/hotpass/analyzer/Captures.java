package dev.hotpass.analyzer;

import dev.hotpass.analysis.Analyses;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FramesOfRuns;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.opening.BundledRules;
import dev.hotpass.analyzer.opening.FileSearch;
import dev.hotpass.analyzer.opening.FolderFacts;
import dev.hotpass.analyzer.opening.Need;
import dev.hotpass.analyzer.opening.Notes;
import dev.hotpass.analyzer.opening.OpenedCapture;
import dev.hotpass.analyzer.opening.RuleFiles;
import dev.hotpass.analyzer.opening.Visit;
import dev.hotpass.analyzer.search.LineSearch;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Recording;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Any number of capture files, merged. Nothing is held: each question reads the files again, a few at a time, and keeps
 * only what it needs. Make one with {@link #of}. Immutable.
 */
public final class Captures extends Questions {
    /** Is told what happens while files are read. Only {@link #read} may come from another thread. */
    public interface Listener extends Notes {
        Listener SILENT = new Listener() {};

        /** Some files could not be read, and the rest were. */
        default void passedOver(int readCount, int unreadableCount) {}

        default void starting(List<Path> files) {}

        default void read(long byteCount) {}

        default void finished() {}
    }

    private final List<Path> files;
    private final Filter filter;
    private final SymbolOptions symbols;
    private final Supplier<CompilerRules> rules;
    private final boolean hasOwnRules;
    private final int jobs;
    private final boolean keepsGoing;
    private final Privacy privacy;
    private final Listener listener;

    /**
     * Mappings are read once, since one may be a pipe. The key is what differs between questions; hashing the options
     * themselves would cost a fifth of a small run, to link a record's generated methods.
     */
    private final Map<List<Object>, ReadOptions> optionsWithSymbols;

    private Captures(Captures settings, List<Path> paths) {
        files = RecordingFolder.expand(paths);
        filter = settings.filter;
        symbols = settings.symbols;
        rules = settings.rules;
        hasOwnRules = settings.hasOwnRules;
        jobs = settings.jobs;
        keepsGoing = settings.keepsGoing;
        privacy = settings.privacy;
        listener = settings.listener;
        optionsWithSymbols = settings.optionsWithSymbols;
    }

    private Captures(Builder builder) {
        optionsWithSymbols = new ConcurrentHashMap<>();
        filter = builder.filter;
        symbols = builder.symbols;
        hasOwnRules = !builder.ruleFiles.isEmpty();
        rules = hasOwnRules ? RuleFiles.loading(builder.ruleFiles) : new BundledRules();
        files = RecordingFolder.expand(builder.paths);
        jobs = builder.jobs;
        keepsGoing = builder.keepsGoing;
        privacy = builder.privacy;
        listener = builder.listener;
        if (hasOwnRules) {
            rules.get().warnings().forEach(listener::warn);
        }
    }

    /** @param paths captures, folders of them, or {@code -} for standard input */
    public static Builder of(List<Path> paths) {
        return new Builder(paths);
    }

    /** Other files, read in the same way, as for the second side of a {@link Comparison}. */
    public Captures withFiles(List<Path> paths) {
        return new Captures(this, paths);
    }

    /** How messages and reports name a file. */
    public static String nameOf(Path file) {
        return CaptureInput.nameOf(file);
    }

    @Override
    public List<Path> files() {
        return files;
    }

    /** Present if these are several recording folders, and the frames of every one can be judged. */
    public Optional<FramesOfRuns> ownFramesOfRuns(FrameOptions options) {
        try {
            return files.size() > 1 && !options.namesSource() && files.stream().allMatch(Captures::hasOwnFrames)
                    ? Optional.of(framesOfRuns(options))
                    : Optional.empty();
        } catch (InputException unjudged) {
            // The question that is asked instead reports a run that cannot be read, or passes over it if told to.
            return Optional.empty();
        }
    }

    private static boolean hasOwnFrames(Path file) {
        return RecordingFolder.around(file)
                .filter(folder -> folder.frameLog().isPresent()
                        || folder.probe()
                                .filter(log -> !log.presents().isEmpty())
                                .isPresent())
                .isPresent();
    }

    /** The frames of each capture, as of repeated runs. Each has its own frames, so the options must name no log. */
    public FramesOfRuns framesOfRuns(FrameOptions options) {

        return new FramesOfRuns(
                files.stream().map(Captures::nameOfRun).toList(), ofEachRun(options, run -> run.frames(options)));
    }

    <T> List<T> ofEachRun(FrameOptions options, java.util.function.Function<Captures, T> question) {
        if (options.log() != null && files.size() > 1) {
            throw new InputException(options.log() + ": a frame log belongs to one capture, and there are "
                    + files.size() + ". Give one at a time.");
        }
        return files.stream()
                .map(file -> {
                    try {
                        return question.apply(withFiles(List.of(file)));
                    } catch (InputException e) {
                        throw e.kind() == InputException.Kind.NO_SUCH_NAME && files.size() > 1
                                ? new InputException(e.kind(), nameOfRun(file) + ": " + e.getMessage(), e)
                                : e;
                    }
                })
                .toList();
    }

    private static String nameOfRun(Path file) {
        return nameOf(RecordingFolder.around(file).map(RecordingFolder::path).orElse(file));
    }

    /** Finds the matching lines of each file as it is read, and keeps nothing for them. */
    public LineSearch.Totals searchLines(Query query, long maxLinesPerFile, LineSearch.Outputs outputs) {
        Visit visit = new Visit(filter, Set.of());
        ReadOptions options = optionsFor(Set.of());
        LineSearch.Totals totals = LineSearch.Totals.NONE;
        int unreadableCount = 0;
        for (Path file : files) {
            FileSearch search = new FileSearch(
                    query,
                    maxLinesPerFile,
                    visit,
                    whole -> analysesOf(file, whole, factsOf(file, Set.of())),
                    outputs,
                    CaptureInput.nameOf(file),
                    totals.lineCount() > 0);
            try {
                warnOf(search.run(file, options, filter).facts());
            } catch (InputException e) {
                passOver(e);
                unreadableCount++;
            }
            totals = totals.plus(search.totals());
        }
        finish(visit, unreadableCount);
        return totals;
    }

    @Override
    int each(Set<Need> needs, Consumer<OpenedCapture> visitor) {
        if (needs.contains(Need.RULES) && !hasOwnRules) {
            BundledRules.startLoading();
        }
        Visit visit = new Visit(filter, needs);
        List<Path> unreadable = new ArrayList<>();
        ReadOptions options = optionsFor(needs).withProgress(listener::read);
        FolderFacts onlyFacts = files.size() == 1 ? factsOf(files.get(0), needs) : null;
        listener.starting(files);
        try {
            CaptureFiles.readEach(files, options, new CaptureFiles.Visitor() {
                @Override
                public void visit(Path path, Recording recording) {
                    Analyses analyses =
                            analysesOf(path, recording, onlyFacts == null ? factsOf(path, needs) : onlyFacts);
                    warnOf(analyses.recording().facts());
                    OpenedCapture opened = visit.open(analyses);
                    if (files.size() == 1 && !filter.afters().isEmpty()) {
                        // A start that is not there leaves nothing, and the visitor would complain of that instead.
                        visit.finish();
                    }
                    visitor.accept(opened);
                }

                @Override
                public void failed(Path path, InputException failure) {
                    passOver(failure);
                    unreadable.add(path);
                }
            });
        } catch (IOException e) {
            throw InputException.of("the captures", e);
        } finally {
            listener.finished();
        }
        finish(visit, unreadable.size());
        return unreadable.size();
    }

    @Override
    Supplier<CompilerRules> rules() {
        return rules;
    }

    @Override
    int jobs() {
        return jobs;
    }

    @Override
    Filter filter() {
        return filter;
    }

    @Override
    Privacy privacy() {
        return privacy;
    }

    @Override
    Listener listener() {
        return listener;
    }

    @Override
    List<Source> declaredSources() {
        return files.stream()
                .map(CaptureFiles::sourceOf)
                .filter(Objects::nonNull)
                .toList();
    }

    private FolderFacts factsOf(Path file, Set<Need> needs) {
        return new FolderFacts(
                file,
                needs.contains(Need.TIMELINE)
                        || filter.looksAtShaders()
                        || !filter.afters().isEmpty());
    }

    private Analyses analysesOf(Path file, Recording recording, FolderFacts facts) {
        return new Analyses(CaptureInput.nameOf(file), facts.addedTo(recording), rules);
    }

    private ReadOptions optionsFor(Set<Need> needs) {
        SymbolOptions wanted = Need.symbolsFor(needs, files, symbols);
        List<Object> key = List.of(wanted.findsSourceLines(), wanted.symfs());
        ReadOptions options = optionsWithSymbols.get(key);
        if (options == null) {
            options = ReadOptions.defaults().withJobs(jobs).withSymbols(wanted).forEvent(filter.event());
            optionsWithSymbols.put(key, options);
        }
        options = needs.contains(Need.TIMELINE) || needs.contains(Need.LOST_CALLERS) || filter.looksAtTimes()
                ? options.withTimeline()
                : options;
        options = needs.contains(Need.UNNAMED_PLACES) ? options.withUnnamedPlaces() : options;
        options = hasOwnRules && rules.get().namesAddresses()
                ? options.withAddresses().withRecovery()
                : options;
        return needs.contains(Need.ADDRESSES) ? options.withAddresses() : options;
    }

    private void warnOf(CaptureFacts facts) {
        facts.warnings().forEach(listener::warn);
        if (facts.unendedOffCpuSamples() > 0 && filter.cpuMode() != null && filter.cpuMode() != CpuMode.ON) {
            listener.note("left out " + Numbers.counted(facts.unendedOffCpuSamples(), "off-CPU sample")
                    + " whose threads never ran again.");
        }
    }

    private void passOver(InputException failure) {
        String message = String.valueOf(failure.getMessage());
        if (!keepsGoing) {
            throw files.size() == 1
                    ? failure
                    : new InputException(InputException.Kind.ONE_CAPTURE_UNREADABLE, message, failure);
        }
        listener.warn(message);
    }

    private void finish(Visit visit, int unreadableCount) {
        if (unreadableCount == files.size()) {
            throw new InputException("none of the files could be read.");
        } else if (unreadableCount > 0) {
            listener.passedOver(files.size() - unreadableCount, unreadableCount);
        }
        visit.finish().forEach(listener::note);
    }

    /** Starts with no filter, the bundled rules, one job a core, and no listener. */
    public static final class Builder {
        private final List<Path> paths;
        private Filter filter = Filter.NONE;
        private SymbolOptions symbols = SymbolOptions.NONE;
        private List<Path> ruleFiles = List.of();
        private int jobs = Runtime.getRuntime().availableProcessors();
        private boolean keepsGoing;
        private Privacy privacy = Privacy.HIDE;
        private Listener listener = Listener.SILENT;

        private Builder(List<Path> paths) {
            this.paths = List.copyOf(paths);
        }

        public Builder filter(Filter conditions) {
            filter = conditions;
            return this;
        }

        public Builder symbols(SymbolOptions options) {
            symbols = options;
            return this;
        }

        /** Extends the bundled compiler rules with these files. */
        public Builder rules(List<Path> files) {
            ruleFiles = List.copyOf(files);
            return this;
        }

        /** How many threads may work. The answer is the same for any number. */
        public Builder jobs(int count) {
            jobs = Math.max(1, count);
            return this;
        }

        /** Whether to pass over unreadable files with a warning. A gate then cannot pass. */
        public Builder keepGoing(boolean isWanted) {
            keepsGoing = isWanted;
            return this;
        }

        /** Whether pages and pictures may hold the program's arguments, the host's name and home folders. */
        public Builder showPrivate(boolean isWanted) {
            privacy = isWanted ? Privacy.SHOW : Privacy.HIDE;
            return this;
        }

        public Builder listener(Listener told) {
            listener = told;
            return this;
        }

        /** Lists the folders and checks the rule files. */
        public Captures build() {
            return new Captures(this);
        }
    }
}
