package dev.hotpass.formats.framelog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.text.Numbers;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Finds a frame log's header among its lines, and reads the rows below it. */
final class LogParser {
    private static final String ADVICE =
            "A frame log has a header such as start_s,end_s or start_ns,duration_ms or frame_time_ms, and a row for each frame.";
    private static final String TABLE_MARK = "---PROFILEDATA---";

    /** Semicolons come before commas, since they go with decimal commas. */
    private static final String DELIMITERS = "\t;, ";

    private static final List<Splitter> SPLITTERS = DELIMITERS
            .chars()
            .mapToObj(next ->
                    (next == ' ' ? Splitter.on(' ').omitEmptyStrings() : Splitter.on((char) next)).trimResults())
            .toList();

    /** A day at 60 Hz. */
    private static final int MAX_FRAMES = 5_000_000;

    private static final int MAX_LINE_CHARS = 1 << 20;
    private static final int PREVIEWED_ROWS = 1_000;
    private static final Pattern TWO_TIMES = Pattern.compile("[0-9][0-9.]{3,30}[\"\t;,| ]{1,9}[0-9]");

    /** What a spreadsheet saves for a formula that failed, in any language, and for a number too wide for its cell. */
    private static final Pattern FAILED_CELL =
            Pattern.compile("\"?(?:#[\\p{Lu}¡¿][\\p{Lu}/0_]*[!?]|#N/?[ADV]|###+|Err:5\\d\\d)\"?");

    private static final Pattern MARKED_ROW = Pattern.compile("#[0-9][0-9.,]*");
    private static final Pattern TOTAL = Pattern.compile("(?i)(?:totals?|sum|average|avg|mean|median|min|max):?");

    private record Row(long line, List<String> cells, boolean isUnended) {}

    private final CaptureInput input;
    private final FrameColumns frames = new FrameColumns();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();
    private final List<Row> previewed = new ArrayList<>();
    private final GfxinfoGaps gaps = new GfxinfoGaps();
    private @Nullable Columns columns;
    private boolean isFromAndroid;
    private boolean hasAndroidsTotals;
    private char delimiter;
    private long lineNumber;
    private long rowsBelowHeader;
    private long instantCount;
    private long strayCount;
    private long firstStrayLine;
    private boolean straysHoldTimes;

    LogParser(CaptureInput input) {
        this.input = input;
    }

    FrameLog parse() throws IOException {
        readLines();
        readPreviewed();
        if (input.isCompressionCutShort()) {
            throw input.error("its compressed data is cut short. Copy the file again.");
        } else if (frames.isEmpty()) {
            throw input.error(whyThereAreNoFrames());
        } else if (columns != null && columns.fault().isPresent()) {
            throw input.error(columns.fault().get());
        } else if (strayCount > 0) {
            warn(
                    "passed over " + Numbers.counted(strayCount, "line") + " of text among the frames, from line "
                            + Numbers.grouped(firstStrayLine)
                            + (straysHoldTimes ? ". Some look like frames; mend or delete them." : "."),
                    straysHoldTimes);
        }
        if (instantCount * 2 > frames.size()) {
            warn("most of its frames last no time. Write their times with more digits.", true);
        }
        if (isFromAndroid) {
            gaps.doubt().ifPresent(doubt -> warn(doubt, true));
        }
        return new FrameLog(
                input.name(),
                isFromAndroid ? frames.inOrderOnce() : frames,
                List.copyOf(warnings),
                List.copyOf(doubts),
                columns != null && columns.hasOwnClock());
    }

    private String whyThereAreNoFrames() {
        if (isFromAndroid) {
            return "lists no frames. Run dumpsys gfxinfo PACKAGE framestats while the app is still showing.";
        } else if (hasAndroidsTotals) {
            return "has the totals of dumpsys gfxinfo, and no frames. Add framestats: dumpsys gfxinfo PACKAGE framestats.";
        }
        return (columns == null ? "has no header that names a start and an end, or a length. " : "lists no frames. ")
                + ADVICE;
    }

