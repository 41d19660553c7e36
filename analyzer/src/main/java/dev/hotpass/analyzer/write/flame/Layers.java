package dev.hotpass.analyzer.write.flame;

import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Sorts libraries into the layers that colour a flame graph. */
public final class Layers {

    private static final List<String> SYSTEM_FOLDERS = List.of(
            "/system/", "/system_ext/", "/apex/", "/vendor/", "/product/", "/usr/lib", "/lib/", "/lib64/", "[vdso]");

    /** Folded stacks have no libraries, so there the C runtime is known by the starts of its names. */
    private static final List<String> RUNTIME_PREFIXES = List.of(
            "__",
            "_int_",
            "_dl_",
            "_IO_",
            "_start",
            "malloc",
            "calloc",
            "realloc",
            "free",
            "cfree",
            "memcpy",
            "memmove",
            "memset",
            "memcmp",
            "strlen",
            "strcmp",
            "pthread_",
            "start_thread",
            "clone",
            "syscall",
            "operator new",
            "operator delete",
            "je_",
            "scudo");

    private final BitSet pathlessLibraries = new BitSet();
    private final Layer[] byLibrary;

    public Layers(Tables tables, CompilerRules rules) {
        byLibrary = new Layer[tables.libraries().size()];
        for (int id = 0; id < byLibrary.length; id++) {
            byLibrary[id] = of(tables.libraries().get(id), rules);
            pathlessLibraries.set(id, tables.libraries().get(id).path().isEmpty());
        }
    }

    /** @param isInCompile whether a compiler is on the stack; a driver that holds its compiler is then that compiler */
    public Layer of(Function function, boolean isInCompile) {
        Layer layer =
                pathlessLibraries.get(function.library()) ? ofName(function.name()) : byLibrary[function.library()];
        return isInCompile && (layer == Layer.GPU_DRIVER || layer == Layer.APP) ? Layer.SHADER_COMPILER : layer;
    }

    /** Each function's one layer. It is a compiler's if it never runs outside a compile. */
    public static Layer[] byFunction(Recording recording, IntUnaryOperator contextsByStack, CompilerRules rules) {
        Tables tables = recording.tables();
        int[] functionsByFrame = tables.functionsByFrame();
        boolean[] runsOutsideCompiles = new boolean[tables.functions().size()];
        boolean hasCompiles = false;
        for (int stack = 1; stack < recording.stacks().size(); stack++) {
            boolean isCompile = contextsByStack.applyAsInt(stack) != Contexts.NONE;
            hasCompiles |= isCompile;
            runsOutsideCompiles[functionsByFrame[recording.stacks().frame(stack)]] |= !isCompile;
        }
        Layers layers = new Layers(tables, rules);
        Layer[] byFunction = new Layer[runsOutsideCompiles.length];
        for (int id = 0; id < byFunction.length; id++) {
            byFunction[id] = layers.of(tables.functions().get(id), hasCompiles && !runsOutsideCompiles[id]);
        }
        return byFunction;
    }

    private static Layer ofName(String name) {
        if (name.endsWith("_[k]")) {
            return Layer.KERNEL;
        }
        for (String prefix : RUNTIME_PREFIXES) {
            // "free" is libc's, and "free_list" is the app's.
            if (name.startsWith(prefix)
                    && (prefix.endsWith("_")
                            || name.length() == prefix.length()
                            || "(3@:[ ".indexOf(name.charAt(prefix.length())) >= 0)) {
                return Layer.SYSTEM;
            }
        }
        return Layer.APP;
    }

    private static Layer of(Library library, CompilerRules rules) {
        String path = library.path();
        if (library.kind() == Library.Kind.KERNEL) {
            return Layer.KERNEL;
        } else if (!rules.compilerOf(library).isEmpty()) {
            return Layer.SHADER_COMPILER;
        } else if (rules.isDriver(library)) {
            return Layer.GPU_DRIVER;
        } else if (library.kind() == Library.Kind.JAVA) {
            return Layer.JAVA;
        }
        for (String folder : SYSTEM_FOLDERS) {
            if (path.startsWith(folder)) {
                return Layer.SYSTEM;
            }
        }
        return rules.isRuntime(library) ? Layer.SYSTEM : Layer.APP;
    }
}
