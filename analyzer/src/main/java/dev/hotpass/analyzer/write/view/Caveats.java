package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.SymbolAdvice;
import java.util.ArrayList;
import java.util.List;

/** What limits a compile report, and how to record a capture that does better. */
public final class Caveats {
    /** With fewer, a compile that takes a few percent of the time can go unsampled. */
    static final int FEW_SAMPLES = 100;

    static final Note INFERRED_STATES = new Note(
            Note.Kind.METHOD,
            0,
            "The capture has no switch records, so waits and time starved are inferred from the silences between samples.",
            "Record with perf's --switch-events or simpleperf's --trace-offcpu to have them measured.");
    static final Note INFERRED_WAKERS = new Note(
            Note.Kind.METHOD,
            0,
            "The capture has no wake-ups, so whom a thread waited for is inferred from timing.",
            "Record with perf's -e sched:sched_waking, or Perfetto's sched/sched_waking, to have it measured.");
    static final Note SLICES_ALONE = Note.onAnswer(
            "The trace has no stack samples, so a compile that no slice marks is not seen, and passes cannot be named.",
            "Record with the linux.perf data source too.");
    static final Note SLICES_WITHOUT_SWITCHES = new Note(
            Note.Kind.METHOD,
            0,
            "The trace has no scheduling, so time off the CPU counts as work.",
            "Record sched/sched_switch to tell them apart.");

    private Caveats() {}

    /** As {@link #of(Passes)}, and what slices add to it. */
    public static List<Note> of(Compiles compiles) {
        // With times, the driver's unnamed code has been searched for compiles, and the doubts say what is left.
        List<Note> notes = compiles.hasSlicesAlone()
                ? new ArrayList<>()
                : of(
                        compiles.passes(),
                        compiles.rows().isEmpty()
                                        && compiles.suspected().isEmpty()
                                        && compiles.reasons().isEmpty()
                                ? Note.Kind.ANSWER
                                : Note.Kind.RANKING);
        boolean isCalm = compiles.rows().stream().allMatch(row -> row.wallNanos() < FrameOptions.DEFAULT.frameNanos());
        compiles.captures().forEach(capture -> notes.addAll(ofWarmCache(capture, isCalm)));
        long markedCount =
                compiles.rows().stream().filter(Compile::isMeasuredBySlices).count();
        if (compiles.captures().stream().anyMatch(Compiles.Origin::hasSlicesAlone)) {
            notes.add(SLICES_ALONE);
        } else if (markedCount > 0) {
            notes.add(Note.onMethod("Measured by slices, and not from samples: "
                    + Numbers.counted(markedCount, "compile") + ". hotpass passes counts samples alone."));
        }
        if (compiles.rows().stream()
                .anyMatch(row -> row.isMeasuredBySlices()
                        && !compiles.captures().get(row.capture()).hasSwitches())) {
            notes.add(SLICES_WITHOUT_SWITCHES);
        }
        return notes;
    }

    /** A driver that finds its programs in its disk cache compiles next to nothing, and a player's first run is not like that. */
    static List<Note> ofWarmCache(Compiles.Origin capture, boolean isCalm) {
        return isCalm && capture.facts().run().cache() == RunFacts.Cache.ON
                ? List.of(Note.onAnswer(
                        "The drivers' shader caches were on, and may have been warm.",
                        "To see a first run, record with --cold."))
                : List.of();
    }

    public static List<Note> of(Passes passes) {
        return of(passes, Note.Kind.ANSWER);
    }

    /** @param ofUnnamedDriver what the time in a driver without names bears on */
    private static List<Note> of(Passes passes, Note.Kind ofUnnamedDriver) {
        Quality quality = passes.quality();
        long compileCount = passes.compile().samples();
        List<Note> notes = new ArrayList<>();
        if (passes.cacheLoads().samples() > 0) {
            notes.add(new Note(
                    Note.Kind.ANSWER,
                    beside(passes.cacheLoads().samples(), compileCount),
                    "Loading cached binaries, which is no part of compile time: "
                            + Numbers.amount(passes.cacheLoads(), passes.event()) + ".",
                    ""));
        }
        if (quality.lacksCallGraphs()) {
            notes.add(Note.onAnswer(
                    "The capture has no call graphs, so callers, phases and most passes cannot be told, and compile time is too low.",
                    "Record with simpleperf record -g, or perf record --call-graph dwarf."));
        }
        if (quality.samples() == 0) {
            notes.add(Note.onAnswer(
                    "No sample is left to judge by.", "Check the filters; hotpass info says what is there."));
        } else if (quality.samples() < FEW_SAMPLES
                && !passes.event().offCpu()
                && passes.event().countsSamples()) {
            notes.add(Note.onAnswer(
                    "Only " + Numbers.counted(quality.samples(), "sample")
                            + ": too few to rule a compile in or out with confidence.",
                    "Record for longer, or sample faster."));
        }
        addMissingSymbols(passes, ofUnnamedDriver, notes);
        if (quality.cutOff() > 0 && compileCount > 0) {
            notes.add(new Note(
                    Note.Kind.RANKING,
                    (double) (quality.cutOff() - quality.attributed()) / (double) quality.samples(),
                    Numbers.counted(quality.cutOff(), "stack") + " ("
                            + Numbers.percent((double) quality.cutOff() / (double) quality.samples())
                            + (quality.cutOff() == 1 ? ") was" : ") were") + " cut off before the root; "
                            + (quality.lacksTimeline()
                                    ? "without a timeline they count by their own frames alone."
                                    : quality.attributed() == 0
                                            ? "they count by the frames that they have."
                                            : Numbers.grouped(quality.attributed())
                                                    + " of them took a compiler, phase or pass from neighbouring samples."),
                    ""));
        }
        if (quality.lost() > 0) {
            notes.add(new Note(
                    Note.Kind.ANSWER,
                    beside(quality.lost(), compileCount == 0 ? quality.samples() : compileCount),
                    Numbers.counted(quality.lost(), "sample") + (quality.lost() == 1 ? " was" : " were")
                            + " lost while recording, so times may be too low.",
                    "Record at a lower rate, or with a larger buffer (perf's -m)."));
        }
        return notes;
    }

