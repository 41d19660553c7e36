package dev.hotpass.analyzer.compile;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * How far the compile figures of one capture, or of several, can be trusted. Counts are of samples.
 *
 * @param attributed cut-off stacks whose compiler, phase or pass came from their neighbours
 * @param unnamedCompile compile samples whose leaf has no name
 * @param unnamedDriver samples outside any compile that end in the unnamed code of a driver that holds its own compiler
 * @param strippedCompilers file names of the compilers' libraries where most compile samples end in unnamed code
 * @param lacksTimeline whether cut-off stacks could not be attributed for want of sample times
 */
public record Quality(
        long samples,
        long lost,
        long cutOff,
        long attributed,
        long unnamed,
        long unnamedCompile,
        long unnamedDriver,
        List<String> strippedCompilers,
        boolean lacksCallGraphs,
        boolean lacksTimeline) {
    public static final Quality NONE = new Quality(0, 0, 0, 0, 0, 0, 0, List.of(), false, false);

    public Quality plus(Quality other) {
        Set<String> stripped = new TreeSet<>(strippedCompilers);
        stripped.addAll(other.strippedCompilers);
        return new Quality(
                samples + other.samples,
                lost + other.lost,
                cutOff + other.cutOff,
                attributed + other.attributed,
                unnamed + other.unnamed,
                unnamedCompile + other.unnamedCompile,
                unnamedDriver + other.unnamedDriver,
                List.copyOf(stripped),
                lacksCallGraphs || other.lacksCallGraphs,
                lacksTimeline || other.lacksTimeline);
    }
}
