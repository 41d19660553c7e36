package dev.hotpass.symbolizer;

import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.dwarf.DebugInfo;
import dev.hotpass.symbolizer.dwarf.SourceFrame;
import dev.hotpass.symbolizer.elf.ElfFile;
import dev.hotpass.symbolizer.elf.ElfSymbols;
import dev.hotpass.symbolizer.elf.Machine;
import dev.hotpass.symbolizer.elf.PltSymbols;
import dev.hotpass.symbolizer.elf.Section;
import dev.hotpass.symbolizer.recovery.RecoveredFunction;
import dev.hotpass.symbolizer.recovery.Recovery;
import dev.hotpass.symbolizer.table.SymbolTable;
import dev.hotpass.symbolizer.unwind.Architecture;
import dev.hotpass.symbolizer.unwind.CallFrameTable;
import dev.hotpass.symbolizer.unwind.UnwindRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An executable or library together with its debug file. Each table is read when first needed. Damage never throws: it
 * costs the answers that depend on it, and shows in {@link #problems}. Names come back as stored, so perhaps mangled.
 * Thread-safe.
 */
public final class Binary {
    private final Candidate file;
    private final String recordedPath;
    private final DebugFiles debugFiles;
    private final Set<String> problems = new TreeSet<>();
    private final Map<Long, UnwindRule> rules = new HashMap<>();
    private final Map<String, OptionalLong> addressesBySymbol = new HashMap<>();
    private final Recovery recovery;
    private boolean damaged;
    private @Nullable Candidate debugFile;
    private @Nullable SymbolTable symbols;
    private @Nullable SymbolTable stubs;
    private @Nullable DebugInfo debugInfo;
    private @Nullable CallFrameTable callFrames;
    private @Nullable CallFrameTable debugCallFrames;

    Binary(Candidate file, String recordedPath, DebugFiles debugFiles) {
        this.file = file;
        this.recordedPath = recordedPath;
        this.debugFiles = debugFiles;
        recovery = new Recovery(file.elf(), this::symbols, damage -> report(file, damage));
    }

    /** Where the file was found. */
    public String location() {
        return file.location().toString();
    }

    /** The GNU build ID in lower-case hexadecimal, or "". */
    public String buildId() {
        return file.elf().buildId();
    }

    /** The address at which the program headers load the byte at {@code fileOffset}. */
    public long elfAddress(long fileOffset) {
        return file.elf().elfAddress(fileOffset);
    }

    /** The ELF address of {@code .text}, or 0. A kernel is placed by it, since its maps have no file offsets. */
    public long textAddress() {
        Section text = file.elf().section(".text");
        return text == null ? 0 : text.elfAddress();
    }

    /** The symbol that holds the address; a stub that calls another library is {@code name@plt}. */
    public synchronized @Nullable String symbolAt(long elfAddress) {
        SymbolTable table = symbols();
        int symbol = table.find(elfAddress);
        if (symbol == SymbolTable.NONE && PltSymbols.isStub(file.elf(), elfAddress)) {
            table = stubs();
            symbol = table.find(elfAddress);
        }
        return symbol == SymbolTable.NONE ? null : table.name(symbol);
    }

    /** Where the function with this symbol starts, if just one has it. */
    public synchronized OptionalLong addressOf(String symbol) {
        if (addressesBySymbol.isEmpty()) {
            SymbolTable table = symbols();
            for (int i = 0; i < table.size(); i++) {
                addressesBySymbol.merge(
                        table.name(i),
                        OptionalLong.of(table.start(i)),
                        (old, other) -> old.equals(other) ? old : OptionalLong.empty());
            }
        }
        return addressesBySymbol.getOrDefault(symbol, OptionalLong.empty());
    }

    /** What the file tells without symbols of the function that holds the address; null if none is known to. */
    public synchronized @Nullable RecoveredFunction recoveredAt(long elfAddress) {
        return PltSymbols.isStub(file.elf(), elfAddress) ? null : recovery.functionAt(elfAddress);
    }

    /** Whether the binary has passes that can be recovered. */
    public synchronized boolean holdsPasses() {
        return recovery.holdsPasses();
    }

    /**
     * The pass that ran between two adjacent frames of this binary, and left none of its own since it ended in a
     * jump to the callee.
     */
    public synchronized @Nullable RecoveredFunction passBetween(long callerAddress, long calleeAddress) {
        return recovery.passBetween(callerAddress, calleeAddress);
    }

    /** The passes that call the function at an address, if nothing else does; for a stack that lost its callers. */
    public synchronized List<RecoveredFunction> passesThatCall(long elfAddress) {
        return recovery.passesThatCall(elfAddress);
    }

    /**
     * Whether a caller's frame can have this address: false only if the code is known and has no call there. It tells
     * the build that ran from another where neither has names.
     */
    public synchronized boolean mayBeCallSite(long elfAddress) {
        return recovery.mayBeCallSite(elfAddress);
    }

    public synchronized boolean hasSourceLines() {
        return debugFile().elf().hasDwarf();
    }

    /**
     * The function at an address, then those that it was inlined into; never empty. The last has the name of its symbol,
     * which unlike DWARF's tells a clone from the original.
     */
    public synchronized List<SourceFrame> framesAt(long elfAddress) {
        List<SourceFrame> frames = new ArrayList<>();
        Candidate source = debugFile();
        try {
            debugInfo = debugInfo == null ? new DebugInfo(source.elf()) : debugInfo;
            frames.addAll(debugInfo.frames(elfAddress));
        } catch (MalformedException e) {
            report(source, e);
        }
        SourceFrame outer = frames.isEmpty() ? new SourceFrame("", "", 0) : frames.remove(frames.size() - 1);
        String symbol = symbolAt(elfAddress);
        frames.add(symbol == null ? outer : new SourceFrame(symbol, outer.file(), outer.line()));
        return frames;
    }

    /** How to find the caller from an address. Where no table covers it, the rule trusts the frame pointer. */
    public synchronized UnwindRule unwindRuleAt(long elfAddress, Architecture architecture) {
        if (file.elf().machine() != (architecture == Architecture.X86_64 ? Machine.X86_64 : Machine.AARCH64)) {
            return UnwindRule.NONE;
        }
        UnwindRule rule = rules.get(elfAddress);
        if (rule == null) {
            rule = readRule(elfAddress, architecture);
            rules.put(elfAddress, rule);
        }
        return rule;
    }

    /** What was found wrong so far, a sentence each. */
    public synchronized List<String> problems() {
        return List.copyOf(problems);
    }

    private UnwindRule readRule(long elfAddress, Architecture architecture) {
        Candidate source = file;
        try {
            callFrames = callFrames == null ? new CallFrameTable(source.elf()) : callFrames;
            UnwindRule rule = callFrames.ruleAt(elfAddress, architecture);
            if (rule != null) {
                return rule;
            } else if (PltSymbols.isStub(file.elf(), elfAddress)) {
                return UnwindRule.justCalled(architecture);
            }
            source = debugFile();
            if (source.elf() != file.elf()) {
                debugCallFrames = debugCallFrames == null ? new CallFrameTable(source.elf()) : debugCallFrames;
                rule = debugCallFrames.ruleAt(elfAddress, architecture);
            }
            // A debug file alone lacks .eh_frame, which the code has and relies on.
            return rule != null ? rule : file.elf().hasCode() ? UnwindRule.framePointer(architecture) : UnwindRule.NONE;
        } catch (MalformedException e) {
            report(source, e);
            return UnwindRule.NONE;
        }
    }

    /** The file with the most debug information, which may be the binary itself. */
    private Candidate debugFile() {
        if (debugFile == null) {
            debugFile = file;
            try {
                boolean complete = file.elf().hasDwarf() && file.elf().has(".symtab");
                Candidate richer = complete ? null : debugFiles.find(file, recordedPath, problems);
                debugFile = richer == null ? file : richer;
            } catch (MalformedException e) {
                report(file, e);
            }
        }
        return debugFile;
    }

    private SymbolTable symbols() {
        if (symbols == null) {
            SymbolTable.Builder all = new SymbolTable.Builder();
            Candidate source = file.elf().has(".symtab") ? file : debugFile();
            try {
                ElfSymbols.addStatic(source.elf(), all);
            } catch (MalformedException e) {
                report(source, e);
            }
            try {
                ElfSymbols.addDynamic(file.elf(), all);
                ElfFile mini = source.elf().has(".symtab") ? null : file.elf().miniDebugInfo();
                if (mini != null) {
                    ElfSymbols.addStatic(mini, all);
                }
            } catch (MalformedException e) {
                report(file, e);
            }
            symbols = all.build();
        }
        return symbols;
    }

    private SymbolTable stubs() {
        if (stubs == null) {
            try {
                stubs = PltSymbols.read(file.elf(), symbols());
            } catch (MalformedException e) {
                stubs = SymbolTable.EMPTY;
                report(file, e);
            }
        }
        return stubs;
    }

    /** Only the first damage is told: one bad byte can fail a thousand lookups, each in its own words. */
    private void report(Candidate source, MalformedException cause) {
        if (!damaged) {
            problems.add(Candidate.damage(source.location(), cause));
        }
        damaged = true;
    }
}
