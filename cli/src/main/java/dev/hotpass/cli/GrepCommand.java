package dev.hotpass.cli;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.search.LineSearch;
import dev.hotpass.analyzer.search.Matches;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.write.document.DocumentFormat;
import dev.hotpass.analyzer.write.lines.LinePrinter;
import dev.hotpass.analyzer.write.view.MatchesView;
import dev.hotpass.model.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

final class GrepCommand extends Command {
    private final Flags.Flag<String> queryText = flags.operand(
            "QUERY",
            String.class,
            "A regular expression on each frame's line; refs:NAME for a whole identifier; sym:RE for the function; lib:RE for the library.");
    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final Flags.Flag<Boolean> literal = flags.toggle("-F --fixed-strings", "Take the query as plain text.");
    private final Flags.Flag<Boolean> ignoreCase = flags.toggle("-i --ignore-case", "Ignore case.");
    private final Flags.Flag<Boolean> wholeWord = flags.toggle("-w --word-regexp", "Match whole words only.");
    private final Flags.Flag<Boolean> invert =
            flags.toggle("-v --invert-match", "Select the frames that do not match.");
    private final Flags.Flag<Boolean> count = flags.toggle("-c --count", "Print only the number of matches.");
    private final Flags.Flag<Integer> maxCount =
            flags.count("-m --max-count", 0, "Stop after this many matches in each file.");
    private final Flags.Flag<Integer> after = flags.count("-A --after-context", 0, "Lines to show after a match.");
    private final Flags.Flag<Integer> before = flags.count("-B --before-context", 0, "Lines to show before a match.");
    private final Flags.Flag<Integer> context = flags.count("-C --context", 0, "Lines to show around a match.");
    private final Flags.Flag<Integer> width =
            flags.count("--width", 0, "Cut lines to a window around the match; 0 for whole lines.");
    private final Flags.Flag<String> under =
            flags.value("--under", "RE", String.class, "Keep only matches below such a caller.");
    private final Flags.Flag<Boolean> stacks =
            flags.toggle("--stacks", "Print the distinct matching stacks, heaviest first.");
    private final Flags.Flag<Boolean> functions =
            flags.toggle("--functions", "Print the matching functions, with self and total.");
    private final ReportFlags report = new ReportFlags(flags);
    private final CaptureFlags captures = CaptureFlags.plain(flags);

    GrepCommand() {
        super(
                "grep",
                "Find the lines, stacks or functions that match a query.",
                "refs:Module app.trace",
                "--functions sym:QGPU perf.data",
                "--stacks --under backendCodeGen -m 3 malloc perf.data");
        flags.toggle("-n --line-number", "Changes nothing: lines always have their numbers.");
        flags.toggle("-E --extended-regexp", "Changes nothing: patterns are always extended.");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        if (stacks.isGiven() && functions.isGiven()) {
            throw new InputException("give --stacks or --functions, not both.");
        }
        Query query = Query.parse(
                queryText.get(),
                new Query.Flags(literal.isGiven(), ignoreCase.isGiven(), wholeWord.isGiven(), invert.isGiven()),
                under.isGiven() ? TextPattern.regex(under.get()) : null);
        long limit = maxCount.isGiven() ? maxCount.get() : Long.MAX_VALUE;
        long found = stacks.isGiven() || functions.isGiven()
                ? searchRecording(query, limit, terminal)
                : searchLines(query, limit, terminal);
        if (found == 0
                && !literal.isGiven()
                && (query.text().contains("\\|") || query.text().contains("\\<"))) {
            terminal.note("\\| and \\< stand for those characters here. Write a|b for either, and -w for whole words.");
        }
        return found > 0 ? SUCCESS : NEGATIVE;
    }

    private long searchRecording(Query query, long limit, Terminal terminal) throws IOException {
        Matches matches = captures.open(files.get(), terminal).matches(query);
        List<Matches.Stack> stackRows = stacks.isGiven() ? matches.stacks(limit) : List.of();
        List<Matches.MatchedFunction> functionRows = stacks.isGiven() ? List.of() : matches.functions(limit);
        int found = stackRows.size() + functionRows.size();
        if (count.isGiven()) {
            terminal.writeText(report.output(), out -> out.write(found + "\n"));
        } else {
            report.write(
                    stacks.isGiven()
                            ? MatchesView.ofStacks(query, matches, stackRows)
                            : MatchesView.ofFunctions(query, matches, functionRows),
                    terminal);
        }
        summarize(
                terminal,
                Numbers.counted(found, stacks.isGiven() ? "stack" : "function"),
                matches.amount(),
                matches.total(),
                matches.event());
        return found;
    }

    private long searchLines(Query query, long limit, Terminal terminal) throws IOException {
        LineGrep grep = new LineGrep(query, limit, captures.open(files.get(), terminal));
        if (count.isGiven()) {
            terminal.write(report.output(), grep::count);
        } else if (report.format() == DocumentFormat.TABLE) {
            boolean isTerminal = report.output() == null;
            LinePrinter.Layout layout = new LinePrinter.Layout(
                    before.or(context.or(0)),
                    after.or(context.or(0)),
                    before.isGiven() || after.isGiven() || context.isGiven(),
                    width.or(isTerminal ? terminal.columns() : 0),
                    isTerminal && terminal.usesColour());
            terminal.write(report.output(), out -> grep.print(layout, out, String.valueOf(report.output())));
        } else {
            report.write(grep.collect(), terminal);
        }
        LineSearch.Totals totals = grep.totals();
        summarize(
                terminal,
                Numbers.counted(totals.lineCount(), "line"),
                totals.matching(),
                totals.searched(),
                totals.event());
        return totals.lineCount();
    }

    private static void summarize(Terminal terminal, String found, Amount matching, Amount searched, Event event) {
        terminal.summarize(
                found + " in " + Numbers.amount(matching, event) + ": " + Numbers.percent(matching.shareOf(searched))
                        + " of the " + Numbers.counted(searched.samples(), "sample") + " searched.");
    }
}
