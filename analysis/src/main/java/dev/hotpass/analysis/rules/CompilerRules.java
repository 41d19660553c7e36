package dev.hotpass.analysis.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import dev.hotpass.model.text.Printable;
import dev.hotpass.names.SymbolName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bundled rule files and a user's own. Where two rules fit, the later one wins. Immutable. */
public final class CompilerRules {
    /** A rule file's text, and how messages name the file. */
    public record Source(String name, String text) {}

    private static final List<String> BUNDLED = List.of(
            "common", "llvm", "drivers", "mesa", "toolchains", "engines", "emulators", "slices", "hints", "advice");

    /** Phases are listed among the functions, since either enters a compiler. */
    private final Map<Rule.Kind, RuleList> rulesByKind = new EnumMap<>(Rule.Kind.class);

    private final List<Rule> allRules;
    private final List<String> warnings;

    private CompilerRules(List<Rule> rules, List<String> warnings) {
        allRules = List.copyOf(rules);
        this.warnings = List.copyOf(warnings);
        for (Rule.Kind kind : Rule.Kind.values()) {
            rulesByKind.put(kind, new RuleList());
        }
        for (Rule rule : rules) {
            if (rule.kind() == Rule.Kind.BACKGROUND_THREAD) {
                // It overrules the earlier rules of both kinds, and yields to later ones.
                listOf(Rule.Kind.RENDER_THREAD).add(rule);
                listOf(Rule.Kind.MAIN_THREAD).add(rule);
            } else {
                listOf(rule.kind() == Rule.Kind.PHASE ? Rule.Kind.FUNCTION : rule.kind())
                        .add(rule);
            }
        }
    }

