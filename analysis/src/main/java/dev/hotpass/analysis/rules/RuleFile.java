package dev.hotpass.analysis.rules;

import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.model.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Parses one rule file; docs/rules.md is its manual.
 *
 * <pre>
 * hotpass-rules 1
 * compiler Adreno
 * library libllvm-glnext.so
 * phase code generation = SOLinker::backendCodeGen
 * </pre>
 */
final class RuleFile {
    private static final String SIGNATURE = "hotpass-rules";
    private static final String VERSION = "1";

    /** Linux cuts a thread's name here, so a longer name in a rule also stands for its start. */
    private static final int MAX_THREAD_NAME_LENGTH = 15;

    private final String name;
    private final Map<String, Rule.Kind> kinds = new LinkedHashMap<>();
    private final List<Rule> rules = new ArrayList<>();
    private final Map<String, Integer> embeddedLines = new LinkedHashMap<>();
    private final Map<Integer, Phase> markersByLine = new LinkedHashMap<>();
    private boolean hasSignature;
    private String compiler = "";
    private int lineNumber;

    private RuleFile(String name) {
        this.name = name;
        for (Rule.Kind kind : Rule.Kind.values()) {
            kinds.put(kind.keyword(), kind);
        }
    }

    /** @param earlier the rules of the files before it, whose compilers this one may embed */
    static List<Rule> parse(String name, String text, List<Rule> earlier) {
        RuleFile file = new RuleFile(name);
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            file.lineNumber++;
            file.parseLine(wordsOf(lines.next()));
        }
        if (!file.hasSignature) {
            throw new InputException(
                    name + ": holds no rules. A rule file starts with \"" + SIGNATURE + " " + VERSION + "\".");
        }
        file.checkEmbedded(earlier);
        file.checkMarkers(earlier);
        return file.rules;
    }

    private static List<String> wordsOf(String line) {
        List<String> words = new ArrayList<>();
        for (String word : line.replace('\t', ' ').replace('\u00a0', ' ').split(" ")) {
            if (word.startsWith("#")) {
                break;
            } else if (!word.isEmpty()) {
                words.add(word);
            }
        }
        return words;
    }

    private void parseLine(List<String> words) {
        if (words.isEmpty()) {
            return;
        }
        String keyword = words.get(0);
        List<String> rest = words.subList(1, words.size());
        if (keyword.equals(SIGNATURE)) {
            if (!rest.equals(List.of(VERSION))) {
                throw error("this hotpass reads version " + VERSION + " of the rule format. Write \"" + SIGNATURE + " "
                        + VERSION + "\", or upgrade hotpass.");
            }
            hasSignature = true;
            compiler = "";
        } else if (!hasSignature) {
            throw error("a rule file starts with \"" + SIGNATURE + " " + VERSION
                    + "\". Add that line, or put # before what stands above it.");
        } else if (keyword.equals("compiler") && !rest.isEmpty()) {
            compiler = String.join(" ", rest);
        } else {
            parseRule(keyword, rest);
        }
    }

    private void parseRule(String keyword, List<String> words) {
        Rule.Kind kind = kinds.get(keyword);
        if (kind == null) {
            List<String> keywords = new ArrayList<>(List.of("compiler"));
            keywords.addAll(kinds.keySet());
            throw error(
                    keyword.equals("compiler")
                            ? "the compiler has no name. Write it like \"compiler My Engine\"."
                            : "unknown keyword " + Printable.excerpt(keyword) + ". "
                                    + NearNames.advice(keyword, keywords));
        } else if (kind.needsCompiler() && compiler.isEmpty()) {
            throw error(keyword + " belongs to a compiler. Put a line like \"compiler My Engine\" above it.");
        }
        int equals = words.indexOf("=");
        if (kind.needsValue() ? equals < 1 : equals >= 0) {
            throw error("write it like \"" + keyword
                    + (kind == Rule.Kind.PASS_ARGUMENT ? " 2 =" : kind.needsValue() ? " NAME =" : "")
                    + " PATTERN\", with the spaces.");
        }
        String value = String.join(" ", words.subList(0, Math.max(0, equals)));
        if (kind == Rule.Kind.ADVICE) {
            addAdvice(words.subList(0, equals), String.join(" ", words.subList(equals + 1, words.size())));
            return;
        }
        List<String> patterns = kind.subject == Rule.Subject.ONE_NAME && !words.isEmpty()
                ? List.of(String.join(" ", words))
                : words.subList(equals + 1, words.size());
        if (patterns.isEmpty()) {
            throw error(keyword + " has no pattern. Add one, or delete the line.");
        } else if (kind == Rule.Kind.PASS_ARGUMENT
                && (value.length() != 1 || value.charAt(0) < '1' || value.charAt(0) > '9')) {
            throw error("give the template argument's place, from 1 to 9, before the equals sign.");
        }
        for (String pattern : patterns) {
            check(kind, pattern);
            String text = kind.subject == Rule.Subject.THREADS || kind.subject == Rule.Subject.WORDS
                    ? pattern.toLowerCase(Locale.ROOT)
                    : pattern;
            rules.add(new Rule(kind, compiler, value, text, new Glob(text), lineNumber));
            if (kind.subject == Rule.Subject.THREADS
                    && text.length() > MAX_THREAD_NAME_LENGTH
                    && text.lastIndexOf('*', MAX_THREAD_NAME_LENGTH - 1) < 0) {
                String cut = text.substring(0, MAX_THREAD_NAME_LENGTH);
                rules.add(new Rule(kind, compiler, value, cut, new Glob(cut), lineNumber));
            }
        }
    }

    // advice first-draw in Godot 3 = Set ...
    private void addAdvice(List<String> head, String sentence) {
        List<String> situations = new ArrayList<>();
        for (Situation situation : Situation.values()) {
            situations.add(situation.keyword());
        }
        if (!situations.contains(head.get(0))) {
            throw error("unknown situation " + Printable.excerpt(head.get(0)) + ". "
                    + NearNames.advice(head.get(0), situations));
        } else if (sentence.isEmpty()
                || (head.size() > 1 && (head.size() == 2 || !head.get(1).equals("in")))) {
            throw error("write it like \"advice first-draw in My Engine = SENTENCE\".");
        }
        String key = String.join(" ", head);
        rules.add(new Rule(Rule.Kind.ADVICE, compiler, sentence, key, new Glob(key), lineNumber));
    }

    /** Refuses patterns that could never match, since a rule that silently does nothing misleads. */
    private void check(Rule.Kind kind, String pattern) {
        if (kind == Rule.Kind.EMBEDS || kind == Rule.Kind.GENERAL_PURPOSE) {
            embeddedLines.put(pattern, lineNumber);
        } else if (kind.subject == Rule.Subject.ONE_NAME) {
            markersByLine.put(lineNumber, new Phase(compiler, pattern));
        } else if (pattern.startsWith("^")
                || pattern.contains("\\")
                || (pattern.contains("|") && !pattern.contains("operator"))
                || pattern.contains("::.*")) {
            throw error(Printable.excerpt(pattern)
                    + " looks like a regular expression. Patterns are whole names, with * for any characters.");
        } else if (pattern.endsWith(",") || pattern.endsWith(";") || "\"'“‘".indexOf(pattern.charAt(0)) >= 0) {
            throw error(Printable.excerpt(pattern)
                    + " has quotes or a separator. Write patterns bare, with spaces between them.");
        } else if (kind.subject == Rule.Subject.FUNCTIONS
                && !pattern.contains("operator")
                && !pattern.contains(".")
                && (pattern.contains("(") || pattern.contains("<"))) {
            throw error(
                    Printable.excerpt(pattern)
                            + " has parameters or template arguments. Leave them out: patterns match the qualified name alone.");
        } else if (kind.subject == Rule.Subject.LIBRARIES && pattern.contains("/")) {
            throw error(Printable.excerpt(pattern) + " is a path. Give the library's file name alone.");
        }
    }

    /** A marker names a phase that this file or an earlier one gives its compiler. */
    private void checkMarkers(List<Rule> earlier) {
        Map<String, Set<String>> phasesByCompiler = new HashMap<>();
        for (List<Rule> known : List.of(earlier, rules)) {
            for (int i = 0; i < known.size() && !markersByLine.isEmpty(); i++) {
                Rule rule = known.get(i);
                if (rule.kind() == Rule.Kind.PHASE || rule.kind() == Rule.Kind.SUBPHASE) {
                    phasesByCompiler
                            .computeIfAbsent(rule.compiler(), unused -> new TreeSet<>())
                            .add(rule.value());
                }
            }
        }
        for (Map.Entry<Integer, Phase> marker : markersByLine.entrySet()) {
            Set<String> phases = phasesByCompiler.getOrDefault(marker.getValue().compiler(), Set.of());
            String phase = marker.getValue().name();
            if (!phases.contains(phase)) {
                lineNumber = marker.getKey();
                throw error("this compiler has no phase " + Printable.excerpt(phase) + ". "
                        + NearNames.advice(phase, phases));
            }
        }
    }

    private void checkEmbedded(List<Rule> earlier) {
        Set<String> compilers = new TreeSet<>();
        for (List<Rule> known : List.of(earlier, rules)) {
            for (int i = 0; i < known.size() && !embeddedLines.isEmpty(); i++) {
                compilers.add(known.get(i).compiler());
            }
        }
        compilers.remove("");
        for (Map.Entry<String, Integer> embedded : embeddedLines.entrySet()) {
            if (!compilers.contains(embedded.getKey())) {
                lineNumber = embedded.getValue();
                throw error("no compiler is called " + Printable.excerpt(embedded.getKey()) + ". "
                        + NearNames.advice(embedded.getKey(), compilers));
            }
        }
    }

    private InputException error(String causeAndAdvice) {
        return new InputException(name + ": line " + lineNumber + ": " + causeAndAdvice);
    }
}
