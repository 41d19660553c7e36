package dev.hotpass.formats.perfetto;

import com.google.protobuf.ByteString;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.formats.copy.Extras;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.perfetto.Packet;
import dev.hotpass.proto.perfetto.SystemInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Reads a Perfetto trace in one pass. Packets come in no order of time, so all is held until the last one. */
public final class PerfettoReader {
    private static final int HEAD_BYTES = 256;

    private final RecordingBuilder recording;
    private final Map<Integer, Sequence> sequences = new HashMap<>();
    private final Clocks clocks = new Clocks();
    private final TraceThreads threads = new TraceThreads(clocks);
    private final TraceStacks stacks = new TraceStacks();
    private final TraceSamples samples;
    private final Slices slices;
    private final Ftrace ftrace;
    private final FrameTimeline frames;
    private final List<ByteString> extras = new ArrayList<>();
    private boolean hasLostPackets;
    private long statelessCount;
    private long otherMachinesCount;
    private long otherProfilesCount;

    private PerfettoReader(RecordingBuilder recording) {
        this.recording = recording;
        samples = new TraceSamples(recording, stacks, threads, clocks);
        slices = new Slices(recording, threads, clocks);
        ftrace = new Ftrace(recording, threads, slices, clocks);
        frames = new FrameTimeline(recording, clocks);
    }

    /**
     * A trace has no magic number. It opens with a packet's tag, as pprof may, so rule that out first. The tag is also
     * a line feed, so the head must hold a byte that text does not.
     */
    public static boolean recognizes(CaptureInput input) throws IOException {
        byte[] head =
                input.startsWith(Character.toString(PacketBatch.PACKET_TAG)) ? input.peek(HEAD_BYTES) : new byte[0];
        for (byte next : head) {
            if (next >= 0 && next < ' ' && "\t\r\n\033\f".indexOf(next) < 0) {
                return true;
            }
        }
        return false;
    }

    /** @param clock the one to give times on */
    public static void read(CaptureInput input, ReadOptions options, RecordingBuilder recording, Clock clock)
            throws IOException {
        PerfettoReader reader = new PerfettoReader(recording);
        new PacketStream(input, recording, reader::add).read(options.jobs());
        reader.finish(options, clock);
    }

    private void add(Packet packet) {
        if (packet.getMachineId() != 0) {
            otherMachinesCount++;
            return;
        }
        hasLostPackets |= packet.getFollowsLoss() != 0 && sequences.containsKey(packet.getSequenceId());
        Sequence sequence = sequences.computeIfAbsent(packet.getSequenceId(), Sequence::new);
        Stamp stamp = sequence.advance(packet);
        if (packet.hasTrackEvent() && sequence.lacksStateFor(packet)) {
            statelessCount++;
            return;
        } else if (packet.hasTrackEvent() || packet.hasProcessTree()) {
            threads.passTime(stamp);
        }
        if (packet.hasPerfSample()) {
            samples.add(packet.getPerfSample(), sequence, stamp);
        } else if (packet.hasStackSample()) {
            samples.add(packet.getStackSample(), sequence, stamp);
        } else if (packet.hasFtrace()) {
            ftrace.add(packet.getFtrace());
        } else if (packet.hasTrackEvent()) {
            slices.add(packet.getTrackEvent(), sequence, stamp);
        } else if (packet.hasFrameTimeline()) {
            frames.add(packet.getFrameTimeline(), stamp);
        } else {
            addUntimed(packet);
        }
    }

    private void addUntimed(Packet packet) {
        if (packet.hasClockSnapshot()) {
            clocks.add(packet.getClockSnapshot());
        } else if (packet.hasProcessTree()) {
            threads.add(packet.getProcessTree());
        } else if (packet.hasTrack()) {
            threads.add(packet.getTrack());
            slices.add(packet.getTrack());
        } else if (packet.hasModuleSymbols()) {
            stacks.add(packet.getModuleSymbols());
        } else if (packet.hasJavaNames()) {
            stacks.add(packet.getJavaNames());
        } else if (packet.hasStatistics()) {
            hasLostPackets |= packet.getStatistics().getBuffersList().stream()
                    .anyMatch(buffer -> buffer.getDiscardedChunks() > 0);
        } else if (packet.hasSystemInfo()) {
            SystemInfo system = packet.getSystemInfo();
            recording.setProperty("device", system.getAndroidFingerprint());
            recording.setProperty("kernel", system.getKernel().getRelease());
            recording.setProperty("architecture", system.getKernel().getMachine());
        } else if (packet.hasCopyExtras()) {
            extras.add(packet.getCopyExtras());
        } else if (packet.hasHeapProfile() || packet.hasChromeProfile()) {
            otherProfilesCount++;
        }
    }

    private void finish(ReadOptions options, Clock clock) {
        recording.setClock(clocks.settleOn(clock));
        samples.finish(options.keepsAddresses());
        slices.finish();
        ftrace.finish(samples.isEmpty());
        threads.listProcesses(frames.finish(samples.isEmpty()), recording);
        OptionalInt hertz = frames.refreshHertz().isPresent() ? frames.refreshHertz() : slices.refreshHertz();
        hertz.ifPresent(rate -> recording.setProperty(CaptureFacts.REFRESH_RATE, rate + " Hz"));
        extras.forEach(message -> Extras.read(message, recording, samples.isEmpty()));
        if (clocks.hasUnrelatedClock()) {
            recording.warnOfLoss(
                    "no snapshot relates all of its clocks, so samples, slices and frames may not line up. Record it again.");
        }
        if (hasLostPackets) {
            recording.warnOfLoss("the recorder dropped packets when a buffer was full. Record with a larger size_kb.");
        }
        if (statelessCount > 0) {
            recording.warnOfLoss("passed over " + Numbers.counted(statelessCount, "track event")
                    + " whose names and clock were in packets that the trace has lost. Record with a larger size_kb.");
        }
        if (otherMachinesCount > 0) {
            recording.warnOfLoss("passed over " + Numbers.counted(otherMachinesCount, "packet")
                    + " from other machines than the one that recorded.");
        }
        if (otherProfilesCount > 0) {
            recording.warn("passed over " + Numbers.counted(otherProfilesCount, "packet")
                    + " of heap profiles or of Chrome's own sampler. \"traceconv profile\" turns those into pprof.");
        }
        if (samples.isEmpty() && !recording.keepsIntervals()) {
            recording.warn(
                    "has no stack samples. Record with the linux.perf data source; hotpass compiles and frames can do with slices.");
        }
    }
}
