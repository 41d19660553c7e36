package dev.hotpass.model.text;

import java.io.File;
import java.io.IOException;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes the folders out of paths. A home can be anywhere, and a capture does not say where its machine kept them, so
 * every folder is private unless it is known to be the system's. What is left of a home is {@code ~}.
 */
final class PrivatePaths {
    private static final String NAME_ENDS = "(?![\\w.@-])";

    /** Where the usual systems keep homes. Wine shows Linux's on a drive. */
    private static final Pattern HOMES = Pattern.compile(
            "(?i)(?:[a-z]:|/var|/usr|/export|/run|/data|/mnt/[a-z])?[/\\\\](?:home|users|media)[/\\\\]");

    private static final Pattern OWN_HOME = Pattern.compile("(?:" + ownHomes() + "/root)" + NAME_ENDS);

    /** Linux's, as Steam's container shows them too, and Android's. */
    private static final Pattern SYSTEM = Pattern.compile("(?:(?:/run/host)?"
            + "(?:/usr(?:/local)?/(?:share|include|games)|(?:/usr(?:/local)?)?/(?:lib|lib32|lib64|libx32|libexec|s?bin|etc))"
            + "|/(?:proc|sys|dev|boot|snap|nix/store|gnu/store|system|system_ext|vendor|product|odm|apex)"
            + "|/data/(?:app|data|user(?:_de)?/\\d+|local/tmp|misc|dalvik-cache))(?![\\w.-])[^\\s\"',;:]*?(?=/home/|[\\s\"',;:]|$)"
            + "|/memfd:");

    /**
     * In a text, what looks like a path may be an engine's name for a shader, such as {@code /Game/Materials/Fire}. A
     * path begins in one of these folders, or leads to one of these files, or is what a message is about.
     */
    private static final Pattern USUAL_TOP = Pattern.compile(
            "[A-Za-z]:|/(?:afs|data\\d*|export|mnt|net|nfs|opt|private|run|scratch|srv|tmp|usr|var|Volumes|work)/");

    private static final Pattern USUAL_FILE =
            Pattern.compile("\\.(?:so|dll|exe|jar|c|cc|cpp|cxx|h|hpp|rs|go|py|js|java|data|unwound|rules)\\b|: ");

    /** These name nobody, so a file directly in one keeps it. */
    private static final Pattern COMMON_FOLDER = Pattern.compile("/(?:(?:tmp|var/tmp|data|opt|usr|mnt|srv|…)/)?");

    /** A root that follows no name: not the slash of {@code on/off}, {@code operator/} or {@code https://host}. */
    private static final Pattern START = Pattern.compile(
            "(?:(?<![\\p{L}\\p{N}_.~…/\\\\)\\]*+-])|(?<=file://)|(?<=\\s-[A-Za-z]))(?:[A-Za-z]:[/\\\\]|/(?![/\\s]))"
                    + "|/(?:home|Users)/");

    private static final String FILE_NAME = "^\\S*\\.[A-Za-z]\\w*(?:\\.\\d+)*";

    /**
     * What stands between two separators, and is a path's last name and more of its sentence. A folder can have any
     * name, so in doubt it is one, and is hidden.
     */
    private static final Pattern SENTENCE = Pattern.compile(String.join(
            "|",
            "[\\t\\r\\n]",
            "^(?:\\S*+ ){8}",
            " --?[a-z][\\w-]*[ =]$",
            FILE_NAME + ":\\d",
            FILE_NAME + "(?:[:,;)]\\S*)? (?:.*[.:] |(?:.*[ (\"'=])?$)"));

    /** Linux's limit, and far more folders than a real path has. They keep a text of many slashes quick. */
    private static final int MAX_NAME_CHARS = 255;

    private static final int MAX_DEPTH = 100;
    private static final Pattern FIRST_WORD = Pattern.compile("[^\\s:,;\"')]*");

    private PrivatePaths() {}

    static String hidden(String path) {
        if (!START.matcher(path).lookingAt()) {
            return hiddenIn(path);
        }
        StringBuilder hidden = new StringBuilder();
        int end = hide(path, 0, false, hidden);
        return hidden.append(path, end, path.length()).toString();
    }

