package dev.hotpass.symbolizer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where binaries and their debug files are looked for.
 *
 * @param symbolFolders each a sysroot, simpleperf's {@code binary_cache}, or any folder with binaries somewhere in it
 * @param buildIdCache the folder in which {@code perf record} keeps the binaries that it saw
 * @param systemDebugFolder where the system's packages put separate debug files
 */
public record SearchPath(List<Path> symbolFolders, Path buildIdCache, Path systemDebugFolder) {
    public SearchPath {
        symbolFolders = List.copyOf(symbolFolders);
    }

    /** The given folders, then the usual places of this machine. */
    public static SearchPath of(List<Path> symbolFolders) {
        String cache = System.getenv("PERF_BUILDID_DIR");
        String home = System.getenv("HOME");
        return new SearchPath(
                symbolFolders,
                cache != null
                        ? Path.of(cache)
                        : Path.of(home != null ? home : System.getProperty("user.home"), ".debug"),
                Path.of("/usr/lib/debug"));
    }

    /** A file in the cache's folder for one build ID: {@code elf}, {@code debug}, {@code vdso} or {@code kallsyms}. */
    Path cached(String buildId, String kind) {
        return buildIdCache.resolve(BuildIds.treePath(buildId)).resolve(kind);
    }

    List<Path> debugFolders() {
        List<Path> folders = new ArrayList<>();
        for (Path folder : symbolFolders) {
            folders.add(folder.resolve("usr/lib/debug"));
        }
        folders.add(systemDebugFolder);
        return folders;
    }

    List<@Nullable Location> debugFilesByBuildId(String buildId) {
        List<@Nullable Location> places = new ArrayList<>();
        for (Path folder : debugFolders()) {
            places.add(Location.of(folder, BuildIds.treePath(buildId) + ".debug"));
        }
        places.add(new Location(cached(buildId, "debug"), ""));
        return places;
    }
}
