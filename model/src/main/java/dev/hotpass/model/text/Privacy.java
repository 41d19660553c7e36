package dev.hotpass.model.text;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.hotpass.analyzer.model.CaptureFacts;
import java.util.Set;

/**
 * What a page, a picture, Markdown or a packed folder may say of the machine and the person that made it. People attach
 * them to public bugs.
 */
public enum Privacy {
    /** No program arguments or host name, and no folders but the system's. */
    HIDE,
    SHOW;

    /** The properties of a capture that describe hardware and software, and nobody's own. */
    private static final Set<String> PUBLIC_PROPERTIES = Set.of(
            "device",
            "cpu",
            "architecture",
            "kernel",
            "android",
            "android sdk",
            "android build",
            "app",
            "app type",
            "recorder",
            "clock",
            "duration",
            "switches",
            "slices",
            "frames",
            "refresh rate",
            "skipped",
            "period");

    public boolean showsProperty(String name) {
        return this == SHOW || PUBLIC_PROPERTIES.contains(name);
    }

    /** For any text, with each path in it as {@link #ofPath} gives it. */
    public String of(String text) {
        return this == SHOW || (text.indexOf('/') < 0 && text.indexOf('\\') < 0) ? text : PrivatePaths.hiddenIn(text);
    }

    /** Without the properties that are somebody's own, and with paths hidden in the rest. */
    public CaptureFacts of(CaptureFacts facts) {
        return facts.withTexts(
                ImmutableMap.copyOf(
                        Maps.transformValues(Maps.filterKeys(facts.properties(), this::showsProperty), this::of)),
                ImmutableMap.copyOf(Maps.transformValues(facts.processNames(), this::ofPath)),
                facts.warnings().stream().map(this::of).toList());
    }

    /** For text that is one path. Outside the system's folders it is cut to its file's name: {@code ~/…/libgame.so}. */
    public String ofPath(String path) {
        return this == SHOW ? path : PrivatePaths.hidden(path);
    }
}
