package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the example in the manual. */
class ApiExampleTest {
    @Test
    void theExampleRuns(@TempDir Path folder) throws Exception {
        String page = Files.readString(Run.ROOT.resolve("docs/java-api.md"));
        Path source = Files.writeString(
                folder.resolve("Stalls.java"), page.split("```java\n")[1].split("```")[0]);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-cp", System.getProperty("java.class.path"), source.toString()))
                .isZero();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            String[] arguments = {
                Run.sample("synthetic-adreno.trace").toString(),
                folder.resolve("flame.svg").toString()
            };
            loader.loadClass("Stalls").getMethod("main", String[].class).invoke(null, (Object) arguments);
        }
        assertThat(folder.resolve("flame.svg")).content().contains("SOLinker::backendCodeGen");
    }
}
