package dev.hotpass.analysis.diff;

/**
 * Judges compile time as a whole. It is often the bulk of a recording, and then levelling by the bulk would hide any
 * change in it; so the runs' own spread gets a say as well. docs/diff.md has the method.
 *
 * @param factor what the row's change is levelled by
 * @param isUnexplained whether it moved by more than {@link #NOTABLE_CHANGE}, unlike the other work, yet not significantly
 * @param logError the standard error of the logarithm of after over before
 */
record CompileChange(double pValue, boolean isSignificant, double factor, boolean isUnexplained, double logError) {
    /** A smaller change is within what identical runs show, and is not worth calling inconclusive. */
    static final double NOTABLE_CHANGE = 0.1;

    /** No machine explains such a factor between the means of repeated runs, so weaker evidence will do. */
    private static final double PLAIN_FACTOR = 2;

    static CompileChange of(RunCounts compile, RunCounts all, NoiseModel noise, double levelledLimit, double rawLimit) {
        if (!NoiseModel.isTestable(compile)) {
            return new CompileChange(1, false, noise.machineFactor(), false, 1);
        }
        double logError = NoiseModel.logErrorOfTotals(compile);
        double levelledP = noise.pValue(compile);
        if (levelledP < levelledLimit) {
            return new CompileChange(levelledP, true, noise.machineFactor(), false, logError);
        }
        double rawFactor = compile.factor();
        double otherFactor = (all.meanWeightAfter() - compile.meanWeightAfter())
                / (all.meanWeightBefore() - compile.meanWeightBefore());
        boolean hasWitness =
                Math.min(all.samplesBefore() - compile.samplesBefore(), all.samplesAfter() - compile.samplesAfter())
                        >= NoiseModel.MIN_STEADY_SAMPLES;
        if (hasWitness && !noise.isMachineInDoubt() && !isNotable(rawFactor / otherFactor)) {
            return new CompileChange(levelledP, false, noise.machineFactor(), false, logError);
        }
        double rawP = compile.runs().haveRepeats() ? NoiseModel.pValueOfTotals(compile) : 1;
        boolean isSignificant =
                rawP < (Math.abs(Math.log(rawFactor)) > Math.log(PLAIN_FACTOR) ? RowJudge.RISK : rawLimit);
        return new CompileChange(
                Math.min(levelledP, rawP), isSignificant, 1, !isSignificant && isNotable(rawFactor), logError);
    }

    static boolean isNotable(double factor) {
        return Math.abs(Math.log(factor)) > Math.log1p(NOTABLE_CHANGE);
    }
}
