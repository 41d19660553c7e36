package dev.hotpass.cli;

import dev.hotpass.analyzer.compile.Gate;
import java.util.Optional;

/** Turns a gate's three results into exit codes. */
final class GateFlag {
    private final Flags.Flag<Boolean> allowUnknown;

    GateFlag(Flags flags) {
        allowUnknown = flags.toggle("--allow-unknown", "Exit 0, and not 3, where the gate cannot tell.");
    }

    int exitCodeOf(Optional<Gate> gate) {
        return switch (gate.map(Gate::result).orElse(Gate.Result.PASS)) {
            case PASS -> Command.SUCCESS;
            case FAIL -> Command.NEGATIVE;
            case UNKNOWN -> cannotTell();
        };
    }

    int cannotTell() {
        return allowUnknown.isGiven() ? Command.SUCCESS : Command.CANNOT_TELL;
    }
}
