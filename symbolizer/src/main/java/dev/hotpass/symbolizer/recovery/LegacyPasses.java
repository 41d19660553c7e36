package dev.hotpass.symbolizer.recovery;

import dev.hotpass.names.SymbolName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the functions in which the passes of LLVM's legacy pass manager do their work. */
final class LegacyPasses {
    private static final Map<String, String> MANAGERS_BY_DESCRIPTION = Map.of(
            PassManagers.FUNCTION_MANAGER,
            "llvm::FPPassManager",
            "Loop Pass Manager",
            "llvm::LPPassManager",
            LegacyPassTables.REGION_MANAGER,
            "llvm::RGPassManager",
            "BasicBlock Pass Manager",
            "BBPassManager",
            PassManagers.CALL_GRAPH_MANAGER,
            "CGPassManager");
    /** What unrelated passes have in common. */
    private static final Set<String> BASES = Set.of(
            "llvm::Pass",
            "llvm::ModulePass",
            "llvm::ImmutablePass",
            "llvm::FunctionPass",
            "llvm::MachineFunctionPass",
            "llvm::LoopPass",
            "llvm::RegionPass",
            "llvm::BasicBlockPass",
            "llvm::CallGraphSCCPass");

    private static final int MIN_SHARED_WORDS = 2;

    private final LoadedImage image;
    private final Classes classes;
    private final LegacyPassTables tables;
    private @Nullable PassRegistrations registrations;

    LegacyPasses(LoadedImage image, Classes classes, LegacyPassTables tables) {
        this.image = image;
        this.classes = classes;
        this.tables = tables;
    }

    /** The name of a function that all these slots lead to, or "" if they are not all the same method of passes. */
    String nameOf(long function, List<Classes.Slot> all) {
        if (all.stream().allMatch(slot -> tables.methodAt(slot).isEmpty())) {
            return "";
        }
        List<Classes.Slot> slots =
                all.stream().filter(slot -> !tables.isBystander(slot.table())).toList();
        if (function == tables.machineFunctionRunner()) {
            return "llvm::MachineFunctionPass::runOnFunction";
        }
        String method = tables.methodAt(slots.get(0));
        if (method.isEmpty() || !slots.stream().map(tables::methodAt).allMatch(method::equals)) {
            return "";
        }
        String owner = classes.ownerOf(all);
        if (!owner.isEmpty() && !BASES.contains(owner)) {
            return owner + "::" + method;
        }
        String description = sharedEnding(
                descriptionsOf(slots.stream().map(Classes.Slot::table).toList()));
        if (!description.isEmpty()) {
            return MANAGERS_BY_DESCRIPTION.getOrDefault(description, braced(description)) + "::" + method;
        }
        // Most passes inherit their doInitialization, which is then no pass's own.
        if (!method.startsWith("run")) {
            return "";
        }
        String file = SourceFiles.nameIn(image, function);
        return braced(SymbolName.PASS_AT + Long.toHexString(function) + (file.isEmpty() ? "" : " in " + file)) + "::"
                + method;
    }

    /** Of the classes that share a function, less the bases that are no passes themselves. */
    private List<String> descriptionsOf(List<VirtualTable> sharers) {
        List<VirtualTable> described = sharers.stream()
                .filter(table -> !descriptionOf(table).isEmpty())
                .toList();
        return sharers.stream()
                .filter(table -> !descriptionOf(table).isEmpty()
                        || !(table.isAbstract()
                                || (described.size() == 1 && described.get(0).hasPart(image, table))))
                .map(this::descriptionOf)
                .toList();
    }

    /** What {@code getPassName} would return, or "". */
    private String descriptionOf(VirtualTable table) {
        if (tables.hasDefaultName(table)) {
            registrations = registrations == null ? new PassRegistrations(image, tables.all()) : registrations;
            return registrations.descriptionOf(table);
        }
        return summaryOf(tables.ownNamesOf(table).stream().sorted().toList());
    }

    /** Of the names that one getter chooses among, in order: what they share, or else all of them. */
    private static String summaryOf(List<String> choices) {
        if (!choices.isEmpty() && choices.stream().allMatch(choice -> choice.startsWith(choices.get(0)))) {
            return choices.get(0);
        }
        String shared = sharedEnding(choices);
        return shared.isEmpty() ? String.join(" or ", choices) : shared;
    }

    /**
     * What stands for the common base of passes that share a function: the words that end all their descriptions, such as "Instruction Selection". A few of them may have none.
     */
    private static String sharedEnding(List<String> descriptions) {
        List<String> known =
                descriptions.stream().filter(text -> !text.isEmpty()).distinct().toList();
        long undescribed = descriptions.stream().filter(String::isEmpty).count();
        if (known.size() <= 1) {
            return known.isEmpty() || undescribed > 0 ? "" : known.get(0);
        }
        // Old LLVM registers "Scalar Replacement of Aggregates (DT)", and the same with "(SSAUp)".
        known = known.stream()
                .map(text -> text.replaceFirst(" \\([^()]*\\)$", ""))
                .toList();
        List<String> ending = new ArrayList<>(Arrays.asList(known.get(0).split(" ")));
        for (String description : known) {
            while (!ending.isEmpty() && !endsWithWords(description, String.join(" ", ending))) {
                ending.remove(0);
            }
        }
        return ending.size() >= MIN_SHARED_WORDS && undescribed < known.size() ? String.join(" ", ending) : "";
    }

    private static boolean endsWithWords(String text, String words) {
        String spaced = " " + text;
        return spaced.regionMatches(true, spaced.length() - words.length() - 1, " " + words, 0, words.length() + 1);
    }

    /** Braces keep the words together for whoever takes the name apart as C++; so no other bracket may stay open. */
    private static String braced(String description) {
        String plain = description.replaceAll("[{}\\[\\]<;@]|(?<!-)>", "").replace("::", " ");
        boolean isBalanced = plain.matches("[^()]*+(\\([^()]*+\\)[^()]*+){0,4}");
        return "{" + (isBalanced ? plain : plain.replaceAll("[()]", "")).strip() + "}";
    }
}
