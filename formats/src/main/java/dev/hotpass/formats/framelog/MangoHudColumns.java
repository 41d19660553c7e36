package dev.hotpass.formats.framelog;

import com.google.common.primitives.Doubles;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.text.Printable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * MangoHud's log. A row ends a frame at {@code elapsed}, in nanoseconds from the start of logging. Versions add columns
 * in the middle, and {@code frametime} was microseconds before 0.6.9 and is milliseconds since, which {@code fps} tells.
 */
// fps,frametime,cpu_load,gpu_load,cpu_temp,gpu_temp,gpu_core_clock,gpu_mem_clock,gpu_vram_used,gpu_power,ram_used,elapsed
// 190.44,5251,52.3077,0,0,0,0,0,0,0,0.310429,644488344
final class MangoHudColumns implements Columns {
    private static final String POLLED =
            "MangoHud polled, and wrote no row for each frame, so hitches are missing. Set log_interval=0 in its configuration (0.6 or later), and log again";

    /** Between the products of {@code fps} and {@code frametime} in the two units, 1,000 and 1,000,000. */
    private static final double MIN_PRODUCT_IN_MICROSECONDS = 30_000;

    /** A month in nanoseconds. */
    private static final double MAX_NUMBER = 3e15;

    private final int fps;
    private final int frametime;
    private final int elapsed;
    private long lastEndNanos = -1;
    private int rowCount;
    private int unjoinedCount;

    private MangoHudColumns(List<String> cells) {
        fps = cells.indexOf("fps");
        frametime = cells.indexOf("frametime");
        elapsed = cells.indexOf("elapsed");
    }

    /** Null if the cells are no such header. Throws {@link NumberFormatException} for that of 0.5, which always polled. */
    static @Nullable MangoHudColumns of(List<String> cells) {
        MangoHudColumns columns = new MangoHudColumns(cells);
        if (columns.fps < 0 || columns.elapsed < 0) {
            return null;
        } else if (columns.frametime < 0) {
            throw new NumberFormatException(POLLED);
        }
        return columns;
    }

    @Override
    public DisplayFrame frameOf(List<String> cells) {
        double length = numberAt(cells, frametime);
        long lengthNanos =
                Math.round(length * (length * numberAt(cells, fps) > MIN_PRODUCT_IN_MICROSECONDS ? 1e3 : 1e6));
        long endNanos = Math.round(numberAt(cells, elapsed));
        // The overlay reads its clock twice, so a frame's length and the step between rows differ a little.
        boolean joinsLast = lastEndNanos >= 0
                && endNanos >= lastEndNanos
                && Math.abs(endNanos - lastEndNanos - lengthNanos) <= lengthNanos / 4 + 1_000_000;
        unjoinedCount += rowCount++ > 0 && !joinsLast ? 1 : 0;
        DisplayFrame frame = DisplayFrame.of(joinsLast ? lastEndNanos : endNanos - lengthNanos, endNanos);
        lastEndNanos = endNanos;
        return frame;
    }

    @Override
    public Optional<String> fault() {
        return unjoinedCount * 4 > rowCount ? Optional.of(POLLED + ".") : Optional.empty();
    }

    @Override
    public boolean hasOwnClock() {
        return true;
    }

    @Override
    public boolean allowsOtherText() {
        return false;
    }

    private static double numberAt(List<String> cells, int index) {
        String text = index < cells.size() ? cells.get(index) : "";
        Double number = Doubles.tryParse(text.replace(',', '.'));
        if (number == null || !(number >= 0 && number < MAX_NUMBER)) {
            throw new NumberFormatException(Printable.excerpt(text) + " is no time");
        }
        return number;
    }
}
