package dev.hotpass.analyzer.write.view;

import com.google.common.collect.Streams;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verdict on recordings without frames: stalls for a program that draws, and files and passes for a compiler or a build. */
final class CompilesVerdict {
    private static final int FILES = 3;

    /** A compile, a suspected one or a wait for one. */
    private record Stall(
            int capture,
            long startNanos,
            long nanos,
            SampledThread thread,
            String doing,
            boolean isCertain,
            Work work,
            List<Caller> callers) {}

    private final Compiles compiles;

    private CompilesVerdict(Compiles compiles) {
        this.compiles = compiles;
    }

    static Verdict of(Compiles compiles) {
        CompilesVerdict verdict = new CompilesVerdict(compiles);
        boolean foundNothing = compiles.rows().isEmpty()
                && compiles.suspected().isEmpty()
                && compiles.waits().isEmpty();
        if (compiles.captures().isEmpty()
                || (compiles.drawsNothing() && !compiles.rows().isEmpty())) {
            return verdict.ofPasses();
        } else if (foundNothing) {
            return new Verdict(
                    compiles.reasons().isEmpty()
                            ? Caveats.noCompiler(compiles.passes())
                            : "Cannot tell whether shaders were compiled.",
                    List.of(),
                    new Table(),
                    "",
                    "",
                    "",
                    verdict.notes(),
                    false);
        }
        return verdict.ofStalls();
    }

    private Verdict ofPasses() {
        Passes passes = compiles.passes();
        Amount amount = passes.compile();
        List<Note> notes = compiles.captures().isEmpty() ? new ArrayList<>(Caveats.of(passes)) : notes();
        if (amount.samples() == 0) {
            return new Verdict(Caveats.noKnownCompiler(passes), List.of(), new Table(), "", "", "", notes, false);
        }
        if (compiles.captures().isEmpty()) {
            notes.add(Note.onMethod("Without timestamps, single compiles cannot be told apart."));
        }
        Table table =
                new Table().numbers(Numbers.unitName(passes.event()), "share").names("pass or other work", "phase");
        PassesView.supportedRows(passes, Verdict.ROWS)
                .forEach(row -> table.row(
                        Numbers.weight(row.self().weight(), passes.event().unit()),
                        Numbers.percent(row.self().shareOf(amount)),
                        row.name(),
                        row.phase().label()));
        // Folded weights have no unit, and so say less than their number of samples.
        String answer =
                opening(passes.captureCount(), passes.mayBeOfShaders() ? "shader compilation" : "compiling") + " took "
                        + (passes.event().equals(Event.SAMPLES)
                                ? Numbers.counted(amount.samples(), "sample")
                                : Numbers.withError(amount, passes.event()))
                        + ", or " + Numbers.percent(amount.shareOf(passes.total())) + " of the capture.";
        return new Verdict(
                answer,
                costliestFiles(),
                table,
                passes.hottest()
                        .map(row -> "The largest part is " + row.name() + ", with "
                                + Numbers.percent(row.self().shareOf(amount)) + ".")
                        .orElse(""),
                "",
                "",
                notes,
                true);
    }

    private List<String> costliestFiles() {
        Tally<String> files = new Tally<>();
        compiles.rows()
                .forEach(row ->
                        row.work().programNames().stream().findFirst().ifPresent(name -> files.add(name, row.cpu())));
        return files.keys().size() < 2
                ? List.of()
                : List.of("The costliest files are "
                        + Cells.first(FILES, files.heaviestFirst()).stream()
                                .map(name -> name + " ("
                                        + Wording.millis(files.get(name).weight()) + ")")
                                .collect(Collectors.joining(", "))
                        + ".");
    }

    private static String opening(int captureCount, String subject) {
        return captureCount > 1
                ? "Summed over " + Numbers.counted(captureCount, "capture") + ", " + subject
                : Character.toUpperCase(subject.charAt(0)) + subject.substring(1);
    }

