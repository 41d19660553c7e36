package dev.hotpass.formats.files;

import dev.hotpass.formats.input.CaptureInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Names the files that people mistake for captures, and says what to do with each. */
final class ForeignFiles {
    private static final int HEAD_BYTES = 64;
    private static final int SEARCHED_BYTES = 1024;
    private static final int TAR_MAGIC_AT = 257; // After the first member's name, mode, owner, size and link.
    private static final String GIVE_A_CAPTURE =
            " Give a perf.data, a simpleperf or Perfetto trace, perf script text, folded stacks or a pprof profile.";

    private static final String ART_TRACE = "is an ART method trace, which holds Java calls and no native samples."
            + " In Android Studio, record with \"Callstack Sample\" instead.";

    private static final String LEGACY_PPROF =
            "is a legacy pprof profile, as gperftools writes. Convert it with \"pprof -proto PROGRAM FILE\", and give hotpass the result.";
    private static final String FTRACE =
            "is ftrace or systrace text, which has no stack samples. Record a Perfetto trace, or with simpleperf or perf.";
    private static final String GFXINFO =
            "is the output of dumpsys gfxinfo, which has frames and no samples. Give it with --frames, beside a capture.";
    private static final String[][] SIGNATURES = {
        {"# tracer: ", FTRACE},
        {"TRACE:", FTRACE},
        {"capturing trace", FTRACE},
        {"Applications Graphics Acceleration Info", GFXINFO},
        {"** Graphics info for pid", GFXINFO},
        {"---PROFILEDATA---", GFXINFO},
        {"Cmdline: ", "is the output of simpleperf report, which has sums and no samples. Give its perf.data."},
        {
            "# To display the perf.data header",
            "is the output of perf report, which has sums and no samples. Give its perf.data."
        },
        {"\211PNG", "is a PNG picture." + GIVE_A_CAPTURE},
        {"\377\330\377", "is a JPEG picture." + GIVE_A_CAPTURE},
        {"%PDF-", "is a PDF document." + GIVE_A_CAPTURE},
        {"\177ELF", "is an ELF binary, not a capture. To take names from it, give its folder with --symfs."},
        {"PK\3\4", "is a zip archive. Unpack it, and give the folder or the capture inside."},
        {"SLOW", ART_TRACE},
        {"\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0", LEGACY_PPROF},
        {"\0\0\0\0\3\0\0\0\0\0\0\0", LEGACY_PPROF},
        {"heap profile: ", LEGACY_PPROF},
        {"goroutine profile: ", LEGACY_PPROF},
        {"--- symbol\n", LEGACY_PPROF},
        {"--- contention", LEGACY_PPROF},
        {"--- heapz", LEGACY_PPROF},
        {"--- threadz", LEGACY_PPROF},
        {"--- mutex:", LEGACY_PPROF},
        {"*version", ART_TRACE},
        {"<?xml", "is XML or SVG." + GIVE_A_CAPTURE},
        {"<svg", "is an SVG picture." + GIVE_A_CAPTURE},
        {"<!DOCTYPE", "is a web page." + GIVE_A_CAPTURE},
        {"<!doctype", "is a web page." + GIVE_A_CAPTURE},
        {"{\"", "is JSON." + GIVE_A_CAPTURE},
        {"version https://git-lfs", "is a Git LFS pointer. Run git lfs pull to fetch the capture."},
        {"S\0I\0M\0P\0L\0E\0", "is a trace that was saved as UTF-16 text, which destroys it. Copy it with adb pull."},
    };

    /** Files whose telling part need not be their first. They are tried before the signatures. */
    private static final String[][] PATTERNS = {
        {
            "(?s)\\s*\\{.*\"(devToolsSnapshot|dartDevToolsScreenId|traceBinary|flutterFrames)\"",
            "is JSON from Flutter DevTools, which has no native samples. Record the app with hotpass record --app."
        },
        {
            "(?s)\\s*(\\{.*\"traceEvents\"|\\[\\s*\\{.*\"ph\"\\s*:)",
            "is Chrome's trace-event JSON, which has no native samples. Record a Perfetto trace, or the browser with hotpass record."
        },
        {
            "(?s)(\\s*|Subject: .*\\n)----- (pid \\d+ at |dumping pid|Waiting Channels)",
            "is an ANR dump, which has one stack a thread and no samples. Record the app with hotpass record --app."
        },
        {
            "(?i)(?=[^\\n]*\\b(start|begin)_[a-z]+[,\\t])[\\w,\\t]*\\b(end|duration)_[mun]?s\\b[\\w,\\t]*\\r?\\n"
                    + "|os,cpu,gpu,|\\d{7,8}\\s*\\n\\d+\\t\\d+\\t\\d",
            "is a frame log, which has no samples. Give it with --frames, beside a capture."
        },
    };

    private ForeignFiles() {}

    /** Returns only if the input may be a text capture. */
    static void refuse(CaptureInput input) throws IOException {
        String head = new String(input.peek(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        if (head.isEmpty()) {
            throw input.error(
                    input.isCompressionCutShort()
                            ? "its compressed data ends before the first sample. Copy the file again."
                            : "is empty. Check that the recording or copy finished.");
        }
        String searched = new String(input.peek(SEARCHED_BYTES), StandardCharsets.ISO_8859_1);
        if (searched.startsWith("ustar", TAR_MAGIC_AT)) {
            throw input.error("is a tar archive. Unpack it with tar -xf, and give the folder or the capture inside.");
        }
        for (String[] pattern : PATTERNS) {
            if (Pattern.compile(pattern[0]).matcher(searched).lookingAt()) {
                throw input.error(pattern[1]);
            }
        }
        for (String[] signature : SIGNATURES) {
            if (head.startsWith(signature[0]) || head.stripLeading().startsWith(signature[0])) {
                throw input.error(signature[1]);
            }
        }
        if (head.length() >= 4 && (isUtf16Unit(head, 0) && isUtf16Unit(head, 2))) {
            throw input.error("byte 0", "looks like UTF-16 without a byte-order mark. Save it as UTF-8.");
        }
        for (int at = 0; at < head.length(); at++) {
            char c = head.charAt(at);
            if (c < ' ' && "\t\r\n\033\f".indexOf(c) < 0) {
                throw input.error("byte " + at, "is binary data of an unknown kind." + GIVE_A_CAPTURE);
            }
        }
    }

    private static boolean isUtf16Unit(String head, int at) {
        return (head.charAt(at) == 0) != (head.charAt(at + 1) == 0) && head.charAt(at) + head.charAt(at + 1) >= '\t';
    }
}
