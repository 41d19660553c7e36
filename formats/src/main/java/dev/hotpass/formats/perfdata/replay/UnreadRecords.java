package dev.hotpass.formats.perfdata.replay;

import dev.hotpass.formats.perfdata.container.RecordType;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Counts the records that are passed over though they may matter. */
final class UnreadRecords {
    private static final int MAX_LISTED_TYPES = 5;

    private final Set<Integer> unknownTypes = new TreeSet<>();
    private long unknownCount;
    private boolean hasInstructionTrace;
    private boolean hasCounts;

    void add(int type) {
        hasInstructionTrace |= type == RecordType.AUXTRACE;
        hasCounts |= type == RecordType.STAT;
        if (!RecordType.isKnown(type)) {
            unknownCount++;
            if (unknownTypes.size() < MAX_LISTED_TYPES) {
                unknownTypes.add(type);
            }
        }
    }

    void report(RecordingBuilder recording, boolean hasSamples) {
        if (unknownCount > 0) {
            recording.warn("passed over " + Numbers.counted(unknownCount, "record") + " of unknown type ("
                    + unknownTypes.stream().map(String::valueOf).collect(Collectors.joining(", "))
                    + "). If its recorder is newer than hotpass, give hotpass the output of perf script instead.");
        }
        if (hasInstructionTrace) {
            recording.warn("holds an instruction trace (Intel PT, ETM or SPE), which is not read."
                    + " Give hotpass the output of perf script --itrace=i100usg instead.");
        } else if (!hasSamples) {
            recording.warn(
                    hasCounts
                            ? "is from perf stat, which counts and takes no samples. Record with perf record -g."
                            : "the recording has no samples. Record for longer, and check that the program ran meanwhile.");
        }
    }
}
