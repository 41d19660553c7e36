package dev.hotpass.analyzer.report;

import dev.hotpass.analyzer.transform.Filter;
import java.util.List;

/**
 * What a page holds beyond its captures.
 *
 * @param readingFlags those that changed how the captures were read, for the page's Flags field; a toggle has no value
 * @param verdict if not empty, these sentences take the place of the page's own verdict
 * @param holdsSources whether it holds the shaders' sources, which belong to the program's makers
 */
public record PageOptions(List<Filter.Flag> readingFlags, boolean holdsSources, List<String> verdict) {
    public static final PageOptions DEFAULT = new PageOptions(List.of(), false);

    public PageOptions(List<Filter.Flag> readingFlags, boolean holdsSources) {
        this(readingFlags, holdsSources, List.of());
    }
}
