package dev.hotpass.formats.perfdata.naming;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.formats.perfdata.container.Features;
import dev.hotpass.formats.perfdata.naming.Module.Kind;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import dev.hotpass.symbolizer.SymbolNames;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns run-time addresses into the recording's frames. */
public final class FrameResolver {
    private final Tables tables;
    private final Modules modules;
    private final ModuleSymbols symbols;
    private final JavaMethods javaMethods;
    private final boolean isSimpleperf;
    private final boolean keepsAddresses;
    private final Map<String, String> readableNames = new HashMap<>();

    public FrameResolver(
            Tables tables, Features features, Modules modules, ModuleSymbols symbols, boolean keepsAddresses) {
        this.tables = tables;
        this.modules = modules;
        this.symbols = symbols;
        this.keepsAddresses = keepsAddresses;
        isSimpleperf = features.isSimpleperf();
        javaMethods = new JavaMethods(features);
    }

    /** The frame, {@linkplain ArtFrames#tag tagged} with its part in running Java. */
    public int resolve(Place place) {
        Mapping mapping = place.mapping();
        long address = place.address();
        long instruction = place.followsCall() ? address - 1 : address;
        Module module = mapping.module;
        long listedAddress = isSimpleperf ? address : mapping.fileOffsetOf(address);
        long elfAddress = symbols.elfAddress(mapping, instruction);
        String symbol = symbols.symbolAt(module, instruction, elfAddress);
        if (place.followsCall() && (symbol == null || symbol.equals("_start"))) {
            // Two returns go to the first byte of a routine, and perf names them after it: a signal handler's, and
            // that of the dynamic linker's _start, which runs on into _dl_start_user.
            String returnedTo = symbols.symbolAt(module, address, elfAddress + 1);
            symbol = returnedTo == null ? symbol : returnedTo;
        }
        if (isSimpleperf && module.kind == Kind.KERNEL_MODULE && (symbol == null || module.embedded == null)) {
            // simpleperf files a module's code under the kernel when it had no file for the module.
            module = modules.kernel();
            elfAddress = address;
            symbol = symbols.symbolAt(module, address, address);
        }
        if (keepsAddresses || symbol == null) {
            return newFrame(module, symbol, listedAddress, elfAddress);
        }
        Integer tagged = module.framesBySymbol.get(symbol);
        if (tagged == null) {
            tagged = newFrame(module, symbol, listedAddress, elfAddress);
            module.framesBySymbol.put(symbol, tagged);
        }
        return tagged;
    }

    private int newFrame(Module module, @Nullable String symbol, long listedAddress, long elfAddress) {
        String name = symbol != null ? readable(symbol) : unnamed(module, elfAddress);
        JavaMethods.Method twin = module.kind == Kind.JAVA_JIT ? javaMethods.interpretedTwin(name) : null;
        int frame = twin != null
                ? intern(twin.name(), new Library(twin.dexPath(), ""), listedAddress, twin.address())
                : intern(name, module.library(), listedAddress, elfAddress);
        return ArtFrames.tag(frame, isSimpleperf ? ArtFrames.roleOf(module, name) : ArtFrames.NATIVE);
    }

    private String unnamed(Module module, long elfAddress) {
        boolean isPlaced = isSimpleperf || module.kind != Kind.UNKNOWN;
        return isPlaced ? Function.unnamed(module.file, elfAddress) : Function.UNKNOWN_NAME;
    }

    private int intern(String name, Library library, long listedAddress, long elfAddress) {
        int function = tables.internFunction(name, library);
        return tables.frames()
                .intern(keepsAddresses ? Frame.at(function, listedAddress, elfAddress) : Frame.of(function));
    }

    private String readable(String symbol) {
        String name = readableNames.get(symbol);
        if (name == null) {
            name = SymbolNames.readable(symbol);
            readableNames.put(symbol, name);
        }
        return name;
    }
}