    /** Parses the rules in the jar. */
    public static CompilerRules bundled() {
        List<Rule> rules = new ArrayList<>();
        for (String name : BUNDLED) {
            try (InputStream in = requireNonNull(CompilerRules.class.getResourceAsStream(name + ".rules"))) {
                rules.addAll(RuleFile.parse(name + ".rules", new String(in.readAllBytes(), UTF_8), rules));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new CompilerRules(rules, List.of());
    }

    /** These rules, and after them those of the given files in order. */
    public CompilerRules extendedBy(List<Source> userFiles) {
        List<Rule> rules = new ArrayList<>(allRules);
        List<List<Rule>> rulesByFile = new ArrayList<>();
        for (Source file : userFiles) {
            List<Rule> own = RuleFile.parse(file.name(), file.text(), rules);
            rulesByFile.add(own);
            rules.addAll(own);
        }
        List<String> warnings = new ArrayList<>();
        for (int file = 0; file < userFiles.size(); file++) {
            for (Rule rule : rulesByFile.get(file)) {
                String fault = DeadRules.faultOf(rule, rules);
                if (!fault.isEmpty()) {
                    warnings.add(userFiles.get(file).name() + ": line " + rule.lineNumber() + ": "
                            + Printable.excerpt(rule.text()) + " can never match: " + fault);
                }
            }
        }
        return new CompilerRules(rules, warnings);
    }

    /** A sentence for each of the user's patterns that can never match. */
    public List<String> warnings() {
        return warnings;
    }

    public boolean isDriver(Library library) {
        return find(Rule.Kind.DRIVER, library.fileName()) != null || isWholeDriver(library);
    }

    /** Whether it is a driver that holds its own compiler. */
    public boolean isWholeDriver(Library library) {
        return find(Rule.Kind.WHOLE_DRIVER, library.fileName()) != null;
    }

    /** Whether it is a library of the system that drivers call, and that is known to hold no compiler. */
    public boolean isPlatform(Library library) {
        return find(Rule.Kind.PLATFORM, library.fileName()) != null;
    }

    /** What a pass is called in every version of its compiler. */
    public String familyOfPass(String name) {
        Rule rule = find(Rule.Kind.SAME_PASS, name);
        if (rule == null) {
            return name;
        }
        boolean namesEnding = rule.value().equals("*") && rule.text().startsWith("*");
        return namesEnding ? name.substring(0, name.length() - (rule.text().length() - 1)) : rule.value();
    }

    /** Whether it is the C or C++ runtime, or the loader. */
    public boolean isRuntime(Library library) {
        return find(Rule.Kind.RUNTIME, library.fileName()) != null;
    }

    /** The compiler that the library is, or empty. */
    public String compilerOf(Library library) {
        Rule rule = find(Rule.Kind.LIBRARY, library.fileName());
        return rule == null ? "" : rule.compiler();
    }

    /** The compiler that the file's code without symbols belongs to, or empty. */
    public String compilerOfUnnamed(Library library) {
        Rule rule = find(Rule.Kind.EXECUTABLE, library.fileName());
        return rule == null ? compilerOf(library) : rule.compiler();
    }

    /** The compiler whose work a slice of this name marks, or empty. */
    public String compilerOfSlice(String name) {
        Rule rule = find(Rule.Kind.SLICE, name);
        return rule == null ? "" : rule.compiler();
    }

    /** Whether a rule names an unnamed frame by its hash, or by its place, as in {@code libfoo.so[+29c3f0]}. Readers must then keep addresses. */
    public boolean namesAddresses() {
        for (Rule rule : listOf(Rule.Kind.FUNCTION).all()) {
            if (Function.elfAddressIn(rule.text()) != Frame.NO_ADDRESS
                    || rule.text().startsWith(Function.HASH_PREFIX)) {
                return true;
            }
        }
        return false;
    }

    /** The role of an unnamed frame at a place, given the one that its library has. */
    public Role roleAt(String place, Role library) {
        Rule entry = find(Rule.Kind.FUNCTION, place);
        if (entry == null || !entry.text().equals(place)) {
            return library;
        }
        Phase phase = entry.kind() == Rule.Kind.PHASE ? new Phase(entry.compiler(), entry.value()) : null;
        return new Role(
                entry.compiler(), false, phase, library.pass(), library.callees(), library.isGoBetween(), false, false);
    }

    /** For the kinds that only mark functions: wrappers, draw and link calls, allocators and the like. */
    public boolean marks(Rule.Kind kind, Function function) {
        return function.isNamed()
                && find(kind, SymbolName.parse(function.name()).qualified()) != null;
    }

    /** What a rule calls the work below a function, such as "set-up"; empty if none does. */
    public String workOf(String functionName) {
        Rule rule = find(Rule.Kind.WORK, SymbolName.parse(functionName).qualified());
        return rule == null ? "" : rule.value();
    }

    /** The functions, by id, that a rule of this kind marks. */
    public BitSet functionsMarked(Rule.Kind kind, Tables tables) {
        BitSet marked = new BitSet();
        for (int id = 0; id < tables.functions().size(); id++) {
            marked.set(id, marks(kind, tables.functions().get(id)));
        }
        return marked;
    }

    /** Whether the file's name speaks of compiling shaders. */
    public boolean isHint(Library library) {
        return find(Rule.Kind.HINT, library.fileName()) != null
                && compilerOfUnnamed(library).isEmpty();
    }

    public boolean isPresentCall(String sliceName) {
        return find(Rule.Kind.PRESENT_CALL, sliceName) != null;
    }

    /** The kind of wait that a function or slice of this name is, such as "fence"; empty if it is none. */
    public String gpuWaitOf(String name) {
        Rule rule = find(Rule.Kind.GPU_WAIT, name);
        return rule != null ? rule.value() : isPresentCall(name) ? "present" : "";
    }

    /** Whether a slice's name holds more than its rule's, such as the name of a pipeline. */
    public boolean namesProgram(String sliceName) {
        Rule rule = find(Rule.Kind.SLICE, sliceName);
        return rule != null
                && rule.text().endsWith("*")
                && sliceName.length() >= rule.text().length();
    }

    /** The engines that rules name, each once. A later one is nearer to the app, and its advice goes first. */
    public List<String> engines() {
        return allRules.stream()
                .filter(rule -> rule.kind() == Rule.Kind.ENGINE
                        || rule.kind() == Rule.Kind.ENGINE_LIBRARY
                        || rule.kind() == Rule.Kind.ENGINE_THREAD)
                .map(Rule::value)
                .distinct()
                .toList();
    }

    /** Empty if the function is no engine's. */
    public String engineOf(Function function, Library library) {
        Rule byName = function.isNamed()
                ? find(Rule.Kind.ENGINE, SymbolName.parse(function.name()).qualified())
                : null;
        Rule rule = byName != null ? byName : find(Rule.Kind.ENGINE_LIBRARY, library.fileName());
        return rule == null ? "" : rule.value();
    }

    /** The engine that a process runs on if it has a thread of this name, or empty. */
    public String engineOfThread(String name) {
        Rule rule = find(Rule.Kind.ENGINE_THREAD, name.toLowerCase(Locale.ROOT));
        return rule == null ? "" : rule.value();
    }

    /** As {@link #engineOf}, for a function that the probe logged. */
    public String engineOfCall(String function) {
        Rule rule = find(Rule.Kind.ENGINE, function);
        return rule == null ? "" : rule.value();
    }

    /** @param engine empty for the advice that holds in all; the result is empty if there is none */
    public String adviceFor(Situation situation, String engine) {
        Rule rule = find(Rule.Kind.ADVICE, situation.keyword() + (engine.isEmpty() ? "" : " in " + engine));
        return rule == null ? "" : rule.value();
    }

    /** Whether the compiler serves for other code than shaders too. */
    public boolean isGeneralPurpose(String compiler) {
        return find(Rule.Kind.GENERAL_PURPOSE, compiler) != null;
    }

    /** The phases that come round once for each program, or for each shader. */
    public List<Phase> markerPhases(Rule.Kind kind) {
        List<Phase> phases = new ArrayList<>();
        for (Rule rule : listOf(kind).all()) {
            phases.add(new Phase(rule.compiler(), rule.text()));
        }
        return phases;
    }

    /** Each function's role, by id. */
    public Role[] rolesIn(Tables tables) {
        Role[] byLibrary = new Role[tables.libraries().size()];
        Role[] byStrippedLibrary = new Role[byLibrary.length];
        for (int id = 0; id < byLibrary.length; id++) {
            Library library = tables.libraries().get(id);
            boolean isGoBetween = isDriver(library) || isRuntime(library);
            byLibrary[id] = Role.ofLibrary(compilerOf(library), Role.Callees.ANYTHING, isGoBetween);
            byStrippedLibrary[id] = Role.ofLibrary(
                    compilerOfUnnamed(library),
                    find(Rule.Kind.LOADER, library.fileName()) == null ? Role.Callees.ANYTHING : Role.Callees.START_UP,
                    isGoBetween);
        }
        Role[] roles = new Role[tables.functions().size()];
        for (int id = 0; id < roles.length; id++) {
            Function function = tables.functions().get(id);
            Role library =
                    (function.origin() == Function.Origin.SYMBOL ? byLibrary : byStrippedLibrary)[function.library()];
            roles[id] = function.isNamed() ? roleOf(SymbolName.parse(function.name()), library) : library;
            // In a program that is only a compiler, a name that speaks of compiling leaves no doubt.
            if (roles[id].isHint()
                    && roles[id].compiler().isEmpty()
                    && !byStrippedLibrary[function.library()].compiler().isEmpty()) {
                roles[id] = roleOf(SymbolName.parse(function.name()), byStrippedLibrary[function.library()]);
            }
        }
        return roles;
    }

    /** Whether the inner compiler's frames count as the outer one's own. */
    public boolean embeds(String outer, String inner) {
        for (Rule rule : listOf(Rule.Kind.EMBEDS).all()) {
            if (rule.compiler().equals(outer) && rule.text().equals(inner)) {
                return true;
            }
        }
        return false;
    }

    public ThreadKind kindOf(SampledThread thread, List<String> names, boolean runsMain) {
        boolean isMain = runsMain || (thread.pid() != SampledThread.NO_ID && thread.pid() == thread.tid());
        for (String name : names) {
            if (isThread(Rule.Kind.RENDER_THREAD, name)) {
                return ThreadKind.RENDER;
            }
            isMain |= isThread(Rule.Kind.MAIN_THREAD, name);
        }
        return isMain ? ThreadKind.MAIN : ThreadKind.BACKGROUND;
    }

    private boolean isThread(Rule.Kind kind, String name) {
        Rule rule = find(kind, name.toLowerCase(Locale.ROOT));
        return rule != null && rule.kind() == kind;
    }

    private Role roleOf(SymbolName name, Role library) {
        RuleList.Name qualified = new RuleList.Name(name.qualified());
        Rule entry = find(Rule.Kind.FUNCTION, qualified);
        Rule phase = entry != null && entry.kind() == Rule.Kind.PHASE ? entry : find(Rule.Kind.SUBPHASE, qualified);
        boolean isByName =
                entry != null && (library.compiler().isEmpty() || !embeds(library.compiler(), entry.compiler()));
        Role role = new Role(
                entry != null && isByName ? entry.compiler() : library.compiler(),
                entry == null,
                phase == null ? null : new Phase(phase.compiler(), phase.value()),
                passOf(name, qualified),
                calleesOf(name, qualified),
                library.isGoBetween(),
                find(Rule.Kind.HINT, name.qualified()) != null,
                find(Rule.Kind.PRESENT_CALL, qualified) != null);
        // No rule fits most names, and a JIT has millions.
        boolean isPlain = entry == null
                && phase == null
                && role.pass().isEmpty()
                && role.callees() == library.callees()
                && !role.isHint()
                && !role.presents();
        return isPlain ? library : role;
    }

    private Role.Callees calleesOf(SymbolName name, RuleList.Name qualified) {
        if (find(Rule.Kind.CACHE_LOAD, qualified) != null) {
            return Role.Callees.CACHE_LOAD;
        } else if (find(Rule.Kind.NOT_UNDER, qualified) != null) {
            return Role.Callees.START_UP;
        }
        return name.simple().startsWith("run") && find(Rule.Kind.NOT_PASS, name.className()) != null
                ? Role.Callees.PASSES
                : Role.Callees.ANYTHING;
    }

    private String passOf(SymbolName name, RuleList.Name qualified) {
        Rule byArgument = find(Rule.Kind.PASS_ARGUMENT, qualified);
        Rule byName = find(Rule.Kind.PASS, qualified);
        String pass = "";
        if (byName != null) {
            pass = byName.value();
        } else if (byArgument != null) {
            int index = Integer.parseInt(byArgument.value()) - 1;
            pass = index < name.templateArguments().size()
                    ? SymbolName.parse(name.templateArguments().get(index)).simple()
                    : "";
        } else if (find(Rule.Kind.PASS_CLASS, qualified) != null) {
            pass = name.className();
        } else if (find(Rule.Kind.PASS_FUNCTION, qualified) != null) {
            pass = name.simple();
            for (Rule suffix : listOf(Rule.Kind.PASS_SUFFIX).all()) {
                String shorter = pass.endsWith(suffix.text())
                        ? pass.substring(0, pass.length() - suffix.text().length())
                        : pass;
                pass = find(Rule.Kind.PASS_FUNCTION, shorter) != null ? shorter : pass;
            }
        }
        return pass.isEmpty() || find(Rule.Kind.NOT_PASS, pass) != null ? "" : pass;
    }

    private @Nullable Rule find(Rule.Kind kind, String name) {
        return find(kind, new RuleList.Name(kind.subject == Rule.Subject.WORDS ? name.toLowerCase(Locale.ROOT) : name));
    }

    private @Nullable Rule find(Rule.Kind kind, RuleList.Name name) {
        return listOf(kind).find(name);
    }

    private RuleList listOf(Rule.Kind kind) {
        return requireNonNull(rulesByKind.get(kind));
    }
}
