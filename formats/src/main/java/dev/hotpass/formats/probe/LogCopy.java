package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** Copies a log for a folder that may lack the sources. The copy holds their sizes, and the names that they gave to programs. */
public final class LogCopy {
    private static final String COLUMNS =
            "event\tfunction\tpid\ttid\tstart_ns\tend_ns\tcontext\tobject\targument\tresult\tdata";
    private static final CallSpan NO_CALL = new CallSpan("", 0, 0, 0, 0, false);

    private final Writer out;
    private final boolean hasChecksum;
    private final CRC32 checksum = new CRC32();

    private LogCopy(Writer out, boolean hasChecksum) {
        this.out = out;
        this.hasChecksum = hasChecksum;
    }

    /** A log of format 1 stays one unless it needs such names, since nothing vouches for its rows. */
    public static void write(Path log, Path sources, Privacy privacy, Path copy) throws IOException {
        LogReader reader = new LogReader(sources);
        boolean hadChecksum = LogFile.readRows(log, reader::accept);
        reader.result();
        try (Writer out = Files.newBufferedWriter(copy)) {
            LogCopy writer =
                    new LogCopy(out, hadChecksum || !reader.names.found().isEmpty());
            writer.write(
                    (writer.hasChecksum ? LogFile.FORMAT : LogFile.FORMAT_WITHOUT_CHECKSUM) + "\n" + COLUMNS + "\n");
            reader.names
                    .found()
                    .forEach((file, name) ->
                            writer.write(new Row(SourceNames.EVENT, NO_CALL, 0, 0, 0, 0, file + " " + name), privacy));
            if (writer.hasChecksum) {
                reader.names
                        .sizes()
                        .forEach((file, bytes) ->
                                writer.write(new Row(SourceNames.SIZE_EVENT, NO_CALL, 0, 0, bytes, 0, file), privacy));
            }
            LogFile.readRows(log, row -> {
                if (!row.event().equals(SourceNames.EVENT) && !row.event().equals(SourceNames.SIZE_EVENT)) {
                    writer.write(row, privacy);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void write(Row row, Privacy privacy) {
        write(row.cellsBeforeData());
        write((row.isEnd() && hasChecksum ? LogFile.textOf(checksum) : Row.encoded(privacy.of(row.data()))) + "\n");
    }

    private void write(String text) {
        checksum.update(text.getBytes(UTF_8));
        try {
            out.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
