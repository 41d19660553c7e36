package dev.hotpass.formats.perfetto;

import com.google.protobuf.ByteString;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.RecentStacks;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.proto.perfetto.Interned;
import dev.hotpass.proto.perfetto.JavaNames;
import dev.hotpass.proto.perfetto.ModuleSymbols;
import dev.hotpass.proto.perfetto.SourcePlace;
import dev.hotpass.proto.perfetto.StackSample;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A trace's stacks as they were recorded. They are named last, because symbols may be appended to the trace. */
final class TraceStacks {
    static final int MISSING = IidTable.MISSING;

    private static final int UNWIND_ERROR = -2;

    private static final Library KERNEL = new Library("[kernel.kallsyms]", "");

    /** Chrome writes a module's id as this many hexadecimal digits, and everything else writes bytes. */
    private static final int TEXT_BUILD_ID_LENGTH = 33;

    /** What control-flow integrity appends to the name of a local function, which then does not demangle. */
    private static final Pattern CFI_SUFFIX = Pattern.compile("\\$[0-9a-f]{32}$");

    private record Place(Library library, long elfAddress) {}

    private record RawFrame(Place place, SourcePlace source) {}

    private final InternTable<RawFrame> frames = new InternTable<>();
    private final StackTable stacks = new StackTable();
    private final RecentStacks recentStacks = new RecentStacks(stacks);
    private final Map<Place, List<SourcePlace>> appendedSymbols = new HashMap<>();
    private final Map<String, Map<String, String>> javaNamesByPackage = new TreeMap<>();

    /** {@link #MISSING} if the packet that defined it, or one of its frames, is not in the trace. */
    int stackOf(long iid, InternedValues interned, int tid) {
        int known = interned.stackIds.get(iid);
        long[] frameIids = known == MISSING ? interned.unusedStacks.get(iid) : null;
        if (frameIids == null || frameIids.length > StackTable.MAX_DEPTH) {
            return known;
        }
        int[] leafFirst = new int[frameIids.length];
        int leaf = leafFirst.length;
        for (long frameIid : frameIids) {
            int id = interned.frameIds.get(frameIid);
            id = id == MISSING ? internFrame(frameIid, interned) : id;
            if (id == MISSING) {
                return MISSING;
            } else if (id != UNWIND_ERROR) {
                leafFirst[--leaf] = id;
            }
        }
        int stack = recentStacks.intern(tid, leafFirst, leaf, leafFirst.length);
        interned.unusedStacks.remove(iid);
        interned.stackIds.put(iid, stack);
        return stack;
    }

    private int internFrame(long iid, InternedValues interned) {
        Interned.Frame frame = interned.frames.get(iid);
        if (frame == null) {
            return MISSING;
        }
        RawFrame raw = rawFrameOf(frame, interned);
        int id = isUnwindError(raw) ? UNWIND_ERROR : frames.intern(raw);
        interned.frameIds.put(iid, id);
        return id;
    }

    int stackOf(StackSample.Stack inline) {
        if (inline.getFramesCount() > StackTable.MAX_DEPTH) {
            return MISSING;
        }
        int stack = StackTable.EMPTY;
        for (SourcePlace source : inline.getFramesList()) {
            stack = stacks.child(stack, frames.intern(new RawFrame(new Place(Library.NONE, Frame.NO_ADDRESS), source)));
        }
        return stack;
    }

    void add(ModuleSymbols symbols) {
        Library library = libraryOf(symbols.getPath(), symbols.getBuildId());
        for (ModuleSymbols.Address address : symbols.getAddressesList()) {
            if (address.getPlacesCount() > 0) {
                appendedSymbols.put(new Place(library, address.getElfAddress()), address.getPlacesList());
            }
        }
    }

    void add(JavaNames names) {
        Map<String, String> originals =
                javaNamesByPackage.computeIfAbsent(names.getPackageName(), unused -> new HashMap<>());
        for (JavaNames.JavaClass type : names.getClassesList()) {
            for (JavaNames.Method method : type.getMethodsList()) {
                // A method that was moved here from another class is given in full.
                originals.put(
                        type.getObfuscated() + "." + method.getObfuscated(),
                        method.getOriginal().contains(".")
                                ? method.getOriginal()
                                : type.getOriginal() + "." + method.getOriginal());
            }
        }
    }

