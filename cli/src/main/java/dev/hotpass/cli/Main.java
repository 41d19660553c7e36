package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;

/** The entry point. Every failure becomes one line on standard error and exit code 2. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        try {
            runAndExit(arguments);
        } catch (RuntimeException | Error e) {
            // Too little memory even to start or to word a failure. Left to itself the JVM exits 1, a failed gate.
            try {
                System.err.println("hotpass: Java cannot go on. Check HOTPASS_JAVA_OPTS: " + e);
            } finally {
                Runtime.getRuntime().halt(Command.BAD_INPUT);
            }
        }
    }

    private static void runAndExit(String[] arguments) {
        configure();
        Terminal terminal = Terminal.ofProcess();
        // No lambda: the class-data archive would lack it, and linking it costs 10 ms.
        Thread onSignal = new Thread() {
            @Override
            public void run() {
                terminal.failForSignal();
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
            refuseUndecoded(arguments);
            int exitCode = Commands.run(terminal, arguments);
            terminal.flush();
            return exitCode;
        } catch (StandardOutput.Closed e) {
            return Command.SUCCESS;
        } catch (InputException e) {
            terminal.fail(e.getMessage() + adviceOnFlags(e.kind()));
        } catch (OutputException e) {
            terminal.fail(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            terminal.fail(String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            terminal.fail("out of memory at " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MB. Allow more with HOTPASS_JAVA_OPTS=-Xmx8g, or read fewer captures at once.");
        } catch (RuntimeException | Error e) {
            terminal.fail(describe(e));
        }
        return Command.BAD_INPUT;
    }

    /** Outside a UTF-8 locale, Java has replaced what it could not decode before any of our code runs. */
    private static void refuseUndecoded(String... arguments) {
        String encoding = System.getProperty("sun.jnu.encoding", "UTF-8");
        for (String argument : arguments) {
            if (argument.indexOf('\ufffd') >= 0 && !encoding.equals("UTF-8")) {
                throw new InputException(argument + ": Java cannot read this in a locale of " + encoding
                        + ". Set LC_ALL=C.UTF-8, or start hotpass with its launcher, bin/hotpass.");
            }
        }
    }

    private static String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (cause instanceof LinkageError && message.contains("zstd") && message.contains("Unsupported OS/arch")) {
                return "zstd works on x86-64 and ARM64, under Linux, macOS and Windows. Here, unpack the file with zstd -d.";
            } else if (cause instanceof LinkageError && message.contains("zstd")) {
                return "the temporary folder " + System.getProperty("java.io.tmpdir")
                        + " cannot hold or run zstd's native code (" + message.split("\n")[0]
                        + "). Set TMPDIR to a folder that exists, has room, and allows programs.";
            }
        }
        StackTraceElement[] trace = failure.getStackTrace();
        return "internal error: " + failure + (trace.length > 0 ? " in " + trace[0] : "")
                + ". Please report it, with the command and the capture.";
    }

    private static String adviceOnFlags(InputException.Kind kind) {
        return switch (kind) {
            case ONE_CAPTURE_UNREADABLE -> " --keep-going passes over such files.";
            case NO_FRAMES -> " " + FrameFlags.HOW_TO_GET_FRAMES;
            case NO_SUCH_NAME, OTHER -> "";
        };
    }
}