    /** Unlike a BufferedReader, this bounds a line's length and tells whether the last line has an end. */
    private void readLines() throws IOException {
        Reader text = new InputStreamReader(input.stream(), UTF_8);
        StringBuilder line = new StringBuilder();
        char[] chunk = new char[1 << 14];
        char previous = 0;
        for (int count = text.read(chunk); count >= 0; count = text.read(chunk)) {
            for (int at = 0; at < count; previous = chunk[at++]) {
                if (chunk[at] == '\r' || (chunk[at] == '\n' && previous != '\r')) {
                    parseLine(line.toString(), false);
                    line.setLength(0);
                } else if (chunk[at] != '\n' && chunk[at] != '\uFEFF') {
                    line.append(chunk[at]);
                }
            }
            if (line.length() > MAX_LINE_CHARS) {
                throw input.error("line " + Numbers.grouped(lineNumber + 1), "is longer than 1 MiB. " + ADVICE);
            }
        }
        parseLine(line.toString(), true);
    }

    private void parseLine(String line, boolean isUnended) {
        lineNumber++;
        String bare = line.strip();
        gaps.seeText(bare);
        hasAndroidsTotals |=
                bare.startsWith("Applications Graphics Acceleration Info") || bare.startsWith(GfxinfoGaps.TOTALS);
        try {
            if (bare.equals(TABLE_MARK)) {
                startTable(null);
            } else if (!bare.isEmpty() && !(hasLetters(bare) && takesAsHeader(line)) && columns != null) {
                parseRow(columns, line, isUnended);
            }
        } catch (NumberFormatException e) {
            refuse(lineNumber, isUnended, e);
        }
    }

    private void startTable(@Nullable Columns header) {
        if (columns != null && columns.hasLengthsAlone() && frames.isEmpty()) {
            previewed.clear(); // That was a title, above the real header.
            strayCount = 0;
            straysHoldTimes = false;
        }
        readPreviewed();
        columns = header;
        rowsBelowHeader = 0;
        gaps.startTable();
    }

    private void parseRow(Columns known, String line, boolean isUnended) {
        List<String> cells = cellsOf(line, delimiter);
        boolean isRemark = line.stripLeading().startsWith("#");
        if ((isRemark || isText(known, line, cells)) && !hasFailedCell(cells)) {
            boolean isHeading = rowsBelowHeader == 0 && line.chars().noneMatch(Character::isDigit);
            // A remark is expected, unless it is a row with a mark in front.
            boolean mayBeFrame = isRemark
                    ? MARKED_ROW.matcher(cells.get(0)).matches()
                    : known.hasLengthsAlone()
                            ? hasLetters(line) && !isTotal(cells) && !isHeading
                            : TWO_TIMES.matcher(line).find();
            if (!known.allowsOtherText() && (mayBeFrame || !isRemark)) {
                firstStrayLine = strayCount++ == 0 ? lineNumber : firstStrayLine;
                straysHoldTimes |= mayBeFrame;
            }
        } else if (cells.size() > 1 && String.join("", cells).isEmpty()) {
            return; // A spreadsheet's empty row.
        } else if (++rowsBelowHeader <= PREVIEWED_ROWS) {
            known.preview(cells);
            previewed.add(new Row(lineNumber, cells, isUnended));
        } else {
            readPreviewed();
            read(known, new Row(lineNumber, cells, isUnended));
        }
    }

    /** A log line or a total may stand among the rows. A row with one bad cell is a fault, and no such line. */
    private static boolean isText(Columns known, String line, List<String> cells) {
        if (known.hasLengthsAlone() && isTotal(cells)) {
            return true; // It would pass for one long frame.
        } else if (known.hasLengthsAlone() && Character.isDigit(line.strip().charAt(0))) {
            return false;
        }
        boolean isRule = cells.size() == 1 && line.chars().noneMatch(Character::isDigit);
        return isRule || (!hasNumber(cells) && cells.stream().anyMatch(LogParser::hasLetters));
    }

