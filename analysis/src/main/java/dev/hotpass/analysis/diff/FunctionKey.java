package dev.hotpass.analysis.diff;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Tables;
import dev.hotpass.names.SymbolName;
import java.util.Arrays;

/** Names a function so that it matches across builds and across tools. */
public final class FunctionKey {
    static final String UNNAMED_PASSES = "passes without a name";

    private static final String UNNAMED_MARK = "[unnamed]";

    private FunctionKey() {}

    /**
     * Leaves out what differs between two builds (address, library path, clone suffix) and between two tools
     * (parameters, return type, template arguments). A library's unnamed addresses are all one function.
     */
    public static String of(Function function, Tables tables) {
        if (function.isNamed() && !isAddress(function.name())) {
            return SymbolName.parse(function.name()).qualified();
        }
        String library = tables.libraryOf(function).fileName();
        int version = library.indexOf(".so.");
        Library.Kind kind = tables.libraryOf(function).kind();
        boolean isFile = kind != Library.Kind.NO_FILE && kind != Library.Kind.GENERATED;
        return isFile
                ? (version < 0 ? library : library.substring(0, version + 3)) + UNNAMED_MARK
                : Function.UNKNOWN_NAME;
    }

    /** A pass's name as it matches across builds. Those that are known only by their address are all one pass. */
    static String ofPass(String name) {
        return isAddress(name) ? UNNAMED_PASSES : name;
    }

    /** Whether a function's or a pass's key stands for all that lacks a name. */
    static boolean isNameless(String key) {
        return key.equals(UNNAMED_PASSES) || key.endsWith(UNNAMED_MARK);
    }

    private static boolean isAddress(String name) {
        return name.contains(SymbolName.PASS_AT);
    }

    /** Each frame's key, as an id in the given table. */
    public static int[] byFrame(Tables tables, InternTable<String> keys) {
        int[] byFunction = new int[tables.functions().size()];
        Arrays.setAll(byFunction, id -> keys.intern(of(tables.functions().get(id), tables)));
        int[] byFrame = tables.functionsByFrame();
        Arrays.setAll(byFrame, frame -> byFunction[byFrame[frame]]);
        return byFrame;
    }
}
