package dev.hotpass.analysis.diff;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.SampleText;
import java.util.List;

/**
 * What captures of different formats all record. Folded stacks have no unit, libraries or times, and pprof has no
 * times. Each of those moves samples between phases, so a comparison uses only what both sides have.
 */
public final class CommonGround {
    private final Event event;
    private final Amount referenceTotal;
    private final boolean hasUnit;
    private final boolean hasLibraries;
    private final boolean hasTimeline;

    /**
     * @param recordings the first few: at least one, each with samples
     * @param declared the formats of those, and of the ones to come
     */
    public CommonGround(List<Recording> recordings, List<Source> declared) {
        Recording reference = recordings.stream()
                .filter(recording -> !lacksUnit(recording))
                .findFirst()
                .or(() -> recordings.stream()
                        .filter(recording -> !recording.event().countsSamples())
                        .findFirst())
                .orElse(recordings.get(0));
        hasUnit = !lacksUnit(reference);
        event = reference.event();
        referenceTotal = reference.total();
        hasLibraries = recordings.stream().allMatch(CommonGround::hasLibraries)
                && declared.stream().allMatch(source -> source.has(Source.Trait.LIBRARIES));
        hasTimeline = declared.stream().allMatch(source -> source.has(Source.Trait.TIMES))
                && recordings.stream().allMatch(recording -> recording.samples().isTimeline());
    }

    /** Gives folded stacks the others' unit. Throws if the recording measures something else. */
    public Recording inCommonUnit(String name, Recording recording) {
        Amount total = recording.total();
        boolean isCounted = total.samples() == total.weight();
        boolean mixesCountsAndPeriods =
                !hasUnit && lacksUnit(recording) && isCounted != (referenceTotal.samples() == referenceTotal.weight());
        if (mixesCountsAndPeriods
                && !(event.countsSamples() && recording.event().countsSamples())) {
            throw new InputException(
                    name
                            + ": one side's weights count samples, and the other's add up periods of unknown length. Fold both in the same way.");
        } else if (recording.event().measuresSameAs(event) && !mixesCountsAndPeriods) {
            return recording;
        } else if (!lacksUnit(recording)) {
            throw new InputException(
                    name + ": measures " + recording.event().name() + ", which cannot be compared with " + event.name()
                            + ". Record both with the same event, or choose one with --event.");
        }
        // Folded weights are sample counts or sums of periods; the two readings lie orders of magnitude apart.
        double period = (double) referenceTotal.weight() / (double) referenceTotal.samples();
        boolean areCounts = mixesCountsAndPeriods
                || (hasUnit && (double) total.weight() < (double) referenceTotal.samples() * Math.sqrt(period));
        boolean lacksCounts = !areCounts && (isCounted || !recording.event().countsSamples());
        SampleTable rows = recording.samples();
        SampleTable converted = new SampleTable(true);
        for (int row = 0; row < rows.size(); row++) {
            double weight = (double) rows.weight(row);
            converted.add(
                    rows.stack(row),
                    rows.thread(row),
                    0,
                    SampleTable.NO_TIME,
                    SampleTable.NO_CPU,
                    areCounts
                            ? Math.round((mixesCountsAndPeriods ? (double) rows.count(row) : weight) * period)
                            : rows.weight(row),
                    lacksCounts ? Math.max(1, Math.round(weight / period)) : rows.count(row));
        }
        Tables tables = withoutEventsAndLibraries(recording.tables());
        tables.events().append(event);
        return recording.withSamples(tables, converted);
    }

    /** Leaves out what another capture lacks. Returns the recording itself if that is nothing. */
    public Recording levelled(Recording recording) {
        Tables tables = recording.tables();
        if (!hasLibraries && hasLibraries(recording)) {
            tables = withoutEventsAndLibraries(recording.tables());
            for (int id = 0; id < recording.tables().events().size(); id++) {
                tables.events().append(recording.tables().events().get(id));
            }
        } else if (hasTimeline || !recording.samples().isTimeline()) {
            return recording;
        }
        SampleTable rows = recording.samples();
        SampleTable untimed = new SampleTable(true);
        for (int row = 0; row < rows.size(); row++) {
            untimed.add(
                    rows.stack(row),
                    rows.thread(row),
                    rows.event(row),
                    SampleTable.NO_TIME,
                    SampleTable.NO_CPU,
                    rows.weight(row),
                    rows.count(row));
        }
        return recording.withSamples(tables, untimed);
    }

    private static boolean hasLibraries(Recording recording) {
        return recording.facts().source().has(Source.Trait.LIBRARIES);
    }

    private static boolean lacksUnit(Recording recording) {
        return !recording.facts().source().has(Source.Trait.UNITS);
    }

    /** Frames and threads keep their ids. An unnamed address keeps its library, which its name spells out. */
    private static Tables withoutEventsAndLibraries(Tables source) {
        Tables tables = new Tables();
        for (int frame = 0; frame < source.frames().size(); frame++) {
            Function function = source.functionOf(frame);
            long elfAddress = Function.elfAddressIn(function.name());
            Library library = elfAddress == Frame.NO_ADDRESS
                            && SampleText.nameOrFile(source, function).equals(function.name())
                    ? Library.NONE
                    : source.libraryOf(function);
            tables.frames()
                    .append(Frame.at(tables.internFunction(function.name(), library), Frame.NO_ADDRESS, elfAddress));
        }
        for (int thread = 0; thread < source.threads().size(); thread++) {
            tables.threads().append(source.threads().get(thread));
        }
        return tables;
    }
}
