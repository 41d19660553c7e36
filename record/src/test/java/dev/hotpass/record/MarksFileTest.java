package dev.hotpass.record;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.model.run.RunFacts.RunMark;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarksFileTest {
    @Test
    void linesAreTakenHoweverTheyAreWritten() throws IOException {
        try (MarksFile file = MarksFile.create()) {
            Files.writeString(file.path(), "\uFEFFmenu\r\n\n lev", APPEND);
            file.look();
            long betweenNanos = System.nanoTime();
            file.look();
            Files.writeString(file.path(), "el 1 \n", APPEND);
            file.look();
            Files.writeString(file.path(), "a writer that begins the file anew\n");
            file.look();
            Files.writeString(file.path(), "end");
            List<RunMark> marks = file.finish();

            assertThat(marks)
                    .extracting(RunMark::name)
                    .containsExactly("menu", "level 1", "a writer that begins the file anew", "end");
            assertThat(marks).extracting(RunMark::timeNanos).isSorted();
            assertThat(marks.get(0).timeNanos()).isLessThan(betweenNanos);
            assertThat(marks.get(1).timeNanos()).isGreaterThan(betweenNanos);
        }
    }

    @Test
    void aLineThatIsSeenLateHasTheTimeOfItsWriting() throws Exception {
        try (MarksFile file = MarksFile.create()) {
            long beforeNanos = System.nanoTime();
            Files.writeString(file.path(), "play\n");
            long afterNanos = System.nanoTime();
            Thread.sleep(500);

            assertThat(file.finish().get(0).timeNanos()).isBetween(beforeNanos - 10_000_000, afterNanos + 100_000_000);
        }
    }

    @Test
    void aFloodKeepsItsFirstWholeLines() throws IOException {
        try (MarksFile file = MarksFile.create()) {
            Files.writeString(file.path(), "frame\n".repeat(MarksFile.MAX_BYTES));

            assertThat(file.finish())
                    .hasSize(MarksFile.MAX_BYTES / 6)
                    .allMatch(mark -> mark.name().equals("frame"));
            assertThat(file.isFull()).isTrue();
        }
    }
}