    private static boolean isTotal(List<String> cells) {
        return TOTAL.matcher(cells.get(0)).matches();
    }

    private void readPreviewed() {
        for (Row row : previewed) {
            read(Objects.requireNonNull(columns), row);
        }
        previewed.clear();
    }

    private void read(Columns known, Row row) {
        DisplayFrame frame;
        try {
            frame = known.frameOf(row.cells);
        } catch (NumberFormatException e) {
            refuse(row.line, row.isUnended, e);
            return;
        }
        gaps.seeRow(frame);
        if (frame != null) {
            if (frames.size() == MAX_FRAMES) {
                throw input.error("lists more than " + Numbers.grouped(MAX_FRAMES)
                        + " frames. Give the part that the capture covers.");
            }
            instantCount += frame.lengthNanos() == 0 ? 1 : 0;
            frames.append(frame);
        }
    }

    private void refuse(long line, boolean isUnended, NumberFormatException cause) {
        if (!isUnended || frames.isEmpty()) {
            String message = String.valueOf(cause.getMessage());
            throw input.error(
                    "line " + Numbers.grouped(line), message + (message.contains(". ") ? "." : ". " + ADVICE));
        }
        warn(
                "ends inside line " + Numbers.grouped(line) + "; read " + Numbers.counted(frames.size(), "whole frame")
                        + ".",
                true);
    }

    private void warn(String sentence, boolean isDoubt) {
        warnings.add(input.name() + ": " + sentence);
        if (isDoubt) {
            doubts.add(input.name() + ": " + sentence);
        }
    }

    private boolean takesAsHeader(String line) {
        for (int at = 0; at < DELIMITERS.length(); at++) {
            char candidate = DELIMITERS.charAt(at);
            // A title in plain words may hold "start" and "end" too.
            boolean isProse = candidate == ' ' && line.indexOf('_') < 0;
            // The line may be one name, whose numbers no tab parts.
            boolean isAbsent = line.indexOf(candidate) < 0 && (candidate != '\t' || !isOneName(line));
            List<String> cells = isAbsent || isProse ? List.of() : cellsOf(line.replaceFirst("^# *", ""), candidate);
            Columns found = GfxinfoColumns.of(cells);
            isFromAndroid |= found != null;
            found = found != null ? found : MangoHudColumns.of(cells);
            found = found != null ? found : TimeColumns.of(cells, candidate);
            if (found != null && found.hasLengthsAlone() && columns != null) {
                // Below a header it is that header again, or the heading of a total.
                return columns.hasLengthsAlone();
            } else if (found != null) {
                startTable(found);
                delimiter = candidate;
                return true;
            }
        }
        return false;
    }

    private static boolean isOneName(String line) {
        return line.indexOf(',') < 0 && line.indexOf(';') < 0;
    }

    /** A line of marks alone is a rule. */
    private static boolean hasFailedCell(List<String> cells) {
        return cells.stream().anyMatch(cell -> FAILED_CELL.matcher(cell).matches())
                && (!cells.get(0).startsWith("##")
                        || cells.stream().skip(1).anyMatch(cell -> cell.matches("[0-9#][0-9.,#]*")));
    }

    private static List<String> cellsOf(String line, char separator) {
        if (separator == ' ' || line.indexOf('"') < 0) {
            return SPLITTERS.get(DELIMITERS.indexOf(separator)).splitToList(line);
        }
        try (CSVParser cells = CSVParser.parse(
                line,
                CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(separator)
                        .setTrim(true)
                        .setIgnoreSurroundingSpaces(true)
                        .setLenientEof(true)
                        .setTrailingData(true)
                        .get())) {
            return cells.stream().flatMap(CSVRecord::stream).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean hasLetters(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isLetter(text.charAt(at))) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasNumber(List<String> cells) {
        for (String cell : cells) {
            if (cells.size() > 1 && !cell.isEmpty() && Character.isDigit(cell.charAt(0))) {
                return true;
            }
        }
        return false;
    }
}
