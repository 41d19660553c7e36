package dev.hotpass.model.run;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A GL program, or a Vulkan pipeline or shader object. A shader that went into none counts as one too.
 *
 * @param id a hash of its sources and entry points, the same in every run. For a binary whose sources the run did not
 *     show, it is a hash of the binary. For a Vulkan pipeline, a hyphen and a hash of its constants and state follow.
 * @param label its own, or else those of its shaders, or else what its sources call themselves. Others may have it too.
 * @param name no other program of the recording has it
 * @param sources relative to the recording's folder
 * @param bytes the size of its sources; zero where that is not known
 * @param differsIn what tells it from the most alike of its shaders' other variants, such as {@code blending}
 */
public record ShaderProgram(
        String id, @Nullable String label, String name, List<Path> sources, long bytes, List<String> differsIn) {
    /** A program that takes less holds nothing up. A first draw that compiles nothing is quicker than this. */
    public static final long MIN_FELT_NANOS = 1_000_000;

    /** Joins the labels of a program's shaders. */
    public static final String LABEL_JOINT = " + ";

    private static final int SHORT_ID_LENGTH = 8;
    private static final int HASH_LENGTH = 16;
    private static final int VARIANT_LENGTH = 9;

    /** One that has no variants, and no namesake. */
    public ShaderProgram(String id, @Nullable String label, List<Path> sources) {
        this(id, label, label != null ? label : shortId(id), sources, 0, List.of());
    }

    /** By its name, its label or that of one of its shaders, or by its id from its short form on. */
    public boolean isCalled(String text) {
        return name.equals(text)
                || (label != null && (LABEL_JOINT + label + LABEL_JOINT).contains(LABEL_JOINT + text + LABEL_JOINT))
                || (text.length() >= SHORT_ID_LENGTH && id.startsWith(text));
    }

    /** An id without a variant, from a run that logged no state, stands for all variants. */
    public boolean hasId(String other) {
        return id.equals(other) || isVariantOf(id, other) || isVariantOf(other, id);
    }

    /** What it is called whatever else a run builds. Its variants and namesakes have the same. */
    public String family() {
        return label != null ? label : shortId(id);
    }

    /** Programs are the keys of many tallies, and their ids tell them apart. */
    @Override
    public int hashCode() {
        return id.hashCode();
    }

    private static String shortId(String id) {
        return id.substring(0, Math.min(id.length(), SHORT_ID_LENGTH));
    }

    private static boolean isVariantOf(String id, String hash) {
        return hash.length() == HASH_LENGTH
                && id.length() == HASH_LENGTH + VARIANT_LENGTH
                && id.startsWith(hash)
                && id.charAt(HASH_LENGTH) == '-';
    }
}
