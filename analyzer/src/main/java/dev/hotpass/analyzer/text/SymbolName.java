package dev.hotpass.analyzer.text;

import dev.hotpass.symbolizer.names.Demangler;
import java.util.ArrayList;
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
    private static final String ANONYMOUS = "(anonymous namespace)::";
    private static final String OPERATOR = "operator";
    private static final List<String> CLONE_MARKS = List.of(
            " (.",
            " [clone .",
            ".llvm.",
            ".__uniq.",
            ".isra.",
            ".part.",
            ".constprop.",
            ".lto_priv.",
            ".specialized.",
            ".__part.",
            "@");
    private static final List<String> CLONE_ENDINGS = List.of(".cold", ".cfi", ".cfi_jt", ".kd", ".localalias");
    /** What the tools that fold stacks append to inlined, kernel and JIT frames. */
    private static final List<String> FOLDED_MARKS = List.of("_[i]", "_[k]", "_[j]", " (inlined)");

    private static final int RUST_HASH_LENGTH = "::h0123456789abcdef".length();

    public static SymbolName parse(String symbol) {
        String text = withoutCloneSuffix(Demangler.demangle(withoutFoldedMark(symbol)));
        StringBuilder name = new StringBuilder();
        List<String> arguments = List.of();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '(' && text.startsWith(ANONYMOUS, at)) {
                at += ANONYMOUS.length() - 1;
            } else if (c == 'o' && isOperatorAt(text, at)) {
                int end = text.indexOf(
                        '(', at + OPERATOR.length() + (text.startsWith("()", at + OPERATOR.length()) ? 2 : 0));
                end = end < 0 ? text.length() : end;
                name.append(text, at, end);
                at = end - 1;
            } else if (c == '<' || c == '(' || c == '{' || (c == '[' && text.startsWith("[abi:", at))) {
                int close = closingOf(text, at);
                if (c == '{'
                        || (c == '(' && at > 0 && text.charAt(at - 1) == '.')
                        || (c == '<' && (at == 0 || text.charAt(at - 1) == '.'))) {
                    // A lambda, a Go receiver, a Rust trait or a Java constructor is part of the name.
                    name.append(text, at, Math.min(text.length(), close + 1));
                } else if (c == '<' && arguments.isEmpty()) {
                    arguments = argumentsIn(text, at + 1, close);
                } else if (c == '(' && !name.isEmpty() && !"decltype".contentEquals(name)) {
                    // Parameters end the name, unless something local to the function follows.
                    int local = text.startsWith(" const::", close + 1) ? close + " const".length() : close;
                    if (!text.startsWith("::", local + 1)) {
                        break;
                    }
                    close = local;
                }
                at = close;
            } else if (c == ' ') {
                name.setLength(0); // That was the return type.
                arguments = List.of();
            } else {
                name.append(c);
            }
        }
        return new SymbolName(name.isEmpty() ? text : name.toString(), arguments);
    }

    /** Less what a compiler or linker adds, which differs from build to build. */
    public static String withoutCloneSuffix(String symbol) {
        int end = symbol.length();
        if (symbol.indexOf('.') >= 0 || symbol.indexOf('@') >= 0) {
            for (String mark : CLONE_MARKS) {
                int at = symbol.indexOf(mark, 1);
                boolean isPackage = at > 0
                        && mark.startsWith(".")
                        && (at + mark.length() == symbol.length()
                                || !Character.isDigit(symbol.charAt(at + mark.length())));
                end = at > 0 && at < end && !isPackage && !symbol.startsWith(" (...", at) ? at : end;
            }
            int numbered = symbol.lastIndexOf(".cold.", end);
            end = numbered > 0 && numbered + 6 < end && Character.isDigit(symbol.charAt(numbered + 6)) ? numbered : end;
            for (String ending : CLONE_ENDINGS) {
                end -= end > ending.length() && symbol.startsWith(ending, end - ending.length()) ? ending.length() : 0;
            }
        }
        if (end > RUST_HASH_LENGTH
                && symbol.startsWith("::h", end - RUST_HASH_LENGTH)
                && isHex(symbol, end - 16, end)) {
            end -= RUST_HASH_LENGTH;
        }
        return symbol.substring(0, end);
    }

    /** {@code run} of {@code llvm::DSEPass::run}. */
    public String simple() {
        return lastPart(qualified, qualified.length());
    }

    /** {@code DSEPass} of {@code llvm::DSEPass::run}; empty for a free function. */
    public String className() {
        int end = qualified.lastIndexOf("::");
        return end < 0 ? "" : lastPart(qualified, end);
    }

    private static String withoutFoldedMark(String symbol) {
        if (symbol.endsWith("]") || symbol.endsWith("d)")) {
            for (String mark : FOLDED_MARKS) {
                if (symbol.endsWith(mark)) {
                    return symbol.substring(0, symbol.length() - mark.length());
                }
            }
        }
        return symbol;
    }

    private static String lastPart(String name, int end) {
        int separator = name.lastIndexOf("::", end - 2);
        return name.substring(separator < 0 ? 0 : separator + 2, end);
    }

    private static boolean isHex(String text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (Character.digit(text.charAt(at), 16) < 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean isOperatorAt(String text, int at) {
        int end = at + OPERATOR.length();
        return text.startsWith(OPERATOR, at)
                && (at == 0 || text.charAt(at - 1) == ':' || text.charAt(at - 1) == ' ')
                && end < text.length()
                && !Character.isJavaIdentifierPart(text.charAt(end))
                && text.charAt(end) != ':';
    }

    /** The bracket that closes the one at {@code open}, or the end of the text. */
    private static int closingOf(String text, int open) {
        int depth = 0;
        for (int at = open; at < text.length(); at++) {
            if (text.charAt(at) == '(') {
                at = closingParenthesisOf(text, at);
            } else {
                depth += nesting(text, at);
            }
            if (depth == 0) {
                return at;
            }
        }
        return text.length();
    }

    /** Angle brackets inside parentheses need not pair up: {@code Unroll<(4>2)>}. */
    private static int closingParenthesisOf(String text, int open) {
        int depth = 0;
        for (int at = open; at < text.length(); at++) {
            depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return text.length();
    }

    private static List<String> argumentsIn(String text, int from, int to) {
        List<String> arguments = new ArrayList<>();
        int depth = 0;
        int start = from;
        for (int at = from; at < to; at++) {
            if (text.charAt(at) == '(') {
                at = closingParenthesisOf(text, at);
                continue;
            }
            depth += nesting(text, at);
            if (depth == 0 && text.charAt(at) == ',') {
                arguments.add(text.substring(start, at).strip());
                start = at + 1;
            }
        }
        arguments.add(text.substring(start, to).strip());
        return arguments;
    }

    private static int nesting(String text, int at) {
        return switch (text.charAt(at)) {
            case '<', '(', '{', '[' -> 1;
            case ')', '}', ']' -> -1;
            case '>' -> text.charAt(at - 1) == '-' ? 0 : -1;
            default -> 0;
        };
    }
}
