package dev.hotpass.analyzer.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Bad input or bad usage. The message is one line that says where, why and what to do next. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Words a failure to read or write the named file. */
    public static InputException of(String fileName, IOException failure) {
        String cause;
        if (failure instanceof NoSuchFileException) {
            cause = "no such file or folder. Check the path.";
        } else if (failure instanceof AccessDeniedException) {
            cause =
                    "permission denied. Check its owner and mode; perf record run as root leaves files only root can read.";
        } else if (failure instanceof FileSystemException system && system.getReason() != null) {
            cause = system.getReason() + ".";
        } else {
            cause = failure.getMessage() + ".";
        }
        return new InputException(fileName + ": " + cause, failure);
    }
}
