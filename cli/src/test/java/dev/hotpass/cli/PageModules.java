package dev.hotpass.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The page's modules in Node, without a browser. A script in the folder imports them as {@code page/NAME.js}. */
record PageModules(Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static PageModules installedIn(Path folder) throws IOException {
        copy("analyzer/src/main/resources/dev/hotpass/analyzer/page", folder.resolve("node_modules/page"));
        copy("flamegraph/src/main/resources/dev/hotpass/flamegraph", folder.resolve("node_modules/flamegraph"));
        copy("cli/src/test/js", folder);
        return new PageModules(folder);
    }

    /** Calls an exported function once for each list of arguments, and returns the results. */
    List<JsonNode> call(String module, String function, List<? extends List<?>> calls)
            throws IOException, InterruptedException {
        Path file = Files.write(folder.resolve("calls.json"), JSON.writeValueAsBytes(calls));
        return JSON.readTree(node("call.js", module, function, file))
                .valueStream()
                .toList();
    }

    /** Expects success. */
    String node(Object... arguments) throws IOException, InterruptedException {
        return Tool.named("node").run(folder, arguments);
    }

    private static void copy(String source, Path target) throws IOException {
        Files.writeString(Files.createDirectories(target).resolve("package.json"), "{\"type\": \"module\"}");
        try (Stream<Path> files = Files.list(Run.ROOT.resolve(source))) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(file.getFileName()));
            }
        }
    }
}
