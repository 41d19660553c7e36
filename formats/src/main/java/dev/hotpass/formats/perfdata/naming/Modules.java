package dev.hotpass.formats.perfdata.naming;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.formats.perfdata.container.EmbeddedFile;
import dev.hotpass.formats.perfdata.container.Features;
import dev.hotpass.formats.perfdata.container.RecordType;
import dev.hotpass.formats.perfdata.container.SampleRecord;
import dev.hotpass.formats.perfdata.naming.Module.Kind;
import dev.hotpass.model.Function;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.table.SymbolTable;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Turns map records into mappings, of modules that are shared by path and build ID. */
public final class Modules {
    private static final int MAP_HAS_BUILD_ID = 1 << 14;
    private static final int EXECUTABLE = 4;
    private static final int SIMPLEPERF_JIT_MAP = 0x4000;
    private static final List<String> NOT_FILES =
            List.of("//anon", "/dev/zero", "/anon_hugepage", "/memfd:", "/SYSV", "[heap]", "[stack", "[anon");

    public final AddressSpace kernelSpace = new AddressSpace();
    /** For addresses that nothing maps. */
    public final Mapping unknown;

    /** The symbol by which Linux perf placed the kernel, {@code _text} or {@code _stext}, and where that was. */
    String kernelAnchor = "";

    long kernelAnchorAddress;

    private final Features features;
    private final Map<Library, Module> modules = new HashMap<>();

    public Modules(Features features) {
        this.features = features;
        Library nowhere = new Library(features.isSimpleperf() ? "unknown" : Function.UNKNOWN_NAME, "");
        unknown = new Mapping(0, 0, 0, new Module(Kind.UNKNOWN, nowhere, null), true);
    }

    Module kernel() {
        return module(Kind.KERNEL, Features.KERNEL_PATH, "");
    }

    /** Reads what follows the process and thread IDs in either kind of map record. */
    public void map(int type, int flags, ByteCursor in, int pid, AddressSpace userSpace) {
        long start = in.u64();
        long size = in.u64();
        long end = Long.compareUnsigned(start + size, start) < 0 ? -1 : start + size;
        long fileOffset = in.u64();
        String buildId = "";
        int protection = EXECUTABLE;
        if (type == RecordType.MMAP2) {
            ByteCursor identity = in.take(24);
            if ((flags & MAP_HAS_BUILD_ID) != 0) {
                buildId = HexFormat.of().formatHex(identity.bytes(Math.min(20, identity.s32() & 0xff)));
            }
            protection = (int) in.u64();
        }
        String path = in.string();
        if (SampleRecord.isKernelMode(flags)) {
            kernelSpace.add(new Mapping(start, end, start, kernelModule(path, buildId, fileOffset), true));
        } else if (features.isSimpleperf()) {
            Module module = androidModule(type == RecordType.MMAP2 && path.equals("//anon") ? "[unknown]" : path);
            userSpace.add(new Mapping(start, end, fileOffset, module, (protection & SIMPLEPERF_JIT_MAP) != 0));
        } else if (!isFile(path) && (protection & EXECUTABLE) != 0) {
            userSpace.add(
                    new Mapping(start, end, start, module(Kind.GENERATED, "/tmp/perf-" + pid + ".map", ""), true));
        } else {
            // A 32-bit process has another vdso, under the same name.
            String name = path.equals(Module.VDSO_PATH) && start >>> 32 == 0 ? "[vdso32]" : path;
            userSpace.add(new Mapping(start, end, fileOffset, module(Kind.FILE, name, buildId), false));
        }
    }

    /** The kernel announces each BPF program that it compiles: address, size, kind, flags and name. */
    public void mapKernelSymbol(ByteCursor in) {
        long start = in.u64();
        long size = in.u32();
        boolean isRemoval = (in.s32() >> 16 & 1) != 0;
        String name = in.string();
        if (!isRemoval) {
            Module module = new Module(Kind.GENERATED, new Library(name, ""), null);
            SymbolTable.Builder symbols = new SymbolTable.Builder();
            symbols.add(start, size, SymbolTable.Binding.LISTED, name);
            module.listedSymbols = symbols.build();
            kernelSpace.add(new Mapping(start, start + size, start, module, true));
        }
    }

    /** simpleperf embeds a process's {@code perf-PID.map}, and writes no map record for it. */
    public AddressSpace newAddressSpace(int pid) {
        AddressSpace space = new AddressSpace();
        EmbeddedFile list = features.embeddedFiles.get("perf-" + pid + ".map");
        if (list != null) {
            Module module = module(Kind.GENERATED, list.path(), "");
            for (int symbol = 0; symbol < list.symbols().size(); symbol++) {
                long start = list.symbols().start(symbol);
                space.add(new Mapping(start, list.symbols().end(symbol), start, module, true));
            }
        }
        return space;
    }

    private Module kernelModule(String path, String buildId, long anchorAddress) {
        if (path.startsWith(Features.KERNEL_PATH)) {
            kernelAnchor = path.substring(Features.KERNEL_PATH.length());
            kernelAnchorAddress = anchorAddress;
            return module(Kind.KERNEL, Features.KERNEL_PATH, buildId);
        }
        return path.startsWith("[bpf]") ? kernel() : module(Kind.KERNEL_MODULE, path, buildId);
    }

    private Module androidModule(String path) {
        EmbeddedFile embedded = features.embeddedFiles.get(path);
        if (embedded != null && embedded.type() == EmbeddedFile.DEX) {
            return module(Kind.DEX, path, "");
        }
        boolean isJit = path.contains(Module.APP_JIT_CACHE)
                || path.contains(Module.ZYGOTE_JIT_CACHE)
                || path.startsWith("TemporaryFile", path.lastIndexOf('/') + 1);
        return module(isJit ? Kind.JAVA_JIT : Kind.FILE, path, "");
    }

    /** Synchronized, since the thread that names frames asks for the kernel. */
    private synchronized Module module(Kind kind, String path, String buildIdInMap) {
        Library file = new Library(path, buildIdInMap.isEmpty() ? features.buildId(path) : buildIdInMap);
        // There is one kernel, which later callers ask for without its build ID.
        Library key = kind == Kind.KERNEL ? Library.NONE : file;
        Module module = modules.get(key);
        if (module == null) {
            module = new Module(kind, file, features.embeddedFiles.get(path));
            modules.put(key, module);
        }
        return module;
    }

    private static boolean isFile(String path) {
        for (String prefix : NOT_FILES) {
            if (path.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }
}
