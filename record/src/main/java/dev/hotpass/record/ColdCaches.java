package dev.hotpass.record;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Empty shader caches for one run, as a player has on the first. The user's own are neither read nor changed. Turning
 * the caches off is not the same: Mesa then offers no program binaries, which breaks a game's own cache.
 */
public final class ColdCaches implements Closeable {
    /** Mesa, new and old; NVIDIA; AMDVLK; DXVK, new and old; vkd3d-proton. Their read-only caches lie in these too. */
    private static final List<String> FOLDER_VARIABLES = List.of(
            "MESA_SHADER_CACHE_DIR",
            "MESA_GLSL_CACHE_DIR",
            "__GL_SHADER_DISK_CACHE_PATH",
            "AMD_VK_PIPELINE_CACHE_PATH",
            "AMD_SHADER_DISK_CACHE_PATH",
            "DXVK_SHADER_CACHE_PATH",
            "DXVK_STATE_CACHE_PATH",
            "VKD3D_SHADER_CACHE_PATH");

    private final Path folder;

    private ColdCaches(Path folder) {
        this.folder = folder;
    }

    /** In a temporary folder, which closing removes. */
    public static ColdCaches create() throws IOException {
        return new ColdCaches(Files.createTempDirectory("hotpass-caches-").toAbsolutePath());
    }

    /** In a new folder of this name. */
    static ColdCaches at(Path folder) throws IOException {
        return new ColdCaches(Files.createDirectory(folder).toAbsolutePath());
    }

    Path folder() {
        return folder;
    }

    /** A cache that the environment turns off stays off. */
    public void addTo(Map<String, String> environment) {
        FOLDER_VARIABLES.forEach(name -> environment.put(name, folder.toString()));
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
