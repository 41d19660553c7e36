package dev.hotpass.formats.input;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.symbols.Symbols;
import dev.hotpass.model.Scheduling;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How to read captures.
 *
 * @param jobs how many threads may work; the result is the same for any number
 * @param requiresTimeline keep every sample's time, however many there are
 * @param keepsAddresses keep places within a function apart, which makes more frames and stacks
 * @param keepsUnnamedPlaces keep apart at least the places that have no name
 * @param recovers gather unnamed frames into their functions, and put back the passes that stacks lack
 * @param keepsWakeUpSamples keep the wake-up tracepoints as samples too, beside those of other events
 * @param progress told of each run of bytes taken from a file, on any thread
 */
public record ReadOptions(
        int jobs,
        boolean requiresTimeline,
        boolean keepsAddresses,
        boolean keepsUnnamedPlaces,
        boolean recovers,
        boolean keepsWakeUpSamples,
        Symbols symbols,
        LongConsumer progress) {
    public static ReadOptions defaults() {
        return new ReadOptions(
                Runtime.getRuntime().availableProcessors(),
                false,
                false,
                false,
                true,
                false,
                new Symbols(SymbolOptions.NONE),
                bytes -> {});
    }

    public ReadOptions withJobs(int count) {
        return new ReadOptions(
                count,
                requiresTimeline,
                keepsAddresses,
                keepsUnnamedPlaces,
                recovers,
                keepsWakeUpSamples,
                symbols,
                progress);
    }

    public ReadOptions withTimeline() {
        return new ReadOptions(
                jobs, true, keepsAddresses, keepsUnnamedPlaces, recovers, keepsWakeUpSamples, symbols, progress);
    }

    public ReadOptions withUnnamedPlaces() {
        return new ReadOptions(
                jobs, requiresTimeline, keepsAddresses, true, recovers, keepsWakeUpSamples, symbols, progress);
    }

    /** For outputs that list each frame as it was recorded, so recovery only names them. */
    public ReadOptions withAddresses() {
        return new ReadOptions(
                jobs, requiresTimeline, true, keepsUnnamedPlaces, false, keepsWakeUpSamples, symbols, progress);
    }

    /** Undoes that part of {@link #withAddresses}, for whoever wants both the addresses and their functions. */
    public ReadOptions withRecovery() {
        return new ReadOptions(
                jobs,
                requiresTimeline,
                keepsAddresses,
                keepsUnnamedPlaces,
                true,
                keepsWakeUpSamples,
                symbols,
                progress);
    }

    /** For a question about the event of this name, if any. */
    public ReadOptions forEvent(@Nullable String name) {
        return name != null && Scheduling.WakeUpRecord.of(Event.named(name)) != null ? withWakeUpSamples() : this;
    }

    public ReadOptions withWakeUpSamples() {
        return new ReadOptions(
                jobs, requiresTimeline, keepsAddresses, keepsUnnamedPlaces, recovers, true, symbols, progress);
    }

    public ReadOptions withSymbols(SymbolOptions options) {
        return new ReadOptions(
                jobs,
                requiresTimeline,
                keepsAddresses || options.needsAddresses(),
                keepsUnnamedPlaces,
                recovers,
                keepsWakeUpSamples,
                new Symbols(options),
                progress);
    }

    public ReadOptions withProgress(LongConsumer listener) {
        return new ReadOptions(
                jobs,
                requiresTimeline,
                keepsAddresses,
                keepsUnnamedPlaces,
                recovers,
                keepsWakeUpSamples,
                symbols,
                listener);
    }
}
