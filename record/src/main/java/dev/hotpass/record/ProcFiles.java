package dev.hotpass.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** What Linux says of a process. */
final class ProcFiles {
    private ProcFiles() {}

    /** The cores that this process may run on. */
    static List<Integer> ownCores() {
        // Cpus_allowed_list: 0-3,8
        String list =
                read(ProcessHandle.current(), "status").replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        return Splitter.on(',')
                .splitToStream(list)
                .flatMap(range -> IntStream.rangeClosed(
                                Integer.parseInt(range.replaceFirst("-.*", "")),
                                Integer.parseInt(range.replaceFirst(".*-", "")))
                        .boxed())
                .toList();
    }

    /** Empty for a process that has ended, or that is not ours to read. */
    static String read(ProcessHandle process, String file) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + process.pid(), file)), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    static String name(ProcessHandle process) {
        return read(process, "comm").strip();
    }

    /** Java counts a zombie as alive. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && !read(process, "status").contains("\nState:\tZ");
    }
}
