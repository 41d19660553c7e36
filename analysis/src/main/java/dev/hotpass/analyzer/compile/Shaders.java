package dev.hotpass.analyzer.compile;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.run.ShaderProgram;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The programs and pipelines that a recording built, the costliest first.
 * @param runCount with several, a program's times are the mean of the runs that built it, and its frames those of its worst run
 *
 * @param hasFrames whether frames were known; if not, no program has stalled one
 * @param lostCount the frames that were lost to compiles, of these programs or of any other
 * @param untiedFrames those of them in which no call shows the program
 * @param reasons why a program or one of its stalls may be missing
 */
public record Shaders(
        Compiles.Origin capture,
        Event event,
        int runCount,
        List<Program> programs,
        boolean hasFrames,
        int lostCount,
        int possiblyLostCount,
        List<Integer> untiedFrames,
        List<Doubt> reasons) {

    /** The reasons in words. */
    public List<String> doubts() {
        return Doubt.inWords(reasons);
    }
    /** Why a program was built when it was. Where several fit, it is the one that cost most. */
    public enum Outcome {
        COMPILED,
        COMPILED_AT_DRAW,
        /** Again, for other state. */
        RECOMPILED,
        /** The same sources were built before, and in Vulkan with the same state. */
        DUPLICATE,
        CACHE_HIT,
        BINARY_REJECTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public record PassTime(String name, long selfWeight, long selfSamples, boolean isRecovered) {}

    /**
     * One program, with all its builds.
     *
     * @param outcome the one that cost late frames most, or else the one that took longest
     * @param nanosByOutcome all that it had; they add up to {@code wallNanos}
     * @param firstUseNanos when it was first drawn with, or else built
     * @param wallNanos all the time that went into building it, first draws included
     * @param cpuNanos the time on a core, its workers' included
     * @param stallNanos the part of the wall time on the path of a frame
     * @param frames the late ones that it held up
     * @param callers the chain that asked, innermost first
     * @param passes heaviest first
     * @param hottestPass the first of those, if the samples can tell it from the next
     * @param isInferred whether only the order of calls ties some of that time to it
     * @param recompiledFor the draw state for which it was compiled again, as far as its calls show
     */
    public record Program(
            ShaderProgram program,
            Outcome outcome,
            Map<Outcome, Long> nanosByOutcome,
            long firstUseNanos,
            long wallNanos,
            long cpuNanos,
            long stallNanos,
            List<Integer> frames,
            List<Caller> callers,
            List<PassTime> passes,
            Optional<PassTime> hottestPass,
            boolean isInferred,
            List<String> recompiledFor,
            Advice causeAndCure) {
        /** Both sentences, or empty. */
        public String advice() {
            return causeAndCure.text();
        }

        /** Whether any build of it had this outcome. */
        public boolean had(Outcome any) {
            return nanosByOutcome.containsKey(any);
        }

        /** What tells it from its other variants, or its builds from each other. */
        public List<String> differsIn() {
            return Stream.concat(program.differsIn().stream(), recompiledFor.stream())
                    .toList();
        }
    }

    /** Those that held up a late frame, in order of first use: what to warm up. */
    public List<Program> stalling() {
        return programs.stream()
                .filter(row -> !row.frames.isEmpty())
                .sorted(Comparator.comparingLong(Program::firstUseNanos))
                .toList();
    }
}
