package dev.hotpass.formats.perfdata.naming;

import dev.hotpass.formats.perfdata.container.EmbeddedFile;
import dev.hotpass.formats.perfdata.container.Features;
import dev.hotpass.formats.perfdata.naming.Module.Kind;
import dev.hotpass.formats.symbols.CaptureBinaries;
import dev.hotpass.formats.symbols.Symbols;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.symbolizer.Binary;
import dev.hotpass.symbolizer.BuildIds;
import dev.hotpass.symbolizer.table.Kallsyms;
import dev.hotpass.symbolizer.table.SymbolTable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Places addresses in their modules, and finds their symbols: first among the capture's own, then in files. */
public final class ModuleSymbols {
    private final Symbols symbols;
    private final Features features;
    private final Modules modules;
    private final CaptureBinaries binaries;
    private byte @Nullable [] recordedKallsyms;
    private @Nullable Kallsyms kallsyms;

    public ModuleSymbols(Symbols symbols, Features features, Modules modules, @Nullable Path captureFile) {
        this.symbols = symbols;
        this.features = features;
        this.modules = modules;
        binaries = new CaptureBinaries(symbols, true, captureFile);
    }

    public void setRecordedKallsyms(byte[] text) {
        recordedKallsyms = text;
    }

    /** Both unwinding and naming ask, each on its own thread. */
    public synchronized @Nullable Binary binary(Module module) {
        if (!module.wasLookedFor) {
            module.wasLookedFor = true;
            boolean isCheckedKernel =
                    module.kind == Kind.KERNEL && !module.file.buildId().isEmpty();
            module.binary = module.kind == Kind.FILE || isCheckedKernel ? binaries.find(module.file) : null;
            if (module.binary == null && module.file.path().equals(Module.VDSO_PATH)) {
                module.binary = ownVdso(module.file.buildId());
            }
        }
        return module.binary;
    }

    /** The address as the module's symbols count it; for a file that is nowhere to be found, an offset. */
    public long elfAddress(Mapping mapping, long address) {
        Module module = mapping.module;
        EmbeddedFile embedded = module.embedded;
        if (module.kind == Kind.KERNEL_MODULE && embedded != null && embedded.codeOffset() != EmbeddedFile.NO_OFFSET) {
            return address - mapping.start - embedded.codeOffset() + embedded.codeAddress();
        } else if (module.kind == Kind.KERNEL) {
            Binary vmlinux = binary(module);
            return vmlinux == null || mapping.start == 0 ? address : address - mapping.start + vmlinux.textAddress();
        } else if (mapping.hasRunTimeSymbols) {
            return address;
        } else if (module.kind == Kind.DEX) {
            return mapping.fileOffsetOf(address);
        } else if (embedded != null) {
            // Without a recorded offset, simpleperf takes the mapping to start at the file's code.
            long codeOffset =
                    embedded.codeOffset() == EmbeddedFile.NO_OFFSET ? mapping.fileOffset : embedded.codeOffset();
            return mapping.fileOffsetOf(address) - codeOffset + embedded.codeAddress();
        }
        Binary binary = binary(module);
        if (binary != null) {
            return binary.elfAddress(mapping.fileOffsetOf(address));
        }
        // Where it knows nothing of a file, simpleperf counts from the start of the mapping.
        return features.embeddedFiles.isEmpty() ? mapping.fileOffsetOf(address) : address - mapping.start;
    }

    /** The symbol as stored, so perhaps mangled. */
    @Nullable
    String symbolAt(Module module, long address, long elfAddress) {
        if (module.listedSymbols == null) {
            module.listedSymbols = module.kind == Kind.GENERATED ? symbols.perfMap(module.file) : SymbolTable.EMPTY;
        }
        String name = nameIn(module.listedSymbols, module.kind == Kind.KERNEL ? address : elfAddress);
        Binary binary = name == null ? binary(module) : null;
        name = binary == null ? name : binary.symbolAt(elfAddress);
        return name == null && module.isInKernel() ? kernelSymbolAt(module, address) : name;
    }

    /** Adds a warning for each file that was found and could not be used, or not in full. */
    public void warn(RecordingBuilder recording) {
        for (String problem : binaries.problems()) {
            recording.warn(problem);
        }
    }

    private @Nullable Binary ownVdso(String buildId) {
        boolean isSameKernel = features.kernelRelease().equals(System.getProperty("os.version"));
        Binary own = isSameKernel ? symbols.store().ownVdso() : null;
        return own != null && (buildId.isEmpty() || BuildIds.same(buildId, own.buildId())) ? own : null;
    }

    /** A list from another boot serves for the kernel, which moves as a whole, but not for its modules. */
    private @Nullable String kernelSymbolAt(Module module, long address) {
        if (kallsyms == null) {
            String buildId = modules.kernel().file.buildId();
            kallsyms = symbols.kernel()
                    .find(recordedKallsyms, buildId, features.kernelRelease(), modules.kernelAnchorAddress);
        }
        long listedAnchor = modules.kernelAnchor.equals("_text")
                ? kallsyms.textAddress()
                : modules.kernelAnchor.equals("_stext") ? kallsyms.stextAddress() : 0;
        long shift =
                listedAnchor == 0 || modules.kernelAnchorAddress == 0 ? 0 : listedAnchor - modules.kernelAnchorAddress;
        return shift != 0 && module.kind != Kind.KERNEL ? null : nameIn(kallsyms.symbols(), address + shift);
    }

    private static @Nullable String nameIn(SymbolTable table, long address) {
        int symbol = table.find(address);
        return symbol == SymbolTable.NONE ? null : table.name(symbol);
    }
}
