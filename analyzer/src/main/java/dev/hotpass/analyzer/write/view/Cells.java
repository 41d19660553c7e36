package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** What the views have in common. */
final class Cells {
    private Cells() {}

    /** Starts a document with the fields that every weighted report has. */
    static Document about(Event event, Amount total) {
        Document document = new Document();
        document.data()
                .with("unit", event.unit().label())
                .with("event", event.name())
                .withAmount("", total);
        return document;
    }

    /** Adds the three columns that {@link #of} fills. */
    static Table amountColumns(Table table, String title, Event event) {
        return table.numbers((title + " " + Numbers.unitName(event)).strip(), "share", "samples");
    }

    static List<String> of(Amount amount, Amount whole, Event event) {
        return new ArrayList<>(List.of(
                Numbers.weight(amount.weight(), event.unit()),
                Numbers.percent(amount.shareOf(whole)),
                Numbers.grouped(amount.samples())));
    }

    static Table selfAndTotalColumns(Event event) {
        return amountColumns(amountColumns(new Table(), "self", event), "total", event);
    }

    static List<String> selfAndTotal(Amount self, Amount total, Amount whole, Event event, String... names) {
        List<String> cells = of(self, whole, event);
        cells.addAll(of(total, whole, event));
        cells.addAll(List.of(names));
        return cells;
    }

    static Fields selfAndTotalFields(String name, String library, Amount self, Amount total) {
        return new Fields()
                .with("name", name)
                .with("library", library)
                .withAmount("self_", self)
                .withAmount("total_", total);
    }

    static String fileName(String libraryPath) {
        return new Library(libraryPath, "").fileName();
    }

    static <T> List<T> first(int limit, List<T> rows) {
        return rows.subList(0, Math.min(limit, rows.size()));
    }

    /** The longest rows, still in their order. */
    static <T> List<T> longest(int limit, List<T> rows, ToLongFunction<T> lengths) {
        return IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparingLong(i -> -lengths.applyAsLong(rows.get(i))))
                .limit(limit)
                .sorted()
                .map(rows::get)
                .toList();
    }

    static void noteLongest(Document document, int limit, List<?> rows, String noun) {
        if (rows.size() > limit) {
            document.paragraph("Showing the " + Numbers.grouped(limit) + " longest of "
                    + Numbers.counted(rows.size(), noun) + "; --limit 0 shows all.");
        }
    }

    static void noteCut(Document document, int limit, List<?> rows, String noun) {
        if (rows.size() > limit) {
            document.paragraph("Showing " + Numbers.grouped(limit) + " of " + Numbers.counted(rows.size(), noun)
                    + "; --limit 0 shows all.");
        }
    }
}
