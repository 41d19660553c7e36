package dev.hotpass.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The probe, unpacked for one recording, with its log. Closing it removes both. */
public final class Probe implements Closeable {
    private static final String LIBRARY = "libhotpass-probe.so";

    private static final String INPUTS = "inputs";

    /** A process that was started on one source file, as input.c noted it. */
    public record Input(int pid, long startNanos, long bytes, String path) {}

    private final Path folder;
    private final LiveLog log;

    private Probe(Path folder, LiveLog log) {
        this.folder = folder;
        this.log = log;
    }

    /** @throws IOException with the cause and its remedy, where no program could load it */
    public static Probe unpack() throws IOException {
        String machine = System.getProperty("os.arch").replace("amd64", "x86_64");
        if (Probe.class.getResource(machine + "/" + LIBRARY) == null) {
            throw new IOException("this build has none for " + machine
                    + ". On x86-64 and arm64, install gcc and the C library's headers, and run scripts/build");
        }
        Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        // LD_PRELOAD has no way to quote these.
        Path folder = Files.createTempDirectory(
                temporary.toString().matches("[^ :$]*") ? temporary : Path.of("/tmp"), "hotpass-probe-");
        Probe probe = null;
        try {
            copyResource(machine + "/" + LIBRARY, folder.resolve(LIBRARY));
            copyResource("layer.json", folder.resolve("vulkan/implicit_layer.d/hotpass.json"));
            Files.createFile(folder.resolve(INPUTS));
            probe = new Probe(folder, LiveLog.create(folder));
            probe.checkThatItLoads();
            return probe;
        } catch (IOException e) {
            if (probe != null) {
                probe.log.close();
            }
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            throw e;
        }
    }

    /** Whatever the environment already loads, it still does. */
    public void addTo(Map<String, String> environment) {
        environment.put("HOTPASS_PROBE_LOG", log.path().toString());
        environment.put("HOTPASS_INPUTS", folder.resolve(INPUTS).toString());
        environment.merge("LD_PRELOAD", library().toString(), (theirs, ours) -> ours + ":" + theirs);
        // An implicit layer, since VK_LAYER_PATH would hide the system's own. The default is that of the XDG standard.
        String dataFolders = environment.getOrDefault("XDG_DATA_DIRS", "");
        environment.put(
                "XDG_DATA_DIRS", (dataFolders.isEmpty() ? "/usr/local/share:/usr/share" : dataFolders) + ":" + folder);
        // A program built with AddressSanitizer would refuse to start after another preloaded library.
        environment.merge("ASAN_OPTIONS", "verify_asan_link_order=0", (theirs, ours) -> ours + ":" + theirs);
    }

    /** It holds all that a program needs to see of the probe, but for a log in {@code /dev/shm}. */
    public Path folder() {
        return folder;
    }

    public Path library() {
        return folder.resolve(LIBRARY);
    }

    /** Call it several times a second while the program runs. */
    public void makeRoom() {
        log.makeRoom();
    }

    /** @param maps a process's {@code /proc/PID/maps} */
    public boolean isLoggingIn(String maps) {
        return maps.contains("/" + log.path().getFileName());
    }

    /** Those of another namespace are left out, since perf knows them by other pids. */
    public List<Input> inputs() throws IOException {
        String namespace = String.valueOf(Files.getAttribute(Path.of("/proc/self/ns/pid"), "unix:ino"));
        List<String> parts =
                Splitter.on('\0').splitToList(new String(Files.readAllBytes(folder.resolve(INPUTS)), UTF_8));
        List<Input> inputs = new ArrayList<>();
        for (List<String> note : Lists.partition(parts, 2)) {
            String[] words = note.get(0).split(" ", 5);
            if (note.size() == 2 && words.length == 5 && words[0].equals(namespace)) {
                inputs.add(new Input(
                        Integer.parseInt(words[1]),
                        Long.parseLong(words[2]),
                        Long.parseLong(words[3]),
                        asSeenFromHere(words[4], note.get(1))));
            }
        }
        return inputs;
    }

    /** A build that changes folders can give two files one name. */
    private static String asSeenFromHere(String name, String itsFolder) {
        Path here = Path.of("").toAbsolutePath();
        if (itsFolder.isEmpty() || itsFolder.equals(here.toString())) {
            return name;
        }
        // As text, since the locale may have no Path for it.
        String whole = com.google.common.io.Files.simplifyPath(itsFolder + "/" + name);
        return whole.startsWith(here + "/") ? whole.substring(here.toString().length() + 1) : whole;
    }

    /** From now on nothing more is logged. The programs run on unharmed. */
    public void stopLogging() {
        log.stop();
    }

    /**
     * Writes the log as text, and each source once.
     *
     * @param unloggedNamesByPid the processes that loaded GL or Vulkan, and did not log
     */
    public void save(Path text, Path sources, Map<Long, String> unloggedNamesByPid) throws IOException {
        stopLogging();
        LogText.write(log, unloggedNamesByPid, text, sources);
    }

    @Override
    public void close() throws IOException {
        log.close();
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private void checkThatItLoads() throws IOException {
        ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", ":").redirectErrorStream(true);
        addTo(shell.environment());
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0 || log.isUntouched()) {
            throw new IOException("it does not load here"
                    + output.lines().findFirst().map(line -> " (" + line + ")").orElse("")
                    + ". It needs a glibc as new as the one it was built with, and a TMPDIR that allows programs");
        }
    }

    private static void copyResource(String name, Path copy) throws IOException {
        Files.createDirectories(requireNonNull(copy.getParent()));
        try (InputStream in = requireNonNull(Probe.class.getResourceAsStream(name))) {
            Files.copy(in, copy);
        }
    }
}
