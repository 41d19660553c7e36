package dev.hotpass.formats.copy;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One line of text with a capture's clock and marks of damage. It never ends in a number, as a folded stack does.
 *
 * <pre>
 * hotpass copy: clock=MONOTONIC, lost_samples=12, unwind_failures=3, cut_short, lacks=slices.
 * </pre>
 */
public final class CopyMarks {
    private static final String PREFIX = "hotpass copy: ";

    /** What a format could not hold, though a gate would have judged by it. */
    public enum Lack {
        SLICES,
        WAITS,
        THREADS
    }

    private CopyMarks() {}

    /** For a format without times. Empty if nothing is amiss. */
    public static String ofDamage(CaptureFacts facts) {
        return lineOf(damageOf(facts, facts.lostSamples()));
    }

    /** Empty if there is nothing to say. */
    public static String of(CaptureFacts facts, List<Lack> lacks) {
        return lineOf(facts, facts.lostSamples(), lacks);
    }

    /** For a format that counts lost samples itself. */
    public static String besideLostSamples(CaptureFacts facts, List<Lack> lacks) {
        return lineOf(facts, 0, lacks);
    }

    private static String lineOf(CaptureFacts facts, long lostSamples, List<Lack> lacks) {
        List<String> marks = damageOf(facts, lostSamples);
        if (facts.unwindFailures() > 0) {
            marks.add("unwind_failures=" + facts.unwindFailures());
        }
        if (facts.clock() != Clock.UNKNOWN) {
            marks.add("clock=" + facts.clock().name());
        }
        lacks.forEach(lack -> marks.add("lacks=" + lack.name().toLowerCase(Locale.ROOT)));
        return lineOf(marks);
    }

    public static boolean isMarks(String line) {
        return line.startsWith(PREFIX) && line.endsWith(".");
    }

    /** Passes over a line or a mark that it does not know. */
    public static void read(String line, RecordingBuilder recording) {
        if (!isMarks(line)) {
            return;
        }
        for (String mark : Splitter.on(", ").split(line.substring(PREFIX.length(), line.length() - 1))) {
            String value = mark.substring(mark.indexOf('=') + 1);
            long count = value.matches("[0-9]{1,12}") ? Long.parseLong(value) : 0;
            switch (mark.substring(0, mark.length() - value.length())) {
                case "lost_samples=" -> recording.addLostSamples(count);
                case "unwind_failures=" -> recording.addUnwindFailures(count);
                case "clock=" ->
                    recording.setClock(Enums.getIfPresent(Clock.class, value).or(Clock.UNKNOWN));
                case "lacks=" ->
                    recording.warnOfLoss("is a copy that could not keep its original's " + Printable.of(value)
                            + ". Give the original.");
                default -> {
                    if (mark.equals("cut_short")) {
                        recording.warnOfLoss("is a copy of a capture that was cut short or damaged.");
                    }
                }
            }
        }
    }

    private static List<String> damageOf(CaptureFacts facts, long lostSamples) {
        List<String> marks = new ArrayList<>();
        if (facts.isCutShort()) {
            marks.add("cut_short");
        }
        if (lostSamples > 0) {
            marks.add("lost_samples=" + lostSamples);
        }
        return marks;
    }

    private static String lineOf(List<String> marks) {
        return marks.isEmpty() ? "" : PREFIX + String.join(", ", marks) + ".";
    }
}
