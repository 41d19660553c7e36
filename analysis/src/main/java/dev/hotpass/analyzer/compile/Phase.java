package dev.hotpass.analyzer.compile;

import org.jspecify.annotations.Nullable;

/** A named stage of one compiler. */
public record Phase(String compiler, String name) {
    /** The phase of whatever a compiler does outside its named ones. */
    public static final String OTHER = "other";

    /** The compiler of whatever a driver does that no rule of its own names. */
    public static final String GPU_DRIVER = "GPU driver";

    /** With its compiler first. */
    public String label() {
        return compiler + " " + name;
    }

    public boolean isOther() {
        return name.equals(OTHER);
    }

    // Written out: the generated methods cost tens of milliseconds to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Phase that && compiler.equals(that.compiler) && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return compiler.hashCode() * 31 + name.hashCode();
    }
}
