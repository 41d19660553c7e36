package dev.hotpass.cli;

import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FramesOfRuns;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.DocumentFormat;
import dev.hotpass.analyzer.write.view.FramesOfRunsView;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import dev.hotpass.model.text.ShellWords;
import dev.hotpass.record.RunsFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What {@code record} says and writes once it has recorded: the verdict, the page, and the folder's size. */
record RecordVerdict(String title, Filter filter, FrameOptions options, Terminal terminal) {
    /** @param path the one run's folder, or the folder of all runs */
    void give(Path path, List<RecordingFolder> runs) throws IOException {
        try {
            writeVerdictAndPage(path, runs);
        } catch (InputException e) {
            sayWhatIsSaved(path, runs);
            throw e;
        }
        sayWhatIsSaved(path, runs);
    }

    private void writeVerdictAndPage(Path path, List<RecordingFolder> runs) throws IOException {
        Captures captures = Captures.of(List.of(path))
                .filter(filter)
                .listener(new Progress(terminal))
                .build();
        Optional<FramesOfRuns> frames = runs.size() > 1 ? framesOf(captures) : Optional.empty();
        Document verdict = frames.map(FramesOfRunsView::of)
                .orElseGet(() ->
                        SummaryCommand.verdictOn(captures, options, (name, more) -> commandLine(name, path, more)));
        terminal.writeText(null, out -> DocumentFormat.TABLE.write(verdict, terminal.columns(), out));
        RecordingFolder shown = runs.get(
                frames.map(all -> all.names().indexOf(all.nameOf(all.worst()))).orElse(0));
        terminal.writeText(
                shown.page(),
                Captures.of(List.of(shown.path())).filter(filter).build().page(title, options)::writeTo);
        String whose = runs.size() == 1 ? "" : frames.isPresent() ? " of the worst run" : " of the first run";
        terminal.writeText(
                null,
                out -> out.write("\nThe page" + whose + " is "
                        + Printable.of(shown.page().toString()) + ".\n"));
    }

    private Optional<FramesOfRuns> framesOf(Captures runs) {
        try {
            return Optional.of(runs.framesOfRuns(options));
        } catch (InputException e) {
            if (e.kind() != InputException.Kind.NO_FRAMES) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private void sayWhatIsSaved(Path path, List<RecordingFolder> runs) throws IOException {
        terminal.summarize(
                "Saved " + (runs.get(0).path().equals(path) ? "" : Numbers.counted(runs.size(), "run") + " in ") + path
                        + ", which takes " + Numbers.grouped((RunsFolder.bytesIn(path) + 999_999) / 1_000_000)
                        + " MB. Give that folder to any command.");
    }

    private String commandLine(String name, Path path, String moreFlags) {
        String start = filter.afters().stream()
                .map(after -> " --after " + ShellWords.quoted(after.source()))
                .collect(Collectors.joining());
        return ("hotpass " + name + " " + ShellWords.quoted(path.toString()) + start + " " + moreFlags).strip();
    }
}
