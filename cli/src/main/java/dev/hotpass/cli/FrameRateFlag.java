package dev.hotpass.cli;

import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;

/** The flag that turns a stall into frames. */
final class FrameRateFlag {

    private static final double MAX = 10_000;

    private final Flags.Flag<Double> rate;

    FrameRateFlag(Flags flags) {
        rate = flags.value(
                "--frame-rate",
                "HZ",
                Double.class,
                "The frames a second to hold (default: the recording's, or else the frames' own beat).");
    }

    /** The default options, with the rate if one was given. */
    FrameOptions options() {
        if (rate.isGiven() && !(rate.get() > 0 && rate.get() <= MAX)) {
            throw new InputException("--frame-rate: give frames a second, such as 60 or 120.");
        }
        return rate.isGiven() ? FrameOptions.DEFAULT.withFrameRate(rate.get()) : FrameOptions.DEFAULT;
    }
}
