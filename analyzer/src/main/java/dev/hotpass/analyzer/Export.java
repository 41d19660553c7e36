package dev.hotpass.analyzer;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.opening.Need;
import dev.hotpass.analyzer.write.export.GeckoWriter;
import dev.hotpass.analyzer.write.export.PerfettoWriter;
import dev.hotpass.formats.copy.Extras;
import dev.hotpass.formats.folded.FoldedWriter;
import dev.hotpass.formats.parquet.ParquetTable;
import dev.hotpass.formats.perfscript.PerfScriptWriter;
import dev.hotpass.formats.pprof.PprofWriter;
import dev.hotpass.formats.simpleperf.TraceWriter;
import dev.hotpass.model.Bystanders;
import dev.hotpass.model.Recording;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Samples in another tool's format, read and ready to be written. */
public final class Export {
    /** The formats that hotpass writes. */
    public enum Format {
        FOLDED,
        PERF_SCRIPT,
        SIMPLEPERF,
        PPROF,
        GECKO,
        PARQUET,
        PERFETTO
    }

    /** One of the files that a format is made of. */
    public interface Part {
        /** Returns a warning for each thing that the format cannot hold. */
        List<String> writeTo(OutputStream out) throws IOException;
    }

    private final Format format;
    private final boolean countsSamples;
    private final Recording recording;
    private final Supplier<CompilerRules> rules;
    private final @Nullable Compiles compiles;
    private final @Nullable FrameReport frames;

    Export(Format format, boolean countsSamples, Recording recording, Supplier<CompilerRules> rules) {
        this(format, countsSamples, recording, rules, null, null);
    }

    /** @param compiles needed for Perfetto's format alone, which shows the frames too if there are any */
    Export(
            Format format,
            boolean countsSamples,
            Recording recording,
            Supplier<CompilerRules> rules,
            @Nullable Compiles compiles,
            @Nullable FrameReport frames) {
        this.compiles = compiles;
        this.frames = frames;
        this.format = format;
        this.countsSamples = countsSamples;
        this.recording = Bystanders.unnamedIn(recording);
        this.rules = rules;
    }

    static Set<Need> needsOf(Format format) {
        return switch (format) {
            case FOLDED -> Set.of();
            case GECKO, PERFETTO -> Set.of(Need.TIMELINE, Need.RULES);
            case PPROF -> Set.of(Need.ADDRESSES, Need.ALL_EVENTS);
            case PERF_SCRIPT, SIMPLEPERF, PARQUET -> Set.of(Need.TIMELINE, Need.ADDRESSES, Need.ALL_EVENTS);
        };
    }

    /** The samples that were lost while recording, if the format cannot show that; else zero. */
    public long unmentionedLostSamples() {
        return format == Format.GECKO || format == Format.PARQUET
                ? recording.facts().lostSamples()
                : 0;
    }

    /** Parquet's tables, by file name. */
    public Map<String, Part> tables() {
        Map<String, Part> tables = new LinkedHashMap<>();
        for (ParquetTable table : ParquetTable.values()) {
            tables.put(table.fileName(), out -> {
                table.write(recording, out);
                return List.of();
            });
        }
        return tables;
    }

    /** For every format but Parquet, which is several {@link #tables}. Returns a warning for each thing that the format cannot hold. */
    public List<String> writeTo(OutputStream out) throws IOException {
        return switch (format) {
            case FOLDED -> {
                FoldedWriter.write(recording, countsSamples, out);
                yield List.of();
            }
            case PERF_SCRIPT -> PerfScriptWriter.write(recording, out);
            case SIMPLEPERF -> TraceWriter.write(recording, out);
            case PPROF -> {
                PprofWriter.write(recording, out);
                yield List.of();
            }
            case PERFETTO -> {
                List<String> losses = PerfettoWriter.write(recording, requireNonNull(compiles), frames, out);
                Extras.appendToPerfetto(recording, out);
                yield losses;
            }
            case GECKO -> GeckoWriter.write(recording, rules.get(), out);
            case PARQUET -> throw new IllegalStateException("Parquet is several files: write each of tables().");
        };
    }
}
