package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** Reads the directories and files in a line table's header into whole paths, by file number. */
final class SourcePaths {
    private static final long CONTENT_PATH = 1;
    private static final long CONTENT_DIRECTORY = 2;

    private record Name(String path, long directory) {}

    private SourcePaths() {}

    static List<String> read(Unit unit, Encoding encoding, ByteCursor in) {
        String compileDirectory = unit.string(unit.root, Entry.COMPILE_DIRECTORY);
        List<String> directories = new ArrayList<>();
        List<String> paths = new ArrayList<>();
        if (encoding.version() >= 5) {
            for (Name name : readNames(unit, encoding, in)) {
                directories.add(directories.isEmpty() ? name.path() : join(compileDirectory, name.path()));
            }
            for (Name name : readNames(unit, encoding, in)) {
                paths.add(resolve(directories, name));
            }
            return paths;
        }
        // Before DWARF 5 both lists count from 1, and directory 0 is the compiler's own.
        directories.add(compileDirectory);
        paths.add("");
        for (String name = in.string(); !name.isEmpty(); name = in.string()) {
            directories.add(join(compileDirectory, name));
        }
        for (String name = in.string(); !name.isEmpty(); name = in.string()) {
            paths.add(resolve(directories, new Name(name, in.uleb128())));
            in.uleb128(); // modification time
            in.uleb128(); // length
        }
        return paths;
    }

    private static List<Name> readNames(Unit unit, Encoding encoding, ByteCursor in) {
        long[] contentsAndForms = new long[2 * in.u8()];
        for (int i = 0; i < contentsAndForms.length; i++) {
            contentsAndForms[i] = in.uleb128();
        }
        long count = in.uleb128();
        if (count < 0 || count > in.remaining()) {
            throw new MalformedException("a line table lists more files than it has bytes");
        }
        List<Name> names = new ArrayList<>();
        while (names.size() < count) {
            String path = "";
            long directory = 0;
            for (int i = 0; i < contentsAndForms.length; i += 2) {
                int form = (int) contentsAndForms[i + 1];
                long value = encoding.read(in, form);
                path = contentsAndForms[i] == CONTENT_PATH ? unit.string(form, value, ".debug_line") : path;
                directory = contentsAndForms[i] == CONTENT_DIRECTORY ? value : directory;
            }
            names.add(new Name(path, directory));
        }
        return names;
    }

    private static String resolve(List<String> directories, Name name) {
        boolean known = name.directory() >= 0 && name.directory() < directories.size();
        return join(known ? directories.get((int) name.directory()) : "", name.path());
    }

    /** Joins as text, since the paths belong to the machine that compiled, which may have run Windows. */
    private static String join(String directory, String name) {
        boolean absolute = name.startsWith("/") || name.startsWith("\\") || name.startsWith(":", 1);
        if (absolute || directory.isEmpty()) {
            return name;
        }
        return directory.endsWith("/") ? directory + name : directory + "/" + name;
    }
}
