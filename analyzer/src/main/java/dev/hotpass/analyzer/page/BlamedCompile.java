package dev.hotpass.analyzer.page;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import java.util.Comparator;
import java.util.Optional;

/** The compile that a page without late frames leads to. */
final class BlamedCompile {
    private BlamedCompile() {}

    /** The one that held a render or main thread up the longest, on that thread or on a worker; else the longest of any. */
    static Optional<Compile> of(Compiles compiles) {
        Comparator<Compile> byLength = Comparator.comparingLong(Compile::wallNanos);
        return compiles.waitLongerThanAnyStall()
                .flatMap(wait -> compiles.rows().stream()
                        .filter(row -> row.capture() == wait.capture()
                                && row.thread().equals(wait.worker())
                                && row.startNanos() < wait.endNanos()
                                && row.endNanos() > wait.startNanos())
                        .max(byLength))
                .or(compiles::longest)
                .or(() -> compiles.suspected().stream().max(byLength));
    }

    /** What to call it. A longer compile may have run in the background, and held nobody up. */
    static String nameOf(Compile blamed, Compiles compiles) {
        return compiles.rows().isEmpty()
                ? "the longest suspected compile"
                : compiles.rows().stream().anyMatch(row -> row.wallNanos() > blamed.wallNanos())
                        ? "the longest stall"
                        : "the longest compile";
    }
}
