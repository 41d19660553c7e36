package dev.hotpass.symbolizer;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files under the user's symbol folders, and the libraries in their APKs. Listed when first needed. */
final class FolderIndex {
    /** Kinds of file that build folders and sysroots hold by the thousand, and that are never linked code. */
    private static final Set<String> SKIPPED_EXTENSIONS =
            Set.of("a", "c", "class", "cpp", "flat", "gz", "h", "hpp", "html", "java", "json", "o", "png", "py", "xml");

    private static final Set<String> KERNEL_VIEWS = Set.of("/proc", "/sys", "/dev");

    private final List<Path> folders;
    private @Nullable List<Location> files;
    private @Nullable Map<String, List<Location>> byBuildId;
    private final Map<String, List<Location>> byName = new HashMap<>();

    FolderIndex(List<Path> folders) {
        this.folders = folders;
    }

    synchronized List<Location> named(String fileName) {
        files();
        return byName.getOrDefault(fileName, List.of());
    }

    synchronized List<Location> withBuildId(String buildId) {
        if (byBuildId == null) {
            byBuildId = new HashMap<>();
            List<String> othersProblems = new ArrayList<>();
            for (Location location : files()) {
                Candidate candidate = Candidate.open(location, othersProblems);
                if (candidate != null) {
                    add(byBuildId, BuildIds.key(candidate.elf().buildId()), location);
                }
            }
        }
        return byBuildId.getOrDefault(BuildIds.key(buildId), List.of());
    }

    static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    private static void add(Map<String, List<Location>> index, String key, Location location) {
        index.putIfAbsent(key, new ArrayList<>());
        index.get(key).add(location);
    }

    private List<Location> files() {
        if (files == null) {
            files = new ArrayList<>();
            for (Path folder : folders) {
                // The root of this machine, or of a process, serves as a sysroot only: listing all of it could take
                // minutes.
                Path absolute = folder.toAbsolutePath().normalize();
                boolean isRoot = absolute.getParent() == null || absolute.startsWith("/proc");
                for (Path file : isRoot ? List.<Path>of() : list(folder)) {
                    addFile(file, files);
                }
            }
            for (Location location : files) {
                add(byName, fileName(location.toString()), location);
            }
        }
        return files;
    }

    private static void addFile(Path file, List<Location> found) {
        String name = fileName(file.toString());
        String extension = name.indexOf('.') < 0 ? "" : name.substring(name.lastIndexOf('.') + 1);
        if (SKIPPED_EXTENSIONS.contains(extension)) {
            return;
        }
        found.add(new Location(file, ""));
        if (extension.equals("apk")) {
            try (ZipFile archive = new ZipFile(file.toFile())) {
                for (ZipEntry entry : Collections.list(archive.entries())) {
                    if (entry.getName().endsWith(".so")) {
                        found.add(new Location(file, entry.getName()));
                    }
                }
            } catch (IOException ignored) {
                // Not an archive after all. It is reported if a capture asks for a library in it by path.
            }
        }
    }

    /** The regular files, sorted so that the choice among equal copies does not depend on the file system. */
    private static List<Path> list(Path folder) {
        List<Path> found = new ArrayList<>();
        SimpleFileVisitor<Path> visitor = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return KERNEL_VIEWS.contains(directory.toString())
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() || (attributes.isSymbolicLink() && Files.isRegularFile(file))) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        };
        try {
            // Links to folders are not followed: in a sysroot they lead out, into this machine's own files.
            Files.walkFileTree(Files.isSymbolicLink(folder) ? folder.toRealPath() : folder, visitor);
        } catch (IOException ignored) {
            // What was listed so far is still of use; the libraries that stay missing are reported.
        }
        Collections.sort(found);
        return found;
    }
}
