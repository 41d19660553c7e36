package dev.hotpass.formats.probe;

import dev.hotpass.model.run.CallSpan;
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

/** Reads the log's rows, which docs/probe.md describes, and hands each to its process. */
public final class LogReader {

    /** @param hasOwnIds it is in a namespace whose pids and tids are not those of the samples */
    private record Image(GlObjects gl, VulkanObjects vulkan, boolean hasOwnIds) {}

    final SourceNames names;
    private final Calls calls = new Calls();
    private final Layers layers = new Layers();
    private final List<Row> presents = new ArrayList<>();
    private final List<CallSpan> waits = new ArrayList<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Map<Integer, Image> imagesByPid = new HashMap<>();
    private final Map<Integer, Row> lastPresentsByTid = new HashMap<>();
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
        return new ProbeLog(
                presents.stream()
                        .filter(row -> !layers.made(row))
                        .map(row -> new Present(row.span(), row.object()))
                        .sorted(Comparator.comparingLong(
                                present -> present.span().startNanos()))
                        .toList(),
                calls.resolve(names, layers),
                waits.stream()
                        .sorted(Comparator.comparingLong(CallSpan::startNanos))
                        .toList(),
                List.copyOf(gaps));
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
            case SourceNames.SIZE_EVENT -> names.acceptSize(row);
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
        layers.accept(row);
        if (row.event().equals("present")) {
            addPresent(row);
        } else if (row.event().equals("wait")) {
            waits.add(row.span());
        } else if (row.isVulkan()) {
            image.vulkan.accept(row);
        } else {
            image.gl.accept(row);
        }
    }

    /** A present inside another is the same frame, as an overlay, or GL on Vulkan, passes it on. */
    private void addPresent(Row present) {
        Row last = lastPresentsByTid.get(present.span().tid());
        if (last == null || present.span().startNanos() >= last.span().endNanos()) {
            lastPresentsByTid.put(present.span().tid(), present);
            presents.add(present);
        } else if (isAnotherSwapchain(present, last)) {
            presents.add(present);
        }
    }

    private static boolean isAnotherSwapchain(Row inner, Row outer) {
        return inner.span().function().equals(outer.span().function()) && inner.object() != outer.object();
    }

    private Image newImage(boolean hasOwnIds) {
        return new Image(new GlObjects(calls), new VulkanObjects(calls), hasOwnIds);
    }
}
