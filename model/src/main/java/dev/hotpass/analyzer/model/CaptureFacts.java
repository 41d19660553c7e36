package dev.hotpass.analyzer.model;

import com.google.common.primitives.Ints;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.RunFacts;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What a capture says of itself, beside its samples. Filters leave these as they are.
 *
 * @param properties device, command line and the like, in the order to show them
 * @param processNames by process id, where the capture names processes apart from their main threads
 * @param startNanos the earliest sample's time, or {@link Long#MIN_VALUE} without times
 * @param lostSamples dropped while recording
 * @param unwindFailures samples whose unwinder said that it stopped before the root
 * @param unendedOffCpuSamples left out because their thread never ran again, so that they have no length
 * @param isCutShort whether samples are missing from its end, or were passed over as damaged
 * @param run what a recording's folder adds, as does {@code probe}
 * @param warnings whole sentences, each starting with the file's name
 */
public record CaptureFacts(
        Source source,
        Clock clock,
        Map<String, String> properties,
        Map<Integer, String> processNames,
        long startNanos,
        long endNanos,
        long lostSamples,
        long unwindFailures,
        long unendedOffCpuSamples,
        boolean isCutShort,
        List<String> warnings,
        RunFacts run,
        ProbeLog probe) {
    /** Adds what a recording's folder knows. A program that failed has cut its recording short. */
    public CaptureFacts withRun(RunFacts itsRun, ProbeLog itsProbe) {
        return new CaptureFacts(
                source,
                clock,
                properties,
                processNames,
                startNanos,
                endNanos,
                lostSamples,
                unwindFailures,
                unendedOffCpuSamples,
                isCutShort || itsRun.hasFailed(),
                warnings,
                itsRun,
                itsProbe);
    }

    /** The property in which a reader gives the display's rate, as {@code 120 Hz}. */
    public static final String REFRESH_RATE = "refresh rate";

    public OptionalDouble refreshHertz() {
        Integer hertz = Ints.tryParse(properties.getOrDefault(REFRESH_RATE, "").replace(" Hz", ""));
        return hertz == null || hertz <= 0 ? OptionalDouble.empty() : OptionalDouble.of(hertz);
    }

    /** {@code com.example.game (pid 4101)}, or as much of that as is known. */
    public String nameOfProcess(int pid) {
        String name = processNames.get(pid);
        return name == null ? "pid " + pid : name + " (pid " + pid + ")";
    }

    public String format() {
        return source.format();
    }

    public CaptureFacts withWarnings(List<String> allWarnings) {
        return withTexts(properties, processNames, List.copyOf(allWarnings));
    }

    public CaptureFacts withTexts(
            Map<String, String> newProperties, Map<Integer, String> names, List<String> allWarnings) {
        return new CaptureFacts(
                source,
                clock,
                newProperties,
                names,
                startNanos,
                endNanos,
                lostSamples,
                unwindFailures,
                unendedOffCpuSamples,
                isCutShort,
                allWarnings,
                run,
                probe);
    }
}
