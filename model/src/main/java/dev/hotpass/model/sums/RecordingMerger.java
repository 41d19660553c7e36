package dev.hotpass.model.sums;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds recordings together, keeping only what their samples use, so that memory follows the merged result. */
public final class RecordingMerger {
    private static final int UNMAPPED = -1;

    private final RecordingBuilder merged;

    /** Held back so that a lone recording is never copied. */
    private @Nullable Recording first;

    private int recordingCount;
    private @Nullable Event firstEvent;

    /** By row of the merged table of threads. Threads of two captures are one if their ids and last names agree. */
    private final InternTable<List<SampledThread>> aliasesAndThreads = new InternTable<>();

    private final Map<String, Library> librariesByPath = new HashMap<>();
    private final Set<Library> ambiguousLibraries = new HashSet<>();

    public RecordingMerger(boolean requiresTimeline) {
        merged = new RecordingBuilder("the captures", requiresTimeline);
    }

    public void add(Recording recording) {
        if (recordingCount++ == 0) {
            first = recording;
            return;
        }
        if (first != null) {
            copy(first);
            first = null;
        }
        copy(recording);
    }

    public Recording result() {
        if (first != null) {
            return first;
        }
        InternTable<Library> libraries = merged.tables().libraries();
        for (int id = 0; id < libraries.size(); id++) {
            if (ambiguousLibraries.contains(libraries.get(id))) {
                libraries.define(id, new Library(libraries.get(id).path(), ""));
            }
        }
        Recording all = merged.build(alias -> aliasesAndThreads.get(alias).get(1));
        return all.samples().size() > 0 || firstEvent == null ? all : all.withRows(new BitSet(), firstEvent);
    }

    private void copy(Recording source) {
        firstEvent = firstEvent == null ? source.event() : firstEvent;
        int[] stackIds = copyStacks(source);
        Tables from = source.tables();
        Tables to = merged.tables();
        int[] eventIds = new int[from.events().size()];
        for (int event = 0; event < eventIds.length; event++) {
            eventIds[event] = to.events().intern(from.events().get(event));
        }
        int[] threadIds = unmapped(from.threads().size());
        SampleTable rows = source.samples();
        for (int row = 0; row < rows.size(); row++) {
            int thread = rows.thread(row);
            if (threadIds[thread] == UNMAPPED) {
                threadIds[thread] =
                        copyThread(from.threads().get(thread), source.threads().get(source.threadOf(row)));
            }
            merged.addSamples(
                    stackIds[rows.stack(row)],
                    threadIds[thread],
                    eventIds[rows.event(row)],
                    rows.timeNanos(row),
                    rows.cpu(row),
                    rows.weight(row),
                    rows.count(row));
        }
        merged.addIntervals(source, kind -> true);
        merged.addWakeUps(source.intervals().wakeUps());
        merged.addFacts(source.facts());
    }

    private int copyThread(SampledThread alias, SampledThread thread) {
        int id = aliasesAndThreads.intern(List.of(alias, thread));
        return id < merged.tables().threads().size()
                ? id
                : merged.tables().threads().append(alias);
    }

    private int[] copyStacks(Recording source) {
        StackTable stacks = source.stacks();
        Amounts use = Amounts.byStack(source).summedUp(stacks);
        int[] frameIds = unmapped(source.tables().frames().size());
        int[] stackIds = new int[stacks.size()];
        for (int stack = 1; stack < stacks.size(); stack++) {
            if (use.samples(stack) > 0) {
                int frame = stacks.frame(stack);
                if (frameIds[frame] == UNMAPPED) {
                    frameIds[frame] = copyFrame(source.tables(), frame);
                }
                stackIds[stack] = merged.stacks().child(stackIds[stacks.parent(stack)], frameIds[frame]);
            }
        }
        return stackIds;
    }

    private int copyFrame(Tables from, int frame) {
        Function function = from.functionOf(frame);
        Library library = libraryFor(from.libraryOf(function));
        int functionId = merged.tables()
                .functions()
                .intern(function.in(merged.tables().libraries().intern(library)));
        return merged.tables().frames().intern(from.frames().get(frame).withFunction(functionId));
    }

    /** Two builds at one path are one library once their frames have names. It then has no one build ID. */
    private Library libraryFor(Library library) {
        Library known = librariesByPath.computeIfAbsent(library.path(), path -> library);
        if (!known.buildId().equals(library.buildId())) {
            ambiguousLibraries.add(known);
        }
        return known;
    }

    private static int[] unmapped(int size) {
        int[] ids = new int[size];
        Arrays.fill(ids, UNMAPPED);
        return ids;
    }
}
