package dev.hotpass.analysis.frames;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Each game is played twice, with its compiles and without. The difference between its presents is the truth. */
class SimulatedGamesTest {
    private static final int FIRST_SEED = Integer.getInteger("hotpass.games.from", 0);
    private static final int GAME_COUNT = Integer.getInteger("hotpass.games", 4000);

    private enum Truth {
        /** A frame grew by more than half. One that was early, to catch up, counts from its beat. */
        GUILTY,
        /** No frame grew. */
        INNOCENT,
        NEITHER
    }

    @Test
    void noGuiltyGamePassesAndNoInnocentOneFails() {
        List<String> misjudged = new ArrayList<>();
        Map<String, Integer> counts = new TreeMap<>();
        int wellRecordedCount = 0;
        int doubtedCount = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + GAME_COUNT; seed++) {
            Game game = new Game(seed);
            Play play = new Play();
            Truth truth = truthOf(game, game.playOn(play, true), game.playOn(new Play(), false));
            Gate gate = play.frames(game.detail, game.options().withMaxLate(0))
                    .gate()
                    .orElseThrow();
            counts.merge(truth + " " + gate.result(), 1, Integer::sum);
            if (gate.result() == (truth == Truth.GUILTY ? Gate.Result.PASS : Gate.Result.FAIL)
                    && truth != Truth.NEITHER) {
                misjudged.add(truth + " " + game);
            }
            if (game.detail == Play.Detail.WAKE_UPS && game.hasNames) {
                wellRecordedCount++;
                doubtedCount += gate.result() == Gate.Result.UNKNOWN ? 1 : 0;
            }
        }

        System.out.println(
                counts + "; doubted " + doubtedCount + " of " + wellRecordedCount + " with wake-ups and names");

        assertThat(misjudged).isEmpty();
        assertThat(doubtedCount * 20).isLessThanOrEqualTo(wellRecordedCount);
        assertThat(counts.get("GUILTY FAIL")).isGreaterThan(GAME_COUNT / 5);
        assertThat(counts.get("INNOCENT PASS")).isGreaterThan(GAME_COUNT / 5);
    }

    private static Truth truthOf(Game game, long[] withNanos, long[] withoutNanos) {
        Truth truth = Truth.INNOCENT;
        for (int frame = 1; frame < withNanos.length; frame++) {
            long lengthNanos = withNanos[frame] - withNanos[frame - 1];
            long calmNanos = withoutNanos[frame] - withoutNanos[frame - 1];
            if ((lengthNanos - Game.JITTER_NANOS) * 2 > Math.max(calmNanos, game.beatNanos(frame)) * 3) {
                return Truth.GUILTY;
            }
            truth = lengthNanos > calmNanos ? Truth.NEITHER : truth;
        }
        // A log has the first frame too.
        return truth == Truth.INNOCENT && withNanos[0] > withoutNanos[0] ? Truth.NEITHER : truth;
    }
}
