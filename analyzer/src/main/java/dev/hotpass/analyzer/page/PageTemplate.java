package dev.hotpass.analyzer.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins the page's markup, style and script with its data. The data is base64, so no name in it can end an element. */
final class PageTemplate {
    private static final Pattern BLANK = Pattern.compile("\\{\\{([a-z-]+)}}");
    private static final Pattern IMPORT =
            Pattern.compile("(?m)^import \\{[^}]*} from \"(\\./)?([a-z0-9/-]+\\.js)\";\n");

    private PageTemplate() {}

    static void write(String title, byte[] description, byte[] columns, Writer out) throws IOException {
        StringBuilder script = new StringBuilder("\n\"use strict\";\n");
        appendModule("main.js", new HashSet<>(), script);
        Base64.Encoder base64 = Base64.getEncoder();
        Map<String, String> fillings = Map.of(
                "title", HtmlEscapers.htmlEscaper().escape(title),
                "style", read("theme.css") + read("layout.css") + read("tables.css"),
                "script", script.toString(),
                "script-hash",
                        base64.encodeToString(
                                Hashing.sha256().hashString(script, UTF_8).asBytes()),
                "description", base64.encodeToString(description),
                "columns", base64.encodeToString(columns));
        String page = read("page.html");
        int end = 0;
        for (Matcher blank = BLANK.matcher(page); blank.find(); end = blank.end()) {
            out.append(page, end, blank.start()).append(requireNonNull(fillings.get(blank.group(1))));
        }
        out.append(page, end, page.length());
    }

    /** Puts a module behind those it imports. All then share one scope, so their top-level names must differ. */
    private static void appendModule(String name, Set<String> appended, StringBuilder script) throws IOException {
        if (appended.add(name)) {
            Matcher imports = IMPORT.matcher(read(name));
            while (imports.find()) {
                String folder = imports.group(1) == null ? "" : name.substring(0, name.lastIndexOf('/') + 1);
                appendModule(folder + imports.group(2), appended, script);
            }
            script.append(imports.replaceAll("").replace("\nexport ", "\n")).append('\n');
        }
    }

    /** What the SVG flame graph has too is named {@code flamegraph/NAME}, and comes from that module. */
    private static String read(String name) throws IOException {
        return Resources.toString(
                        Resources.getResource(
                                PageTemplate.class, name.startsWith("flamegraph/") ? "/dev/hotpass/" + name : name),
                        UTF_8)
                .replace("\r", "");
    }
}
