package dev.hotpass.analyzer.report;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.SelfAndTotal;
import dev.hotpass.model.unwinding.CutOffStacks;
import java.util.ArrayList;
import java.util.List;

/**
 * What is in a capture.
 *
 * @param threads heaviest first
 * @param unnamedLibraries heaviest first, by the first event
 */
public record Info(
        CaptureFacts facts,
        long sampleCount,
        long cutOffSamples,
        boolean hasCallGraphs,
        List<EventRow> events,
        List<ThreadRow> threads,
        List<UnnamedLibrary> unnamedLibraries) {
    /** What was sampled of one event. */
    public record EventRow(Event event, Amount amount) {}

    /** The samples of all events on one thread. */
    public record ThreadRow(SampledThread thread, long samples) {}

    /** @param amount the samples that have a frame without a name in the library */
    public record UnnamedLibrary(Library library, Amount amount) {}

    public static Info of(Recording recording) {
        Tables tables = recording.tables();
        SampleTable rows = recording.samples();
        Amounts byEvent = new Amounts(tables.events().size());
        for (int row = 0; row < rows.size(); row++) {
            byEvent.add(rows.event(row), rows.count(row), rows.weight(row));
        }
        List<EventRow> events = new ArrayList<>();
        int firstEvent = -1;
        for (int event = 0; event < byEvent.size(); event++) {
            if (byEvent.samples(event) > 0) {
                events.add(new EventRow(tables.events().get(event), byEvent.get(event)));
                firstEvent = firstEvent < 0 ? event : firstEvent;
            }
        }
        long cutOff = Math.max(
                recording.facts().unwindFailures(),
                CutOffStacks.sampleCount(recording, CutOffStacks.rowsOf(recording)));
        long sampleCount = recording.total().samples();
        return new Info(
                recording.facts(),
                sampleCount,
                Math.min(cutOff, sampleCount),
                CutOffStacks.hasCallGraphs(recording) || recording.facts().unwindFailures() > 0,
                events,
                threadsOf(recording),
                unnamedLibrariesOf(recording, firstEvent));
    }

    private static List<ThreadRow> threadsOf(Recording recording) {
        Amounts byThread = Amounts.byThread(recording);
        List<ThreadRow> threads = new ArrayList<>();
        for (int id = 0; id < byThread.size(); id++) {
            if (byThread.samples(id) > 0) {
                threads.add(new ThreadRow(recording.threads().get(id), byThread.samples(id)));
            }
        }
        threads.sort((a, b) -> a.samples != b.samples
                ? Long.compare(b.samples, a.samples)
                : Integer.compare(a.thread.tid(), b.thread.tid()));
        return threads;
    }

    private static List<UnnamedLibrary> unnamedLibrariesOf(Recording recording, int event) {
        Tables tables = recording.tables();
        SampleTable rows = recording.samples();
        Amounts byStack = new Amounts(recording.stacks().size());
        for (int row = 0; row < rows.size(); row++) {
            if (rows.event(row) == event) {
                byStack.add(rows.stack(row), rows.count(row), rows.weight(row));
            }
        }
        int[] keysByFrame = new int[tables.frames().size()];
        for (int frame = 0; frame < keysByFrame.length; frame++) {
            Function function = tables.functionOf(frame);
            keysByFrame[frame] = function.isNamed() ? SelfAndTotal.NO_KEY : function.library();
        }
        Amounts totals = SelfAndTotal.of(
                        recording.stacks(),
                        byStack,
                        keysByFrame,
                        tables.libraries().size())
                .total();
        List<UnnamedLibrary> libraries = new ArrayList<>();
        for (int id = 0; id < totals.size(); id++) {
            if (totals.samples(id) > 0) {
                libraries.add(new UnnamedLibrary(tables.libraries().get(id), totals.get(id)));
            }
        }
        libraries.sort((a, b) -> a.amount.weight() != b.amount.weight()
                ? Long.compare(b.amount.weight(), a.amount.weight())
                : a.library.path().compareTo(b.library.path()));
        return libraries;
    }
}