    /** The share of some samples, were they added to others. */
    private static double beside(long count, long otherCount) {
        return (double) count / (double) (count + otherCount);
    }

    private static void addMissingSymbols(Passes passes, Note.Kind ofUnnamedDriver, List<Note> notes) {
        Quality quality = passes.quality();
        long compileCount = passes.compile().samples();
        if (passes.isRankingIncomplete()) {
            notes.add(new Note(
                    Note.Kind.RANKING,
                    1,
                    "The ranking of passes is incomplete: " + Numbers.amount(passes.inUnnamedPasses(), passes.event())
                            + ", ran in passes that have no name.",
                    SymbolAdvice.sentences(passes.unnamedPasses().stream()
                            .map(Passes.UnnamedPass::library)
                            .toList())));
        }
        double outsidePasses = 1 - passes.inPasses().shareOf(passes.compile());
        if (!quality.strippedCompilerFiles().isEmpty()) {
            notes.add(stripped(quality, outsidePasses));
        } else if (quality.unnamedCompile() * 2 > compileCount
                && passes.passes().isEmpty()) {
            notes.add(new Note(
                    Note.Kind.RANKING,
                    1,
                    "Most compile samples have no symbols, so passes cannot be named.",
                    SymbolAdvice.sentences(List.of())));
        }
        // A driver that has its compiler's names leaves a few addresses unnamed too.
        if (quality.unnamedDriver() > 0
                && (passes.passes().isEmpty() || !quality.strippedDrivers().isEmpty())) {
            notes.add(new Note(
                    ofUnnamedDriver,
                    beside(
                            quality.unnamedDriver(),
                            compileCount == 0 ? quality.samples() - quality.unnamedDriver() : compileCount),
                    "Not counted as compile time: "
                            + Numbers.amount(
                                    new Amount(quality.unnamedDriver(), quality.unnamedDriverWeight()), passes.event())
                            + ", in a GPU driver without symbols, where compiling cannot be told from drawing for certain.",
                    SymbolAdvice.sentences(quality.strippedDrivers())));
        } else if (compileCount == 0 && quality.unnamed() * 2 > quality.samples()) {
            notes.add(Note.onAnswer(
                    "Most samples have no symbols, so a compiler could go unrecognized.",
                    SymbolAdvice.sentences(List.of())));
        }
    }

    /** @param size the share of compile time that could lie in its passes */
    static Note stripped(Quality quality, double size) {
        List<String> names = quality.strippedCompilers();
        return new Note(
                Note.Kind.RANKING,
                size,
                String.join(" and ", names) + (names.size() == 1 ? " is" : " are")
                        + " stripped, so the compile time there is counted but its passes cannot be named.",
                SymbolAdvice.sentences(quality.strippedCompilerFiles()));
    }

    static String noCompiler(Passes passes) {
        return "No shader compilation was found in " + Numbers.amount(passes.total(), passes.event()) + ".";
    }

    /** For a report that has not looked for suspected compiles. */
    static String noKnownCompiler(Passes passes) {
        Quality quality = passes.quality();
        return quality.strippedDrivers().isEmpty()
                ? noCompiler(passes)
                : "Cannot tell: no known compiler ran, but "
                        + Numbers.amount(
                                new Amount(quality.unnamedDriver(), quality.unnamedDriverWeight()), passes.event())
                        + ", ran in a driver without names. Given timestamps, hotpass compiles lists the bursts there that look like compiling.";
    }

    static void addFields(Document document, Passes passes) {
        document.data()
                .withAmount("cache_load_", passes.cacheLoads())
                .with("cut_off_samples", passes.quality().cutOff())
                .with("attributed_samples", passes.quality().attributed());
    }
}
