package dev.hotpass.formats.probe;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a GLSL source calls itself. */
final class GlslName {
    // #define SHADER_NAME MeshStandardMaterial
    private static final Pattern DEFINITION = Pattern.compile("#[ \\t]*define[ \\t]+SHADER_NAME[ \\t]+(\\S{1,200})");

    // #line 1 "shaders/water.frag"
    private static final Pattern LINE = Pattern.compile("#[ \\t]*line[ \\t]+\\d+[ \\t]+\"([^\"]+)\"");

    // //data/shaders/sp_solid.frag
    // /* File: C:\My Game\water.glsl */
    // A comment that only mentions a file, as "see common.glsl" does, has a space before any slash.
    private static final Pattern COMMENT = Pattern.compile(
            "(?i)(?://|/\\*)[ \\t*]*+(?:(?:file|filename|name|path|shader|source)[ \\t]*:[ \\t]*)?(?!https?:)"
                    + "((?:[^\\s/\\\\]*+[/\\\\].*)?[^\\s/\\\\]{0,200}\\."
                    + "(?:vert|frag|geom|tes[ce]|comp|mesh|task|[vfgc]sh?|[vf]p|[ghw]lsl|wgsl|essl|slang|fx|usf|sc|(?:gd)?shader))"
                    + "[ \\t]*+(?:\\*/)?");

    private static final Pattern MAIN = Pattern.compile("void\\s+main\\b");
    private static final int MAX_LINE_LENGTH = 500;

    private GlslName() {}

    /** Its {@code SHADER_NAME}; or else the file that {@code #line} puts its {@code main} in; or else a comment's. */
    static Optional<String> in(String source) {
        List<String> lines = source.lines()
                .filter(line -> line.length() <= MAX_LINE_LENGTH)
                .map(String::strip)
                .toList();
        return found(lines.stream(), DEFINITION, Matcher::lookingAt)
                .findFirst()
                .or(() -> found(
                                lines.stream()
                                        .takeWhile(line -> !MAIN.matcher(line).lookingAt()),
                                LINE,
                                Matcher::lookingAt)
                        .reduce((earlier, later) -> later)
                        .or(() ->
                                found(lines.stream(), COMMENT, Matcher::matches).findFirst())
                        .flatMap(GlslName::fileNameOf));
    }

    /** Without its folders, which are long and may be private. */
    static Optional<String> fileNameOf(String path) {
        return Optional.of(path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
                        .strip())
                .filter(name -> !name.isEmpty());
    }

    private static Stream<String> found(Stream<String> lines, Pattern pattern, Predicate<Matcher> fits) {
        return lines.filter(line -> line.startsWith("#") || line.startsWith("/"))
                .map(pattern::matcher)
                .filter(fits)
                .map(matcher -> matcher.group(1));
    }
}
