package dev.hotpass.formats.folder;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.run.BenchTimes;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;

/** What {@code hotpass bench} leaves: the times of every run, and a recording for each command. */
public record BenchFolder(Path path) {
    private static final String FORMAT = "hotpass-bench 1";
    private static final CSVFormat ROWS = CSVFormat.TDF
            .builder()
            .setRecordSeparator('\n')
            .setIgnoreSurroundingSpaces(false)
            .get();

    public static boolean isOne(Path folder) {
        return Files.exists(new BenchFolder(folder).timesFile());
    }

    /** @param command counted from 0 */
    public RecordingFolder recordingOf(int command) {
        return new RecordingFolder(path.resolve("command-" + (command + 1)));
    }

    private Path timesFile() {
        return path.resolve("hotpass-bench.tsv");
    }

    private Path draftFile() {
        return path.resolve("hotpass-bench.unfinished");
    }

    /** Takes the folder, which must be new or empty. Of several benches that try at once, one gets it. */
    public void claim() throws IOException {
        try {
            Files.createDirectories(path);
            if (MoreFiles.listFiles(path).isEmpty()) {
                Files.createFile(draftFile());
                return;
            }
        } catch (FileAlreadyExistsException taken) {
            // By a file, or by another bench.
        }
        throw new InputException(path + (Files.isDirectory(path) ? ": is not empty." : ": is no folder.")
                + " Give a new or empty folder.");
    }

    /** Removes what an unfinished bench wrote, and nothing that others have put there since. */
    public void release() throws IOException {
        for (Path entry : MoreFiles.listFiles(path)) {
            if (entry.equals(draftFile()) || entry.getFileName().toString().matches("command-\\d+(-partial)?")) {
                MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }

    public void write(BenchTimes times) throws IOException {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter rows = new CSVPrinter(text, ROWS)) {
            rows.printRecord(FORMAT);
            for (String command : times.commands()) {
                rows.printRecord("command", command);
            }
            for (BenchTimes.File file : times.files()) {
                rows.printRecord("file", file.name(), file.bytes());
            }
            rows.printRecord("shares-core", times.sharesCore());
            if (!times.isSampled()) {
                rows.printRecord("unsampled", times.whyUnsampled());
            }
            for (int command : times.leaveProcesses()) {
                rows.printRecord("leaves-processes", command);
            }
            for (BenchTimes.Job job : times.jobs()) {
                rows.printRecord(Iterables.concat(List.of("job", job.file()), job.cpuNanos()));
            }
            rows.printRecord("end");
        }
        Files.move(Files.writeString(draftFile(), text), timesFile(), StandardCopyOption.ATOMIC_MOVE);
    }

    public BenchTimes read() {
        List<CSVRecord> rows;
        try (CaptureInput input = CaptureInput.open(timesFile(), bytes -> {})) {
            rows = ROWS.parse(new InputStreamReader(input.stream(), StandardCharsets.UTF_8))
                    .getRecords();
        } catch (IOException e) {
            throw InputException.of(timesFile().toString(), e);
        } catch (UncheckedIOException e) {
            throw new InputException(timesFile() + ": has a quote that never ends. Run the bench again.", e);
        }
        if (rows.size() < 2
                || !rows.get(0).get(0).equals(FORMAT)
                || !rows.get(rows.size() - 1).get(0).equals("end")) {
            throw new InputException(timesFile() + ": does not run from \"" + FORMAT
                    + "\" to \"end\". It is damaged, or needs a newer hotpass.");
        }
        List<String> commands = new ArrayList<>();
        List<BenchTimes.File> files = new ArrayList<>();
        List<BenchTimes.Job> jobs = new ArrayList<>();
        Set<Integer> leaving = new TreeSet<>();
        boolean sharesCore = false;
        String whyUnsampled = "";
        for (CSVRecord row : rows.subList(1, rows.size() - 1)) {
            try {
                switch (row.get(0)) {
                    case "command" -> commands.add(row.get(1));
                    case "file" -> files.add(new BenchTimes.File(row.get(1), Long.parseUnsignedLong(row.get(2))));
                    case "shares-core" -> sharesCore = Boolean.parseBoolean(row.get(1));
                    case "unsampled" -> whyUnsampled = row.get(1);
                    case "leaves-processes" ->
                        leaving.add(Objects.checkIndex(Integer.parseInt(row.get(1)), commands.size()));
                    case "job" ->
                        jobs.add(new BenchTimes.Job(
                                Objects.checkIndex(Integer.parseInt(row.get(1)), Math.max(1, files.size())),
                                row.stream()
                                        .skip(2)
                                        .map(Long::parseUnsignedLong)
                                        .toList()));
                    default -> throw new IllegalArgumentException();
                }
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new InputException(
                        timesFile() + ": line " + row.getRecordNumber() + ": cannot be read. Run the bench again.", e);
            }
        }
        if (commands.isEmpty()
                || jobs.isEmpty()
                || jobs.stream().anyMatch(job -> job.cpuNanos().size() != commands.size())) {
            throw new InputException(timesFile() + ": lacks the times of a command. Run the bench again.");
        }
        return new BenchTimes(commands, files, jobs, sharesCore, whyUnsampled, leaving);
    }
}
