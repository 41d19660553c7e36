package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries the tables with DuckDB. */
class ParquetTest {
    @TempDir
    Path folder;

    @Test
    void theDocumentedQueryGivesTopsTotals() throws Exception {
        export(sample("stutter.trace")).succeeded();
        String manual = Files.readString(Run.ROOT.resolve("docs/exports.md"));
        assertThat(query(manual.split("```sql|;\\R```")[1])).containsExactlyInAnyOrderElementsOf(top("total"));
    }

    @Test
    void leavesGiveTopsSelfAmounts() throws Exception {
        export(sample("stutter.trace")).succeeded();
        assertThat(query("""
                SELECT function, library, sum(samples), sum(weight) FROM 'tables/samples.parquet'
                JOIN 'tables/stacks.parquet' USING (stack_id) JOIN 'tables/frames.parquet' USING (frame_id)
                WHERE depth = 0 GROUP BY ALL""")).containsExactlyInAnyOrderElementsOf(top("self"));
    }

    @Test
    void everyColumnHoldsWhatTheCaptureSaid() throws Exception {
        export(Files.writeString(folder.resolve("one.txt"), """
                Zeichnén 7/8 [003] 1.000002: 250 cpu-clock:
                \t  1a2b mix (inlined)
                \t  1a2b draw (/lib/libgl.so)

                """)).succeeded();
        assertThat(query("SELECT * EXCLUDE stack_id FROM 'tables/samples.parquet'"))
                .containsExactly("1000002000|7|8|Zeichnén|3|cpu-clock|nanoseconds|1|250");
        assertThat(query("""
                SELECT depth, function, address, inlined
                FROM 'tables/stacks.parquet' JOIN 'tables/frames.parquet' USING (frame_id) ORDER BY depth""")).containsExactly("0|mix|6699|true", "1|draw|6699|false");
    }

    @Test
    void longTablesSpanRowGroupsAndMissingValuesAreNull() throws Exception {
        String padding = "x".repeat(10_000);
        String folded = IntStream.rangeClosed(1, 2000)
                .mapToObj(i -> "main;f" + i + padding + " " + i + "\n")
                .collect(Collectors.joining());
        export(Files.writeString(folder.resolve("long.folded"), folded)).succeeded();
        assertThat(query("SELECT count(DISTINCT row_group_id) > 1 FROM parquet_metadata('tables/frames.parquet')"))
                .containsExactly("true");
        assertThat(query("""
                SELECT count(*), sum(weight), count(time_ns), count(tid) FROM 'tables/samples.parquet'
                JOIN 'tables/stacks.parquet' USING (stack_id) JOIN 'tables/frames.parquet' USING (frame_id)
                WHERE function LIKE 'f' || weight || 'x%'""")).containsExactly("2000|2001000|0|0");
    }

    @Test
    void anEarlierExportIsReplacedAndOtherFilesAreNot() throws Exception {
        export(sample("synthetic-adreno.trace")).succeeded();
        export(sample("stutter.trace")).succeeded();
        Path notes = Files.writeString(folder.resolve("tables/notes.txt"), "mine");
        export(sample("synthetic-adreno.trace")).refused("holds other files");
        assertThat(notes).hasContent("mine");
        assertThat(query("SELECT count(*) FROM 'tables/samples.parquet'"))
                .containsExactly(
                        json("info", sample("stutter.trace")).get("samples").asText());
        try (Stream<Path> entries = Files.list(folder)) {
            assertThat(entries).containsExactly(folder.resolve("tables"));
        }
        hotpass("convert", sample("stutter.trace"), "--to", "parquet").refused("-o");
    }

    @Test
    void aFailedWriteLeavesNothing() {
        OutputFile.Content fullDisk = out -> {
            throw new IOException("No space left on device");
        };
        assertThatThrownBy(() ->
                        OutputFolder.write(folder.resolve("tables"), Map.of("a", out -> out.write(1), "b", fullDisk)))
                .hasMessageContaining("No space left");
        assertThat(folder).isEmptyDirectory();
    }

    private Run export(Path capture) {
        return hotpass("convert", capture, "--to", "parquet", "-o", folder.resolve("tables"));
    }

    private static List<String> top(String kind) {
        return json("top", sample("stutter.trace"), "--limit", 0)
                .get("rows")
                .valueStream()
                .filter(row -> row.get(kind + "_samples").asLong() > 0)
                .map(row -> Stream.of("name", "library", kind + "_samples", kind + "_weight")
                        .map(field -> row.get(field).asText())
                        .collect(Collectors.joining("|")))
                .toList();
    }

    private List<String> query(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(sql.replace("'tables/", "'" + folder + "/tables/"))) {
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    cells.add(Objects.toString(result.getObject(column), ""));
                }
                rows.add(String.join("|", cells));
            }
        }
        return rows;
    }
}
