package dev.hotpass.formats.perfdata.container;

import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a capture says beside its records: in sections after them, or on a pipe in records before them. */
public final class Features {
    public static final String KERNEL_PATH = "[kernel.kallsyms]";
    static final int FIRST_OF_SIMPLEPERF = 128;
    static final int INIT_MAP = 134;

    private static final int TRACING_DATA = 1;
    private static final int BUILD_IDS = 2;
    private static final int HOST_NAME = 3;
    private static final int KERNEL_RELEASE = 4;
    private static final int PERF_VERSION = 5;
    private static final int ARCHITECTURE = 6;
    private static final int CPU_NAME = 8;
    private static final int COMMAND_LINE = 11;
    private static final int EVENT_NAMES = 12;
    private static final int FILES = 128;
    private static final int META_INFO = 129;
    private static final int FILE_MESSAGES = 132;

    private static final int BUILD_ID_BYTES = 20;
    private static final int BUILD_ID_HAS_SIZE = 1 << 15;

    public final Map<String, EmbeddedFile> embeddedFiles = new LinkedHashMap<>();

    public final TracepointFormats tracepoints = new TracepointFormats();
    private final EventTable events;
    private final Map<Integer, String> texts = new HashMap<>();
    private final Map<String, String> metaInfo = new HashMap<>();
    private final Map<String, String> buildIdsByPath = new HashMap<>();
    private boolean isSimpleperf;

    public Features(EventTable events) {
        this.events = events;
    }

    /** Whether {@link #read} has a use for the section. Others can be large. */
    static boolean isUsed(int feature) {
        return (feature >= TRACING_DATA && feature <= EVENT_NAMES)
                || feature == FILES
                || feature == META_INFO
                || feature == FILE_MESSAGES;
    }

    public void read(int feature, ByteBuffer section) {
        ByteCursor in = new ByteCursor(section);
        switch (feature) {
            case HOST_NAME, KERNEL_RELEASE, PERF_VERSION, ARCHITECTURE, CPU_NAME ->
                texts.put(
                        feature,
                        in.hasRemaining() ? text(in) : ""); // perf leaves the section empty if it has no value.
            case TRACING_DATA -> tracepoints.read(in);
            case COMMAND_LINE -> readCommandLine(in);
            case EVENT_NAMES -> readEventNames(in);
            case BUILD_IDS -> {
                while (in.hasRemaining()) {
                    int flags = (int) (in.copy().u64() >> 32);
                    in.skip(RecordSink.HEADER_BYTES);
                    readBuildId(flags, in.take((flags >>> 16) - RecordSink.HEADER_BYTES));
                }
            }
            case META_INFO -> {
                while (in.hasRemaining()) {
                    metaInfo.put(in.string(), in.string());
                }
            }
            case FILES, FILE_MESSAGES -> {
                while (in.hasRemaining()) {
                    ByteCursor entry = in.take(in.u32());
                    EmbeddedFile file =
                            feature == FILES ? EmbeddedFile.read(section, entry) : EmbeddedFile.readMessage(entry);
                    embeddedFiles.put(file.type() == EmbeddedFile.KERNEL ? KERNEL_PATH : file.path(), file);
                }
            }
            default -> {}
        }
    }

    /** A process ID, 20 bytes of build ID, their count, padding, and the path. */
    public void readBuildId(int flags, ByteCursor body) {
        body.skip(4);
        byte[] id = body.bytes(BUILD_ID_BYTES);
        int size = body.s32() & 0xff;
        int length = (flags & BUILD_ID_HAS_SIZE) != 0 ? Math.min(size, BUILD_ID_BYTES) : unpaddedLength(id);
        buildIdsByPath.put(body.string(), HexFormat.of().formatHex(id, 0, length));
    }

    /** Without a count, shorter IDs are padded with zeros. Linkers make them 8, 16 or 20 bytes long. */
    private static int unpaddedLength(byte[] id) {
        int used = id.length;
        while (used > 0 && id[used - 1] == 0) {
            used--;
        }
        return used == 0 ? 0 : used <= 8 ? 8 : used <= 16 ? 16 : BUILD_ID_BYTES;
    }

    public String buildId(String path) {
        return buildIdsByPath.getOrDefault(path, "");
    }

    /** A value of simpleperf's meta info, or "". */
    public String meta(String key) {
        return metaInfo.getOrDefault(key, "");
    }

    public boolean tracesOffCpu() {
        return meta("trace_offcpu").equals("true");
    }

    public String kernelRelease() {
        return text(KERNEL_RELEASE);
    }

    /** The two tools share the layout, but differ in what the records mean. */
    public boolean isSimpleperf() {
        return isSimpleperf;
    }

    void markSimpleperf() {
        isSimpleperf = true;
    }

    public void describe(RecordingBuilder recording) {
        // product_props: "Google:Pixel 5:redfin"
        String[] product = meta("product_props").split(":");
        recording.setProperty("device", product.length < 2 ? "" : product[0] + " " + product[1]);
        recording.setProperty("host", text(HOST_NAME));
        recording.setProperty("cpu", text(CPU_NAME));
        recording.setProperty("architecture", text(ARCHITECTURE));
        recording.setProperty("kernel", kernelRelease());
        recording.setProperty("android", meta("android_version"));
        recording.setProperty("android sdk", meta("android_sdk_version"));
        recording.setProperty("android build", meta("android_build_type"));
        recording.setProperty("app", meta("app_package_name"));
        recording.setProperty("app type", meta("app_type"));
        recording.setProperty(
                "recorder", isSimpleperf ? "simpleperf " + meta("simpleperf_version") : "perf " + text(PERF_VERSION));
        recording.setProperty("command", text(COMMAND_LINE));
        recording.setProperty("clock", meta("clockid"));
    }

    private String text(int feature) {
        return texts.getOrDefault(feature, "");
    }

    private static String text(ByteCursor in) {
        return in.take(in.u32()).string();
    }

    private void readCommandLine(ByteCursor in) {
        List<String> words = new ArrayList<>();
        for (long count = in.u32(); count > 0; count--) {
            words.add(text(in));
        }
        texts.put(COMMAND_LINE, String.join(" ", words));
        // The oldest simpleperf wrote no feature of its own.
        isSimpleperf |= !words.isEmpty() && words.get(0).endsWith("simpleperf");
    }

    private void readEventNames(ByteCursor in) {
        long count = in.u32();
        long attrSize = in.u32();
        for (int index = 0; index < Math.min(count, events.size()); index++) {
            in.skip(attrSize);
            long idCount = in.u32();
            events.get(index).name = text(in);
            in.skip(idCount * Long.BYTES);
        }
    }
}
