package dev.hotpass.formats.symbols;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.symbolizer.Binary;
import dev.hotpass.symbolizer.SymbolNames;
import dev.hotpass.symbolizer.dwarf.SourceFrame;
import dev.hotpass.symbolizer.names.ProguardMapping;
import dev.hotpass.symbolizer.table.SymbolTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces each frame of a capture that has just been read with what binaries and mappings say of it. */
final class FrameNamer {
    private final Symbols symbols;
    private final SymbolOptions options;
    private final @Nullable ProguardMapping javaNames;
    private final Recording recording;
    private final Tables tables;
    private final CheckedBinaries binaries;
    private final Map<String, String> readableNames = new HashMap<>();
    private final boolean expandsInlines;

    FrameNamer(Symbols symbols, @Nullable ProguardMapping javaNames, Recording recording, CheckedBinaries binaries) {
        this.symbols = symbols;
        this.javaNames = javaNames;
        this.recording = recording;
        options = symbols.options();
        tables = recording.tables();
        this.binaries = binaries;
        expandsInlines = options.expandsInlines() && !hasInlinedFrames(tables);
    }

    Recording name() {
        int[][] replacements = new int[tables.frames().size()][];
        StackTable stacks = recording.stacks();
        StackTable newStacks = new StackTable();
        int[] newIds = new int[stacks.size()];
        for (int stack = 1; stack < stacks.size(); stack++) {
            int frame = stacks.frame(stack);
            if (replacements[frame] == null) {
                replacements[frame] = replace(tables.frames().get(frame));
            }
            newIds[stack] = newIds[stacks.parent(stack)];
            for (int replacement : replacements[frame]) {
                newIds[stack] = newStacks.child(newIds[stack], replacement);
            }
        }
        return recording.withStacks(newStacks, newIds);
    }

    /** The frame's function, and after it those inlined into it if they are wanted. */
    private int[] replace(Frame frame) {
        Function function = tables.functions().get(frame.function());
        Library library = tables.libraryOf(function);
        boolean wantsSource = (expandsInlines || options.findsSourceLines())
                && frame.sourceLine().isEmpty()
                && !frame.inlined();
        boolean wantsName = function.origin() != Function.Origin.SYMBOL && options.needsAddresses();
        Binary binary = wantsSource || wantsName ? binaries.find(function.library()) : null;
        long elfAddress = binary == null ? Frame.NO_ADDRESS : binaries.elfAddress(frame, binary);
        String name = function.name();
        if (wantsName) {
            String symbol = binary != null && elfAddress != Frame.NO_ADDRESS
                    ? binary.symbolAt(elfAddress)
                    : kernelSymbol(frame, library);
            name = symbol == null ? name : readable(symbol);
        }
        if (javaNames != null && mayHoldJava(library)) {
            name = javaNames.deobfuscate(name);
        }
        Frame named = frame.withFunction(tables.internFunction(name, library));
        if (!wantsSource || binary == null || elfAddress == Frame.NO_ADDRESS) {
            return new int[] {tables.frames().intern(named)};
        }
        return withSource(named, library, binary.framesAt(elfAddress));
    }

    /** Without {@code --inline} a frame's line is the innermost one, as addr2line and perf give it. */
    private int[] withSource(Frame frame, Library library, List<SourceFrame> innermostFirst) {
        int[] frames = new int[expandsInlines ? innermostFirst.size() : 1];
        for (int i = 0; i < frames.length; i++) {
            SourceFrame source = innermostFirst.get(frames.length - 1 - i);
            String inlinedName = source.function().isEmpty() ? Function.UNKNOWN_NAME : source.function();
            frames[i] = tables.frames()
                    .intern(new Frame(
                            i == 0 ? frame.function() : tables.internFunction(readable(inlinedName), library),
                            frame.listedAddress(),
                            frame.elfAddress(),
                            i == 0 ? frame.symbolOffset() : Frame.NO_ADDRESS,
                            source.file().isEmpty() ? "" : source.file() + ":" + source.line(),
                            i > 0));
        }
        return frames;
    }

    /** The reader of perf.data has tried the list already, and knows how far the kernel moved since it was copied. */
    private @Nullable String kernelSymbol(Frame frame, Library library) {
        if (library.kind() != Library.Kind.KERNEL || recording.facts().source().has(Source.Trait.CHECKED_SYMBOLS)) {
            return null;
        }
        SymbolTable list = symbols.kernel().given().symbols();
        int symbol = list.find(frame.listedAddress());
        return symbol == SymbolTable.NONE ? null : list.name(symbol);
    }

    private String readable(String symbol) {
        return readableNames.computeIfAbsent(symbol, SymbolNames::readable);
    }

    /** Java is found in archives, dex and oat files and JIT caches, under many names; never in a native library. */
    private static boolean mayHoldJava(Library library) {
        return !library.path().endsWith(".so") && library.kind() != Library.Kind.KERNEL;
    }

    /** perf script expands inlined calls itself, unless told not to. */
    private static boolean hasInlinedFrames(Tables tables) {
        for (int frame = 0; frame < tables.frames().size(); frame++) {
            if (tables.frames().get(frame).inlined()) {
                return true;
            }
        }
        return false;
    }
}
