package dev.hotpass.analyzer.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import dev.hotpass.model.text.Printable;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A user's pattern, found anywhere in a text. It runs in linear time: RE2 syntax, or a plain search for a literal. */
public final class TextPattern {
    private static final String OPERATORS = "\\.[]{}()*+?^$|";

    /** Nested counts multiply a pattern's compiled size; past this, compiling alone would take seconds. */
    private static final long MAX_REPEAT_PRODUCT = 100_000;

    private final String source;
    private final boolean wholeWord;
    private final @Nullable Pattern regex;

    /** Where a match lies; {@code end} is exclusive. */
    public record Span(int start, int end) {}

    private TextPattern(String source, boolean wholeWord, @Nullable Pattern regex) {
        this.source = source;
        this.wholeWord = wholeWord;
        this.regex = regex;
    }

    public static TextPattern regex(String source) {
        return of(source, false, false, false);
    }

    /** Matches what any of them does. Each keeps its own flags and parentheses. */
    public static TextPattern anyOf(List<String> sources) {
        if (sources.size() == 1) {
            return regex(sources.get(0));
        }
        StringJoiner groups = new StringJoiner("|");
        for (String source : sources) {
            groups.add("(?:" + regex(source).source + ")");
        }
        return new TextPattern(String.join("|", sources), false, regex(groups.toString()).regex);
    }

    public static TextPattern of(String source, boolean isLiteral, boolean ignoresCase, boolean wholeWord) {
        if ((isLiteral || !hasOperators(source)) && !ignoresCase) {
            return new TextPattern(source, wholeWord, null);
        }
        int flags = ignoresCase ? Pattern.CASE_INSENSITIVE : 0;
        try {
            String expression = isLiteral ? Pattern.quote(source) : checkRepeats(source);
            Pattern plain = Pattern.compile(expression, flags);
            return new TextPattern(
                    source,
                    wholeWord,
                    wholeWord ? Pattern.compile("(?:^|\\W)(" + expression + ")(?:\\W|$)", flags) : plain);
        } catch (PatternSyntaxException e) {
            throw new InputException(
                    "bad pattern " + Printable.excerpt(source) + ": " + e.getDescription()
                            + ". Patterns are RE2; put \\ before a literal ( [ + or *.",
                    e);
        } catch (StackOverflowError e) {
            throw tooDeep(source, e);
        }
    }

    /** A pattern that matches just this text. */
    public static String quote(String text) {
        return Pattern.quote(text);
    }

    public String source() {
        return source;
    }

    /** The text that every match is, or empty for a true regular expression. */
    public String literal() {
        return regex == null ? source : "";
    }

    public boolean isFoundIn(String text) {
        return find(text, 0) != null;
    }

    /** Whether the function's name or its library's path matches, as pprof's filters have it. */
    public boolean isFoundIn(Function function, Tables tables) {
        String path = tables.libraryOf(function).path();
        return isFoundIn(function.name()) || (!path.isEmpty() && isFoundIn(path));
    }

    public BitSet functionsIn(Tables tables) {
        BitSet functions = new BitSet();
        for (int id = 0; id < tables.functions().size(); id++) {
            functions.set(id, isFoundIn(tables.functions().get(id), tables));
        }
        return functions;
    }

    /** The first match that starts at or after {@code from}. */
    public @Nullable Span find(String text, int from) {
        if (regex != null) {
            Matcher matcher = regex.matcher(text);
            int group = wholeWord ? 1 : 0;
            try {
                return matcher.find(from) ? new Span(matcher.start(group), matcher.end(group)) : null;
            } catch (StackOverflowError e) {
                throw tooDeep(source, e);
            }
        }
        for (int at = text.indexOf(source, from);
                at >= 0;
                at = at < text.length() ? text.indexOf(source, at + 1) : -1) {
            int end = at + source.length();
            if (!wholeWord || (!isWordCharacter(text, at - 1) && !isWordCharacter(text, end))) {
                return new Span(at, end);
            }
        }
        return null;
    }

    /** RE2/J recurses once for each group that nests, and for each optional piece in a row. */
    private static InputException tooDeep(String source, StackOverflowError cause) {
        return new InputException(
                "bad pattern " + Printable.excerpt(source)
                        + ": it nests or repeats too deeply. Use fewer groups, or * in place of a count.",
                cause);
    }

    private static boolean isWordCharacter(String text, int index) {
        return index >= 0
                && index < text.length()
                && (Character.isLetterOrDigit(text.charAt(index)) || text.charAt(index) == '_');
    }

    private static boolean hasOperators(String source) {
        for (int i = 0; i < source.length(); i++) {
            if (OPERATORS.indexOf(source.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Multiplies the counts that follow a group, which bounds from above how far nesting can expand the pattern. */
    private static String checkRepeats(String source) {
        long product = 1;
        long largestSingle = 1;
        for (int open = source.indexOf('{'); open > 0; open = source.indexOf('{', open + 1)) {
            long count = 0;
            for (int i = open + 1; i < source.length() && "0123456789,".indexOf(source.charAt(i)) >= 0; i++) {
                boolean startsUpperBound = source.charAt(i) == ',' && !source.startsWith("}", i + 1);
                int digit = Character.digit(source.charAt(i), 10);
                count = startsUpperBound ? 0 : digit < 0 ? count : Math.min(MAX_REPEAT_PRODUCT, count * 10 + digit);
            }
            if (source.charAt(open - 1) == ')') {
                product *= Math.max(1, count);
            } else {
                largestSingle = Math.max(largestSingle, count);
            }
            if (product * largestSingle > MAX_REPEAT_PRODUCT) {
                throw new PatternSyntaxException("its nested repeat counts multiply to more than 100,000", source);
            }
        }
        return source;
    }
}
