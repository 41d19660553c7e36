package dev.hotpass.analyzer.search;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.SampleText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What to look for in a frame.
 *
 * @param isInverted whether the frames that lack the pattern are the matches
 * @param under if given, only frames below a caller that matches it count
 */
public record Query(
        String text,
        Scope scope,
        TextPattern pattern,
        boolean isInverted,
        @Nullable TextPattern under) {
    /** The part of a frame that is searched. */
    public enum Scope {
        LINE,
        FUNCTION,
        LIBRARY
    }

    /** grep's {@code -F}, {@code -i}, {@code -w} and {@code -v}. */
    public record Flags(boolean isLiteral, boolean ignoresCase, boolean wholeWord, boolean isInverted) {
        public static final Flags NONE = new Flags(false, false, false, false);
    }

    /** Reads {@code RE}, {@code refs:NAME}, {@code sym:RE} or {@code lib:RE}. A second colon makes it C++, no prefix. */
    public static Query parse(String text, Flags flags, @Nullable TextPattern under) {
        int colon = text.indexOf(':');
        String prefix = colon < 0 || text.startsWith("::", colon) ? "" : text.substring(0, colon);
        boolean isReference = prefix.equals("refs");
        Scope scope = prefix.equals("sym") ? Scope.FUNCTION : prefix.equals("lib") ? Scope.LIBRARY : Scope.LINE;
        String source = isReference || scope != Scope.LINE ? text.substring(colon + 1) : text;
        if (source.isEmpty() && !text.isEmpty()) {
            throw new InputException(
                    "the query " + text + " lacks what to look for. Write it like " + text + "Module.");
        }
        TextPattern pattern = TextPattern.of(
                source, flags.isLiteral || isReference, flags.ignoresCase, flags.wholeWord || isReference);
        return new Query(text, scope, pattern, flags.isInverted, under);
    }

    public boolean matches(Tables tables, int frame) {
        Function function = tables.functionOf(frame);
        String searched = switch (scope) {
            case LINE -> SampleText.frame(tables, frame);
            case FUNCTION -> function.name();
            case LIBRARY -> tables.libraryOf(function).path();
        };
        return pattern.isFoundIn(searched) != isInverted;
    }

    /** Text that a matching frame has in its line however the capture spaced it, or empty if none is certain. */
    String requiredText() {
        String literal = pattern.literal();
        // An inlined frame takes its library from its caller, and a frame without a name is given one.
        boolean isInOwnLine =
                scope != Scope.LIBRARY && !Function.UNKNOWN_NAME.contains(literal) && !"(inlined)".contains(literal);
        for (int i = 0; i < literal.length(); i++) {
            isInOwnLine &= literal.charAt(i) > ' ' && literal.charAt(i) < 0x7f;
        }
        return isInOwnLine && !isInverted && under == null ? literal : "";
    }

    /** Where the match lies in the frame's line; null for an inverted query. */
    public TextPattern.@Nullable Span spanIn(String line, Tables tables, int frame) {
        Function function = tables.functionOf(frame);
        String part = scope == Scope.LINE
                ? line
                : scope == Scope.FUNCTION
                        ? function.name()
                        : tables.libraryOf(function).path();
        int offset = scope == Scope.LIBRARY ? line.lastIndexOf(part) : line.indexOf(part);
        TextPattern.Span span = isInverted || offset < 0 ? null : pattern.find(part, 0);
        return span == null ? null : new TextPattern.Span(offset + span.start(), offset + span.end());
    }

    /** What a query makes of each frame, worked out once a frame, even while the tables grow. */
    static final class FrameMarks {
        static final byte MATCH = 1;

        /** The frame satisfies {@code --under} for those it calls. */
        static final byte OPENS = 2;

        private static final byte JUDGED = 4;

        private final Query query;
        private final Tables tables;
        private byte[] byFrame = new byte[1 << 10];
        private byte[] byFunction = new byte[1 << 10];

        FrameMarks(Query query, Tables tables) {
            this.query = query;
            this.tables = tables;
        }

        int of(int frame) {
            return frame < byFrame.length && byFrame[frame] != 0 ? byFrame[frame] : judge(frame);
        }

        private int judge(int frame) {
            int function = tables.frames().get(frame).function();
            byFrame = frame < byFrame.length ? byFrame : Arrays.copyOf(byFrame, frame * 2);
            byFunction = function < byFunction.length ? byFunction : Arrays.copyOf(byFunction, function * 2);
            boolean dependsOnLine = query.scope() == Query.Scope.LINE;
            if (byFunction[function] == 0) {
                boolean opens = query.under() != null
                        && query.under().isFoundIn(tables.functions().get(function), tables);
                byFunction[function] = (byte)
                        (JUDGED | (opens ? OPENS : 0) | (!dependsOnLine && query.matches(tables, frame) ? MATCH : 0));
            }
            byFrame[frame] =
                    (byte) (byFunction[function] | (dependsOnLine && query.matches(tables, frame) ? MATCH : 0));
            return byFrame[frame];
        }
    }
}
