package dev.hotpass.analysis.frames;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.SideTask;
import dev.hotpass.model.Spans;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some of a source's frames, each judged when it is first asked for. Most are on time, and most reports leave those out. */
public final class JudgedFrames extends AbstractList<JudgedFrame> implements RandomAccess {
    /** What is known of a frame without judging it. */
    public record Outline(int index, long startNanos, long endNanos) {
        public long lengthNanos() {
            return endNanos - startNanos;
        }
    }

    private final FrameJudge judges;
    private final IntFunction<JudgedFrame> judge;
    private final List<DisplayFrame> source;
    private final IntList indexes;
    private final @Nullable JudgedFrame[] judged;

    JudgedFrames(FrameJudge judges, List<DisplayFrame> source, IntList indexes) {
        this.judges = judges;
        judge = judges.newJudge();
        this.source = source;
        this.indexes = indexes;
        judged = new JudgedFrame[indexes.size()];
    }

    /** Those of a report's frames that overlap some spans, without judging the rest. */
    public static List<JudgedFrame> during(FrameReport report, Spans spans) {
        return report.frames() instanceof JudgedFrames frames
                ? frames.matching(index -> spans.nanosWithin(
                                frames.source.get(index).startNanos(),
                                frames.source.get(index).endNanos())
                        > 0)
                : report.frames();
    }

    /** A view of all a report's frames that judges none. Judging millions takes minutes, and more than the heap. */
    public static List<Outline> outlinesOf(FrameReport report) {
        return report.frames() instanceof JudgedFrames frames
                ? Lists.transform(frames.indexes, index -> {
                    DisplayFrame frame = frames.source.get(index);
                    return new Outline(index, frame.startNanos(), frame.endNanos());
                })
                : Lists.transform(
                        report.frames(), frame -> new Outline(frame.index(), frame.startNanos(), frame.endNanos()));
    }

    /** How many frames a report's source has, whatever a filter keeps of them. */
    public static int countInSourceOf(FrameReport report) {
        return report.frames() instanceof JudgedFrames frames
                ? frames.source.size()
                : report.frames().size();
    }

    /** @param isWanted is given a frame's index in its source */
    synchronized List<JudgedFrame> matching(IntPredicate isWanted) {
        int[] places = IntStream.range(0, size())
                .filter(place -> isWanted.test(indexes.getInt(place)))
                .toArray();
        SideTask.inHalves(places.length, () -> {
            IntFunction<JudgedFrame> own = judges.newJudge();
            return at -> judgedBy(own, places[at]);
        });
        return Arrays.stream(places).mapToObj(this::get).toList();
    }

    @Override
    public synchronized JudgedFrame get(int place) {
        return judgedBy(judge, place);
    }

    private JudgedFrame judgedBy(IntFunction<JudgedFrame> own, int place) {
        JudgedFrame frame = judged[place];
        if (frame == null) {
            frame = own.apply(indexes.getInt(place));
            judged[place] = frame;
        }
        return frame;
    }

    @Override
    public int size() {
        return judged.length;
    }
}
