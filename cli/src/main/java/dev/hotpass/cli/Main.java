package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;

/** The entry point. Every failure becomes one line on standard error and exit code 2. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        configure();
        Terminal terminal = Terminal.ofProcess();
        // No lambda: the class-data archive would lack it, and linking it costs 10 ms.
        Thread onSignal = new Thread() {
            @Override
            public void run() {
                terminal.fail("interrupted.");
            }
        };
        Runtime.getRuntime().addShutdownHook(onSignal);
        int exitCode = run(terminal, arguments);
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyStopping) {
            return;
        }
        System.exit(exitCode);
    }

    static void configure() {
        System.setProperty("java.awt.headless", "true");
        // picocli would look these up by reflection at every start.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
    }

    static int run(Terminal terminal, String... arguments) {
        try {
            int exitCode = Commands.run(terminal, arguments);
            terminal.out().flush();
            return exitCode;
        } catch (StandardOutput.Closed e) {
            return Command.SUCCESS;
        } catch (InputException | OutputException e) {
            terminal.fail(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            terminal.fail(String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            terminal.fail("out of memory at " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MB. Allow more with HOTPASS_JAVA_OPTS=-Xmx8g, or read fewer captures at once.");
        } catch (RuntimeException | Error e) {
            StackTraceElement[] trace = e.getStackTrace();
            terminal.fail("internal error: " + e + (trace.length > 0 ? " in " + trace[0] : "")
                    + ". Please report it, with the command and the capture.");
        }
        return Command.BAD_INPUT;
    }
}
