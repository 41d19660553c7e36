package dev.hotpass.formats.framelog;

import dev.hotpass.model.text.Printable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How one log writes numbers. {@code 1,460} and {@code 1.460} each have two readings, a thousand times apart, and the
 * log's other times show which is meant.
 */
final class NumberStyle {
    private static final Pattern GROUPED = Pattern.compile(
            "[1-9]\\d{0,2}([.,'_ \u00a0\u2009\u2019\u202f])\\d{3}(?:\\1\\d{3}){0,8}(?:(?!\\1)[.,]\\d{0,30})?");
    private static final Pattern UNGROUPED =
            Pattern.compile("\\+?(\\d{1,30}([.,]\\d{0,30})?|[.,]\\d{1,30})([eE][+-]?\\d{1,2})?");
    private static final int GROUP_DIGITS = 3;

    private final boolean hasSemicolons;
    private boolean hasDecimalPoints;
    private boolean hasDecimalCommas;
    private boolean hasSmallWholeNumbers;

    /** @param hasSemicolons whether those part the cells, as they do where a comma is the decimal mark */
    NumberStyle(boolean hasSemicolons) {
        this.hasSemicolons = hasSemicolons;
    }

    void learnFrom(String text) {
        int point = text.lastIndexOf('.');
        int comma = text.lastIndexOf(',');
        if (point < 0 && comma < 0) {
            hasSmallWholeNumbers |= text.length() <= GROUP_DIGITS;
        } else if (!isAmbiguous(text)
                && (UNGROUPED.matcher(text).matches() || GROUPED.matcher(text).matches())) {
            boolean lastMarkGroups = text.indexOf(point > comma ? '.' : ',') < Math.max(point, comma);
            hasDecimalPoints |= (point > comma) != lastMarkGroups;
            hasDecimalCommas |= (comma > point) != lastMarkGroups;
        }
    }

    /** Whether a number of digits and one point can be read without asking. */
    boolean pointsAreDecimal() {
        return !hasDecimalCommas;
    }

    /** @param isWhole whether the unit is too fine for fractions */
    BigDecimal parse(String text, boolean isWhole) {
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches() && (isWhole || !isAmbiguous(text) || groups(text))) {
            return new BigDecimal(text.replace(grouped.group(1), "").replace(',', '.'));
        } else if (!UNGROUPED.matcher(text).matches()) {
            throw new NumberFormatException(Printable.excerpt(text) + " is no time");
        }
        return new BigDecimal(text.replace(',', '.'));
    }

    private boolean groups(String ambiguous) {
        boolean hasComma = ambiguous.indexOf(',') > 0;
        if (hasDecimalPoints != hasDecimalCommas) {
            return hasComma == hasDecimalPoints;
        } else if (hasDecimalPoints || (hasComma && (!hasSemicolons || hasSmallWholeNumbers))) {
            throw new NumberFormatException(
                    Printable.excerpt(ambiguous)
                            + " may have a decimal mark or a thousands separator. Save times with a decimal point and no separator");
        }
        return false;
    }

    private static boolean isAmbiguous(String text) {
        int mark = text.length() - GROUP_DIGITS - 1;
        return mark > 0
                && mark <= GROUP_DIGITS
                && ".,".indexOf(text.charAt(mark)) >= 0
                && GROUPED.matcher(text).matches();
    }
}
