package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.text.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a log: one for its format, one for its columns, and then a row an event. In format 2 the last cell of the
 * {@code end} row is the CRC-32 of all before it. Blank lines, carriage returns and a byte-order mark do not count.
 */
final class LogFile {
    static final String FORMAT = "hotpass-probe 2";
    static final String FORMAT_WITHOUT_CHECKSUM = "hotpass-probe 1";
    private static final int CHECKSUM_DIGITS = 8;
    private static final String ADVICE = "Copy it again, record again, or remove the file to do without it.";

    private final CaptureInput input;
    private final BufferedReader lines;
    private final CRC32 checksum = new CRC32();
    private long lineNumber;

    private LogFile(CaptureInput input) {
        this.input = input;
        lines = new BufferedReader(new InputStreamReader(input.stream(), ISO_8859_1));
    }

    /**
     * Returns whether the format has a checksum.
     *
     * @param visitor throws {@link IllegalArgumentException} for a row that it cannot take
     */
    static boolean readRows(Path file, Consumer<Row> visitor) {
        try (CaptureInput input = CaptureInput.open(file, bytes -> {})) {
            return new LogFile(input).read(visitor);
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    static String textOf(CRC32 checksum) {
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    private boolean read(Consumer<Row> visitor) throws IOException {
        String format = nextLine();
        boolean hasChecksum = FORMAT.equals(format);
        if (!hasChecksum && !FORMAT_WITHOUT_CHECKSUM.equals(format)) {
            throw input.error("does not begin with \"" + FORMAT + "\". It is damaged, or needs a newer hotpass.");
        }
        count(format + "\n" + nextLine() + "\n");
        boolean hasEnded = false;
        for (String line = nextLine(); line != null; line = nextLine()) {
            try {
                Row row = Row.parse(line);
                if (hasChecksum) {
                    check(row, line, hasEnded);
                }
                visitor.accept(row);
                hasEnded |= row.isEnd();
            } catch (IllegalArgumentException e) {
                long badLine = lineNumber;
                // A log that is cut short ends inside a line.
                if (hasEnded || nextLine() != null) {
                    throw input.error(
                            "line " + badLine, Printable.excerpt(String.valueOf(e.getMessage())) + ". " + ADVICE);
                }
            }
        }
        return hasChecksum;
    }

    private void check(Row row, String line, boolean hasEnded) {
        if (hasEnded) {
            throw new IllegalArgumentException("it follows the log's end");
        } else if (!row.isEnd()) {
            count(line);
            checksum.update('\n');
        } else if (row.data().length() < CHECKSUM_DIGITS) {
            throw new IllegalArgumentException("it lacks its checksum");
        } else {
            count(line.substring(0, line.lastIndexOf('\t') + 1));
            if (!row.data().equals(textOf(checksum))) {
                throw input.error("was changed or damaged, since its checksum does not match. " + ADVICE);
            }
        }
    }

    private void count(String text) {
        checksum.update(text.getBytes(ISO_8859_1));
    }

    private @Nullable String nextLine() throws IOException {
        String line;
        do {
            line = lines.readLine();
            lineNumber++;
        } while (line != null && line.isBlank());
        return line;
    }
}
