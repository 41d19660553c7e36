package dev.hotpass.analyzer.opening;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.Analyses;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One capture in memory. What is read at first serves every analysis. The few questions that need it read otherwise,
 * with each frame as it was recorded, with every line, or with wake-ups as samples, read it once more for that.
 */
public final class HeldCapture {
    private static final Set<Need> ANALYSIS_NEEDS = Set.of(Need.CALLERS_LINES);

    private record Reading(boolean findsLines, boolean recovers, boolean keepsWakeUpSamples) {}

    private final Path file;
    private final SymbolOptions symbols;
    private final Supplier<CompilerRules> rules;
    private final Reading firstReading;
    private final Map<Reading, Analyses> analysesByReading = new HashMap<>();

    private HeldCapture(Path file, SymbolOptions symbols, Supplier<CompilerRules> rules, Reading firstReading) {
        this.file = file;
        this.symbols = symbols;
        this.rules = rules;
        this.firstReading = firstReading;
    }

    public static HeldCapture read(Path file, SymbolOptions symbols, Supplier<CompilerRules> rules) {
        boolean findsLines =
                Need.symbolsFor(ANALYSIS_NEEDS, List.of(file), symbols).findsSourceLines();
        HeldCapture held = new HeldCapture(file, symbols, rules, new Reading(findsLines, true, false));
        held.analysesByReading.put(held.firstReading, held.read(held.firstReading, ANALYSIS_NEEDS));
        return held;
    }

    public Path file() {
        return file;
    }

    public Supplier<CompilerRules> rules() {
        return rules;
    }

    public synchronized HeldCapture withRules(Supplier<CompilerRules> others) {
        HeldCapture held = new HeldCapture(file, symbols, others, firstReading);
        held.analysesByReading.put(held.firstReading, new Analyses(first().name(), first().recording(), others));
        return held;
    }

    public synchronized Analyses first() {
        return requireNonNull(analysesByReading.get(firstReading));
    }

    /** A pipe, or a file that has gone since, is answered from what is held. */
    public synchronized Analyses analysesFor(Set<Need> needs, @Nullable String event) {
        boolean isListing = needs.contains(Need.ADDRESSES);
        Set<Need> ofLines = isListing || needs.contains(Need.SOURCE_LINES) ? needs : ANALYSIS_NEEDS;
        Reading reading = new Reading(
                symbolsFor(ofLines).findsSourceLines(),
                !isListing,
                ReadOptions.defaults().forEvent(event).keepsWakeUpSamples());
        return Files.isRegularFile(file)
                ? analysesByReading.computeIfAbsent(reading, key -> read(key, ofLines))
                : analysesByReading.getOrDefault(reading, first());
    }

    private Analyses read(Reading reading, Set<Need> needs) {
        ReadOptions options =
                ReadOptions.defaults().withTimeline().withAddresses().withSymbols(symbolsFor(needs));
        options = reading.recovers ? options.withRecovery() : options;
        options = reading.keepsWakeUpSamples ? options.withWakeUpSamples() : options;
        FolderFacts facts = new FolderFacts(file, true);
        return new Analyses(CaptureInput.nameOf(file), facts.addedTo(CaptureFiles.read(file, options)), rules);
    }

    private SymbolOptions symbolsFor(Set<Need> needs) {
        return Need.symbolsFor(needs, List.of(file), symbols);
    }
}
