package dev.hotpass.symbolizer.recovery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The descriptions that legacy passes register. {@code INITIALIZE_PASS} makes one small function for each, which refers
 * to the description, to the command-line name, to the pass's {@code ID}, and to a function that constructs the pass and
 * so stores its table. Where a pass needs arguments that function only fails, and the {@code ID} leads to the table.
 *
 * <p>Before LLVM 2.9 a source file's static initializer did that, for all of the file's passes and options at once.
 */
final class PassRegistrations {
    private static final int MAX_REGISTRATION_BYTES = 2048; // each of a pass's dependencies adds a call
    private static final int MIN_REGISTRATION_BYTES = 32;
    /** The constructor may be called, and may delegate to another. */
    private static final int MAX_CALL_DEPTH = 2;

    private static final int MAX_CALLEES = 64;

    /** A function that has the shape of a registration, but whose function makes no pass. */
    private record Unproven(long function, String description, List<Long> variables) {}

    private final LoadedImage image;
    private final List<Unproven> unproven = new ArrayList<>();
    private final List<Long> proven = new ArrayList<>();
    /** For each address, the tables of the functions that refer to it and store just one. */
    private final Map<Long, Set<Long>> tablesByNeighbour = new HashMap<>();

    private final Map<Long, VirtualTable> tablesByReference = new HashMap<>();
    private final Map<Long, Set<Long>> tablesByConstructor = new HashMap<>();
    private final Map<Long, String> descriptionsByTable = new HashMap<>();

    PassRegistrations(LoadedImage image, List<VirtualTable> passes) {
        this.image = image;
        for (VirtualTable table : passes) {
            table.references(image).forEach(address -> tablesByReference.put(address, table));
        }
        for (long function : image.functionsWhere(this::mayMatter)) {
            read(function);
        }
        describeByIds();
        describeByInitializers();
    }

    /** "" if the pass has no registration, or several that disagree. */
    String descriptionOf(VirtualTable table) {
        return descriptionsByTable.getOrDefault(table.address(), "");
    }

    /** Whether it could be a registration or a constructor. */
    private boolean mayMatter(long function) {
        long size = image.sizeInBytes(function);
        if (size < MIN_REGISTRATION_BYTES || size > MAX_REGISTRATION_BYTES) {
            return false;
        }
        Set<Long> addresses = image.addressesIn(function);
        return addresses.size() > 1
                && addresses.stream()
                        .anyMatch(address -> tablesByReference.containsKey(address) || image.isFunction(address));
    }

    private void read(long function) {
        Set<Long> addresses = image.addressesIn(function);
        Set<Long> stored = tablesAmong(addresses);
        if (stored.size() == 1) {
            for (long address : addresses) {
                tablesByNeighbour
                        .computeIfAbsent(address, key -> new HashSet<>())
                        .addAll(stored);
            }
        }
        List<Long> functions = addresses.stream().filter(image::isFunction).toList();
        List<String> strings = stored.isEmpty() && !functions.isEmpty() ? image.stringsAmong(addresses) : List.of();
        if (strings.isEmpty() || strings.size() > 2) {
            return;
        }
        String description = descriptionAmong(strings);
        Set<Long> made = tablesMadeBy(addresses);
        if (made.size() == 1) {
            proven.add(function);
            describe(made.iterator().next(), description, descriptionsByTable);
        } else {
            List<Long> variables = addresses.stream()
                    .filter(address -> !image.isFunction(address)
                            && image.stringAt(address).isEmpty())
                    .toList();
            unproven.add(new Unproven(function, description, variables));
        }
    }

    /** A true registration calls {@code registerPass}, which is known as what nearly all the proven ones call. */
    private void describeByIds() {
        Map<Long, Integer> callers = new HashMap<>();
        proven.forEach(function -> image.calleesOf(function).forEach(callee -> callers.merge(callee, 1, Integer::sum)));
        callers.values().removeIf(count -> count * 10 < proven.size() * 9);
        Map<Long, String> byIds = new HashMap<>();
        for (Unproven candidate : unproven) {
            Set<Long> tables = new HashSet<>();
            candidate.variables().forEach(id -> tables.addAll(tablesByNeighbour.getOrDefault(id, Set.of())));
            if (tables.size() == 1
                    && !callers.isEmpty()
                    && image.calleesOf(candidate.function()).containsAll(callers.keySet())) {
                describe(tables.iterator().next(), candidate.description(), byIds);
            }
        }
        byIds.forEach(descriptionsByTable::putIfAbsent);
    }

