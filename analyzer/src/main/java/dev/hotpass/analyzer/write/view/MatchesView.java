package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Profile;
import dev.hotpass.analyzer.model.SampleText;
import dev.hotpass.analyzer.search.Matches;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.text.Numbers;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The reports of {@code grep --stacks} and {@code grep --functions}. */
public final class MatchesView {
    private MatchesView() {}

    public static Document ofFunctions(Query query, Profile profile, List<Matches.MatchedFunction> functions) {
        Amount total = profile.total();
        Table table = Cells.selfAndTotalColumns(profile.event()).names("library", "function");
        List<Fields> rows = new ArrayList<>();
        for (Matches.MatchedFunction row : functions) {
            table.row(Cells.selfAndTotal(
                    row.self(), row.total(), total, profile.event(), Cells.fileName(row.library()), row.name()));
            rows.add(Cells.selfAndTotalFields(row.name(), row.library(), row.self(), row.total()));
        }
        Document document = Cells.about(profile.event(), total).table("Functions Matching " + query.text(), table);
        document.data().with("query", query.text()).with("rows", rows);
        return document.csv(rows, "name", "library", "self_samples", "self_weight", "total_samples", "total_weight");
    }

    public static Document ofStacks(Query query, Profile profile, List<Matches.Stack> stacks) {
        Amount total = profile.total();
        Document document = Cells.about(profile.event(), total).paragraph("Stacks Matching " + query.text());
        List<Fields> rows = new ArrayList<>();
        List<Fields> csvRows = new ArrayList<>();
        for (Matches.Stack stack : stacks) {
            Table table = new Table().text("").names("", "");
            List<Fields> frames = new ArrayList<>();
            StringJoiner folded = new StringJoiner(";");
            for (Matches.Call call : stack.calls()) {
                table.row(call.isMatch() ? ">" : " ", Cells.fileName(call.library()), call.name());
                frames.add(new Fields()
                        .with("name", call.name())
                        .with("library", call.library())
                        .with("match", call.isMatch()));
                folded.add(SampleText.foldedName(call.name()));
            }
            document.table(
                    Numbers.amount(stack.amount(), profile.event()) + " ("
                            + Numbers.percent(stack.amount().shareOf(total)) + ") on " + stack.thread(),
                    table);
            Fields row = new Fields().with("thread", stack.thread()).withAmount("", stack.amount());
            csvRows.add(new Fields().withAll(row).with("stack", folded.toString()));
            rows.add(row.with("frames", frames));
        }
        document.data().with("query", query.text()).with("stacks", rows);
        return document.csv(csvRows, "thread", "samples", "weight", "stack");
    }
}
