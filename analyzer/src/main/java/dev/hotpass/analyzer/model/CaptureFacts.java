package dev.hotpass.analyzer.model;

import java.util.List;
import java.util.Map;

/**
 * What a capture says of itself, beside its samples. Filters leave these as they are.
 *
 * @param properties device, command line and the like, in the order to show them
 * @param processNames by process id, where the capture names processes apart from their main threads
 * @param startNanos the earliest sample's time, or {@link SampleTable#NO_TIME}
 * @param lostSamples dropped while recording
 * @param unwindFailures samples whose unwinder said that it stopped before the root
 * @param unendedOffCpuSamples left out because their thread never ran again, so that they have no length
 * @param warnings whole sentences, each starting with the file's name
 */
public record CaptureFacts(
        String format,
        Map<String, String> properties,
        Map<Integer, String> processNames,
        long startNanos,
        long endNanos,
        long lostSamples,
        long unwindFailures,
        long unendedOffCpuSamples,
        List<String> warnings) {}