    private void describeByInitializers() {
        Set<Long> initializers = new HashSet<>();
        for (long initializer : image.staticInitializers()) {
            initializers.add(initializer);
            initializers.add(image.wrappedBy(initializer));
        }
        Map<Long, String> found = new HashMap<>();
        for (long initializer : initializers) {
            Set<Long> earlier = Set.of();
            for (Stretch stretch : Stretch.allOf(image, initializer)) {
                List<String> strings =
                        withEarlyDescription(image.stringsAmong(stretch.addresses()), stretch.addresses(), earlier);
                earlier = stretch.addresses();
                if (strings.size() == 2
                        && !(strings.get(0).contains(" ") && strings.get(1).contains(" "))) {
                    Set<Long> made = tablesMadeBy(stretch.addresses());
                    // Where the constructor of RegisterPass is not inlined, it is given the strings and adds the rest.
                    made = made.isEmpty() ? tablesMadeBy(image.addressesIn(stretch.callee())) : made;
                    if (made.size() == 1) {
                        describe(made.iterator().next(), descriptionAmong(strings), found);
                    }
                }
            }
        }
        found.forEach(descriptionsByTable::putIfAbsent);
    }

    /**
     * GCC may take a description's address one call early. It is then known by its place, just before the command-line name
     * that was left alone.
     */
    private List<String> withEarlyDescription(List<String> strings, Set<Long> addresses, Set<Long> earlier) {
        if (strings.size() == 1) {
            for (long address : earlier) {
                String text = image.stringAt(address);
                long next = address + text.length() + 1;
                if (text.contains(" ")
                        && addresses.contains(next)
                        && image.stringAt(next).equals(strings.get(0))) {
                    return List.of(text, strings.get(0));
                }
            }
        }
        return strings;
    }

    /** The tables that the functions among these addresses store. */
    private Set<Long> tablesMadeBy(Set<Long> addresses) {
        Set<Long> made = new HashSet<>();
        for (long address : addresses) {
            if (image.isFunction(address)) {
                made.addAll(tablesByConstructor.computeIfAbsent(address, this::tablesStoredBy));
            }
        }
        return made;
    }

    /** Of a description and a command-line name, in either order. */
    private static String descriptionAmong(List<String> strings) {
        return strings.get(strings.size() == 2 && proseScore(strings.get(1)) > proseScore(strings.get(0)) ? 1 : 0);
    }

    private static void describe(long table, String description, Map<Long, String> descriptions) {
        descriptions.merge(table, description, (old, other) -> old.equals(other) ? old : "");
    }

    private Set<Long> tablesAmong(Set<Long> addresses) {
        Set<Long> tables = new HashSet<>();
        for (long address : addresses) {
            VirtualTable table = tablesByReference.get(address);
            if (table != null) {
                tables.add(table.address());
            }
        }
        return tables;
    }

    /** The tables that are nearest in calls: a base's constructor, which stores another, lies deeper. */
    private Set<Long> tablesStoredBy(long constructor) {
        Set<Long> tables = new HashSet<>();
        Set<Long> level = Set.of(constructor);
        for (int depth = 0; depth <= MAX_CALL_DEPTH && tables.isEmpty() && level.size() <= MAX_CALLEES; depth++) {
            Set<Long> callees = new HashSet<>();
            for (long function : level) {
                tables.addAll(tablesAmong(image.addressesIn(function)));
                callees.addAll(image.calleesOf(function));
            }
            level = callees;
        }
        // Where their constructors are inlined, the tables of bases and members are stored too.
        List<VirtualTable> all = tables.stream().map(tablesByReference::get).toList();
        for (VirtualTable part : all) {
            if (all.size() > 1 && (part.isAbstract() || all.stream().anyMatch(whole -> whole.hasPart(image, part)))) {
                tables.remove(part.address());
            }
        }
        return tables;
    }

    /** Tells "Register Coalescer" from "register-coalescer". */
    private static int proseScore(String text) {
        return (text.contains(" ") ? 2 : 0) + (text.chars().anyMatch(Character::isUpperCase) ? 1 : 0);
    }
}
