package dev.hotpass.formats.framelog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import com.google.common.primitives.Longs;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The output of {@code dumpsys SurfaceFlinger --latency LAYER}, once or many times over. */
final class LatencyDumps {
    // 16666666
    // 7657467895508	7657482691352	7657469499756
    // The vsync period, and then for each frame when it was wanted, shown and ready, in nanoseconds.
    private static final Pattern HEAD =
            Pattern.compile("\\uFEFF?\\s*(?:\\d{7,10}\\s*\\n)++(?:\\s*\\z|\\d{1,19}\\t\\d{1,19}\\t\\d)");

    private static final int HEAD_BYTES = 1024;
    private static final int MAX_BYTES = 256 << 20;
    private static final Splitter CELLS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

    private final CaptureInput input;

    /** Each shown frame's time, and how long before that the app had handed it in. */
    private final TreeMap<Long, Long> delaysByShownNanos = new TreeMap<>();

    /** The first frame of each dump that shares none with those before it. */
    private final TreeSet<Long> restartsNanos = new TreeSet<>();

    private final List<String> doubts = new ArrayList<>();
    private final Multiset<Long> periodsNanos = TreeMultiset.create();
    private boolean isNewDump;

    LatencyDumps(CaptureInput input) {
        this.input = input;
    }

    static boolean recognizes(CaptureInput input) throws IOException {
        return HEAD.matcher(new String(input.peek(HEAD_BYTES), UTF_8)).lookingAt();
    }

    FrameLog parse() throws IOException {
        byte[] bytes = input.stream().readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw input.error("is longer than 256 MiB. Give the dumps that the capture covers.");
        } else if (input.isCompressionCutShort()) {
            throw input.error("its compressed data is cut short. Copy the file again.");
        }
        String text = new String(bytes, UTF_8).replace("\uFEFF", "");
        long lineNumber = 0;
        for (Iterator<String> lines = Splitter.on('\n').split(text).iterator(); lines.hasNext(); ) {
            String line = lines.next();
            lineNumber++;
            if (lines.hasNext()) {
                read(line, lineNumber);
            } else if (!line.isBlank() && !isWhole(line)) {
                doubts.add(input.name() + ": ends inside line " + Numbers.grouped(lineNumber) + ".");
            } else {
                read(line, lineNumber);
            }
        }
        if (delaysByShownNanos.size() < 2) {
            throw input.error(
                    "lists no frames. Give --latency a layer's whole name, from dumpsys SurfaceFlinger --list, while the app is showing.");
        }
        restartsNanos.remove(delaysByShownNanos.firstKey());
        if (!restartsNanos.isEmpty()) {
            doubts.add(input.name() + ": has " + Numbers.counted(restartsNanos.size(), "gap") + ", before "
                    + Numbers.seconds(restartsNanos.first(), RoundingMode.FLOOR)
                    + " s, where dumps do not overlap and frames may be missing. Dump four times a second.");
        }
        long periodNanos =
                Multisets.copyHighestCountFirst(periodsNanos).iterator().next();
        return new FrameLog(
                input.name(),
                frames(),
                List.copyOf(doubts),
                List.copyOf(doubts),
                false,
                Math.round(1e9 / (double) Math.max(1, periodNanos)));
    }

    private static boolean isWhole(String row) {
        List<String> cells = CELLS.splitToList(row);
        return cells.size() == 3 && cells.get(2).length() >= cells.get(1).length();
    }

    private void read(String line, long lineNumber) {
        List<Long> numbers = new ArrayList<>();
        for (String cell : CELLS.split(line)) {
            Long number = Longs.tryParse(cell);
            if (number == null) {
                throw badLine(line, lineNumber);
            }
            numbers.add(number);
        }
        if (numbers.size() == 1) {
            periodsNanos.add(numbers.get(0));
            isNewDump = true;
        } else if (numbers.size() == 3) {
            add(numbers.get(0), numbers.get(1), numbers.get(2));
        } else if (!numbers.isEmpty()) {
            throw badLine(line, lineNumber);
        }
    }

    private InputException badLine(String line, long lineNumber) {
        return input.error(
                "line " + Numbers.grouped(lineNumber),
                Printable.excerpt(line)
                        + " is neither a period nor three times. Save what dumpsys SurfaceFlinger --latency prints, and nothing else.");
    }

    /** Zero is an unused row, and the greatest number a frame that is not shown yet. */
    private void add(long wantedNanos, long shownNanos, long readyNanos) {
        if (shownNanos <= 0 || shownNanos == Long.MAX_VALUE) {
            return;
        }
        if (isNewDump && !delaysByShownNanos.containsKey(shownNanos)) {
            restartsNanos.add(shownNanos);
        }
        isNewDump = false;
        // Unless the app asks for a later time, a frame is wanted from when it was queued.
        long handedInNanos = LongStream.of(wantedNanos, shownNanos, readyNanos)
                .filter(nanos -> nanos > 0)
                .min()
                .orElseThrow();
        delaysByShownNanos.put(shownNanos, shownNanos - handedInNanos);
    }

    /** A frame is shown some refreshes after its work. All are moved back by the usual delay, to lie over that work. */
    private List<DisplayFrame> frames() {
        long[] delaysNanos = delaysByShownNanos.values().stream()
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
        long delayNanos = delaysNanos[delaysNanos.length / 2];
        FrameColumns frames = new FrameColumns();
        long beforeNanos = delaysByShownNanos.firstKey();
        for (long shownNanos : delaysByShownNanos.tailMap(beforeNanos, false).keySet()) {
            if (!restartsNanos.contains(shownNanos)) {
                frames.append(DisplayFrame.of(beforeNanos - delayNanos, shownNanos - delayNanos));
            }
            beforeNanos = shownNanos;
        }
        return frames;
    }
}
