package dev.hotpass.formats.probe;

import dev.hotpass.model.run.CallSpan;
import java.util.ArrayList;
import java.util.List;

/** The pipelines of one call. Each has a row with the whole call's span, and gets a share of that. */
final class Batch {
    private static final long FEEDBACK_IS_VALID = 1;

    /** How far the driver's own times may be from the call's, if it built one after another. */
    private static final double TOLERANCE = 0.1;

    private final long size;
    private final List<Row> rows = new ArrayList<>();
    private final List<Build> builds = new ArrayList<>();

    /** For each member, the driver's time for it and for those before it. */
    private final List<Double> feedbackSumsNanos = new ArrayList<>();

    private boolean hasFeedback = true;

    Batch(long size) {
        this.size = size;
    }

    boolean isFull() {
        return rows.size() >= size;
    }

    /** Returns the member's place. */
    int add(Row row, Build build) {
        hasFeedback &= (row.argument() & FEEDBACK_IS_VALID) != 0 && row.result() >= 0;
        feedbackSumsNanos.add(feedbackNanosBefore(rows.size()) + (double) row.result());
        rows.add(row);
        builds.add(build);
        return rows.size() - 1;
    }

    List<Build> builds() {
        return builds;
    }

    /** By the driver's feedback, or else evenly. A call that never returned is all its first member's. */
    CallSpan shareOf(int place) {
        CallSpan span = rows.get(place).span();
        return !span.hasReturned()
                ? span
                : new CallSpan(span.function(), span.pid(), span.tid(), startOf(place), startOf(place + 1), true);
    }

    boolean isInferred() {
        return rows.size() > 1
                && (!hasFeedback
                        || Math.abs(feedbackNanosBefore(rows.size()) - (double) nanos())
                                > TOLERANCE * (double) nanos());
    }

    private long startOf(int place) {
        double allNanos = feedbackNanosBefore(rows.size());
        double share =
                hasFeedback && allNanos > 0 ? feedbackNanosBefore(place) / allNanos : (double) place / rows.size();
        return rows.get(0).span().startNanos() + Math.round(share * (double) nanos());
    }

    private long nanos() {
        return Math.max(
                0,
                rows.get(rows.size() - 1).span().endNanos() - rows.get(0).span().startNanos());
    }

    private double feedbackNanosBefore(int place) {
        return place == 0 ? 0 : feedbackSumsNanos.get(place - 1);
    }
}
