package dev.hotpass.analyzer.read;

import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.analyzer.symbols.Symbols;
import java.util.function.LongConsumer;

/**
 * How to read captures.
 *
 * @param jobs how many threads may work; the result is the same for any number
 * @param requiresTimeline keep every sample's time, however many there are
 * @param keepsAddresses keep places within a function apart, which makes more frames and stacks
 * @param progress told of each run of bytes taken from a file, on any thread
 */
public record ReadOptions(
        int jobs, boolean requiresTimeline, boolean keepsAddresses, Symbols symbols, LongConsumer progress) {
    public static ReadOptions defaults() {
        return new ReadOptions(
                Runtime.getRuntime().availableProcessors(), false, false, new Symbols(SymbolOptions.NONE), bytes -> {});
    }

    public ReadOptions withJobs(int count) {
        return new ReadOptions(count, requiresTimeline, keepsAddresses, symbols, progress);
    }

    public ReadOptions withTimeline() {
        return new ReadOptions(jobs, true, keepsAddresses, symbols, progress);
    }

    public ReadOptions withAddresses() {
        return new ReadOptions(jobs, requiresTimeline, true, symbols, progress);
    }

    public ReadOptions withSymbols(SymbolOptions options) {
        return new ReadOptions(
                jobs, requiresTimeline, keepsAddresses || options.needsAddresses(), new Symbols(options), progress);
    }

    public ReadOptions withProgress(LongConsumer listener) {
        return new ReadOptions(jobs, requiresTimeline, keepsAddresses, symbols, listener);
    }
}
