package dev.hotpass.formats.probe;

import dev.hotpass.model.run.Present;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the log's rows, and hands each to its process.
 *
 * <pre>
 * end_ns is 0 for a call that never
 * returned. context is the GL context or Vulkan device. data is a file in shaders/, or URL-encoded text.
 *
 * present
 *     object: the surface or swapchain
 * context
 *     object: a new context; argument: the one it shares with
 * create, source, label, compile, link, compile-and-link, query
 *     object: the shader or program
 * attach, detach
 *     object: the program; argument: the shader
 * status
 *     object: the shader or program; result: 1 for success
 * load-binary, save-binary
 *     object: the program; argument: the binary's hash
 * use-stages
 *     object: the program pipeline + 2^32; argument: the program; result: the stages
 * draw, leave (a context)
 *     object: the bound program, or 2^32 - 1 for "as it was left"; argument: the bound pipeline, likewise; result: 1 if slow
 * stage, entry-point, library
 *     object: a part of the thread's next pipeline or compile-and-link
 * batch
 *     object: how many pipelines one call creates
 * pipeline
 *     object: the pipeline or shader object; argument: the feedback's flags; result: its duration
 * module, module-label, pipeline-label, bind
 *     object: the module or pipeline
 * process, process-with-own-ids, unlogged, unhooked
 *     object: a program started, or something could not be logged
 * source-name     data: a file in shaders/, a space, and the name that it defines
 * end     result: records lost; data: the checksum
 * </pre>
 */
public final class LogReader {

    /** @param hasOwnIds it is in a namespace whose pids and tids are not those of the samples */
    private record Image(GlObjects gl, VulkanObjects vulkan, boolean hasOwnIds) {}

    final SourceNames names;
    private final Calls calls = new Calls();
    private final List<Present> presents = new ArrayList<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Map<Integer, Image> imagesByPid = new HashMap<>();
    private final Map<Integer, Present> lastPresentsByTid = new HashMap<>();
    private boolean hasEnded;

    LogReader(Path sources) {
        names = new SourceNames(sources);
    }

    /** @param sources the folder of the sources that it names, which need not exist */
    public static ProbeLog read(Path file, Path sources) {
        LogReader reader = new LogReader(sources);
        LogFile.readRows(file, reader::accept);
        return reader.result();
    }

    ProbeLog result() {
        if (!hasEnded) {
            gaps.add("it is cut short");
        }
        presents.sort(Comparator.comparingLong(present -> present.span().startNanos()));
        return new ProbeLog(List.copyOf(presents), calls.resolve(names), List.copyOf(gaps));
    }

    void accept(Row row) {
        int pid = row.span().pid();
        switch (row.event()) {
            case "process" -> imagesByPid.put(pid, newImage(false));
            case "process-with-own-ids" -> imagesByPid.put(pid, newImage(true));
            case "unlogged" ->
                gaps.add(Printable.of(row.data()) + " (pid " + pid
                        + ") loaded GL or Vulkan, but the probe could not log in it");
            case SourceNames.EVENT -> names.accept(row);
            case "unhooked" ->
                gaps.add("some calls of " + Printable.of(row.span().function()) + " were not logged");
            case "end" -> {
                hasEnded = true;
                if (row.result() != 0) {
                    gaps.add("it lost " + Numbers.counted(row.result(), "record")
                            + ", for want of room or as a process died");
                }
            }
            default -> acceptCall(row, imagesByPid.computeIfAbsent(pid, key -> newImage(false)));
        }
    }

    private void acceptCall(Row row, Image image) {
        if (image.hasOwnIds) {
            gaps.add("a process ran in a pid namespace of its own, so its ids do not match those of the samples");
        }
        if (row.event().equals("present")) {
            addPresent(new Present(row.span(), row.object()));
        } else if (row.span().function().startsWith("vk")) {
            image.vulkan.accept(row);
        } else {
            image.gl.accept(row);
        }
    }

    /** A present inside another is the same frame, as an overlay, or GL on Vulkan, passes it on. */
    private void addPresent(Present present) {
        Present last = lastPresentsByTid.get(present.span().tid());
        if (last == null || present.span().startNanos() >= last.span().endNanos()) {
            lastPresentsByTid.put(present.span().tid(), present);
            presents.add(present);
        } else if (isAnotherSwapchain(present, last)) {
            presents.add(present);
        }
    }

    private static boolean isAnotherSwapchain(Present inner, Present outer) {
        return inner.span().function().equals(outer.span().function()) && inner.surface() != outer.surface();
    }

    private Image newImage(boolean hasOwnIds) {
        return new Image(new GlObjects(calls), new VulkanObjects(calls), hasOwnIds);
    }
}
