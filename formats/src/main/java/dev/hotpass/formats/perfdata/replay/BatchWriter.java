package dev.hotpass.formats.perfdata.replay;

import dev.hotpass.formats.input.OffCpuWeights;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.perfdata.container.Features;
import dev.hotpass.formats.perfdata.naming.ArtFrames;
import dev.hotpass.formats.perfdata.naming.FrameResolver;
import dev.hotpass.formats.perfdata.naming.Place;
import dev.hotpass.model.RecordingBuilder;
import java.util.Arrays;

/**
 * Names a batch's new places, and adds its samples to the recording. It alone touches the recording's functions, frames,
 * stacks and samples, so it can work beside the thread that reads records.
 *
 * <p>Naming has a loop of its own for the JIT's sake: inlined into the loop over frames, the symbolizer takes longer to
 * compile than a large capture takes to read.
 */
final class BatchWriter {
    private final RecordingBuilder recording;
    private final FrameResolver resolver;
    private final OffCpuWeights offCpu;
    private final boolean isSimpleperf;
    private final boolean showsArtFrames;
    private int[] taggedFramesByPlace = new int[1 << 10];
    private int placeCount;

    /** One sample's tagged frames, leaf first. */
    private int[] frames = new int[0];

    BatchWriter(RecordingBuilder recording, ReadOptions options, Features features, FrameResolver resolver) {
        this.recording = recording;
        this.resolver = resolver;
        offCpu = new OffCpuWeights(recording, !features.isSimpleperf());
        isSimpleperf = features.isSimpleperf();
        showsArtFrames = options.symbols().options().showsArtFrames();
    }

    void write(SampleBatch batch) {
        if (placeCount + batch.newPlaces.size() >= taggedFramesByPlace.length) {
            taggedFramesByPlace = Arrays.copyOf(taggedFramesByPlace, 2 * (placeCount + batch.newPlaces.size()));
        }
        for (Place place : batch.newPlaces) {
            taggedFramesByPlace[++placeCount] = resolver.resolve(place);
        }
        writeRows(batch);
    }

    void finish() {
        offCpu.finish();
    }

    private void writeRows(SampleBatch batch) {
        for (int row = 0; row < batch.rowCount; row++) {
            int stack = stackOf(
                    batch.tids[row], batch.places, row == 0 ? 0 : batch.stackEnds[row - 1], batch.stackEnds[row]);
            int thread = batch.threads[row];
            long timeNanos = batch.timesNanos[row];
            if (batch.kinds[row] == SampleBatch.Kind.SWITCHED_OUT) {
                offCpu.switchedOut(
                        batch.tids[row],
                        stack,
                        thread,
                        batch.events[row],
                        timeNanos,
                        batch.cpus[row],
                        batch.weights[row]);
            } else if (batch.kinds[row] == SampleBatch.Kind.SWITCHED_IN) {
                offCpu.switchedIn(batch.tids[row], timeNanos);
            } else {
                offCpu.running(batch.tids[row], timeNanos);
            }
            if (batch.kinds[row] == SampleBatch.Kind.SAMPLE) {
                recording.addSample(stack, thread, batch.events[row], timeNanos, batch.cpus[row], batch.weights[row]);
            }
        }
    }

    private int stackOf(int tid, int[] places, int from, int to) {
        int depth = to - from;
        if (depth > frames.length) {
            frames = new int[2 * depth];
        }
        for (int i = 0; i < depth; i++) {
            frames[i] = taggedFramesByPlace[places[from + i]];
        }
        if (isSimpleperf) {
            depth = showsArtFrames ? depth : ArtFrames.hideRuntime(frames, depth);
            depth = ArtFrames.mergeTwins(frames, depth, recording.tables());
        }
        for (int i = 0; i < depth; i++) {
            frames[i] = ArtFrames.frameOf(frames[i]);
        }
        return recording.internStack(tid, frames, 0, depth);
    }
}
