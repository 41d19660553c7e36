package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;

/** A failed write. It has its own type because grep writes while it reads, and no capture must take the blame. */
final class OutputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutputException(String destination, IOException cause) {
        super(InputException.of(destination + ": cannot write", cause).getMessage(), cause);
    }
}
