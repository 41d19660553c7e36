package dev.hotpass.symbolizer;

import dev.hotpass.symbolizer.elf.ElfFile;
import dev.hotpass.symbolizer.elf.Machine;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among files of one name when the capture has no build ID to go by, as traces and text have not. */
final class NameMatch {
    private NameMatch() {}

    /** The file whose path ends most like the recorded one; null if different builds tie for that. */
    static @Nullable Candidate choose(String recordedPath, List<Location> namesakes, Collection<String> problems) {
        Candidate best = null;
        Candidate rival = null;
        int bestScore = 0;
        for (Location location : namesakes) {
            Candidate candidate = Candidate.open(location, problems);
            if (candidate == null || !fitsAbi(recordedPath, candidate.elf())) {
                continue;
            }
            int score = sharedTrailingNames(recordedPath, location.toString().replace('\\', '/'));
            if (best == null || score > bestScore) {
                best = candidate;
                bestScore = score;
                rival = null;
            } else if (score == bestScore
                    && !BuildIds.same(best.elf().buildId(), candidate.elf().buildId())) {
                rival = candidate;
            } else if (score == bestScore && candidate.richness() > best.richness()) {
                best = candidate;
            }
        }
        if (best != null && rival != null) {
            problems.add(recordedPath + ": the capture has no build ID to choose between " + best.location() + " and "
                    + rival.location() + ". Supply a folder that holds only the one that ran.");
            return null;
        }
        return best;
    }

    /** An Android app's libraries have their ABI in their path: {@code lib/arm64}, {@code lib/armeabi-v7a}. */
    private static boolean fitsAbi(String path, ElfFile elf) {
        if (path.contains("/lib/arm64")) {
            return elf.machine() == Machine.AARCH64;
        } else if (path.contains("/lib/arm/") || path.contains("/lib/armeabi")) {
            return elf.machine() == Machine.ARM;
        } else if (path.contains("/lib/x86_64")) {
            return elf.machine() == Machine.X86_64;
        } else if (path.contains("/lib/x86/")) {
            return elf.machine() == Machine.X86;
        }
        return !path.contains("/lib64/") || elf.wordSize() == 8;
    }

    private static int sharedTrailingNames(String left, String right) {
        String[] leftNames = left.split("/");
        String[] rightNames = right.split("/");
        int count = 0;
        while (count < Math.min(leftNames.length, rightNames.length)
                && leftNames[leftNames.length - 1 - count].equals(rightNames[rightNames.length - 1 - count])) {
            count++;
        }
        return count;
    }
}
