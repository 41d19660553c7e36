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

/** Sentences on what limits a compile report, and how to record a capture that does better. */
public final class Caveats {
    /** With fewer, a compile that takes a few percent of the time can go unsampled. */
    static final int FEW_SAMPLES = 100;

    static final String INFERRED_STATES =
            "The capture has no switch records, so waits and time starved are inferred from the silences between samples. Record with perf's --switch-events or simpleperf's --trace-offcpu to have them measured.";

    static final String INFERRED_WAKERS =
            "The capture has no wake-ups, so whom a thread waited for is inferred from timing. Record with perf's -e sched:sched_waking, or Perfetto's sched/sched_waking, to have it measured.";

    static final String SLICES_ALONE =
            "The trace has no stack samples, so compiles are measured by slices: one that no slice marks is not seen, and passes cannot be named. Record with the linux.perf data source too, or name your engine's slices with --rules.";

    static final String SLICES_WITHOUT_SWITCHES =
            "The trace has no scheduling, so time off the CPU counts as work. Record sched/sched_switch to tell them apart.";

    private Caveats() {}

    /** As {@link #of(Passes)}, and what slices add to it. */
    public static List<String> of(Compiles compiles) {
        List<String> notes = compiles.hasSlicesAlone() ? new ArrayList<>() : of(compiles.passes());
        compiles.captures().stream()
                .flatMap(capture -> ofWarmCache(
                        capture,
                        compiles.rows().stream().allMatch(row -> row.wallNanos() < FrameOptions.DEFAULT.frameNanos()))
                        .stream())
                .distinct()
                .forEach(notes::add);
        long markedCount =
                compiles.rows().stream().filter(Compile::isMeasuredBySlices).count();
        if (compiles.captures().stream().anyMatch(Compiles.Origin::hasSlicesAlone)) {
            notes.add(SLICES_ALONE);
        } else if (markedCount > 0) {
            notes.add("Measured by slices, and not from samples: " + Numbers.counted(markedCount, "compile")
                    + ". hotpass passes counts samples alone.");
        }
        if (compiles.rows().stream()
                .anyMatch(row -> row.isMeasuredBySlices()
                        && !compiles.captures().get(row.capture()).hasSwitches())) {
            notes.add(SLICES_WITHOUT_SWITCHES);
        }
        return notes;
    }

    /** A driver that finds its programs in its disk cache compiles next to nothing, and a player's first run is not like that. */
    static List<String> ofWarmCache(Compiles.Origin capture, boolean isCalm) {
        return isCalm && capture.facts().run().cache() == RunFacts.Cache.ON
                ? List.of(
                        "The drivers' shader caches were on, and may have been warm. To see a first run, record without --no-cold.")
                : List.of();
    }

    public static List<String> of(Passes passes) {
        Quality quality = passes.quality();
        List<String> notes = new ArrayList<>();

        if (passes.cacheLoads().samples() > 0) {
            notes.add("Loading cached binaries, which is no part of compile time: "
                    + Numbers.amount(passes.cacheLoads(), passes.event()) + ".");
        }
        if (quality.lacksCallGraphs()) {
            notes.add(
                    "The capture has no call graphs, so callers, phases and most passes cannot be told, and compile time is too low."
                            + " Record with simpleperf record -g, or perf record --call-graph dwarf.");
        }
        if (quality.samples() == 0) {
            notes.add("No sample is left to judge by. Check the filters; hotpass info says what is there.");
        } else if (quality.samples() < FEW_SAMPLES
                && !passes.event().offCpu()
                && passes.event().countsSamples()) {
            notes.add("Only " + Numbers.counted(quality.samples(), "sample")
                    + ": too few to rule a compile in or out with confidence."
                    + " Record for longer, or faster with simpleperf's -f 4000 or perf's -F 4000.");
        }
        addMissingSymbols(passes, notes);
        if (quality.cutOff() > 0 && passes.compile().samples() > 0) {
            notes.add(Numbers.counted(quality.cutOff(), "stack") + " ("
                    + Numbers.percent((double) quality.cutOff() / (double) quality.samples())
                    + (quality.cutOff() == 1 ? ") was" : ") were") + " cut off before the root; "
                    + (quality.lacksTimeline()
                            ? "without a timeline they count by their own frames alone."
                            : quality.attributed() == 0
                                    ? "they count by the frames that they have."
                                    : Numbers.grouped(quality.attributed())
                                            + " of them took a compiler, phase or pass from neighbouring samples."));
        }
        if (quality.lost() > 0) {
            notes.add(
                    Numbers.counted(quality.lost(), "sample") + (quality.lost() == 1 ? " was" : " were")
                            + " lost while recording, so times may be too low. Record at a lower rate, or with a larger buffer (perf's -m).");
        }
        return notes;
    }