    private Verdict ofStalls() {
        List<String> sentences = new ArrayList<>(compiles.rows().isEmpty() ? List.of() : totals());
        if (!compiles.suspected().isEmpty()) {
            Amount cpu = compiles.suspected().stream().map(Compile::cpu).reduce(Amount.ZERO, Amount::plus);
            sentences.add((compiles.rows().isEmpty() ? "Cannot tell for certain: " : "A further ") + timeOf(cpu, 0)
                    + " in "
                    + Collections.max(compiles.suspected(), Comparator.comparingLong(Compile::wallNanos))
                            .compiler() + " looks like compiling.");
        }
        List<Stall> stalls = stalls();
        if (sentences.isEmpty()) {
            sentences.add(stalls.get(0).thread.name() + " waited for a compile that was not selected.");
        }
        boolean namesPrograms = stalls.stream()
                .limit(Verdict.ROWS)
                .anyMatch(stall -> !stall.work.programCosts().isEmpty());
        Table table = new Table().numbers("at", "lasted").names("thread", "was");
        table = namesPrograms ? table.names("shader") : table;
        for (Stall stall : Cells.first(Verdict.ROWS, stalls)) {
            List<String> cells = new ArrayList<>(List.of(
                    sinceStart(stall), Wording.millis(stall.nanos), nameOf(stall.thread, stall.capture), stall.doing));
            cells.addAll(
                    !namesPrograms
                            ? List.of()
                            : List.of(
                                    stall.work.programCosts().isEmpty()
                                            ? "-"
                                            : Wording.programs(stall.work.programCosts())));
            table.row(cells);
        }
        Stall first = stalls.get(0);
        String noun = isFelt() ? "stall" : "compile";
        return new Verdict(
                sentences.get(0),
                sentences.subList(1, sentences.size()),
                table,
                "The longest " + noun + " was " + Wording.millis(first.nanos) + ", at " + sinceStart(first) + ", when "
                        + nameOf(first.thread, first.capture) + " was " + first.doing
                        + Wording.inPrograms(first.work.programCosts()) + ".",
                Wording.inCallers("The longest was asked for by ", first.callers),
                cureOf(stalls, noun),
                notes(),
                false);
    }

    private boolean isFelt() {
        return !compiles.waits().isEmpty()
                || Stream.concat(compiles.rows().stream(), compiles.suspected().stream())
                        .anyMatch(row -> row.threadKind() != ThreadKind.BACKGROUND);
    }

    /** Those that held up a render or main thread, or else all; the longest first. A suspected one is left out if it mostly is a certain one. */
    private List<Stall> stalls() {
        boolean isFelt = isFelt();
        Predicate<Compile> counts = row -> !isFelt || row.threadKind() != ThreadKind.BACKGROUND;
        Stream<Stall> certain = compiles.rows().stream()
                .filter(counts)
                .map(row -> stallOf(
                        row,
                        true,
                        "compiling in " + row.compiler()
                                + (row.enteredThrough().equals(row.compiler())
                                        ? ""
                                        : " through " + row.enteredThrough())));
        Stream<Stall> suspected = compiles.suspected().stream()
                .filter(counts)
                .filter(row ->
                        compiles.rows().isEmpty() || row.cpu().weight() * 2 > row.wallNanos() - row.starvedNanos())
                .map(row -> stallOf(row, false, "perhaps compiling in " + row.compiler()));
        Stream<Stall> waits = compiles.waits().stream()
                .map(wait -> new Stall(
                        wait.capture(),
                        wait.startNanos(),
                        wait.stalledNanos(),
                        wait.thread(),
                        (wait.isInferred() ? "likely " : "") + "waiting for a "
                                + (wait.suspectedNanos() > wait.compileNanos() ? "suspected " : "") + "compile on "
                                + wait.worker().name(),
                        wait.compileNanos() >= wait.suspectedNanos(),
                        wait.work(),
                        wait.callers()));
        List<Stall> stalls = Streams.concat(certain, waits, suspected)
                .sorted(Comparator.comparingLong(stall -> -stall.nanos))
                .toList();
        return stalls.isEmpty() ? List.of(stallOf(compiles.longest().orElseThrow(), true, "compiling")) : stalls;
    }

    private static Stall stallOf(Compile row, boolean isCertain, String doing) {
        return new Stall(
                row.capture(),
                row.startNanos(),
                row.wallNanos(),
                row.thread(),
                doing,
                isCertain,
                row.work(),
                row.callers());
    }

