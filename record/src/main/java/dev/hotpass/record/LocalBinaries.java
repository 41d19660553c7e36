package dev.hotpass.record;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.symbolizer.BuildIds;
import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.elf.ElfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * Copies the binaries of a Linux recording that may soon be gone: the program's own, and a container's. Those of the
 * distribution stay where they are, and their build IDs tell whether they are still the same.
 */
final class LocalBinaries {
    private LocalBinaries() {}

    /**
     * Returns false if the build that ran is nowhere to be found.
     *
     * @param roots those of the containers
     */
    static boolean keep(Library library, List<Path> roots, RecordingFolder folder) throws IOException {
        Path place = folder.placeFor(library.path()).orElse(null);
        if (place == null || library.isWindows() || isBuildOf(place, library)) {
            return true;
        }
        Path onHost = Path.of(library.hostPath());
        if (library.isDistributions() && !library.buildId().isEmpty() && isBuildOf(onHost, library)) {
            return true;
        }
        Path original = Stream.concat(
                        roots.stream().map(root -> Path.of(root.toString(), library.path())), Stream.of(onHost))
                .filter(file -> isBuildOf(file, library))
                .findFirst()
                .orElse(null);
        if (original == null) {
            return false;
        }
        // The host and a container may each have their own build at one path. Readers find either by its build ID.
        copy(
                original,
                Files.exists(place)
                        ? folder.placeFor("/" + library.buildId() + library.path())
                                .orElseThrow()
                        : place);
        return true;
    }

    static void copy(Path original, Path place) throws IOException {
        Files.createDirectories(requireNonNull(place.getParent()));
        Files.copy(original, place, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Without a build ID, any file at the path has to do. */
    private static boolean isBuildOf(Path file, Library library) {
        try {
            return Files.isRegularFile(file)
                    && Files.isReadable(file)
                    && (library.buildId().isEmpty()
                            || BuildIds.same(ElfFile.open(file).buildId(), library.buildId()));
        } catch (IOException | MalformedException e) {
            return false;
        }
    }
}
