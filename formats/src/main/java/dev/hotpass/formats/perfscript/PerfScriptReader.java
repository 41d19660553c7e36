package dev.hotpass.formats.perfscript;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.BlockCutter;
import dev.hotpass.formats.input.BlockPipeline;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.Oddities;
import dev.hotpass.formats.input.OffCpuWeights;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.Scheduling;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.listing.ListingSink;
import dev.hotpass.model.text.Numbers;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one capture's text in parallel blocks, into a recording or as a stream of listed samples. */
public final class PerfScriptReader {
    /** A worker's caches pay for themselves after some megabytes. */
    private static final int BLOCKS_PER_NEW_THREAD = 16;

    private final CaptureInput input;
    private final ReadOptions options;
    private final RecordingBuilder recording;
    private final @Nullable ListingSink sink;
    private final TextHead head;
    private final BlockCutter cutter;
    private final LastSample lastSample = new LastSample();
    private final Oddities strayLines = new Oddities();
    private final Oddities headlessFrames = new Oddities();
    private final Oddities framesAfterBlank = new Oddities();
    private final Oddities damagedSamples = new Oddities();
    private final Oddities damagedFrames = new Oddities();
    private final OffCpuWeights waits;
    private final WakeUpLines wakeUps;
    private long nextLine = 1;
    private long sampleCount;
    private long unlistedWakeUpCount;

    /** @param sink if given, takes the samples in place of the recording, which gets only tables and warnings */
    public PerfScriptReader(
            CaptureInput input, ReadOptions options, RecordingBuilder recording, @Nullable ListingSink sink)
            throws IOException {
        this.input = input;
        this.options = options;
        this.recording = recording;
        this.sink = sink;
        this.waits = new OffCpuWeights(recording, true);
        this.wakeUps = new WakeUpLines(recording);
        this.head = TextHead.of(input);
        this.cutter = new BlockCutter(input.stream(), new SampleBoundary(head));
    }

    public void read() throws IOException {
        BlockPipeline.run(options.jobs(), BLOCKS_PER_NEW_THREAD, Worker::new);
        waits.finish();

        if (unlistedWakeUpCount == sampleCount && sampleCount > 0) {
            recording.warn("holds only wake-ups. Name their event with --event to list them.");
        }
        if (damagedSamples.count() > 0) {
            recording.warnOfLoss("passed over " + Numbers.counted(damagedSamples.count(), "damaged sample")
                    + " with an impossible period, from " + damagedSamples.first() + ". Print the capture again.");
        }
        if (damagedFrames.count() > 0) {
            String lines = Numbers.counted(damagedFrames.count(), "line") + " without an address inside a stack, from "
                    + damagedFrames.first() + ".";
            if (recording.stacks().size() == 1 && sink == null) {
                throw input.error(
                        "has no frames, and " + lines + " Print the capture again with perf script's default fields.");
            }
            recording.warn("passed over " + lines);
        }
        if (strayLines.count() > 0) {
            recording.warn("passed over " + Numbers.counted(strayLines.count(), "line") + " outside any sample, from "
                    + strayLines.first() + ".");
        }
        if (headlessFrames.count() > 0) {
            recording.warn("passed over " + Numbers.counted(headlessFrames.count(), "frame")
                    + " with no sample header above, from " + headlessFrames.first() + ".");
        }
        if (framesAfterBlank.count() > 0) {
            recording.warn("took frames after a blank line as part of the sample above ("
                    + Numbers.counted(framesAfterBlank.count(), "place") + ", from " + framesAfterBlank.first()
                    + "). If headers were deleted, print the capture again.");
        }
    }

    private final class Worker implements BlockPipeline.Worker {
        private final Block block = new Block();
        private final BlockParser parser =
                new BlockParser(block, options, head, sink == null ? "" : sink.requiredText());
        private final BatchSample listed = new BatchSample(recording.tables(), block, parser);
        private boolean isLast;
        private boolean endsInsideLine;

        @Override
        public boolean take() throws IOException {
            boolean hasBlock = cutter.next(block);
            isLast = cutter.hasEnded();
            return hasBlock;
        }

        @Override
        public void parse() {
            if (block.length() > SampleBoundary.MAX_SAMPLE_BYTES) {
                parser.fault = new BlockParser.Fault(
                        0, "a sample takes more than 256 MiB of text. Check that this is perf script output.");
                return;
            }
            if (isLast) {
                endLastLine();
            }
            parser.parse();
        }

        /** Gives an unterminated last line its line feed if it is whole, and else removes it. */
        private void endLastLine() {
            int start = block.lineStart(0, block.length());
            if (start == block.length()) {
                return;
            }
            HeaderLine header = new HeaderLine();
            boolean isHeader =
                    SampleBoundary.parseHeader(header, block, start, block.length(), TextHead.UNTIMED_HEADERS);
            FrameLine frame = FrameLine.parse(block, isHeader ? header.frameStart() : start, block.length());
            if ((frame != null && frame.endsInLibrary())
                    || block.bytes()[start] == '#'
                    || block.bytes()[block.length() - 1] == '\r') {
                block.append(new byte[] {'\n'}, 0, 1);
            } else {
                block.truncate(start);
                endsInsideLine = true;
            }
        }

