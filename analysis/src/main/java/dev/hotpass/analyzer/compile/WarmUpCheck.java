package dev.hotpass.analyzer.compile;

import java.util.List;

/**
 * A recording held against a warm-up list.
 *
 * @param curedCount the listed programs that were built, and stall no frame now
 */
public record WarmUpCheck(
        List<Shaders.Program> stillStalling, List<Shaders.Program> newlyStalling, int curedCount, Gate gate) {}
