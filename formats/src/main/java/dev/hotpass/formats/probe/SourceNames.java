package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.run.ShaderProgram;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names that shaders' sources give themselves. A log keeps them for a folder that was packed without those. */
final class SourceNames {
    static final String EVENT = "source-name";

    static final String SIZE_EVENT = "source-size";
    private static final Pattern VERTEX = Pattern.compile("(?i)vert|(\\b|_)vsh?(\\b|_)");

    /** A name comes early in a source, and a folder from elsewhere may hold a file of any size. */
    private static final int HEAD_BYTES = 1 << 20;

    private final Path folder;
    private final Set<String> readFiles = new HashSet<>();
    private final Map<String, String> namesByFile = new TreeMap<>();

    private final Map<String, Long> bytesByFile = new TreeMap<>();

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

    void acceptSize(Row row) {
        bytesByFile.put(row.data(), row.argument());
    }

    /** Zero if the size of any is not known. */
    long bytesOf(Collection<String> fileNames) {
        LongSummaryStatistics sizes = fileNames.stream()
                .mapToLong(file -> bytesByFile.computeIfAbsent(
                        file, unused -> folder.resolve(file).toFile().length()))
                .summaryStatistics();
        return sizes.getMin() == 0 ? 0 : sizes.getSum();
    }

    /** Those of the log, and those that were asked for. */
    Map<String, Long> sizes() {
        return Maps.filterValues(bytesByFile, bytes -> bytes > 0);
    }

    /** Such as {@code sky.vert + sky.frag}. */
    Optional<String> labelOf(Collection<String> fileNames) {
        return Optional.of(fileNames.stream()
                        .map(file -> readFiles.add(file)
                                ? namesByFile.computeIfAbsent(file, this::definedIn)
                                : namesByFile.get(file))
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted(Comparator.comparing(
                                        (String name) -> !VERTEX.matcher(name).find())
                                .thenComparing(Comparator.naturalOrder()))
                        .collect(Collectors.joining(ShaderProgram.LABEL_JOINT)))
                .filter(label -> !label.isEmpty());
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
            byte[] head = in.readNBytes(HEAD_BYTES);
            return (fileName.endsWith(".spv") ? SpirvName.in(head) : GlslName.in(new String(head, UTF_8))).orElse(null);
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }
}
