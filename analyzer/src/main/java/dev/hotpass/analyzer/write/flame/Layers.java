package dev.hotpass.analyzer.write.flame;

import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.StackContexts;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import java.util.Arrays;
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
    private final BitSet runtimeLibraries = new BitSet();
    private final Layer[] byLibrary;

    public Layers(Tables tables, CompilerRules rules) {
        byLibrary = new Layer[tables.libraries().size()];
        for (int id = 0; id < byLibrary.length; id++) {
            byLibrary[id] = of(tables.libraries().get(id), rules);
            runtimeLibraries.set(id, rules.isRuntime(tables.libraries().get(id)));
            pathlessLibraries.set(id, tables.libraries().get(id).path().isEmpty());
        }
    }

    /** @param compiler the one in whose layer it always runs; empty if it also runs outside compiles */
    private Layer of(Function function, String compiler) {
        Layer layer =
                pathlessLibraries.get(function.library()) ? ofName(function.name()) : byLibrary[function.library()];
        boolean isRuntime = layer == Layer.KERNEL
                || runtimeLibraries.get(function.library())
                || (layer == Layer.SYSTEM && pathlessLibraries.get(function.library()));
        return compiler.isEmpty() || isRuntime
                ? layer
                : compiler.equals(Phase.GPU_DRIVER) ? Layer.GPU_DRIVER : Layer.SHADER_COMPILER;
    }

    public static Layer[] byFunction(Recording recording, CompilerRules rules) {
        StackContexts contexts = new StackContexts(recording, rules);
        return byFunction(recording, contexts.contexts(), contexts::of, rules);
    }

    /** Each function's one layer. It is a compiler's if it never runs outside a compile. */
    public static Layer[] byFunction(
            Recording recording, Contexts contexts, IntUnaryOperator contextsByStack, CompilerRules rules) {
        Tables tables = recording.tables();
        int[] functionsByFrame = tables.functionsByFrame();
        String[] compilers = new String[tables.functions().size()];
        for (int stack = 1; stack < recording.stacks().size() && contexts.size() > 1; stack++) {
            int function = functionsByFrame[recording.stacks().frame(stack)];
            String compiler = contexts.compiler(contextsByStack.applyAsInt(stack));
            if (compilers[function] == null || compiler.isEmpty() || compilers[function].equals(Phase.GPU_DRIVER)) {
                compilers[function] = compiler;
            }
        }
        Layers layers = new Layers(tables, rules);
        Layer[] byFunction = new Layer[compilers.length];
        Arrays.setAll(
                byFunction, id -> layers.of(tables.functions().get(id), compilers[id] == null ? "" : compilers[id]));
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
        String path = library.hostPath();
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