    /** Returns the recording's id for each of these stacks. */
    int[] copyTo(RecordingBuilder recording, boolean keepsAddresses) {
        int[][] named = new int[frames.size()][];
        int[] ids = new int[stacks.size()];
        for (int stack = 1; stack < ids.length; stack++) {
            int frame = stacks.frame(stack);
            if (named[frame] == null) {
                named[frame] = name(frames.get(frame), recording.tables(), keepsAddresses);
            }
            ids[stack] = ids[stacks.parent(stack)];
            for (int id : named[frame]) {
                ids[stack] = recording.stacks().child(ids[stack], id);
            }
        }
        return ids;
    }

    /** The frame's function, and after it those inlined into it. */
    private int[] name(RawFrame frame, Tables tables, boolean keepsAddresses) {
        Library library = frame.place.library;
        long elfAddress = frame.place.elfAddress;
        List<SourcePlace> innermostFirst = appendedSymbols.getOrDefault(
                frame.place,
                appendedSymbols.getOrDefault(
                        new Place(new Library(library.path(), ""), elfAddress), List.of(frame.source)));
        int[] ids = new int[innermostFirst.size()];
        for (int i = 0; i < ids.length; i++) {
            SourcePlace source = innermostFirst.get(ids.length - 1 - i);
            String name = source.getFunction().isEmpty() && i == 0 ? frame.source.getFunction() : source.getFunction();
            if (name.isEmpty()) {
                name = elfAddress == Frame.NO_ADDRESS ? Function.UNKNOWN_NAME : Function.unnamed(library, elfAddress);
            }
            long address = keepsAddresses ? elfAddress : Frame.NO_ADDRESS;
            String line = source.getFile().isEmpty() ? "" : source.getFile() + ":" + source.getLine();
            ids[i] = tables.frames()
                    .intern(new Frame(
                            tables.internFunction(
                                    deobfuscated(CFI_SUFFIX.matcher(name).replaceFirst(""), library), library),
                            address,
                            address,
                            Frame.NO_ADDRESS,
                            line,
                            i > 0));
        }
        return ids;
    }

    /** An app's code lies in a folder that bears its package's name, unless it was compiled while running. */
    private String deobfuscated(String name, Library library) {
        for (Map.Entry<String, Map<String, String>> app : javaNamesByPackage.entrySet()) {
            String original = app.getValue().get(name);
            if (original != null
                    && (library.path().contains(app.getKey()) || library.path().contains("jit-cache"))) {
                return original;
            }
        }
        return name;
    }

    /** The recorder puts a made-up frame where unwinding failed. Without it the stack is seen to be cut off. */
    private static boolean isUnwindError(RawFrame frame) {
        return frame.source.getFunction().startsWith("ERROR ")
                && frame.place.library.fileName().isEmpty();
    }

    private static RawFrame rawFrameOf(Interned.Frame frame, InternedValues interned) {
        Interned.Mapping mapping =
                interned.mappings.getOrDefault(frame.getMappingIid(), Interned.Mapping.getDefaultInstance());
        StringBuilder path = new StringBuilder();
        for (long iid : mapping.getPathPartIidsList()) {
            String part = InternedValues.textOf(interned.pathParts, iid);
            path.append(part.startsWith("/") ? "" : "/").append(part);
        }
        Library library =
                libraryOf(path.toString(), interned.buildIds.getOrDefault(mapping.getBuildIdIid(), ByteString.EMPTY));
        boolean hasAddress = frame.getElfAddress() != 0 || library.kind() == Library.Kind.NATIVE_FILE;
        return new RawFrame(
                new Place(library, frame.hasElfAddress() && hasAddress ? frame.getElfAddress() : Frame.NO_ADDRESS),
                SourcePlace.newBuilder()
                        .setFunction(InternedValues.textOf(interned.functionNames, frame.getFunctionNameIid()))
                        .setFile(InternedValues.textOf(interned.sourcePaths, frame.getSourcePathIid()))
                        .setLine(frame.getLine())
                        .build());
    }

    /** Spells a path as simpleperf does, which is what rules and symbol folders expect. */
    private static Library libraryOf(String path, ByteString buildId) {
        if (path.equals("/kernel")) {
            return KERNEL;
        }
        String spelt = path.startsWith("/[") || path.equals("/") ? path.substring(1) : path;
        return new Library(
                spelt.contains(".apk!/") ? spelt : spelt.replace(".apk!", ".apk!/"),
                buildId.size() == TEXT_BUILD_ID_LENGTH
                        ? buildId.toStringUtf8().toLowerCase(Locale.ROOT)
                        : HexFormat.of().formatHex(buildId.toByteArray()));
    }
}
