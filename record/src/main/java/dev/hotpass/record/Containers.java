package dev.hotpass.record;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files of the containers in which recorded processes ran, as those saw them. It holds each one's root and mount
 * namespace open, so they can still be read when the container has ended.
 */
final class Containers implements Closeable {
    /** A game has one. A build may give each of its steps a sandbox, and those show the host's files. */
    private static final int MAX_COUNT = 16;

    private static final Path OWN_DESCRIPTORS = Path.of("/proc/self/fd");

    private final Set<List<Object>> seen = new HashSet<>();
    private final List<FileChannel> held = new ArrayList<>();
    private final List<Path> roots = new ArrayList<>();

    /** A container that is still being set up has its root yet to change, so each process is looked at every time. */
    void look(List<ProcessHandle> processes) {
        for (ProcessHandle process : processes) {
            Path namespace = Path.of("/proc/" + process.pid() + "/ns/mnt");
            Path root = Path.of("/proc/" + process.pid() + "/root");
            try {
                if (roots.size() < MAX_COUNT
                        && !Files.isSameFile(namespace, Path.of("/proc/self/ns/mnt"))
                        && seen.add(List.of(keyOf(namespace), keyOf(root)))) {
                    hold(namespace, root);
                }
            } catch (IOException ignored) {
                // It has ended, or is not ours to read. Whatever is missing for that is named later.
            }
        }
    }

    /** Each is a folder that leads into a container, until this is closed. */
    List<Path> roots() {
        return List.copyOf(roots);
    }

    /** Java does not tell a channel's descriptor, so that is found by what it leads to. */
    private void hold(Path namespace, Path root) throws IOException {
        Object key = keyOf(root);
        held.add(FileChannel.open(namespace));
        held.add(FileChannel.open(root));
        try (Stream<Path> descriptors = Files.list(OWN_DESCRIPTORS)) {
            descriptors
                    .filter(descriptor -> !roots.contains(descriptor) && leadsTo(descriptor, key))
                    .findFirst()
                    .ifPresent(roots::add);
        }
    }

    private static boolean leadsTo(Path descriptor, Object key) {
        try {
            return keyOf(descriptor).equals(key);
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private static Object keyOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    @Override
    public void close() throws IOException {
        roots.clear();
        for (FileChannel channel : held) {
            channel.close();
        }
    }
}
