package dev.hotpass.cli;

import dev.hotpass.analyzer.WarmUp;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.WarmUpCheck;
import dev.hotpass.analyzer.write.view.ShadersView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

final class ShadersCommand extends Command {
    private static final int ROWS = 30;

    private final Flags.Flag<Path> file = flags.operand(
            "FILE",
            Path.class,
            "A folder that hotpass record made, a folder of such runs, or a trace whose slices name programs.");
    private final Flags.Flag<Path> list = flags.output(
            "--warm-up-list",
            "Write the programs that stalled a frame, in order of first use. Exit 3, and keep the old list, where a warm or incomplete run would empty or shorten it.");
    private final Flags.Flag<Path> check = flags.value(
            "--check-warm-up",
            "FILE",
            Path.class,
            "Say which programs of that list still stall, and which are new. Exit 1 if any does; 3 if that cannot be told.");
    private final GateFlag gate = new GateFlag(flags);
    private final FrameFlags frames = new FrameFlags(flags);
    private final Flags.Flag<List<String>> app = CompileFlags.appFlag(flags);
    private final Flags.Flag<Integer> limit = ReportFlags.limitFlag(flags, ROWS);
    private final ReportFlags report = new ReportFlags(flags);
    private final CaptureFlags captures = CaptureFlags.withRules(flags);

    ShadersCommand() {
        super(
                "shaders",
                "Show which programs and pipelines were built, and what each cost.",
                "hotpass-recording",
                "before/ --warm-up-list warm-up.txt",
                "after/ --check-warm-up warm-up.txt");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Optional<WarmUp> listed = Optional.ofNullable(check.orNull()).map(WarmUp::readList);
        Shaders shaders = captures.open(List.of(file.get()), terminal)
                .shaders(frames.options().withCompiles(CompileOptions.DEFAULT.withApp(app.or(List.of()))));
        boolean lacksList = list.isGiven() && !writeList(shaders, terminal);
        Optional<WarmUpCheck> checked = listed.map(warmUp -> warmUp.check(shaders));
        report.write(ShadersView.of(shaders, checked, report.limit(limit, ROWS)), terminal);
        int exitCode = gate.exitCodeOf(checked.map(WarmUpCheck::gate));
        return lacksList && exitCode == SUCCESS ? gate.cannotTell() : exitCode;
    }

    private boolean writeList(Shaders shaders, Terminal terminal) throws IOException {
        Optional<String> refusal = WarmUp.reasonNotToWrite(shaders, list.get());
        if (refusal.isPresent()) {
            terminal.warn(refusal.get());
            return false;
        }
        terminal.writeText(list.get(), out -> WarmUp.writeList(shaders, out));
        WarmUp.doubtsOn(shaders).stream()
                .findFirst()
                .ifPresent(doubt -> terminal.warn(list.get() + " may lack programs. " + doubt));
        return true;
    }
}