    static String hiddenIn(String text) {
        StringBuilder hidden = new StringBuilder();
        int end = 0;
        for (Matcher start = START.matcher(text); start.find(end); ) {
            end = hide(text, start.start(), true, hidden.append(text, end, start.start()));
        }
        return hidden.append(text, end, text.length()).toString();
    }

    /** Appends what may be shown of the folders of the path at {@code start}, and returns where they end. */
    private static int hide(String text, int start, boolean mayGoOn, StringBuilder hidden) {
        Matcher own = OWN_HOME.matcher(text).region(start, text.length());
        Matcher homes = HOMES.matcher(text).region(start, text.length());
        Matcher system = SYSTEM.matcher(text).region(start, text.length());
        int homeEnd;
        if (own.lookingAt()) {
            homeEnd = own.end();
        } else if (homes.lookingAt()) {
            int separator = endOfFolder(text, homes.end(), mayGoOn);
            Matcher user = FIRST_WORD.matcher(text).region(homes.end(), text.length());
            homeEnd = separator >= 0 ? separator : user.lookingAt() ? user.end() : homes.end();
        } else if (system.lookingAt()) {
            hidden.append(system.group());
            return system.end();
        } else {
            int name = lastSeparator(text, text.charAt(start) == '/' ? start : start + 2, mayGoOn) + 1;
            String folders = text.substring(start, name);
            int limit = Math.min(text.length(), name + MAX_NAME_CHARS);
            int space = text.substring(name, limit).indexOf(' ');
            boolean isPath = !mayGoOn
                    || USUAL_TOP.matcher(folders).lookingAt()
                    || USUAL_FILE
                            .matcher(text)
                            .region(start, space < 0 ? limit : name + space + 1)
                            .find();
            if (!isPath || COMMON_FOLDER.matcher(folders).matches()) {
                hidden.append(text.charAt(start));
                return start + 1;
            }
            hidden.append("/…/");
            return name;
        }
        int end = isSeparator(text, homeEnd) ? lastSeparator(text, homeEnd, mayGoOn) : homeEnd;
        hidden.append(end > homeEnd ? "~/…" : "~").append(isSeparator(text, end) ? text.substring(end, end + 1) : "");
        return isSeparator(text, end) ? end + 1 : end;
    }

    private static int lastSeparator(String text, int first, boolean mayGoOn) {
        int last = first;
        for (int next = first, depth = 0;
                next >= 0 && depth <= MAX_DEPTH;
                next = endOfFolder(text, last + 1, mayGoOn), depth++) {
            last = next;
        }
        return last;
    }

    /** The separator that ends the folder at {@code from}; negative if the path's last name is there. */
    private static int endOfFolder(String text, int from, boolean mayGoOn) {
        for (int at = from; at < text.length() && at - from <= MAX_NAME_CHARS; at++) {
            if (isSeparator(text, at)) {
                return mayGoOn && (SENTENCE.matcher(text).region(from, at).find() || beginsPath(text, at)) ? -1 : at;
            }
        }
        return -1;
    }

    /** A home after a space begins another path, and the words before it are no folder's name. */
    private static boolean beginsPath(String text, int at) {
        return text.charAt(at - 1) == ' '
                && Stream.of(OWN_HOME, HOMES)
                        .anyMatch(root ->
                                root.matcher(text).region(at, text.length()).lookingAt());
    }

    private static boolean isSeparator(String text, int at) {
        return at < text.length() && (text.charAt(at) == '/' || text.charAt(at) == '\\');
    }

    /** An account without a home has a slash or a question mark there. Captures hold paths with their links followed. */
    private static String ownHomes() {
        return Stream.of(System.getProperty("user.home", ""), System.getenv().getOrDefault("HOME", ""))
                .filter(home -> new File(home).isAbsolute())
                .flatMap(home -> Stream.of(new File(home).getPath(), realPathOf(home)))
                .filter(home -> home.length() > 1)
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                .map(home -> home + "|")
                .collect(Collectors.joining());
    }

    private static String realPathOf(String folder) {
        try {
            return new File(folder).getCanonicalPath();
        } catch (IOException e) {
            return folder;
        }
    }
}
