package dev.hotpass.analysis.shaders;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.activity.StackTraits;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.path.CriticalPath;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.rules.Situation;
import dev.hotpass.analysis.shaders.Build.When;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Span;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ties the time of a recording to the programs that it built. Immutable. */
public final class Builds {

    private final Recording recording;
    private final Activities activities;
    private final Map<Integer, List<Build>> byThread = new TreeMap<>();
    private final Map<ShaderProgram, Shaders.Outcome> outcomes = new HashMap<>();

    public Builds(SampleContexts contexts, StackTraits traits, Activities activities, Supplier<CriticalPath> path) {
        recording = contexts.recording();
        this.activities = activities;
        List<BuildCall> calls = recording.facts().probe().calls();
        for (int i = 0, inBatch = 0; i < calls.size(); i++) {
            inBatch = i > 0 && calls.get(i).span().equals(calls.get(i - 1).span()) ? inBatch + 1 : 0;
            addCall(calls.get(i), inBatch);
        }
        BitSet callingThreads = new BitSet();
        byThread.keySet().forEach(callingThreads::set);
        for (Build call : all()) {
            path.get().of(call.thread(), call.fromNanos(), call.toNanos()).stream()
                    .filter(piece ->
                            piece.isAwaited() && piece.doing().mayBeCompile() && !callingThreads.get(piece.thread()))
                    .forEach(piece -> add(new Build(
                            call.program(),
                            piece.thread(),
                            piece.fromNanos(),
                            piece.toNanos(),
                            call.when(),
                            true,
                            piece.isInferred())));
        }
        putInOrder();
        if (calls.isEmpty()) {
            addNamedSlices();
        } else {
            addDeferred(calls, callingThreads, traits);
        }
        putInOrder();
        findOutcomes(calls);
    }

    /** By thread, and then by time. */
    public List<Build> all() {
        return byThread.values().stream().flatMap(List::stream).toList();
    }

    public boolean isEmpty() {
        return byThread.isEmpty();
    }

    public Shaders.Outcome outcomeOf(ShaderProgram program) {
        return outcomes.getOrDefault(program, Shaders.Outcome.COMPILED);
    }

    /** The thread's that overlap a stretch of time. */
    public List<Build> within(int thread, long fromNanos, long toNanos) {
        return Span.overlapping(byThread.getOrDefault(thread, List.of()), fromNanos, toNanos);
    }

    /** How much of one thread's path went into each program, in nanoseconds. A call owns all that it waits for. */
    public Tally<ShaderProgram> on(int thread, List<Piece> path) {
        Tally<ShaderProgram> nanos = new Tally<>();
        visit(
                thread,
                path,
                (build, piece) -> nanos.add(
                        build.program(), new Amount(1, build.nanosWithin(piece.fromNanos(), piece.toNanos()))));
        return nanos;
    }

    /** The programs that held a path up, the costliest first. */
    public List<ShaderProgram> heaviestOn(int thread, List<Piece> path) {
        Tally<ShaderProgram> nanos = on(thread, path);
        List<ShaderProgram> programs = nanos.heaviestFirst();
        return programs.stream()
                .filter(program -> nanos.get(program).weight() >= ShaderProgram.MIN_FELT_NANOS)
                .toList();
    }

    /** Why a program held up this path. Its outcome speaks of the whole recording, and may be that of another stall. */
    public Situation situationOf(ShaderProgram program, int thread, List<Piece> path) {
        Tally<When> nanos = new Tally<>();
        visit(
                thread,
                path,
                (build, piece) -> nanos.add(
                        build.when(),
                        new Amount(
                                1,
                                build.program().equals(program)
                                        ? build.nanosWithin(piece.fromNanos(), piece.toNanos())
                                        : 0)));
        Shaders.Outcome outcome = outcomeOf(program);
        if (outcome == Shaders.Outcome.BINARY_REJECTED || outcome == Shaders.Outcome.DUPLICATE) {
            return Advisor.situationOf(outcome);
        }
        return switch (nanos.heaviestOr(When.ASKED)) {
            case ASKED -> Situation.LINK;
            case FIRST_USE -> Situation.FIRST_DRAW;
            case LATER_USE -> Situation.RECOMPILED;
            case BINARY -> Situation.CACHE_LOAD;
        };
    }

    private void visit(int thread, List<Piece> path, BiConsumer<Build, Piece> visitor) {
        for (Piece piece : isEmpty() ? List.<Piece>of() : path) {
            List<Build> own = within(thread, piece.fromNanos(), piece.toNanos());
            (own.isEmpty() ? within(piece.thread(), piece.fromNanos(), piece.toNanos()) : own)
                    .forEach(build -> visitor.accept(build, piece));
        }
    }

    /** The pipelines of one call share its time evenly, for want of anything better. */
    private void addCall(BuildCall call, int inBatch) {
        CallSpan span = call.span();
        int thread = recording.threads().withTid(span.tid(), span.startNanos());
        long shareNanos =
                (span.endNanosOr(recording.facts().endNanos()) - span.startNanos()) / Math.max(1, call.batchSize());
        long fromNanos = span.startNanos() + inBatch * shareNanos;
        When when = switch (call.kind()) {
            case COMPILE, LINK, QUERY, SHADER_MODULE, PIPELINE -> When.ASKED;
            case FIRST_DRAW, FIRST_BIND -> When.FIRST_USE;
            case SLOW_DRAW -> When.LATER_USE;
            case LOAD_BINARY, SAVE_BINARY -> When.BINARY;
        };
        if (call.program() != null && thread != Threads.NONE) {
            Build build = new Build(
                    call.program(), thread, fromNanos, fromNanos + shareNanos, when, false, call.batchSize() > 1);
            if (when != When.LATER_USE || holdsCompile(build)) {
                add(build);
            }
        }
    }

