package dev.hotpass.formats.perfscript;

import dev.hotpass.formats.input.Block;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListedSample;
import java.util.ArrayList;
import java.util.List;

/** A view of one sample of a merged batch. */
final class BatchSample implements ListedSample {
    private final Tables tables;
    private final Block block;
    private final SampleBatch batch;
    private final HeaderCache sources;
    private int index;
    private long baseLine;

    BatchSample(Tables tables, Block block, BlockParser parser) {
        this.tables = tables;
        this.block = block;
        this.batch = parser.batch;
        this.sources = parser.sources;
    }

    BatchSample at(int sampleIndex, long firstLineOfBlock) {
        index = sampleIndex;
        baseLine = firstLineOfBlock;
        return this;
    }

    @Override
    public Tables tables() {
        return tables;
    }

    @Override
    public int thread() {
        return sources.get(batch.sources[index]).threadId();
    }

    @Override
    public int event() {
        return sources.get(batch.sources[index]).eventId();
    }

    @Override
    public long timeNanos() {
        return batch.timesNanos[index];
    }

    @Override
    public long weight() {
        return batch.weights[index];
    }

    @Override
    public long count() {
        return 1;
    }

    @Override
    public int depth() {
        return batch.frameStarts[index + 1] - batch.frameStarts[index];
    }

    @Override
    public int frame(int frameIndex) {
        return batch.frames[batch.frameStarts[index] + frameIndex];
    }

    @Override
    public long frameLine(int frameIndex) {
        return baseLine + batch.frameLines[batch.frameStarts[index] + frameIndex];
    }

    @Override
    public long firstLine() {
        return baseLine + batch.headerLines[index];
    }

    @Override
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        int end = index + 1 < batch.size ? batch.headerOffsets[index + 1] : block.length();
        for (int at = batch.headerOffsets[index]; at < end; at = block.lineEnd(at) + 1) {
            lines.add(block.text(at, block.lineEnd(at)).strip());
        }
        return lines;
    }
}
