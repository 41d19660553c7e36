package dev.hotpass.analyzer.write.view;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.search.Matches;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.listing.SampleText;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;

/** The reports of {@code grep --stacks} and {@code grep --functions}. */
public final class MatchesView {
    private MatchesView() {}

    public static Document ofFunctions(Query query, Matches matches, List<Matches.MatchedFunction> functions) {
        Amount total = matches.total();
        Table table = Cells.selfAndTotalColumns(matches.event()).names("library", "function");
        List<Fields> rows = new ArrayList<>();
        for (Matches.MatchedFunction row : functions) {
            table.row(Cells.selfAndTotal(
                    row.self(), row.total(), total, matches.event(), Cells.fileName(row.library()), row.name()));
            rows.add(Cells.selfAndTotalFields(row.name(), row.library(), row.self(), row.total()));
        }
        Document document = Cells.about(matches.event(), total).table("Functions Matching " + query.text(), table);
        document.data().with("query", query.text()).with("rows", rows);
        return document.csv(rows, "name", "library", "self_samples", "self_weight", "total_samples", "total_weight");
    }

    public static Document ofStacks(Query query, Matches matches, List<Matches.Stack> stacks) {
        Amount total = matches.total();
        Document document = Cells.about(matches.event(), total).paragraph("Stacks Matching " + query.text());
        // A common function is on millions of frames, so each row is made when it is written.
        for (Matches.Stack stack : stacks) {
            document.table(
                    Numbers.amount(stack.amount(), matches.event()) + " ("
                            + Numbers.percent(stack.amount().shareOf(total)) + ") on " + stack.thread(),
                    new Table().text("").names("", "").withRows(Lists.transform(stack.calls(), MatchesView::cellsOf)));
        }
        List<Fields> rows = Lists.transform(
                stacks, stack -> fieldsOf(stack).with("frames", Lists.transform(stack.calls(), MatchesView::fieldsOf)));
        document.data().with("query", query.text()).with("stacks", rows);
        return document.csv(
                Lists.transform(stacks, stack -> fieldsOf(stack).with("stack", folded(stack))),
                "thread",
                "samples",
                "weight",
                "stack");
    }

    private static List<String> cellsOf(Matches.Call call) {
        return List.of(call.isMatch() ? ">" : " ", Cells.fileName(call.library()), call.name());
    }

    private static Fields fieldsOf(Matches.Call call) {
        return new Fields()
                .with("name", call.name())
                .with("library", call.library())
                .with("match", call.isMatch());
    }

    private static Fields fieldsOf(Matches.Stack stack) {
        return new Fields().with("thread", stack.thread()).withAmount("", stack.amount());
    }

    private static String folded(Matches.Stack stack) {
        return String.join(";", Lists.transform(stack.calls(), call -> SampleText.foldedName(call.name())));
    }
}