    /** Whether most of it is compiling, or looks like it. A draw can be slow for other reasons. */
    private boolean holdsCompile(Build build) {
        IntList rows = activities.rowsIn(build.thread(), build.fromNanos(), build.toNanos());
        return rows.intStream()
                                .mapToObj(activities::of)
                                .filter(Doing::looksLikeCompile)
                                .count()
                        * 2
                > rows.size();
    }

    private void addNamedSlices() {
        for (int thread = 0; thread < recording.threads().size(); thread++) {
            for (Mark mark : activities.marksIn(thread, Long.MIN_VALUE, Long.MAX_VALUE)) {
                if (mark.program() != null) {
                    add(new Build(mark.program(), thread, mark.fromNanos(), mark.toNanos(), When.ASKED, false, false));
                }
            }
        }
    }

    /**
     * A driver may return at once and compile later, on a thread of its own. Such a compile goes to the pipelines that
     * its process first bound since the last one, or else to the programs that it linked since then.
     */
    private void addDeferred(List<BuildCall> calls, BitSet callingThreads, StackTraits traits) {
        List<Activity> unowned = new ArrayList<>();
        for (int thread = callingThreads.nextClearBit(0);
                thread < recording.threads().size();
                thread = callingThreads.nextClearBit(thread + 1)) {
            for (Activity activity : activities.possibleOf(thread)) {
                boolean isOwned = within(thread, activity.fromNanos(), activity.toNanos()).stream()
                                        .mapToLong(Build::lengthNanos)
                                        .sum()
                                * 2
                        > activity.lengthNanos();
                if (!isOwned
                        && activities
                                .rowsIn(thread, activity.fromNanos(), activity.toNanos())
                                .intStream()
                                .anyMatch(row -> activities.of(row).looksLikeCompile()
                                        && traits.has(row, StackTraits.Trait.DRIVER))) {
                    unowned.add(activity);
                }
            }
        }
        unowned.sort(Comparator.comparingLong(Activity::fromNanos));
        Map<Integer, List<BuildCall>> pendingByPid = new HashMap<>();
        Map<Integer, List<BuildCall>> lastByPid = new HashMap<>();
        int next = 0;
        for (Activity activity : unowned) {
            for (; next < calls.size() && calls.get(next).span().startNanos() <= activity.fromNanos(); next++) {
                BuildCall call = calls.get(next);
                if (call.program() != null
                        && Set.of(BuildCall.Kind.FIRST_BIND, BuildCall.Kind.LINK, BuildCall.Kind.PIPELINE)
                                .contains(call.kind())) {
                    pendingByPid
                            .computeIfAbsent(call.span().pid(), unused -> new ArrayList<>())
                            .add(call);
                }
            }
            int pid = recording.threads().get(activity.thread()).pid();
            List<BuildCall> pending = pendingByPid.remove(pid);
            if (pending != null) {
                List<BuildCall> bound = pending.stream()
                        .filter(call -> call.kind() == BuildCall.Kind.FIRST_BIND)
                        .toList();
                lastByPid.put(pid, bound.isEmpty() ? pending : bound);
            }
            share(activity, lastByPid.getOrDefault(pid, List.of()));
        }
    }

    private void share(Activity activity, List<BuildCall> calls) {
        for (int i = 0; i < calls.size(); i++) {
            add(new Build(
                    requireNonNull(calls.get(i).program()),
                    activity.thread(),
                    activity.fromNanos() + activity.lengthNanos() * i / calls.size(),
                    activity.fromNanos() + activity.lengthNanos() * (i + 1) / calls.size(),
                    calls.get(i).kind() == BuildCall.Kind.FIRST_BIND ? When.FIRST_USE : When.ASKED,
                    false,
                    true));
        }
    }

    private void findOutcomes(List<BuildCall> calls) {
        for (Build build : all()) {
            if (build.when() == When.LATER_USE || (build.when() == When.FIRST_USE && holdsCompile(build))) {
                raise(
                        build.program(),
                        build.when() == When.FIRST_USE ? Shaders.Outcome.COMPILED_AT_DRAW : Shaders.Outcome.RECOMPILED);
            }
        }
        for (BuildCall call : calls) {
            if (call.kind() == BuildCall.Kind.LOAD_BINARY) {
                raise(
                        call.program(),
                        call.outcome() == BuildCall.Outcome.FAILED
                                ? Shaders.Outcome.BINARY_REJECTED
                                : Shaders.Outcome.CACHE_HIT);
            } else if (call.feedback() != null && call.feedback().isCacheHit()) {
                raise(call.program(), Shaders.Outcome.CACHE_HIT);
            } else if (call.build() > 0) {
                raise(call.program(), Shaders.Outcome.DUPLICATE);
            }
        }
    }

    private void raise(@Nullable ShaderProgram program, Shaders.Outcome outcome) {
        if (program != null && outcome.compareTo(outcomeOf(program)) > 0) {
            outcomes.put(program, outcome);
        }
    }

    private void add(Build build) {
        byThread.computeIfAbsent(build.thread(), unused -> new ArrayList<>()).add(build);
    }

    /** Of builds that overlap, as when GL calls Vulkan, the first keeps the time. */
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
