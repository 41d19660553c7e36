package dev.hotpass.analysis.rules;

import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.names.Mangling;
import dev.hotpass.names.SymbolName;
import java.util.List;

/** Finds the rules that are well formed and yet can never match. Version 1 accepts them, so they get only a warning. */
final class DeadRules {
    private DeadRules() {}

    /** Why the rule can never match, and what to do; empty if it can. */
    static String faultOf(Rule rule, List<Rule> all) {
        String keyword = rule.kind().keyword();
        String pattern = rule.text();
        return switch (rule.kind().subject) {
            case LIBRARIES ->
                pattern.contains("::")
                        ? keyword + " takes libraries' file names. For functions, write "
                                + (rule.kind().needsCompiler() ? "function." : "wrapper.")
                        : pattern.contains("[+")
                                ? keyword + " takes a file name, without an address."
                                : faultOfWildcards(pattern);
            case FUNCTIONS -> faultOfFunction(rule, all);
            case PASSES -> faultOfPass(rule, all);
            case THREADS, WORDS, SENTENCE, SLICES, ONE_NAME -> "";
        };
    }

    private static String faultOfFunction(Rule rule, List<Rule> all) {
        String pattern = rule.text();
        if (pattern.contains("[+") || pattern.startsWith(Function.HASH_PREFIX)) {
            return faultOfPlace(rule);
        } else if (pattern.endsWith(".so") || pattern.endsWith(".so*") || pattern.matches(".*\\.so\\.[0-9.*]+")) {
            return rule.kind().keyword() + " takes functions. For a file, write library, driver or runtime.";
        } else if (pattern.indexOf('*') < 0 && !Mangling.demangle(pattern).equals(pattern)) {
            return "names are demangled first. Write "
                    + SymbolName.parse(pattern).qualified() + ".";
        } else if (!SymbolName.withoutCloneSuffix(pattern).equals(pattern)) {
            return "names are matched without their clone suffix. Write " + SymbolName.withoutCloneSuffix(pattern)
                    + ".";
        } else if (rule.kind() == Rule.Kind.PASS_CLASS && !pattern.contains("::") && !pattern.contains("*")) {
            return "pass-class takes a method, such as " + pattern + "::run. For a free function, write pass-function.";
        } else if (rule.kind() == Rule.Kind.SUBPHASE
                && all.stream().noneMatch(other -> enters(other, rule.compiler()))) {
            return "no library, function or phase line enters this compiler. Add one, or write phase.";
        }
        return faultOfWildcards(pattern);
    }

    private static String faultOfPlace(Rule rule) {
        String pattern = rule.text();
        if (rule.kind() != Rule.Kind.FUNCTION && rule.kind() != Rule.Kind.PHASE) {
            return "only function and phase take an unnamed frame.";
        }
        long address = Function.elfAddressIn(pattern);
        boolean isAsPrinted = pattern.startsWith(Function.HASH_PREFIX)
                || (address != Frame.NO_ADDRESS && pattern.endsWith("[+" + Long.toHexString(address) + "]"));
        return isAsPrinted && pattern.indexOf('*') < 0
                ? ""
                : "an unnamed frame is spelt out as hotpass prints it, like libfoo.so[+29c3f0].";
    }

    private static String faultOfPass(Rule rule, List<Rule> all) {
        if (rule.kind() == Rule.Kind.PASS_SUFFIX) {
            return rule.text().contains("*") ? "a suffix is plain text. Leave out the *." : "";
        }
        boolean namesOwnPass = all.stream()
                .anyMatch(other ->
                        other.kind() == Rule.Kind.PASS && rule.pattern().matches(other.value()));
        return rule.text().contains("::") && !namesOwnPass
                ? "not-pass takes a pass's name as hotpass passes prints it, without its namespace."
                : "";
    }

    private static String faultOfWildcards(String pattern) {
        return pattern.contains("?") ? "the only wildcard is *." : "";
    }

    private static boolean enters(Rule rule, String compiler) {
        return rule.compiler().equals(compiler)
                && List.of(Rule.Kind.LIBRARY, Rule.Kind.EXECUTABLE, Rule.Kind.FUNCTION, Rule.Kind.PHASE)
                        .contains(rule.kind());
    }
}
