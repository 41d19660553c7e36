package dev.hotpass.formats.pprof;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.proto.pprof.PprofFunction;
import dev.hotpass.proto.pprof.PprofLine;
import dev.hotpass.proto.pprof.PprofLocation;
import dev.hotpass.proto.pprof.PprofMapping;
import dev.hotpass.proto.pprof.PprofProfile;
import dev.hotpass.proto.pprof.PprofSample;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The locations, functions and mappings of a pprof profile. A location is a frame with those inlined into it. */
final class PprofLocations {
    private static final int MAX_LINE_DIGITS = 9;

    private final Recording recording;
    private final Tables tables;
    private final InternTable<String> strings;
    private final InternTable<IntArrayList> locations = new InternTable<>();
    private final InternTable<List<String>> namesAndFiles = new InternTable<>();
    private final InternTable<Library> libraries = new InternTable<>();

    PprofLocations(Recording recording, InternTable<String> strings) {
        this.recording = recording;
        this.tables = recording.tables();
        this.strings = strings;
        programOf(recording).ifPresent(libraries::intern);
    }

    /** pprof takes the first mapping for the program: the file with {@code main}, else an app's own, else the busiest. */
    private static Optional<Library> programOf(Recording recording) {
        Tables tables = recording.tables();
        Amounts totals = Amounts.byStack(recording).summedUp(recording.stacks());
        long[] uses = new long[tables.libraries().size()];
        BitSet holdsMain = new BitSet();
        for (int stack = 1; stack < totals.size(); stack++) {
            Function function = tables.functionOf(recording.stacks().frame(stack));
            uses[function.library()] += totals.samples(stack);
            if (function.name().equals("main") || function.name().equals("android_main")) {
                holdsMain.set(function.library());
            }
        }
        return IntStream.range(0, uses.length)
                .boxed()
                .filter(id -> uses[id] > 0)
                .max(Comparator.comparing(
                                (Integer id) -> tables.libraries().get(id).kind() == Library.Kind.NATIVE_FILE)
                        .thenComparing(id -> holdsMain.get(id))
                        .thenComparing(
                                id -> !tables.libraries().get(id).fileName().contains(".so")
                                        && !tables.libraries().get(id).path().startsWith("["))
                        .thenComparing(id -> tables.libraries().get(id).path().startsWith("/data/"))
                        .thenComparing(id -> uses[id]))
                .map(tables.libraries()::get);
    }

    void addStack(int stack, PprofSample.Builder sample) {
        int[] frames = recording.stacks().framesLeafFirst(stack);
        for (int start = 0, end = 1; start < frames.length; end++) {
            if (end == frames.length || !tables.frames().get(frames[end - 1]).inlined()) {
                sample.addLocationIds(locations.intern(new IntArrayList(frames, start, end - start)) + 1L);
                start = end;
            }
        }
    }

    /** Adds everything that the stacks so far refer to. */
    void addTables(PprofProfile.Builder message) {
        for (int id = 0; id < locations.size(); id++) {
            message.addLocations(locationOf(locations.get(id)).setId(id + 1L));
        }
        // pprof cuts the parameters from a name that equals its linker name, and overloads would merge.
        for (int id = 0; id < namesAndFiles.size(); id++) {
            message.addFunctions(PprofFunction.newBuilder()
                    .setId(id + 1L)
                    .setNameString(strings.intern(namesAndFiles.get(id).get(0)))
                    .setFileString(strings.intern(namesAndFiles.get(id).get(1))));
        }
        // The model does not keep where a library was mapped, so each spans the whole address space.
        for (int id = 0; id < libraries.size(); id++) {
            message.addMappings(PprofMapping.newBuilder()
                    .setId(id + 1L)
                    .setEndAddress(-1)
                    .setPathString(strings.intern(libraries.get(id).path()))
                    .setBuildIdString(strings.intern(libraries.get(id).buildId()))
                    .setHasFunctions(true));
        }
    }

    private PprofLocation.Builder locationOf(IntArrayList frames) {
        Frame outermost = tables.frames().get(frames.topInt());
        Function function = tables.functions().get(outermost.function());
        PprofLocation.Builder location = PprofLocation.newBuilder()
                .setMappingId(libraries.intern(tables.libraryOf(function)) + 1L)
                .setAddress(outermost.listedAddress() == Frame.NO_ADDRESS ? 0 : outermost.listedAddress());
        for (int i = 0; i < frames.size(); i++) {
            location.addLines(lineOf(frames.getInt(i)));
        }
        return location;
    }

    private PprofLine lineOf(int frame) {
        String place = tables.frames().get(frame).sourceLine();
        int colon = place.lastIndexOf(':');
        String digits = place.substring(colon + 1);
        boolean hasLine = colon >= 0
                && !digits.isEmpty()
                && digits.length() <= MAX_LINE_DIGITS
                && digits.chars().allMatch(c -> c >= '0' && c <= '9');
        String file = hasLine ? place.substring(0, colon) : place;
        return PprofLine.newBuilder()
                .setFunctionId(
                        namesAndFiles.intern(List.of(tables.functionOf(frame).name(), file)) + 1L)
                .setLine(hasLine ? Integer.parseInt(digits) : 0)
                .build();
    }
}
