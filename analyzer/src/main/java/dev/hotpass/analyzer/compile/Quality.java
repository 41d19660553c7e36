package dev.hotpass.analyzer.compile;

/**
 * How far the compile figures of one capture, or of several, can be trusted. Counts are of samples.
 *
 * @param attributed cut-off stacks whose compiler, phase or pass came from their neighbours
 * @param unnamedCompile compile samples whose leaf has no name
 * @param unnamedDriver samples outside any compile that end in a driver's unnamed code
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
        boolean lacksCallGraphs,
        boolean lacksTimeline) {
    public static final Quality NONE = new Quality(0, 0, 0, 0, 0, 0, 0, false, false);

    public Quality plus(Quality other) {
        return new Quality(
                samples + other.samples,
                lost + other.lost,
                cutOff + other.cutOff,
                attributed + other.attributed,
                unnamed + other.unnamed,
                unnamedCompile + other.unnamedCompile,
                unnamedDriver + other.unnamedDriver,
                lacksCallGraphs || other.lacksCallGraphs,
                lacksTimeline || other.lacksTimeline);
    }
}
