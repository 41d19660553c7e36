package dev.hotpass.formats.probe;

import dev.hotpass.model.run.BuildCall.Kind;
import dev.hotpass.model.run.BuildCall.Origin;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows one process's GL shaders and programs through the log. */
final class GlObjects {
    /** Stands for what was bound when the context was last left. */
    private static final long AS_LEFT = 0xffff_ffffL;

    private static final long PIPELINE_BIT = 1L << 32;

    /** Vertex, fragment, geometry, two of tessellation, and compute. */
    private static final int STAGE_BITS = 6;

    /** A shader, a program, or a program pipeline. */
    private static final class Named {
        final Set<Named> attached = new LinkedHashSet<>();
        final Map<Integer, Named> programsByStage = new TreeMap<>();

        @Nullable
        String source;

        @Nullable
        String label;

        @Nullable
        Build build;

        /** What it holds since it loaded one, until it is linked. */
        @Nullable
        Build binary;

        /** A binary that another object had just failed to load when this one was created. */
        @Nullable
        Build failedBinary;
    }

    /** What a thread's next rows may refer to. */
    private static final class Recent {
        @Nullable
        String source;

        /** What it last linked, loaded or drew with. */
        @Nullable
        Build build;
    }

    private static final class Context {
        final Map<Long, Named> shared;
        final Map<Long, Named> pipelines = new HashMap<>();
        long program;
        long pipeline;

        Context(Map<Long, Named> shared) {
            this.shared = shared;
        }

        Named get(long name) {
            return ((name & PIPELINE_BIT) == 0 ? shared : pipelines).computeIfAbsent(name, key -> new Named());
        }
    }

    private final Calls calls;
    private final Map<Long, Context> contexts = new HashMap<>();
    private final Map<Long, Build> buildsByBinaryHash = new HashMap<>();
    private final Map<Integer, Recent> recentByTid = new HashMap<>();

    GlObjects(Calls calls) {
        this.calls = calls;
    }

    void accept(Row row) {
        Context context = context(row.context());
        Recent recent = recentByTid.computeIfAbsent(row.span().tid(), unused -> new Recent());
        switch (row.event()) {
            case "context" ->
                contexts.put(
                        row.object(),
                        new Context(row.argument() == 0 ? new HashMap<>() : context(row.argument()).shared));
            case "leave" -> bind(context, row);
            case "create" -> context.shared.put(row.object(), create(recent.build));
            case "stage" -> recent.source = row.source();
            case "draw" -> draw(context, recent, row);
            case "group" -> {
                if (recent.build != null) {
                    recent.build.groups.add(row.data());
                }
            }
            default -> acceptFor(context.get(row.object()), context, recent, row);
        }
    }

    private void acceptFor(Named object, Context context, Recent recent, Row row) {
        switch (row.event()) {
            case "source" -> object.source = row.source();
            case "attach" -> object.attached.add(context.get(row.argument()));
            case "detach" -> object.attached.remove(context.get(row.argument()));
            case "use-stages" -> useStages(object, context.get(row.argument()), row.result());
            case "label" -> label(object, row.data());
            case "compile" -> calls.add(Kind.COMPILE, row, compile(object));
            case "link" -> add(Kind.LINK, row, link(object), recent);
            case "compile-and-link" -> {
                Named program = new Named();
                program.source = recent.source;
                recent.source = null;
                context.shared.put(row.object(), program);
                add(Kind.LINK, row, compile(program), recent);
            }
            case "load-binary" -> add(Kind.LOAD_BINARY, row, loadBinary(object, row.argument()), recent);
            case "save-binary" -> {
                if (object.build != null) {
                    buildsByBinaryHash.put(row.argument(), object.build);
                }
                calls.add(Kind.SAVE_BINARY, row, object.build);
            }
            case "status", "query" -> {
                if (object.build != null
                        && row.event().equals("status")
                        && row.span().hasReturned()) {
                    object.build.setStatus(row.result() != 0);
                }
                calls.add(Kind.QUERY, row, object.build);
            }
            default -> throw new IllegalArgumentException("its event is unknown");
        }
    }

    private void add(Kind kind, Row row, Build build, Recent recent) {
        calls.add(kind, row, build);
        recent.build = build;
    }

    /** Some engines delete a program whose binary failed, and link a new one. */
    private static Named create(@Nullable Build last) {
        Named object = new Named();
        if (last != null && last.status == Build.Status.FAILED && last.origin == Origin.REJECTED_BINARY) {
            object.failedBinary = last;
        }
        return object;
    }

    private Context context(long handle) {
        return contexts.computeIfAbsent(handle, key -> new Context(new HashMap<>()));
    }

    private static void bind(Context context, Row row) {
        context.program = row.object() == AS_LEFT ? context.program : row.object();
        context.pipeline = row.argument() == AS_LEFT ? context.pipeline : row.argument();
    }

    private void draw(Context context, Recent recent, Row row) {
        bind(context, row);
        Build build = context.program != 0
                ? context.get(context.program).build
                : context.pipeline != 0 ? joined(context.get(context.pipeline | PIPELINE_BIT)) : null;
        recent.build = build;
        boolean isNewState = build != null && build.drawIn(row.data());
        if (build != null && build.use()) {
            calls.addDraw(Kind.FIRST_DRAW, row, build);
        } else if (isNewState || row.result() != 0) {
            calls.addDraw(Kind.LATER_DRAW, row, build);
        }
    }

    private static void useStages(Named pipeline, Named program, long stages) {
        for (int stage = 0; stage < STAGE_BITS; stage++) {
            if ((stages >> stage & 1) != 0 && !program.equals(pipeline.programsByStage.put(stage, program))) {
                pipeline.build = null;
            }
        }
    }

    private static Build joined(Named pipeline) {
        return pipeline.build != null ? pipeline.build : join(pipeline, pipeline.programsByStage.values());
    }

    private static void label(Named object, String text) {
        object.label = text;
        if (object.build != null) {
            object.build.setLabel(text);
        }
    }

    private static Build compile(Named shader) {
        Build build = rebuild(shader);
        if (shader.source != null) {
            build.sources.add(shader.source);
        }
        return build;
    }

    private static Build link(Named program) {
        Build binary = program.binary != null ? program.binary : program.failedBinary;
        Build build = join(program, program.attached);
        if (binary != null) {
            build.standInFor(binary);
        }
        program.binary = null;
        program.failedBinary = null;
        return build;
    }

    private Build loadBinary(Named program, long hash) {
        Build build = rebuild(program);
        build.origin = Origin.CACHE;
        program.binary = build;
        Build saved = buildsByBinaryHash.get(hash);
        if (saved != null) {
            build.copy(saved);
        } else {
            build.traits.add("binary " + hash);
        }
        return build;
    }

    private static Build join(Named whole, Iterable<Named> parts) {
        Build build = new Build();
        for (Named part : parts) {
            if (part.build != null) {
                build.include(part.build);
            }
        }
        build.setLabel(whole.label);
        whole.build = build;
        return build;
    }

    private static Build rebuild(Named object) {
        return join(object, Set.of());
    }
}
