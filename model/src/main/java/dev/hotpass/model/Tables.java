package dev.hotpass.model;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;

/**
 * Everything that samples and stacks refer to by id. Libraries and functions are unique. Frames may repeat, and rows
 * of any table may go unused, so results are always keyed by function or by name.
 */
public final class Tables {
    private final InternTable<Library> libraries;
    private final InternTable<Function> functions;
    private final InternTable<Frame> frames;
    private final InternTable<SampledThread> threads = new InternTable<>();
    private final InternTable<Event> events;

    public Tables() {
        libraries = new InternTable<>();
        functions = new InternTable<>();
        frames = new InternTable<>();
        events = new InternTable<>();
    }

    /** Shares all but the threads, which are copied so that more can be added. */
    Tables(Tables shared) {
        libraries = shared.libraries;
        functions = shared.functions;
        frames = shared.frames;
        events = shared.events;
        for (int alias = 0; alias < shared.threads.size(); alias++) {
            threads.append(shared.threads.get(alias));
        }
    }

    /** Tables that can grow apart from these. */
    public Tables copy() {
        Tables copy = new Tables();
        copy.libraries.copyFrom(libraries);
        copy.functions.copyFrom(functions);
        copy.frames.copyFrom(frames);
        copy.threads.copyFrom(threads);
        copy.events.copyFrom(events);
        return copy;
    }

    public InternTable<Library> libraries() {
        return libraries;
    }

    public InternTable<Function> functions() {
        return functions;
    }

    public InternTable<Frame> frames() {
        return frames;
    }

    /** A row for each name that a thread was sampled under; {@link Threads} joins them. */
    public InternTable<SampledThread> threads() {
        return threads;
    }

    public InternTable<Event> events() {
        return events;
    }

    public int internFunction(String name, Library library) {
        return functions.intern(new Function(name, libraries.intern(library)));
    }

    public Function functionOf(int frame) {
        return functions.get(frames.get(frame).function());
    }

    /**
     * A frame's function's name, as rules spell it: an unnamed one's is without its source file. For {@code [unknown]} it is
     * the library instead, and the address if that was kept.
     */
    public String nameOrPlace(int frame) {
        Function function = functionOf(frame);
        Library library = libraryOf(function);
        if (!function.name().equals(Function.UNKNOWN_NAME) || library.kind() != Library.Kind.NATIVE_FILE) {
            return Function.withoutSourceFile(function.name());
        }
        long address = frames.get(frame).listedAddress();
        return address == Frame.NO_ADDRESS ? library.fileName() : Function.unnamed(library, address);
    }

    public Library libraryOf(Function function) {
        return libraries.get(function.library());
    }

    /** Each frame's function as one column, for loops over every stack. */
    public int[] functionsByFrame() {
        int[] column = new int[frames.size()];
        for (int frame = 0; frame < column.length; frame++) {
            column[frame] = frames.get(frame).function();
        }
        return column;
    }
}
