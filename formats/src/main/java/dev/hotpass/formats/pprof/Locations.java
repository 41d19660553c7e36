package dev.hotpass.formats.pprof;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import dev.hotpass.proto.pprof.PprofFunction;
import dev.hotpass.proto.pprof.PprofLine;
import dev.hotpass.proto.pprof.PprofLocation;
import dev.hotpass.proto.pprof.PprofMapping;
import dev.hotpass.proto.pprof.PprofProfile;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Locale;

/** The frames of each location. A frame lists its offset in the file, as in Linux perf's call chains. */
final class Locations {
    private final PprofStrings strings;
    private final Tables tables;
    private final boolean keepsAddresses;
    private final Long2ObjectOpenHashMap<PprofMapping> mappings = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<PprofFunction> functions = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<int[]> framesByLocation = new Long2ObjectOpenHashMap<>();

    Locations(PprofProfile message, PprofStrings strings, Tables tables, boolean keepsAddresses) {
        this.strings = strings;
        this.tables = tables;
        this.keepsAddresses = keepsAddresses;
        for (PprofMapping mapping : message.getMappingsList()) {
            mappings.put(mapping.getId(), mapping);
        }
        for (PprofFunction function : message.getFunctionsList()) {
            functions.put(function.getId(), function);
        }
        for (PprofLocation location : message.getLocationsList()) {
            framesByLocation.put(location.getId(), intern(location));
        }
    }

    int[] framesLeafFirst(long locationId) {
        int[] frames = framesByLocation.get(locationId);
        if (frames == null) {
            throw strings.missing("location", locationId);
        }
        return frames;
    }

    private int[] intern(PprofLocation location) {
        // pprof itself takes a mapping that is not there as none.
        PprofMapping mapping = mappings.getOrDefault(location.getMappingId(), PprofMapping.getDefaultInstance());
        Library library = new Library(
                strings.get(mapping.getPathString()),
                strings.get(mapping.getBuildIdString()).toLowerCase(Locale.ROOT));
        long fileOffset = keepsAddresses && location.getAddress() != 0
                ? location.getAddress() - mapping.getStartAddress() + mapping.getFileOffset()
                : Frame.NO_ADDRESS;
        if (location.getLinesCount() == 0) {
            int function = tables.internFunction(Function.UNKNOWN_NAME, library);
            return new int[] {tables.frames().intern(Frame.at(function, fileOffset, Frame.NO_ADDRESS))};
        }
        int[] frames = new int[location.getLinesCount()];
        for (int i = 0; i < frames.length; i++) {
            frames[i] = intern(location.getLines(i), library, fileOffset, i + 1 < frames.length);
        }
        return frames;
    }

    private int intern(PprofLine line, Library library, long fileOffset, boolean isInlined) {
        PprofFunction function = functions.get(line.getFunctionId());
        if (function == null) {
            throw strings.missing("function", line.getFunctionId());
        }
        String name = strings.get(function.getNameString());
        name = name.isEmpty() ? strings.get(function.getLinkerNameString()) : name;
        String file = strings.get(function.getFileString());
        return tables.frames()
                .intern(new Frame(
                        tables.internFunction(name.isEmpty() ? Function.UNKNOWN_NAME : name, library),
                        fileOffset,
                        Frame.NO_ADDRESS,
                        Frame.NO_ADDRESS,
                        keepsAddresses && !file.isEmpty() ? file + ":" + line.getLine() : "",
                        isInlined));
    }
}
