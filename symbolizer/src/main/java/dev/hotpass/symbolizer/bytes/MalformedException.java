package dev.hotpass.symbolizer.bytes;

/** The bytes are not what their format promises. The message is a clause, for the catcher to put in context. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedException(String clause) {
        super(clause);
    }
}
