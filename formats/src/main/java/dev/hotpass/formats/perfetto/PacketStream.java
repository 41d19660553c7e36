package dev.hotpass.formats.perfetto;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.hotpass.formats.input.BlockPipeline;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.perfetto.PacketBatch.Rest;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.perfetto.Packet;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.zip.InflaterInputStream;

/** Hands out a trace's packets in the file's order, those inside compressed ones included. */
final class PacketStream {
    private static final int BATCHES_PER_NEW_THREAD = 256;
    private static final int MAX_NESTING = 2;
    private static final long FREE_INFLATED_BYTES = 256_000_000;
    private static final int MAX_INFLATION = 5_000;

    private final CaptureInput input;
    private final RecordingBuilder recording;
    private final Consumer<Packet> sink;
    private Rest rest = Rest.MORE;
    private long offset;
    private long inflatedBytes;
    private long soundCount;
    private long damagedCount;
    private long firstDamagedOffset;

    PacketStream(CaptureInput input, RecordingBuilder recording, Consumer<Packet> sink) {
        this.input = input;
        this.recording = recording;
        this.sink = sink;
    }

    void read(int jobs) throws IOException {
        BlockPipeline.run(jobs, BATCHES_PER_NEW_THREAD, Worker::new);
        String place = "byte " + Numbers.grouped(offset);
        if (soundCount == 0) {
            throw input.error(
                    "byte 0", "starts like a Perfetto trace, but holds no whole packet. Copy the file again.");
        } else if (rest == Rest.DAMAGE) {
            recording.warnOfLoss(
                    "is cut short or damaged at " + place + "; read the packets before that. Copy the file again.");
        }
        if (damagedCount > 0) {
            recording.warnOfLoss("passed over " + Numbers.counted(damagedCount, "damaged packet")
                    + ", the first at byte " + Numbers.grouped(firstDamagedOffset) + ". Copy the file again.");
        }
    }

    private final class Worker implements BlockPipeline.Worker {
        private final PacketBatch batch = new PacketBatch();

        @Override
        public boolean take() throws IOException {
            if (rest != Rest.MORE) {
                return false;
            }
            rest = batch.take(input.stream());
            return true;
        }

        @Override
        public void parse() {
            batch.parse();
        }

        @Override
        public boolean merge() {
            accept(batch, 0);
            return true;
        }
    }

    private void accept(PacketBatch batch, int depth) {
        for (int i = 0; i < batch.size(); i++) {
            if (depth > 0) {
                countInflated(batch.byteCount(i));
            }
            Packet packet = batch.packet(i);
            if (packet != null && !packet.hasZlibPackets() && !packet.hasZstdPackets()) {
                soundCount++;
                sink.accept(packet);
            } else if (packet == null || depth == MAX_NESTING || !readCompressed(packet, depth + 1)) {
                countDamaged();
            }
            offset += depth == 0 ? batch.byteCount(i) : 0;
        }
    }

    /** Returns whether all of it was sound. One thread does this, so that the limit on inflation bounds memory too. */
    private boolean readCompressed(Packet packet, int depth) {
        PacketBatch batch = new PacketBatch();
        try (InputStream in = new BufferedInputStream(
                packet.hasZlibPackets()
                        ? new InflaterInputStream(packet.getZlibPackets().newInput())
                        : new ZstdInputStreamNoFinalizer(packet.getZstdPackets().newInput()))) {
            Rest inflated = Rest.MORE;
            while (inflated == Rest.MORE) {
                try {
                    inflated = batch.take(in);
                } finally {
                    batch.parse();
                    accept(batch, depth);
                }
            }
            return inflated == Rest.NOTHING;
        } catch (IOException e) {
            // All of it is in memory, so the fault is in the bytes.
            return false;
        }
    }

    private void countInflated(long byteCount) {
        inflatedBytes += byteCount;
        if (inflatedBytes > FREE_INFLATED_BYTES + MAX_INFLATION * offset) {
            throw input.error(
                    "byte " + Numbers.grouped(offset),
                    "inflates more than 5,000 times, which no trace does. Record it again.");
        }
    }

    private void countDamaged() {
        firstDamagedOffset = damagedCount++ == 0 ? offset : firstDamagedOffset;
    }
}
