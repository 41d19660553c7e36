package dev.hotpass.analysis.shaders;

import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.activity.StackTraits;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.path.CriticalPath;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Span;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.ShaderProgram;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Ties the time of a recording to the programs that it built. Immutable. */
public final class Builds {
    private final Recording recording;
    private final SampleOrder order;
    private final Activities activities;
    private final Supplier<CriticalPath> path;
    private final PresentCounts presents;
    private final Map<Integer, List<Build>> byThread = new TreeMap<>();
    private final Map<Integer, List<Activity>> untiedByThread = new HashMap<>();
    private final BitSet gameThreads = new BitSet();
    private final Set<ShaderProgram> files = new HashSet<>();

    public Builds(
            SampleContexts contexts,
            SampleOrder order,
            StackTraits traits,
            Activities activities,
            Supplier<CriticalPath> path) {
        recording = contexts.recording();
        this.order = order;
        this.activities = activities;
        this.path = path;
        ProbeLog log = recording.facts().probe();
        presents = new PresentCounts(log);
        List<Request> mayDefer = new ArrayList<>();
        for (Request request : Request.in(log, presents)) {
            if (addCall(request)) {
                mayDefer.add(request);
            }
        }
        all().forEach(this::addAwaited);
        if (log.calls().isEmpty()) {
            addNamedSlices();
        } else {
            putInOrder();
            addDeferred(mayDefer, traits);
        }
        addInputs(log);
        putInOrder();
    }

    /** By thread, and then by time. */
    public List<Build> all() {
        return byThread.values().stream().flatMap(List::stream).toList();
    }

    public boolean isEmpty() {
        return byThread.isEmpty();
    }

    /** The thread's that overlap a stretch of time. */
    public List<Build> within(int thread, long fromNanos, long toNanos) {
        return Span.overlapping(byThread.getOrDefault(thread, List.of()), fromNanos, toNanos);
    }

    /** The parts of builds that lie on one thread's path. A call owns all that it waits for. */
    List<Build> on(int thread, List<Piece> pieces) {
        List<Build> parts = new ArrayList<>();
        for (Piece piece : isEmpty() ? List.<Piece>of() : pieces) {
            List<Build> own = within(thread, piece.fromNanos(), piece.toNanos());
            for (Build build : own.isEmpty() ? within(piece.thread(), piece.fromNanos(), piece.toNanos()) : own) {
                parts.add(new Build(
                        build.program(),
                        build.thread(),
                        Math.max(build.fromNanos(), piece.fromNanos()),
                        Math.min(build.toNanos(), piece.toNanos()),
                        build.reason(),
                        build.isAwaited(),
                        build.isInferred()));
            }
        }
        return parts;
    }

    /** How much of a path a driver's own thread spent compiling, long after the last call that built or first used a program. */
    long untiedNanosOn(List<Piece> pieces) {
        return pieces.stream()
                .flatMapToLong(piece -> Span.overlapping(
                                untiedByThread.getOrDefault(piece.thread(), List.of()),
                                piece.fromNanos(),
                                piece.toNanos())
                        .stream()
                        .mapToLong(compile -> compile.nanosWithin(piece.fromNanos(), piece.toNanos())))
                .sum();
    }

    /** Whether it asked for programs itself, and so is no driver's. */
    boolean isGameThread(int thread) {
        return gameThreads.get(thread);
    }

    boolean isBeforeFirstFrame(int thread, long timeNanos) {
        return presents.isBeforeFirst(recording.threads().get(thread).pid(), timeNanos);
    }

    /** A compiler's process counts as the building of its input, unless it has programs of its own. */
    private void addInputs(ProbeLog log) {
        Set<Integer> pids = log.calls().stream().map(call -> call.span().pid()).collect(Collectors.toSet());
        for (Build build : InputBuilds.of(recording, order)) {
            if (!pids.contains(recording.threads().get(build.thread()).pid())
                    && !Span.overlapping(activities.compilesOf(build.thread()), build.fromNanos(), build.toNanos())
                            .isEmpty()) {
                files.add(build.program());
                add(build);
            }
        }
    }

    /** Whether it is a compiler's input, and no program of a game's. */
    public boolean isFile(ShaderProgram program) {
        return files.contains(program);
    }

    /** Returns whether the driver may have put a compile off. */
    private boolean addCall(Request request) {
        BuildCall call = request.call();
        long fromNanos = call.span().startNanos();
        long toNanos = call.span().endNanosOr(recording.facts().endNanos());
        int thread = recording.threads().withTid(call.span().tid(), fromNanos);
        boolean isUse = call.kind().isUse();
        if (thread != Threads.NONE) {
            gameThreads.set(thread);
            boolean compiles = !isUse || holdsCompile(thread, fromNanos, toNanos);
            if (compiles || call.kind().isFirstUse()) {
                add(new Build(
                        request.program(),
                        thread,
                        fromNanos,
                        toNanos,
                        compiles ? request.reason() : request.reasonWithoutCompile(),
                        false,
                        call.isInferred()));
            }
            if (isUse && compiles) {
                return false;
            }
        }
        return call.kind().isFirstUse()
                || !call.changedState().isEmpty()
                || call.kind() == BuildCall.Kind.LINK
                || call.kind() == BuildCall.Kind.PIPELINE;
    }

