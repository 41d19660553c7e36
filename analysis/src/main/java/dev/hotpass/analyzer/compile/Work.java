package dev.hotpass.analyzer.compile;

import java.util.List;

/**
 * What some compile samples were spent on. Text is empty where the samples do not say.
 *
 * @param compiler the heaviest; for suspected samples, the driver's file
 * @param enteredThrough the compiler that the caller called
 * @param leadingPasses the heaviest pass, and those that the samples cannot tell from it
 * @param pass the heaviest, if the samples can tell it from the next
 * @param isPassRecovered whether that one's name was worked out from a stripped binary
 * @param isShader false where a general-purpose compiler ran with no driver or shader compiler above it
 * @param programCosts the costliest first, where the probe or a slice gives them
 * @param causeAndCure of the stall
 * @param programs a lower bound, as {@code shaders} is: what ran between two samples is not seen
 */
public record Work(
        String compiler,
        String enteredThrough,
        Phase phase,
        List<String> leadingPasses,
        String pass,
        boolean isPassRecovered,
        int programs,
        int shaders,
        boolean isShader,
        List<ProgramCost> programCosts,
        Advice causeAndCure) {
    /** Work in which no pass is known. */
    public static Work withoutPasses(Phase phase, int programs) {
        return new Work(
                phase.compiler(),
                phase.compiler(),
                phase,
                List.of(),
                "",
                false,
                programs,
                0,
                true,
                List.of(),
                Advice.NONE);
    }

    /** The same work, once its programs and its cure are known. */
    public Work with(List<ProgramCost> costs, Advice advice) {
        return new Work(
                compiler,
                enteredThrough,
                phase,
                leadingPasses,
                pass,
                isPassRecovered,
                costs.isEmpty() ? programs : costs.size(),
                shaders,
                isShader,
                costs,
                advice);
    }

    public List<String> programNames() {
        return programCosts.stream().map(cost -> cost.program().name()).toList();
    }

    /** How to avoid the stall, in two sentences; or empty. */
    public String advice() {
        return causeAndCure.text();
    }
}
