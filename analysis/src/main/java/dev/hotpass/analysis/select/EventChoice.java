package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.Recording;
import java.util.BitSet;

/**
 * Which of a capture's events count, by id.
 *
 * @param analysed one event on the CPU, and the time off it, whatever the CPU mode
 * @param shown what to call the samples if none is left
 */
public record EventChoice(BitSet analysed, BitSet kept, Event shown) {
    /** One event alone, and for analysis the waits beside it. */
    public static EventChoice only(Recording recording, int event) {
        Event chosen = recording.tables().events().get(event);
        BitSet kept = new BitSet();
        kept.set(event);
        return new EventChoice(analysedWith(recording, chosen.offCpu() ? -1 : event), kept, chosen);
    }

    /** @param onCpuEvent negative for the first that was sampled */
    static BitSet analysedWith(Recording recording, int onCpuEvent) {
        BitSet sampled = recording.sampledEvents();
        BitSet analysed = new BitSet();
        int chosen = onCpuEvent;
        for (int id = sampled.nextSetBit(0); id >= 0; id = sampled.nextSetBit(id + 1)) {
            boolean isOffCpu = recording.tables().events().get(id).offCpu();
            chosen = chosen < 0 && !isOffCpu ? id : chosen;
            analysed.set(id, isOffCpu || id == chosen);
        }
        return analysed;
    }
}
