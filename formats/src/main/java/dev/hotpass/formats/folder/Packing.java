package dev.hotpass.formats.folder;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.files.UnwoundFile;
import dev.hotpass.formats.framelog.FrameLog;
import dev.hotpass.formats.probe.LogCopy;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the small folder that answers on any machine: no raw stacks, no binaries, and nothing private unless asked. */
public final class Packing {
    private final RecordingFolder draft;
    private final Privacy privacy;

    private Packing(RecordingFolder draft, Privacy privacy) {
        this.draft = draft;
        this.privacy = privacy;
    }

    /** Without the arguments, the host's name, private folders or the shaders' sources. */
    public static RecordingFolder pack(Path source, SymbolOptions symbols, Path target) throws IOException {
        return pack(source, symbols, false, false, target);
    }

    /**
     * @param source a recording's folder, or one capture
     * @param target must not exist; it appears whole or not at all
     */
    public static RecordingFolder pack(
            Path source, SymbolOptions symbols, boolean showsPrivate, boolean holdsSources, Path target)
            throws IOException {
        List<Path> captures = RecordingFolder.expand(List.of(source));
        if (captures.size() != 1) {
            throw new InputException(source + ": holds " + captures.size() + " captures. Pack them one at a time.");
        } else if (Files.exists(target)) {
            throw new InputException(target + ": exists already. Give a new name.");
        }
        Path capture = captures.get(0);
        RecordingFolder from = RecordingFolder.around(capture).orElse(null);
        RecordingFolder draft =
                new RecordingFolder(target.resolveSibling(".hotpass-" + Long.toHexString(System.nanoTime()) + ".tmp"));
        draft.path().toFile().deleteOnExit(); // For a signal. The JVM deletes in reverse order, so the files go first.
        draft.members().forEach(member -> member.toFile().deleteOnExit());
        Files.createDirectory(draft.path());
        try {
            Packing packing = new Packing(draft, showsPrivate ? Privacy.SHOW : Privacy.HIDE);
            draft.mark(
                    from == null
                            ? RunFacts.UNKNOWN
                            : from.facts().withPaths(packing.privacy::ofPath, packing.privacy::of));
            if (from != null) {
                packing.copyLogs(from);
            }
            if (from != null && holdsSources && RecordingFolder.isThere(from.shaders())) {
                packing.copySources(from.shaders());
            }
            packing.writeSamples(capture, from, symbols);
            return new RecordingFolder(Files.move(draft.path(), target, StandardCopyOption.ATOMIC_MOVE));
        } finally {
            if (Files.exists(draft.path())) {
                MoreFiles.deleteRecursively(draft.path(), RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }

    /** A trace of the whole system names every program on it, so only the part that our answers rest on is kept. */
    private void writeSamples(Path capture, @Nullable RecordingFolder from, SymbolOptions symbols) throws IOException {

        UnwoundFile.write(
                from != null && RecordingFolder.isUnwound(capture) && !symbols.asksForOtherNames()
                        ? from.unwound()
                        : capture,
                RecordingFolder.withBinariesOf(List.of(capture), symbols),
                from == null ? UnaryOperator.identity() : from::withTrace,
                privacy,
                Files.newOutputStream(draft.unwound()));
    }

    /**
     * Members may be links. One in a folder from elsewhere must not put any file of this machine into the copy, so what
     * it leads to has to be what its name says.
     */
    private void copyLogs(RecordingFolder from) throws IOException {
        if (RecordingFolder.isThere(from.probeLog())) {
            LogCopy.write(from.probeLog(), from.shaders(), privacy, draft.probeLog());
        }
        if (Files.isSymbolicLink(from.frames()) && !CaptureFiles.isSystemTrace(from.frames())) {
            var unused = FrameLog.read(from.frames());
        }
        if (RecordingFolder.isThere(from.frames())) {
            Files.copy(from.frames(), draft.frames());
        }
    }

    private void copySources(Path folder) throws IOException {
        List<Path> sources;
        try (Stream<Path> listing = Files.list(folder)) {
            sources = listing.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw InputException.of(folder.toString(), e);
        }
        Files.createDirectory(draft.shaders());
        for (Path source : sources) {
            String name = String.valueOf(source.getFileName());
            if ((Files.isSymbolicLink(folder) || Files.isSymbolicLink(source)) && !name.startsWith(hashOf(source))) {
                throw new InputException(
                        source
                                + ": is reached through a link, and is not the source that was recorded. Put the file itself there, or remove it.");
            }
            draft.shaders().resolve(name).toFile().deleteOnExit();
            Files.copy(source, draft.shaders().resolve(name));
        }
    }

    /** As much of it as the probe names a source with. */
    private static String hashOf(Path source) throws IOException {
        return MoreFiles.asByteSource(source).hash(Hashing.sha256()).toString().substring(0, 16);
    }
}