        @Override
        public boolean merge() throws IOException {
            if (parser.fault != null) {
                throw input.error(
                        "line " + Numbers.grouped(nextLine + parser.fault.line()), parser.fault.causeAndAdvice());
            }
            // The order of the events settles which one is shown by default.
            parser.declaredEvents.forEach(name -> recording.tables().events().intern(Event.named(name)));
            parser.declaredEvents.clear();
            boolean isOpen = isLast && parser.endsInOpenSample();
            int wholeCount = parser.batch.size - (isOpen ? 1 : 0);
            for (int sample = 0; sample < wholeCount; sample++) {
                lastSample.noteWholeSample(resolve(sample));
                if (!emit(sample)) {
                    return false;
                }
            }
            mergeFacts();
            if (isLast) {
                finish(isOpen);
            }
            nextLine += parser.lineCount;
            if (sink != null) {
                sink.flush();
            }
            return true;
        }

        /** Gives the sample the recording's ids, and returns its outermost frame, or -1. */
        private int resolve(int sample) {
            SampleBatch batch = parser.batch;
            int from = batch.frameStarts[sample];
            int to = batch.frameStarts[sample + 1];
            if (to - from > StackTable.MAX_DEPTH) {
                throw input.error(
                        "line " + Numbers.grouped(nextLine + batch.headerLines[sample]),
                        "a stack is more than 1,048,576 frames deep. Print the capture again with perf script --max-stack.");
            }
            parser.frames.resolve(batch.frames, from, to, recording.tables());
            return from < to ? batch.frames[to - 1] : -1;
        }

        private boolean emit(int sample) throws IOException {
            SampleBatch batch = parser.batch;
            HeaderCache.Source source = parser.sources.get(batch.sources[sample]);
            source.intern(recording.tables());
            sampleCount++;
            Scheduling.WakeUpRecord wakeUp = source.wakeUpRecord();
            if (sink != null) {
                recording.coverTime(batch.timesNanos[sample]);
                if (wakeUp != null && !options.keepsWakeUpSamples()) {
                    unlistedWakeUpCount++;
                    return true;
                }
                return sink.accept(listed.at(sample, nextLine));
            }
            int stack = recording.internStack(
                    source.threadId(), batch.frames, batch.frameStarts[sample], batch.frameStarts[sample + 1]);
            long timeNanos = batch.timesNanos[sample];
            parser.switches.addBefore(timeNanos, recording, waits);
            if (wakeUp != null) {
                wakeUps.add(wakeUp, source.tid(), block, batch, sample);
            }
            if (source.isLinuxSwitch()) {
                waits.switchedOut(
                        source.tid(),
                        stack,
                        source.threadId(),
                        recording.tables().events().intern(Event.OFF_CPU),
                        timeNanos,
                        batch.cpus[sample],
                        batch.weights[sample]);
            } else {
                waits.running(source.tid(), timeNanos);
                recording.addSample(
                        stack,
                        source.threadId(),
                        source.eventId(),
                        timeNanos,
                        batch.cpus[sample],
                        batch.weights[sample]);
            }
            return true;
        }

        private void mergeFacts() {
            strayLines.takeFrom(parser.strayLines, nextLine);
            damagedSamples.takeFrom(parser.damagedSamples, nextLine);
            damagedFrames.takeFrom(parser.damagedFrames, nextLine);
            headlessFrames.takeFrom(parser.headlessFrames, nextLine);
            framesAfterBlank.takeFrom(parser.framesAfterBlank, nextLine);
            recording.addLostSamples(parser.lostSamples);
            parser.copyMarks.forEach(marks -> CopyMarks.read(marks, recording));
            parser.copyMarks.clear();
            if (sink == null) {
                parser.switches.addBefore(Long.MAX_VALUE, recording, waits);
            }
            for (Map.Entry<String, String> property : parser.properties.entrySet()) {
                recording.setProperty(property.getKey(), property.getValue());
            }
            parser.properties.clear();
        }

        private void finish(boolean isOpen) throws IOException {
            String place = "line " + Numbers.grouped(nextLine + parser.lineCount - (endsInsideLine ? 0 : 1));
            boolean isCutShort = endsInsideLine;
            if (isOpen) {
                int root = resolve(parser.batch.size - 1);
                boolean isFrameless = !lastSample.expectsBlankLine(root);
                if (isFrameless
                        || (!endsInsideLine
                                && !input.isCompressionCutShort()
                                && lastSample.seemsWhole(root, recording.tables()))) {
                    emit(parser.batch.size - 1);
                    if (!isFrameless) {
                        recording.warn(place
                                + ": no blank line ends the last sample. It was kept, but the file may be cut short.");
                    }
                } else {
                    isCutShort = true;
                }
            }
            if (sampleCount == 0) {
                throw input.error(place, "ends before its first whole sample. Copy or print the capture again.");
            } else if (isCutShort) {
                recording.warnOfLoss("ends inside a sample at " + place + "; read "
                        + Numbers.counted(sampleCount, "whole sample") + ". Copy or print the capture again.");
            }
        }
    }
}
