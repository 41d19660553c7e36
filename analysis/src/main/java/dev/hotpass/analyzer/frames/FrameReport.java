package dev.hotpass.analyzer.frames;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.model.SampledThread;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The frames of one capture that a filter keeps.
 *
 * @param source where the frames came from, as a phrase
 * @param process whose frames they are, as a phrase, if the source has those of several; else empty
 * @param thread the one whose time was divided up
 * @param suggestedRule the lines of a rule file that would make suspected compiles certain, or none
 * @param notes what was left out, as sentences
 * @param possiblyLostCount the most frames that can have been lost to compiles
 * @param loading present if all the lost frames may be a loading screen's
 * @param reasons why more frames may have been lost to compiles than certainly were
 * @param gate present if the options set a limit
 */
public record FrameReport(
        Compiles.Origin capture,
        String source,
        String process,
        SampledThread thread,
        ThreadKind threadKind,
        FrameOptions options,
        List<JudgedFrame> frames,
        List<JudgedFrame> lateFrames,
        int possiblyLostCount,
        Optional<LoadingFrames> loading,
        List<String> suggestedRule,
        List<String> notes,
        List<Doubt> reasons,
        Optional<Gate> gate) {

    /** The reasons in words. */
    public List<String> doubts() {
        return Doubt.inWords(reasons);
    }

    /** Those that were late, or have more certain compile time than the budget. */
    public List<JudgedFrame> lateOrOverBudget() {
        return options.compiles().budgetNanos().isEmpty()
                ? lateFrames
                : frames.stream()
                        .filter(frame -> frame.isLate() || isOverBudget(frame))
                        .toList();
    }

    /** The frame that a verdict and its advice speak of: the longest that compiles cost, or else may have, or else the longest late one. */
    public Optional<JudgedFrame> worst() {
        return lateFrames.stream()
                .max(Comparator.comparing(JudgedFrame::isLostToCompiles)
                        .thenComparing(JudgedFrame::mayBeLostToCompiles)
                        .thenComparingLong(JudgedFrame::lengthNanos));
    }

    public long lostToCompilesCount() {
        return lateFrames.stream().filter(JudgedFrame::isLostToCompiles).count();
    }

    /** The frames with more certain compile time than the budget. */
    public long overBudgetCount() {
        return lateOrOverBudget().stream().filter(this::isOverBudget).count();
    }

    private boolean isOverBudget(JudgedFrame frame) {
        return frame.certainNanos() > options.compiles().budgetNanos().orElse(Long.MAX_VALUE);
    }
}
