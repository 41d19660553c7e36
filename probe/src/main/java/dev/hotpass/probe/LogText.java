package dev.hotpass.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** Saves the live log as the text that docs/probe.md describes. */
final class LogText {
    private static final String HEAD = """
            hotpass-probe 2
            event\tfunction\tpid\ttid\tstart_ns\tend_ns\tcontext\tobject\targument\tresult\tdata
            """;

    // The offsets in struct record, and enum data_type.
    private static final int IS_FILLED_AT = 4;
    private static final int PID_AT = 8;
    private static final int TID_AT = 12;
    private static final int DATA_TYPE_AT = 16;
    private static final int DATA_BYTES_AT = 20;
    private static final int START_AT = 24;
    private static final int OBJECT_AT = 48;
    private static final int DATA_AT = 72;
    private static final int TEXT = 1;
    private static final int GLSL = 2;
    private static final int SPIRV = 3;

    private final Writer out;
    private final Path sources;
    private final Set<String> savedSources = new HashSet<>();
    private final long ownPidNamespace = pidNamespace();

    private LogText(Writer out, Path sources) {
        this.out = out;
        this.sources = sources;
    }

    static void write(LiveLog log, Map<Long, String> unloggedNamesByPid, Path text, Path sources) throws IOException {
        CRC32 checksum = new CRC32();
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new CheckedOutputStream(Files.newOutputStream(text), checksum), UTF_8))) {
            out.write(HEAD);
            LogText writer = new LogText(out, sources);
            long lost = writer.writeRecords(log.records()) + log.lostRecords();
            for (Map.Entry<Long, String> process : unloggedNamesByPid.entrySet()) {
                out.write(remark("unlogged", process.getKey(), 0) + encoded(process.getValue()) + "\n");
            }
            out.append(remark("end", 0, lost)).flush();
            out.write(HexFormat.of().toHexDigits((int) checksum.getValue()) + "\n");
        }
    }

    /** Returns how many were unreadable: their process died while it wrote them, or later wrote over them. */
    private long writeRecords(ByteBuffer records) throws IOException {
        long lost = 0;
        boolean isInHole = false;
        for (int at = 0; at + DATA_AT <= records.limit(); ) {
            int bytes = records.getInt(at);
            boolean hasSize = bytes > DATA_AT && bytes % Long.BYTES == 0 && bytes <= records.limit() - at;
            if (hasSize ? !writeRecord(records.slice(at, bytes).order(records.order())) : !isInHole) {
                lost++;
            }
            isInHole = !hasSize;
            at += hasSize ? bytes : Long.BYTES;
        }
        return lost;
    }

    private boolean writeRecord(ByteBuffer record) throws IOException {
        int dataBytes = record.getInt(DATA_BYTES_AT);
        if (record.getInt(IS_FILLED_AT) != 1 || dataBytes < 0 || dataBytes > record.limit() - DATA_AT) {
            return false;
        }
        byte[] data = new byte[dataBytes];
        byte[] words = new byte[record.limit() - DATA_AT - dataBytes];
        record.get(DATA_AT, data).get(DATA_AT + dataBytes, words);
        String[] eventAndFunction = new String(words, UTF_8).split("\0", 3);
        if (eventAndFunction.length < 3) {
            return false;
        }
        String event = eventAndFunction[0];
        long object = record.getLong(OBJECT_AT);
        if (event.equals("process") && object != 0 && ownPidNamespace != 0 && object != ownPidNamespace) {
            event = "process-with-own-ids";
        }
        StringBuilder line = new StringBuilder(encoded(event) + "\t" + encoded(eventAndFunction[1]));
        line.append('\t').append(record.getInt(PID_AT)).append('\t').append(record.getInt(TID_AT));
        for (int at = START_AT; at < DATA_AT; at += Long.BYTES) {
            line.append('\t').append(Long.toUnsignedString(record.getLong(at)));
        }
        out.append(line)
                .append('\t')
                .append(dataCell(record.getInt(DATA_TYPE_AT), data))
                .append('\n');
        return true;
    }

    private String dataCell(int type, byte[] data) throws IOException {
        return switch (type) {
            case TEXT -> encoded(new String(data, UTF_8));
            case GLSL -> saveSource(data, ".glsl");
            case SPIRV -> saveSource(data, ".spv");
            default -> "";
        };
    }

    private String saveSource(byte[] source, String extension) throws IOException {
        String name = Hashing.sha256().hashBytes(source).toString().substring(0, 16) + extension;
        if (savedSources.add(name)) {
            Files.write(Files.createDirectories(sources).resolve(name), source);
        }
        return name;
    }

    /** A row that is no call, up to its last cell. */
    private static String remark(String event, long pid, long result) {
        return event + "\t\t" + pid + "\t0\t0\t0\t0\t0\t0\t" + result + "\t";
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    /** Zero if it is not known. */
    private static long pidNamespace() {
        try {
            return (Long) Files.getAttribute(Path.of("/proc/self/ns/pid"), "unix:ino");
        } catch (IOException e) {
            return 0;
        }
    }
}
