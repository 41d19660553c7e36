package dev.hotpass.analyzer.report;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Passes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a bench found. Times are those of one round. Passes and a file's change compare the last command with the first.
 *
 * @param commands the baseline first
 * @param step the two neighbouring commands between which the time changed most, where there are several and it did
 * @param passes by self time; like the phases and functions, empty without samples or a second command
 * @param profile of the last command; empty without samples
 * @param arePrograms whether the rows of files are the programs that the commands built, for want of files
 * @param files those that changed first, by the time that they added; then the costliest
 * @param growth of the last command: as a whole, and then each large pass
 * @param doubts what keeps a gate from passing
 * @param whyUnsampled a sentence; empty if there are samples
 */
public record Bench(
        int rounds,
        boolean sharesCore,
        List<CommandRow> commands,
        Optional<Step> step,
        List<Diff.Row> passes,
        List<Diff.Row> phases,
        List<Diff.Row> functions,
        Optional<Passes> profile,
        boolean arePrograms,
        List<FileRow> files,
        List<GrowthRow> growth,
        List<Doubt> doubts,
        String whyUnsampled) {
    /**
     * @param label the words in which it differs from the others
     * @param change from the first command, as a share
     * @param error half the width of the change's 95% interval; infinite after one round
     */
    public record CommandRow(
            String command, String label, long cpuNanos, double change, double error, Diff.Verdict verdict) {}

    /** @param after the later command's index */
    public record Step(int after, double change, double error) {}

    /**
     * @param cpuNanos for each command
     * @param hottest the pass that stands out in the last command, or empty
     * @param excess how many times it costs what its size predicts, if that is far more; else zero
     */
    public record FileRow(
            String name,
            long bytes,
            List<Long> cpuNanos,
            double change,
            Diff.Verdict verdict,
            String hottest,
            double excess) {
        public long lastCpuNanos() {
            return cpuNanos.get(cpuNanos.size() - 1);
        }
    }

    /** Time grows as a file's size to this power. */
    public record GrowthRow(String name, double exponent, double error) {}

    public CommandRow last() {
        return commands.get(commands.size() - 1);
    }

    /** Fails if a command is certainly slower than the first by more than this share, and passes if none can be. */
    public Gate gate(double share) {
        List<CommandRow> others = commands.subList(1, commands.size());
        List<Doubt> reasons = new ArrayList<>(doubts);
        others.stream()
                .filter(row -> row.change + row.error > share)
                .forEach(row -> reasons.add(Doubt.Kind.TOO_FEW_ROUNDS.about(row.label, row.change + row.error)));
        return Gatekeeper.judge(
                others.stream()
                        .filter(row -> row.verdict == Diff.Verdict.SLOWER)
                        .mapToDouble(row -> row.change - row.error)
                        .max()
                        .orElse(0),
                others.stream().mapToDouble(row -> row.change + row.error).max().orElse(0),
                reasons,
                share);
    }
}