    private List<String> totals() {
        List<Compiles.Group> threads = compiles.byThreadOfAnyRun();
        // A thread whose stalls are felt comes first, even beside a busier warm-up thread.
        Compiles.Group main = threads.stream()
                .filter(group -> group.longest().threadKind() != ThreadKind.BACKGROUND)
                .findFirst()
                .orElse(threads.get(0));
        long shaderNanos = compiles.rows().stream()
                .filter(row -> row.work().isShader())
                .mapToLong(Compile::wallNanos)
                .sum();
        String subject = shaderNanos * 10
                        < compiles.rows().stream().mapToLong(Compile::wallNanos).sum()
                ? "compiling that no driver or shader compiler asked for"
                : "shader compilation";
        List<String> sentences = new ArrayList<>(List.of(
                opening(compiles.captures().size(), subject) + " took " + timeOf(main.cpu(), main.waitNanos()) + " of "
                        + nameOf(main.longest().thread(), main.longest().capture()) + ", in "
                        + Numbers.counted(main.count(), "compile")
                        + (compiles.hasSlicesAlone() ? ", measured by slices." : ".")));
        if (threads.size() > 1) {
            sentences.add("It took "
                    + timeOf(
                            threads.stream()
                                    .map(Compiles.Group::cpu)
                                    .reduce(Amount.ZERO, Amount::plus)
                                    .minus(main.cpu()),
                            threads.stream()
                                            .mapToLong(Compiles.Group::waitNanos)
                                            .sum()
                                    - main.waitNanos())
                    + " of " + Numbers.counted(threads.size() - 1, "other thread") + ".");
        }
        if (!isFelt()) {
            sentences.add("No render or main thread compiled or waited.");
        }
        return sentences;
    }

    /** For the longest stall that has one. That loading needs no warm-up must not pass for a word on the stalls that do. */
    private String cureOf(List<Stall> stalls, String noun) {
        boolean isFelt = isFelt();
        return stalls.stream()
                .filter(stall -> !stall.work.advice().isEmpty()
                        && (isFelt || stall.work.causeAndCure().isBesidePlay()))
                .min(Comparator.comparing(stall -> stall.work.causeAndCure().isBesidePlay()))
                .map(stall -> Wording.about(
                        (stalls.indexOf(stall) == 0
                                        ? "the longest " + noun
                                        : "the " + noun + " at " + sinceStart(stall))
                                + (stall.isCertain ? "" : ", if it compiled"),
                        stall.work.advice()))
                .orElse("");
    }

    private List<Note> notes() {
        List<Note> notes = new ArrayList<>(Note.of(compiles.reasons()));
        // Beside a certain answer, these only say that there may be more.
        notes.replaceAll(
                note -> compiles.rows().isEmpty() && compiles.suspected().isEmpty() ? note : note.asMinor());
        if (compiles.rows().isEmpty() && !compiles.suspected().isEmpty()) {
            notes.addAll(0, Note.of(Cells.first(1, compiles.reasons())));
        }
        notes.addAll(Caveats.of(compiles));
        if (compiles.captures().size() == 1
                && !compiles.drawsNothing()
                && !compiles.captures().get(0).hasFrames()) {
            boolean hasProbe =
                    !compiles.captures().get(0).facts().probe().calls().isEmpty();
            Note why = hasProbe
                    ? Note.onAnswer(
                            "The program presented no frames that the probe saw.",
                            "To judge frames, give its own log with --frames.")
                    : Note.onAnswer(
                            "The capture does not say where frames begin and end.",
                            "Use hotpass record, or give a log with --frames.");
            notes.add(isFelt() ? why : why.asMinor());
        }
        return notes;
    }

    /** In a system trace many apps have a thread of one name. */
    private String nameOf(SampledThread thread, int capture) {
        CaptureFacts facts = compiles.captures().get(capture).facts();
        String process = facts.processNames().get(thread.pid());
        return thread.name()
                + (compiles.captures().size() > 1 || facts.processNames().size() < 2 || process == null
                        ? ""
                        : " in "
                                + (process.equals(thread.name())
                                        ? "pid " + thread.pid()
                                        : facts.nameOfProcess(thread.pid())));
    }

    private String sinceStart(Stall stall) {
        return Numbers.roughSeconds(stall.startNanos
                - compiles.captures().get(stall.capture).facts().startNanos());
    }

    /** Every wait is traced, so only the part on the CPU has a sampling error. */
    private String timeOf(Amount cpu, long waitNanos) {
        return (compiles.isEstimate() ? "an estimated " : "")
                + (compiles.hasSlicesAlone()
                        ? Numbers.roughMillis(cpu.weight() + waitNanos)
                        : Numbers.roughMillis(cpu.weight() + waitNanos, cpu.weightError()))
                + " ms" + (waitNanos == 0 ? "" : " (" + Numbers.roughMillis(waitNanos) + " ms waiting)");
    }
}
