package dev.hotpass.formats.probe;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.hotpass.model.run.ShaderProgram;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Makes a program of the builds that have one id: it labels it, tells it from its variants, and gives it a name of its own. */
final class Programs {
    private static final int SUFFIX_LENGTH = 4;

    private final Map<String, List<Build>> buildsById;
    private final SourceNames sourceNames;
    private final Multiset<String> programCountsByGroup = HashMultiset.create();

    private Programs(Map<String, List<Build>> buildsById, SourceNames sourceNames) {
        this.buildsById = buildsById;
        this.sourceNames = sourceNames;
        buildsById.values().forEach(builds -> programCountsByGroup.addAll(groupsOf(builds)));
    }

    /** @param buildsById in order of their first calls */
    static Map<Build, ShaderProgram> byBuild(Map<String, List<Build>> buildsById, SourceNames sourceNames) {
        Programs programs = new Programs(buildsById, sourceNames);
        Map<String, List<String>> differences = programs.differencesById();
        Map<String, ShaderProgram> plain = new HashMap<>();
        buildsById.forEach((id, builds) -> plain.put(id, programs.plainProgram(id, builds)));
        Map<String, String> names = new HashMap<>();
        plain.forEach((id, program) -> names.put(id, programs.nameOf(program)));
        tellApart(names, id -> id.substring(id.indexOf('-') + 1).substring(0, SUFFIX_LENGTH));
        tellApart(names, id -> id);
        Map<Build, ShaderProgram> byBuild = new HashMap<>();
        plain.forEach((id, each) -> {
            ShaderProgram program = new ShaderProgram(
                    id,
                    each.label(),
                    requireNonNull(names.get(id)),
                    each.sources(),
                    sourceNames.bytesOf(requireNonNull(buildsById.get(id)).get(0).sources),
                    differences.getOrDefault(id, List.of()));
            requireNonNull(buildsById.get(id)).forEach(build -> byBuild.put(build, program));
        });
        return byBuild;
    }

    private ShaderProgram plainProgram(String id, List<Build> builds) {
        Build first = builds.get(0);
        return new ShaderProgram(
                id,
                builds.stream()
                        .map(Build::label)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .or(() -> sourceNames.labelOf(first.sources))
                        .orElse(null),
                first.sources.stream().map(sourceNames::pathOf).toList());
    }

    /** Of its debug groups, the one with the fewest other programs says most. Another run may differ, so it is no label. */
    private String nameOf(ShaderProgram program) {
        return groupsOf(requireNonNull(buildsById.get(program.id()))).stream()
                .filter(group -> program.label() == null)
                .min(Comparator.comparingInt(programCountsByGroup::count))
                .orElse(program.name());
    }

    private static List<String> groupsOf(List<Build> builds) {
        return builds.stream()
                .flatMap(build -> build.groups.stream())
                .distinct()
                .toList();
    }

    private static void tellApart(Map<String, String> namesById, UnaryOperator<String> suffixOfId) {
        Multiset<String> counts = HashMultiset.create(namesById.values());
        namesById.replaceAll((id, name) -> counts.count(name) > 1 ? name + "#" + suffixOfId.apply(id) : name);
    }

    /** A variant is held against those before it, and the first against the second. */
    private Map<String, List<String>> differencesById() {
        Map<String, Map<String, State>> statesByShader = new HashMap<>();
        buildsById.forEach((id, builds) -> {
            Build first = builds.get(0);
            if (first.state != null) {
                statesByShader
                        .computeIfAbsent(first.shaderId() + first.isLibrary, unused -> new LinkedHashMap<>())
                        .put(id, first.state);
            }
        });
        Map<String, List<String>> differences = new HashMap<>();
        for (Map<String, State> variants : statesByShader.values()) {
            List<String> ids = List.copyOf(variants.keySet());
            List<State> states = List.copyOf(variants.values());
            for (int i = 0; states.size() > 1 && i < states.size(); i++) {
                differences.put(
                        ids.get(i), states.get(i).differenceFrom(i == 0 ? states.subList(1, 2) : states.subList(0, i)));
            }
        }
        return differences;
    }
}
