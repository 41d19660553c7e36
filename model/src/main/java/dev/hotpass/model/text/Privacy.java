package dev.hotpass.model.text;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a page or a picture may say of the machine and the person that made it. People attach them to public bugs. */
public enum Privacy {
    /** No program arguments, host name or home folders. */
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
            "skipped",
            "period");

    /** A folder's name may hold spaces. It is told from the sentence around its path by the separator that follows. */
    private static final String FOLDER = "(?:[^/\\\\\\s:,;\"]|[ .,](?=[^/\\\\\\s])(?<![.,] )){1,255}+(?=[/\\\\])";

    /** The folders from a home down to a file's name, where the usual systems and this machine keep homes. */
    private static final Pattern IN_HOME =
            Pattern.compile("(?:(?:/var|/usr|/export|/run)?/(?:home|Users|media)/|[A-Za-z]:[/\\\\]Users[/\\\\])(?:"
                    + FOLDER + "|[\\w.@-]+)" + "|(?<![\\w.-])(?:/root" + ownHome() + ")(?![\\w.-])");

    private static final Pattern SUBFOLDER = Pattern.compile("[/\\\\]" + FOLDER);

    public boolean showsProperty(String name) {
        return this == SHOW || PUBLIC_PROPERTIES.contains(name);
    }

    /** With each path in a home folder cut to its file's name: {@code ~/…/libgame.so}. */
    public String of(String text) {
        if (this == SHOW || (text.indexOf('/') < 0 && text.indexOf('\\') < 0)) {
            return text;
        }
        StringBuilder hidden = new StringBuilder();
        Matcher subfolder = SUBFOLDER.matcher(text).useTransparentBounds(true);
        int end = 0;
        for (Matcher home = IN_HOME.matcher(text); home.find(end); ) {
            hidden.append(text, end, home.start()).append('~');
            for (end = home.end(); subfolder.region(end, text.length()).lookingAt(); ) {
                end = subfolder.end();
            }
            hidden.append(end > home.end() ? "/…" : "");
        }
        return hidden.append(text, end, text.length()).toString();
    }

    /** An account without a home has a slash or a question mark there. */
    private static String ownHome() {
        String home = System.getProperty("user.home", "");
        return home.length() > 1 ? "|" + Pattern.quote(home) : "";
    }
}
