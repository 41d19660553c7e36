package dev.hotpass.symbolizer.names;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives Java methods the names they had before R8 or ProGuard renamed them, as simpleperf does. A profile has no line
 * numbers to tell apart methods that share a new name, so the last that is not synthesized stands for all.
 *
 * <p>It does not change once read, so any thread may use it.
 */
public final class ProguardMapping {
    /** A class or method under its original qualified name. */
    record Original(String name, boolean synthesized) {}

    private final Map<String, Original> classes = new HashMap<>();
    private final Map<String, Original> methods = new HashMap<>();

    private ProguardMapping() {}

    /**
     * Reads mapping files, in UTF-8 or UTF-16. Later files win.
     *
     * @throws IOException with file, line and cause, if a file is no mapping
     */
    public static ProguardMapping read(List<Path> files) throws IOException {
        ProguardMapping mapping = new ProguardMapping();
        for (Path file : files) {
            new MappingFile(file, mapping.classes, mapping.methods).read();
        }
        return mapping;
    }

    /**
     * The original {@code package.Class.method} for an obfuscated one, which may have a signature around it, as in
     * {@code void a.b.c(int)}. A name whose class the mapping does not hold comes back as it is.
     */
    public String deobfuscate(String qualifiedMethodName) {
        Original original = find(qualifiedMethodName);
        return original == null ? qualifiedMethodName : original.name();
    }

    /** Whether R8 made the method up, as it does for lambdas and bridges. simpleperf hides such frames. */
    public boolean isSynthesized(String qualifiedMethodName) {
        Original original = find(qualifiedMethodName);
        return original != null && original.synthesized();
    }

    private @Nullable Original find(String signature) {
        int parameters = signature.indexOf('(');
        String name = parameters < 0
                ? signature
                : signature.substring(signature.lastIndexOf(' ', parameters) + 1, parameters);
        Original method = methods.get(name);
        int dot = name.lastIndexOf('.');
        if (method != null || dot < 0) {
            return method;
        }
        Original owner = classes.get(name.substring(0, dot));
        return owner == null ? null : new Original(owner.name() + name.substring(dot), owner.synthesized());
    }
}
