package dev.hotpass.symbolizer.recovery;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a function's source file by the path that its assertions and logs pass on, as {@code __FILE__}. */
final class SourceFiles {
    /** No header: its assertions are inlined into the functions of every file. */
    private static final Pattern PATH = Pattern.compile("(?:[^ %]*[/\\\\])?(\\w[\\w.+-]+\\.(?:c|cc|cpp|cxx))");

    private SourceFiles() {}

    /** The file's name without its folders; "" unless the function refers to just one. */
    static String nameIn(LoadedImage image, long function) {
        Set<String> names = new HashSet<>();
        for (long address : image.addressesIn(function)) {
            String text = image.stringAt(address);
            String name = nameOf(text);
            // A linker lets a string end in another, but chance bytes in x86 code can point into a name as well.
            if (!name.isEmpty() && (!name.equals(text) || name.equals(nameOf(image.stringAround(address))))) {
                names.add(name);
            }
        }
        return names.size() == 1 ? names.iterator().next() : "";
    }

    /** "" if the text is no source file's path. */
    static String nameOf(String text) {
        if (!text.contains(".c")) {
            return "";
        }
        Matcher path = PATH.matcher(text);
        return path.matches() ? path.group(1) : "";
    }
}
