package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that shaders' sources give themselves. A log keeps them for a folder that was packed without those. */
final class SourceNames {
    static final String EVENT = "source-name";

    // #define SHADER_NAME MeshStandardMaterial
    private static final Pattern DEFINITION =
            Pattern.compile("(?m)^[ \\t]*#[ \\t]*define[ \\t]+SHADER_NAME[ \\t]+(\\S{1,200})");

    /** Engines put it among the definitions at the top. */
    private static final int HEAD_BYTES = 1 << 16;

    private final Path folder;
    private final Map<String, String> namesByFile = new TreeMap<>();

    SourceNames(Path folder) {
        this.folder = folder;
    }

    // 0c9f5d41402abc4b.glsl MeshStandardMaterial
    void accept(Row row) {
        String[] fileAndName = row.data().split(" ", 2);
        if (fileAndName.length < 2) {
            throw new IllegalArgumentException("it should give a source and its name");
        }
        namesByFile.put(fileAndName[0], fileAndName[1]);
    }

    Optional<String> firstIn(Collection<String> fileNames) {
        return fileNames.stream()
                .map(file -> namesByFile.computeIfAbsent(file, this::definedIn))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Those of the log, and those that were asked for. */
    Map<String, String> found() {
        return Collections.unmodifiableMap(namesByFile);
    }

    /** As a path within the recording's folder. */
    Path pathOf(String fileName) {
        return Path.of(String.valueOf(folder.getFileName()), fileName);
    }

    /** A source that was removed from the folder names nothing. */
    private @Nullable String definedIn(String fileName) {
        Path file = folder.resolve(fileName);
        if (!Files.isRegularFile(file)) {
            return null;
        }
        try (InputStream in = Files.newInputStream(file)) {
            Matcher found = DEFINITION.matcher(new String(in.readNBytes(HEAD_BYTES), UTF_8));
            return found.find() ? found.group(1) : null;
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }
}
