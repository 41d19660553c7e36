package dev.hotpass.formats.probe;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Tells the Vulkan devices on which a layer such as Zink runs a game's GL, so that their calls are not the game's own. */
final class Layers {
    /** What they give Vulkan as their engine's name. */
    private static final Set<String> ENGINES = Set.of("mesa zink", "ANGLE");

    /** The most presents that a layer can still hold when its game ends. */
    private static final int MAX_QUEUED_PRESENTS = 3;

    private record Device(int pid, long handle) {}

    private final Map<Device, String> engines = new HashMap<>();
    private final Multiset<Device> vulkanPresents = HashMultiset.create();
    private final Multiset<Integer> glPresentsByPid = HashMultiset.create();
    private final Set<Integer> linkingPids = new HashSet<>();

    void accept(Row row) {
        int pid = row.span().pid();
        switch (row.event()) {
            case "device" -> engines.put(new Device(pid, row.context()), row.data());
            case "link", "compile-and-link" -> linkingPids.add(pid);
            case "present" -> {
                if (row.isVulkan()) {
                    vulkanPresents.add(new Device(pid, row.context()));
                } else {
                    glPresentsByPid.add(pid);
                }
            }
            default -> {}
        }
    }

    /**
     * Where the probe saw no GL, as in a browser, the layer's calls are all there is. A log that names no engine shows a
     * layer by its presents, which pair off with those of GL.
     */
    boolean made(Row row) {
        int pid = row.span().pid();
        int glPresentCount = glPresentsByPid.count(pid);
        if (!row.isVulkan() || (glPresentCount == 0 && (row.event().equals("present") || !linkingPids.contains(pid)))) {
            return false;
        }
        Device device = new Device(pid, row.context());
        String engine = engines.get(device);
        return engine != null
                ? ENGINES.contains(engine)
                : glPresentCount > MAX_QUEUED_PRESENTS
                        && Math.abs(glPresentCount - vulkanPresents.count(device)) <= MAX_QUEUED_PRESENTS;
    }
}