    private static void addMissingSymbols(Passes passes, List<String> notes) {
        Quality quality = passes.quality();
        long compileSamples = passes.compile().samples();
        if (passes.isRankingIncomplete()) {
            notes.add(incompleteRanking(passes));
        }
        if (!quality.strippedCompilerFiles().isEmpty()) {
            notes.add(stripped(quality));
        } else if (quality.unnamedCompile() * 2 > compileSamples
                && passes.passes().isEmpty()) {
            notes.add("Most compile samples have no symbols, so passes cannot be named. "
                    + SymbolAdvice.sentences(List.of()));
        }
        // A driver that has its compiler's names leaves a few addresses unnamed too.
        if (quality.unnamedDriver() > 0
                && (passes.passes().isEmpty() || !quality.strippedDrivers().isEmpty())) {
            notes.add("Not counted as compile time: " + Numbers.counted(quality.unnamedDriver(), "sample")
                    + " in a GPU driver without symbols ("
                    + Numbers.weight(
                            quality.unnamedDriverWeight(), passes.event().unit()) + " "
                    + Numbers.unitName(passes.event())
                    + "), where compiling cannot be told from drawing for certain. "
                    + SymbolAdvice.sentences(quality.strippedDrivers())
                    + " Or name your own compile calls with --rules.");
        } else if (compileSamples == 0 && quality.unnamed() * 2 > quality.samples()) {
            notes.add("Most samples have no symbols, so a compiler could go unrecognized. "
                    + SymbolAdvice.sentences(List.of()));
        }
    }

    static String incompleteRanking(Passes passes) {
        return "The ranking of passes is incomplete: " + Numbers.amount(passes.inUnnamedPasses(), passes.event())
                + ", ran in passes that have no name. "
                + SymbolAdvice.sentences(passes.unnamedPasses().stream()
                        .map(Passes.UnnamedPass::library)
                        .toList());
    }

    static String stripped(Quality quality) {
        List<String> names = quality.strippedCompilers();
        return String.join(" and ", names) + (names.size() == 1 ? " is" : " are")
                + " stripped, so the compile time there is counted but its passes cannot be named. "
                + SymbolAdvice.sentences(quality.strippedCompilerFiles());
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

    static void addTo(Document document, Passes passes, List<String> ownNotes, List<String> caveats) {
        addTo(document, passes, ownNotes, caveats, List.of());
    }

    /** @param saidAlready the notes that stand at the top of the document */
    static void addTo(
            Document document, Passes passes, List<String> ownNotes, List<String> caveats, List<String> saidAlready) {
        List<String> notes = new ArrayList<>(ownNotes);
        notes.addAll(caveats);
        for (String note : notes) {
            if (!saidAlready.contains(note)) {
                document.paragraph(note);
            }
        }
        document.data()
                .withAmount("cache_load_", passes.cacheLoads())
                .with("cut_off_samples", passes.quality().cutOff())
                .with("attributed_samples", passes.quality().attributed())
                .with("notes", notes);
    }
}