    /** Whether most of a draw is compiling or waiting for that, or looks like it. It can be slow for other reasons. */
    private boolean holdsCompile(int thread, long fromNanos, long toNanos) {
        IntList rows = activities.rowsIn(thread, fromNanos, toNanos);
        if (rows.intStream()
                                .mapToObj(activities::of)
                                .filter(Doing::looksLikeCompile)
                                .count()
                        * 2
                > rows.size()) {
            return true;
        }
        return toNanos - fromNanos >= ShaderProgram.MIN_FELT_NANOS
                && path.get().concurrency().compilingNanos(fromNanos, toNanos) > 0
                && Piece.nanosOf(
                                        path.get().of(thread, fromNanos, toNanos),
                                        piece -> piece.isAwaited()
                                                && (piece.doing().looksLikeCompile()
                                                        || piece.doing() == Doing.STARVED_COMPILE))
                                * 2
                        > toNanos - fromNanos;
    }

    private void addAwaited(Build call) {
        for (Piece piece : path.get().of(call.thread(), call.fromNanos(), call.toNanos())) {
            if (piece.isAwaited() && piece.doing().mayBeCompile() && !gameThreads.get(piece.thread())) {
                add(new Build(
                        call.program(),
                        piece.thread(),
                        piece.fromNanos(),
                        piece.toNanos(),
                        call.reason(),
                        true,
                        piece.isInferred() || call.isInferred()));
            }
        }
    }

    private void addNamedSlices() {
        for (int thread = 0; thread < recording.threads().size(); thread++) {
            for (Mark mark : activities.marksIn(thread, Long.MIN_VALUE, Long.MAX_VALUE)) {
                if (mark.program() != null) {
                    gameThreads.set(thread);
                    add(new Build(
                            mark.program(),
                            thread,
                            mark.fromNanos(),
                            mark.toNanos(),
                            Build.Reason.ASKED,
                            false,
                            false));
                }
            }
        }
    }

    private void addDeferred(List<Request> requests, StackTraits traits) {
        Map<Integer, DeferredCompiles> byPid = new HashMap<>();
        requests.stream()
                .collect(Collectors.groupingBy(request -> request.call().span().pid()))
                .forEach((pid, own) -> byPid.put(pid, new DeferredCompiles(pid, own, presents)));
        for (Activity compile : unownedCompiles(traits)) {
            DeferredCompiles deferred =
                    byPid.get(recording.threads().get(compile.thread()).pid());
            // A compile is taken to begin a period before its first sample, which may be before the call.
            List<Request> behind = deferred == null
                    ? List.of()
                    : deferred.behind(compile.fromNanos() + order.periodNanos(), compile.toNanos());
            if (behind.isEmpty() && deferred != null && deferred.hasBegun()) {
                untiedByThread
                        .computeIfAbsent(compile.thread(), unused -> new ArrayList<>())
                        .add(compile);
            }
            for (int i = 0; i < behind.size(); i++) {
                add(new Build(
                        behind.get(i).program(),
                        compile.thread(),
                        compile.fromNanos() + compile.lengthNanos() * i / behind.size(),
                        compile.fromNanos() + compile.lengthNanos() * (i + 1) / behind.size(),
                        behind.get(i).reason(),
                        false,
                        true));
            }
        }
    }

    /** Those of drivers' and layers' own threads for which no call waited, in order of start. */
    private List<Activity> unownedCompiles(StackTraits traits) {
        return IntStream.range(0, recording.threads().size())
                .filter(thread -> !gameThreads.get(thread))
                .mapToObj(activities::possibleOf)
                .flatMap(List::stream)
                .filter(compile -> within(compile.thread(), compile.fromNanos(), compile.toNanos()).stream()
                                        .mapToLong(Build::lengthNanos)
                                        .sum()
                                * 2
                        <= compile.lengthNanos())
                .filter(compile -> activities
                        .rowsIn(compile.thread(), compile.fromNanos(), compile.toNanos())
                        .intStream()
                        .anyMatch(row ->
                                activities.of(row).looksLikeCompile() && traits.has(row, StackTraits.Trait.DRIVER)))
                .sorted(Comparator.comparingLong(Activity::fromNanos))
                .toList();
    }

    private void add(Build build) {
        byThread.computeIfAbsent(build.thread(), unused -> new ArrayList<>()).add(build);
    }

    /** Of builds that overlap, as when two calls wait for one thread, the first keeps the time. */
    private void putInOrder() {
        byThread.replaceAll((thread, builds) -> {
            builds.sort(Comparator.comparingLong(Build::fromNanos));
            List<Build> apart = new ArrayList<>();
            for (Build build : builds) {
                if (apart.isEmpty() || apart.get(apart.size() - 1).toNanos() <= build.fromNanos()) {
                    apart.add(build);
                }
            }
            return apart;
        });
    }
}
