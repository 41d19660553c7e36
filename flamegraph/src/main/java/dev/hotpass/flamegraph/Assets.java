package dev.hotpass.flamegraph;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** The page's style sheet and script. */
final class Assets {
    /** Each module follows those it imports. */
    private static final String[] MODULES = {
        "labels.js",
        "graph.js",
        "figures.js",
        "zoom.js",
        "re2-syntax.js",
        "pattern.js",
        "search.js",
        "tooltip.js",
        "box-keys.js",
        "main.js"
    };

    private Assets() {}

    static String style() throws IOException {
        return read("flame.css");
    }

    /** The modules joined into one classic script, since browsers do not run module scripts in SVG. */
    static String script() throws IOException {
        StringBuilder script = new StringBuilder("(() => {\n\"use strict\";\n");
        for (String module : MODULES) {
            for (String line : read(module).split("\n")) {
                if (!line.startsWith("import ")) {
                    script.append(line, line.startsWith("export ") ? "export ".length() : 0, line.length());
                    script.append('\n');
                }
            }
        }
        return script.append("})();\n").toString();
    }

    private static String read(String name) throws IOException {
        try (InputStream in = Assets.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException("the flame graph's resource " + name + " is not on the class path");
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        }
    }
}
