package dev.hotpass.formats.perfdata.naming;

import dev.hotpass.formats.perfdata.naming.Module.Kind;
import dev.hotpass.model.Tables;

/** Tidies Java stacks as simpleperf does. It works on frame ids that are tagged, in their low bits, with a role. */
public final class ArtFrames {
    static final int NATIVE = 0;

    private static final int RUNTIME = 1;
    private static final int JNI_TRAMPOLINE = 2;
    private static final int INTERPRETED = 3;
    private static final int COMPILED = 4;
    private static final int ROLE_BITS = 3;

    private ArtFrames() {}

    static int tag(int frame, int role) {
        return frame << ROLE_BITS | role;
    }

    public static int frameOf(int tagged) {
        return tagged >>> ROLE_BITS;
    }

    static int roleOf(Module module, String functionName) {
        if (module.kind == Kind.DEX || module.kind == Kind.JAVA_JIT) {
            return module.kind == Kind.DEX ? INTERPRETED : COMPILED;
        } else if (functionName.endsWith("jni_trampoline")) {
            return JNI_TRAMPOLINE;
        }
        String path = module.file.path();
        return path.endsWith("/libart.so") || path.endsWith("/libartd.so") ? RUNTIME : NATIVE;
    }

    /**
     * Drops each run of ART's frames that touches a Java method, but for what a JNI trampoline calls: that is a native
     * method which happens to live in ART.
     *
     * @param tagged leaf first
     * @return the new depth
     */
    public static int hideRuntime(int[] tagged, int depth) {
        int kept = 0;
        boolean followsJava = false;
        for (int start = 0, end; start < depth; start = end) {
            end = start;
            while (end < depth && isRuntime(tagged[end])) {
                end++;
            }
            boolean hides = followsJava || (end < depth && isJava(tagged[end]));
            for (int i = start; i < end; i++) {
                if (!hides || (i + 1 < end && role(tagged[i + 1]) == JNI_TRAMPOLINE)) {
                    tagged[kept++] = tagged[i];
                }
            }
            if (end < depth) {
                followsJava = isJava(tagged[end]);
                tagged[kept++] = tagged[end++];
            }
        }
        return kept;
    }

    /** The interpreter enters a method's compiled code from that method's own frame, which would look like recursion. */
    public static int mergeTwins(int[] tagged, int depth, Tables tables) {
        int kept = 0;
        for (int i = 0; i < depth; i++) {
            boolean isTwin = role(tagged[i]) == COMPILED
                    && i + 1 < depth
                    && role(tagged[i + 1]) == INTERPRETED
                    && tables.functionOf(frameOf(tagged[i])).equals(tables.functionOf(frameOf(tagged[i + 1])));
            if (!isTwin) {
                tagged[kept++] = tagged[i];
            }
        }
        return kept;
    }

    private static int role(int tagged) {
        return tagged & ((1 << ROLE_BITS) - 1);
    }

    private static boolean isRuntime(int tagged) {
        return role(tagged) == RUNTIME || role(tagged) == JNI_TRAMPOLINE;
    }

    private static boolean isJava(int tagged) {
        return role(tagged) >= INTERPRETED;
    }
}
