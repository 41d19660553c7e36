package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.hotpass.model.run.BuildCall.Origin;
import dev.hotpass.model.run.ShaderProgram;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One building of a shader, module, program or pipeline. Later rows still tell its label, origin and owner. */
final class Build {
    enum Status {
        SUCCEEDED,
        FAILED,
        UNKNOWN
    }

    final SortedSet<String> sources = new TreeSet<>();

    /** What else tells it from others: entry points, or the hash of a binary. */
    final SortedSet<String> traits = new TreeSet<>();

    /** The debug groups around its calls. */
    final Set<String> groups = new LinkedHashSet<>();

    /** A pipeline's. Null in GL, and where the log does not give it. */
    @Nullable
    State state;

    Origin origin = Origin.SOURCE;

    /** Whether it is only a part of a pipeline, and so no variant of whole ones. */
    boolean isLibrary;

    /** False where the log cannot show that another build made the same thing. */
    boolean isComparable = true;

    /** What the driver told the program. */
    Status status = Status.UNKNOWN;

    private final Set<String> drawnStates = new HashSet<>();
    private final List<Build> parts = new ArrayList<>();
    private @Nullable Build owner;
    private @Nullable String label;
    private boolean isUsed;

    /** The part must be older than this, so that owners form no cycle. */
    void include(Build part) {
        copy(part);
        if (part.state != null) {
            addState(part.state);
        }
        parts.add(part);
        adopt(part);
    }

    void addState(State more) {
        state = state == null ? more : state.with(more);
    }

    void copy(Build other) {
        sources.addAll(other.sources);
        traits.addAll(other.traits);
    }

    /** It is built from source, and is what an older binary stood for. That was rejected, unless the driver said otherwise. */
    void standInFor(Build binary) {
        binary.owner = binary.owner == null ? this : binary.owner;
        if (binary.status != Status.SUCCEEDED) {
            origin = Origin.REJECTED_BINARY;
            binary.origin = Origin.REJECTED_BINARY;
        }
    }

    void setStatus(boolean hasSucceeded) {
        status = hasSucceeded ? Status.SUCCEEDED : Status.FAILED;
        if (!hasSucceeded && origin == Origin.CACHE) {
            origin = Origin.REJECTED_BINARY;
        }
    }

    /** Takes over the other's calls, if no one has, and it has not drawn on its own. */
    private void adopt(Build other) {
        if (other.owner == null && !other.isUsed) {
            other.owner = this;
        }
    }

    /** A label given after it has drawn under another is meant for its object's next build. */
    void setLabel(@Nullable String text) {
        if (text != null && !text.isEmpty() && (label == null || !isUsed)) {
            label = text;
        }
    }

    /** Returns whether this is its first use. */
    boolean use() {
        boolean isFirst = !isUsed;
        isUsed = true;
        return isFirst;
    }

    /** Returns whether it is the first draw in this state, which is as the log spells it. */
    boolean drawIn(String drawState) {
        return drawnStates.add(drawState);
    }

    Build outermost() {
        Build build = this;
        while (build.owner != null) {
            build = build.owner;
        }
        return build;
    }

    @Nullable
    String label() {
        String ofParts = parts.stream()
                .map(part -> part.label)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(ShaderProgram.LABEL_JOINT));
        return label != null || ofParts.isEmpty() ? label : ofParts;
    }

    /** What its variants have in common. Null if nothing is known of it. */
    @Nullable
    String shaderId() {
        String contents = sources.isEmpty() && traits.isEmpty() ? label() : sources + " " + traits;
        return contents == null ? null : hashOf(contents).substring(0, 16);
    }

    /** Warm-up lists hold it, so it must never change. */
    @Nullable
    String id() {
        String shaderId = shaderId();
        return shaderId == null || state == null
                ? shaderId
                : shaderId + "-" + hashOf(shaderId + state.valuesByPart()).substring(0, 8);
    }

    private static String hashOf(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }
}
