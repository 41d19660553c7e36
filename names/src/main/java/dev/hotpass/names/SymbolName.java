package dev.hotpass.names;

import java.util.List;

/**
 * A symbol taken apart, so that rules and comparisons never see its parameters. One that the recording tool left mangled
 * is demangled first.
 *
 * <pre>
 * bool llvm::detail::PassModel&lt;llvm::Function, llvm::DSEPass&gt;::run(llvm::Function&amp;) const (.llvm.123)
 * </pre>
 *
 * @param qualified without return type, template arguments, parameters, anonymous namespaces and suffixes:
 *     {@code llvm::detail::PassModel::run}
 * @param templateArguments those of the first template in the qualified name, as printed
 */
public record SymbolName(String qualified, List<String> templateArguments) {
    /** Ends the name of a function that was worked out from a binary, where no symbol gave one. */
    public static final String RECOVERED_MARK = " (recovered)";

    /** Stands before the address of a recovered pass that nothing names. */
    public static final String PASS_AT = "pass at +";

    private static final String PYTHON_PREFIX = "py::";

    public static SymbolName parse(String symbol) {
        if (isPythons(symbol)) {
            return new SymbolName(Suffixes.withoutFoldedMark(symbol), List.of());
        }
        String text = withoutCloneSuffix(Mangling.demangle(Suffixes.withoutFoldedMark(symbol)));
        NameScanner scanner = new NameScanner(text, NameScanner.Purpose.IDENTITY);
        return new SymbolName(scanner.qualifiedName(), scanner.templateArguments());
    }

    /**
     * The qualified name as people read it. It is shorter inside a lambda's or a trait's brackets, and keeps what tells
     * two frames apart: the pass of LLVM's {@code PassModel}, and a suffix without a number. Nothing is demangled.
     */
    public static String label(String symbol) {
        if (isPythons(symbol)) {
            return symbol;
        } else if (symbol.endsWith(RECOVERED_MARK)) {
            String name = symbol.substring(0, symbol.length() - RECOVERED_MARK.length());
            return new NameScanner(name, NameScanner.Purpose.LABEL).qualifiedName() + RECOVERED_MARK;
        }
        return new NameScanner(Suffixes.withoutNumbers(symbol), NameScanner.Purpose.LABEL).qualifiedName();
    }

    /** Less what a compiler or linker adds, which differs from build to build. */
    public static String withoutCloneSuffix(String symbol) {
        return Suffixes.withoutVariant(symbol);
    }

    /** {@code run} of {@code llvm::DSEPass::run}. */
    public String simple() {
        return lastPart(qualified, qualified.length());
    }

    /**
     * {@code DSEPass} of {@code llvm::DSEPass::run}; empty for a free function. Where a recovered pass has its
     * description in place of a class, {@code {Early CSE}::runOnFunction}, it is that description.
     */
    public String className() {
        int end = qualified.lastIndexOf("::");
        String name = end < 0 ? "" : lastPart(qualified, end);
        boolean isDescription =
                name.length() == end && name.startsWith("{") && name.endsWith("}") && !name.startsWith("{{");
        return isDescription ? name.substring(1, end - 1) : name;
    }

    // py::Game.load.<locals>.<lambda>:/srv/game.py
    // CPython gives perf a function's name and its file. The brackets in either are no template's and no parameters.
    private static boolean isPythons(String symbol) {
        int colon = symbol.startsWith(PYTHON_PREFIX) ? symbol.indexOf(':', PYTHON_PREFIX.length()) : -1;
        return colon > 0 && !symbol.startsWith("::", colon) && !symbol.startsWith("[abi:", colon - "[abi".length());
    }

    private static String lastPart(String name, int end) {
        int separator = name.lastIndexOf("::", end - 2);
        return name.substring(separator < 0 ? 0 : separator + 2, end);
    }
}
