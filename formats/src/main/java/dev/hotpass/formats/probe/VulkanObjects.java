package dev.hotpass.formats.probe;

import dev.hotpass.model.run.BuildCall.Kind;
import dev.hotpass.model.run.BuildCall.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows one process's Vulkan shader modules, binaries and pipelines through the log. */
final class VulkanObjects {
    /** It is valid, and a hit. */
    private static final long FEEDBACK_OF_HIT = 1 | 2;

    /** Even an empty cache is saved with its header. */
    private static final long CACHE_HEADER_BYTES = 32;

    /** The part of a shader object's state that says that it is compiled together with the others of its call. */
    private static final String LINKING = "linking";

    private record Handle(long device, long object) {}

    /** What a thread is creating. A pipeline's parts come before its own row. */
    private static final class Pending {
        Build build = new Build();
        Batch batch = new Batch(0);
        boolean isLookUp;
        final List<Build> failedBinaries = new ArrayList<>();

        /** What it last created or bound. */
        Optional<Build> recent = Optional.empty();
    }

    private final Calls calls;
    private final Map<Handle, Build> modules = new HashMap<>();
    private final Map<Handle, Build> binaries = new HashMap<>();
    private final Map<Handle, Build> pipelines = new HashMap<>();
    private final Map<Integer, Pending> pendingByTid = new HashMap<>();
    private final Set<String> compiledIds = new HashSet<>();
    private boolean hasLoadedCache;

    VulkanObjects(Calls calls) {
        this.calls = calls;
    }

    void accept(Row row) {
        Handle handle = new Handle(row.context(), row.object());
        Optional<Build> module = Optional.ofNullable(modules.get(handle));
        Optional<Build> pipeline = Optional.ofNullable(pipelines.get(handle));
        Pending pending = pendingByTid.computeIfAbsent(row.span().tid(), tid -> new Pending());
        switch (row.event()) {
            case "device" -> {}
            case "cache" -> hasLoadedCache |= row.argument() > CACHE_HEADER_BYTES;
            case "module" -> addModule(row, handle);
            case "load-binary" -> addBinary(row, handle, pending);
            case "stage" -> {
                if (row.object() == 0) {
                    pending.build.sources.add(row.source());
                } else {
                    module.ifPresent(pending.build::include);
                }
            }
            case "binary" -> {
                pending.build.include(row.object() == 0 ? binaryOf(row) : binaries.getOrDefault(handle, new Build()));
                pending.build.origin = Origin.CACHE;
            }
            case "identifier" -> {
                pending.build.traits.add("identifier " + row.argument());
                pending.build.origin = Origin.CACHE;
                pending.isLookUp = true;
            }
            case "stage-label" -> {
                Build stage = new Build();
                stage.setLabel(row.data());
                pending.build.include(stage);
            }
            case "entry-point" -> pending.build.traits.add(row.data());
            case "library" -> pipeline.ifPresent(pending.build::include);
            case "state" -> {
                State own = State.parse(row.data());
                pending.build.isLibrary = own.valuesByPart().containsKey("libraries");
                pending.build.addState(own);
            }
            case "batch" -> pending.batch = new Batch(row.object());
            case "pipeline" -> addPipeline(row, handle, pending);
            case "module-label" -> module.ifPresent(build -> build.setLabel(row.data()));
            case "pipeline-label" -> pipeline.ifPresent(build -> build.setLabel(row.data()));
            case "bind" -> {
                pending.recent = pipeline;
                pipeline.filter(Build::use).ifPresent(build -> calls.add(Kind.FIRST_BIND, row, build));
            }
            case "group" -> pending.recent.ifPresent(build -> build.groups.add(row.data()));
            default -> throw new IllegalArgumentException("its event is unknown");
        }
    }

    private void addModule(Row row, Handle handle) {
        Build build = new Build();
        build.sources.add(row.source());
        modules.put(handle, build);
        calls.add(Kind.SHADER_MODULE, row, build);
    }

    private void addBinary(Row row, Handle handle, Pending pending) {
        Build build = binaryOf(row);
        if (row.object() == 0) {
            build.setStatus(false);
            pending.failedBinaries.add(build);
        }
        binaries.put(handle, build);
        calls.add(Kind.LOAD_BINARY, row, build);
    }

    private static Build binaryOf(Row row) {
        Build build = new Build();
        build.origin = Origin.CACHE;
        build.traits.add("binary " + row.argument());
        return build;
    }

    private void addPipeline(Row row, Handle handle, Pending pending) {
        Build build = pending.build;
        boolean isLoaded = build.origin == Origin.CACHE;
        // Without its state, a variant would pass for a duplicate.
        build.isComparable = build.state != null;
        build.setStatus(row.object() != 0);
        if (!isLoaded) {
            findOrigin(row, build, pending);
        } else if (row.object() == 0 && pending.isLookUp) {
            // It only asked whether the driver's cache has it, so nothing was rejected, and nothing is known of it.
            build = new Build();
        } else if (row.object() == 0) {
            pending.failedBinaries.add(build);
        }
        if (pending.batch.isFull()) {
            pending.batch = new Batch(1);
        }
        calls.addPipeline(isLoaded ? Kind.LOAD_BINARY : Kind.PIPELINE, row, build, pending.batch);
        if (pending.batch.isFull()) {
            noteLinks(pending.batch.builds());
        }
        pipelines.put(handle, build);
        pending.recent = Optional.of(build);
        pending.build = new Build();
        pending.isLookUp = false;
    }

    /** A hit on what this run compiled, or in a cache that began empty, owes nothing to a cache that was kept. */
    private void findOrigin(Row row, Build build, Pending pending) {
        String id = String.valueOf(build.id());
        boolean mayHaveLoadedCache = hasLoadedCache || build.state == null;
        if ((row.argument() & FEEDBACK_OF_HIT) == FEEDBACK_OF_HIT && mayHaveLoadedCache && !compiledIds.contains(id)) {
            build.origin = Origin.CACHE;
        } else if (row.object() != 0) {
            compiledIds.add(id);
        }
        pending.failedBinaries.forEach(build::standInFor);
        pending.failedBinaries.clear();
    }

    /** A shader that is linked with others is another variant for each set of them. */
    private static void noteLinks(List<Build> batch) {
        List<Build> linked = batch.stream()
                .filter(build ->
                        build.state != null && build.state.valuesByPart().containsKey(LINKING))
                .toList();
        String all =
                linked.stream().map(Build::id).map(String::valueOf).sorted().collect(Collectors.joining());
        linked.forEach(build -> build.addState(State.parse(LINKING + "=" + all)));
    }
}
