package dev.hotpass.symbolizer.recovery;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the pass models of LLVM 24, which have no virtual tables. The code that makes one stores in it the pass's name
 * and pointers to {@code destroyImpl}, {@code runImpl} and, unless it is an analysis, {@code printPipelineImpl}. Compilers
 * take those addresses in any order, so {@code runImpl} is the one that is left when the others are known by what they do.
 */
final class TablelessModels {
    private static final int MAX_FUNCTIONS = 3;
    /** Between the call for the name and the stores may come those of {@code isRequired} and of {@code new}. */
    private static final int MAX_CALLS_AFTER_NAME = 3;

    /** Code that refers to one type's name and to a few functions. */
    private record Site(String type, List<Long> functions) {}

    private final LoadedImage image;
    private final TypeNames types;
    private final List<Site> sites = new ArrayList<>();

    TablelessModels(LoadedImage image, TypeNames types) {
        this.image = image;
        this.types = types;
        for (long maker : image.functionsWhere(
                function -> functionsAmong(image.addressesIn(function)).size() > 1)) {
            findSites(Stretch.allOf(image, maker));
        }
    }

    /** The class of each model. A function that a linker folded for two passes is neither's. */
    Map<Long, String> byRunFunction() {
        // Passes and analyses, which have one function less, are freed by different forms of operator delete.
        Set<Long> deallocators = new HashSet<>();
        sites.stream()
                .collect(Collectors.groupingBy(site -> site.functions().size()))
                .values()
                .forEach(alike -> deallocators.addAll(
                        usual(alike.stream().map(this::allButPlainPrinters).toList(), image::exitsOf)));
        Set<Long> writers = usual(sites.stream().map(this::plainPrinters).toList(), image::calleesOf);
        Map<Long, String> models = new HashMap<>();
        for (Site site : sites) {
            List<Long> rest = new ArrayList<>(allButPlainPrinters(site));
            boolean hasPrinter = rest.size() < site.functions().size();
            boolean hasDestroyer =
                    rest.removeIf(function -> image.exitsOf(function).stream().anyMatch(deallocators::contains));
            if (!hasPrinter && site.functions().size() == MAX_FUNCTIONS) {
                // A pass's own printPipeline may leave its name out, as a manager's does, but it still writes.
                hasPrinter = rest.removeIf(
                        function -> calleesBelow(function).stream().anyMatch(writers::contains));
            }
            if (rest.size() == 1 && (hasDestroyer || hasPrinter)) {
                boolean isAnalysis = !hasPrinter && site.functions().size() < MAX_FUNCTIONS;
                models.merge(
                        rest.get(0),
                        PassModels.model(isAnalysis, site.type()),
                        (old, other) -> old.equals(other) ? old : "");
            }
        }
        models.values().removeIf(String::isEmpty);
        return models;
    }

    private void findSites(List<Stretch> stretches) {
        int firstUnused = 0;
        for (int at = 0; at < stretches.size(); at++) {
            List<Long> functions = functionsAmong(stretches.get(at).addresses());
            if (functions.size() > 1 && functions.size() <= MAX_FUNCTIONS) {
                Set<String> named = types.among(stretches.get(at).addresses());
                for (int before = at - 1;
                        named.isEmpty() && before >= Math.max(firstUnused, at - MAX_CALLS_AFTER_NAME);
                        before--) {
                    Stretch earlier = stretches.get(before);
                    named = types.among(earlier.addresses());
                    named = named.isEmpty() && mayReturnName(earlier.callee())
                            ? types.reachedBy(earlier.callee())
                            : named;
                }
                if (named.size() == 1) {
                    sites.add(new Site(named.iterator().next(), functions));
                }
            }
            firstUnused = functions.isEmpty() ? firstUnused : at + 1;
        }
    }

    /** One that takes functions' addresses, or calls one that does, makes a model of its own. */
    private boolean mayReturnName(long function) {
        return Stream.concat(Stream.of(function), image.calleesOf(function).stream())
                .allMatch(reached -> functionsAmong(image.addressesIn(reached)).isEmpty());
    }

    /** Unless a pass has its own, {@code printPipeline} writes the pass's name. */
    private List<Long> plainPrinters(Site site) {
        return site.functions().stream()
                .filter(function -> types.reachedBy(function).contains(site.type()))
                .toList();
    }

    private List<Long> allButPlainPrinters(Site site) {
        List<Long> printers = plainPrinters(site);
        return site.functions().stream()
                .filter(function -> !printers.contains(function))
                .toList();
    }

    /** With those of the pass's own method, which a model's function wraps. */
    private Set<Long> calleesBelow(long function) {
        Set<Long> callees = new HashSet<>(image.calleesOf(function));
        callees.addAll(image.calleesOf(image.wrappedBy(function)));
        return callees;
    }

    private List<Long> functionsAmong(Set<Long> addresses) {
        return addresses.stream().filter(image::isFunction).toList();
    }

    /** What the functions of more than half of the groups lead to. Empty groups have no say. */
    private static Set<Long> usual(List<List<Long>> groups, LongFunction<Collection<Long>> targets) {
        Map<Long, Integer> counts = new HashMap<>();
        for (List<Long> group : groups) {
            group.stream()
                    .flatMap(function -> targets.apply(function).stream())
                    .distinct()
                    .forEach(target -> counts.merge(target, 1, Integer::sum));
        }
        long voters = groups.stream().filter(group -> !group.isEmpty()).count();
        counts.values().removeIf(count -> count * 2L <= voters);
        return new HashSet<>(counts.keySet());
    }
}
