package dev.hotpass.flamegraph;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The frames that are drawn, numbered as they are met. The page holds each whole name once, for search and zoom. */
final class FrameTable {
    record Entry(int id, FlameFrame frame, Label label) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, List<Entry>> entriesByName = new HashMap<>();

    Entry intern(FlameFrame frame) {
        List<Entry> namesakes = entriesByName.get(frame.name());
        if (namesakes == null) {
            namesakes = new ArrayList<>(1);
            entriesByName.put(frame.name(), namesakes);
        }
        for (Entry entry : namesakes) {
            if (entry.frame.layer() == frame.layer() && entry.frame.library().equals(frame.library())) {
                return entry;
            }
        }
        Entry entry = new Entry(entries.size(), frame, Label.of(frame));
        namesakes.add(entry);
        entries.add(entry);
        return entry;
    }

    void write(Markup out) throws IOException {
        out.raw("<defs id=\"frames\">\n");
        for (Entry entry : entries) {
            out.raw("<g").attribute("data-name", entry.frame.name());
            out.attribute("data-library", entry.frame.library());
            if (!entry.label.full().equals(entry.frame.name())) {
                out.attribute("data-label", entry.label.full());
            }
            if (entry.frame.layer() == Layer.THREAD) {
                out.attribute("data-thread", "");
            }
            out.raw("/>\n").flushIfFull();
        }
        out.raw("</defs>\n");
    }
}
