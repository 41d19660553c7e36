package dev.hotpass.analysis;

import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Tables;
import dev.hotpass.names.SymbolName;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes the rule that would make suspected compiles certain: the few places in the driver that only they pass. */
public final class SuggestedRule {
    /** A compiler has a few entries: for compiling, linking and a draw's variant. More would fit the noise. */
    private static final int MAX_PLACES = 4;

    /** A place that fewer of the suspected samples pass is not worth a rule. */
    private static final double MIN_SHARE = 0.05;

    private SuggestedRule() {}

    /** The lines of a rule file, or none if no place sets the suspected samples apart. */
    public static List<String> of(CompileAnalysis analysis) {
        Activities activities = analysis.activities();
        int rowCount = analysis.recording().samples().size();
        if (IntStream.range(0, rowCount).noneMatch(row -> activities.of(row) == Doing.UNUSUAL_DRIVER_CODE)) {
            return List.of();
        }
        Tables tables = analysis.recording().tables();
        // With the binary a pattern stands for a whole function, so all of that function's frames are one place.
        InternTable<String> patterns = new InternTable<>();
        int[] placesByFrame = new int[tables.frames().size()];
        Arrays.fill(placesByFrame, -1);
        Map<Integer, String> librariesByPlace = new HashMap<>();
        int[] otherCounts = new int[placesByFrame.length];
        int[] lastRowsByPlace = new int[placesByFrame.length];
        Arrays.fill(lastRowsByPlace, -1);
        List<IntList> uncovered = new ArrayList<>();
        for (int row = 0; row < rowCount; row++) {
            boolean isSuspected = activities.of(row) == Doing.UNUSUAL_DRIVER_CODE;
            if (!isSuspected && activities.of(row) != Doing.DRAWING && activities.of(row) != Doing.NEW_DRIVER_CODE) {
                continue;
            }
            IntList places = new IntArrayList();
            for (int frame : analysis.traits().placesOf(row).toIntArray()) {
                if (placesByFrame[frame] < 0) {
                    placesByFrame[frame] = patterns.intern(patternOf(tables, frame));
                    librariesByPlace.putIfAbsent(
                            placesByFrame[frame],
                            tables.libraryOf(tables.functionOf(frame)).fileName());
                }
                int place = placesByFrame[frame];
                if (lastRowsByPlace[place] != row && !patterns.get(place).isEmpty()) {
                    lastRowsByPlace[place] = row;
                    if (isSuspected) {
                        places.add(place);
                    } else {
                        otherCounts[place]++;
                    }
                }
            }
            if (isSuspected) {
                uncovered.add(places);
            }
        }
        long minCount = Math.max(2, Math.round(MIN_SHARE * uncovered.size()));
        List<String> names = new ArrayList<>();
        String library = "";
        while (names.size() < MAX_PLACES) {
            int place = mostPassed(uncovered, otherCounts, minCount);
            if (place < 0) {
                break;
            }
            names.add(patterns.get(place));
            library = librariesByPlace.getOrDefault(place, library);
            uncovered.removeIf(places -> places.contains(place));
        }
        return names.isEmpty()
                ? List.of()
                : List.of("hotpass-rules 1", "compiler " + library, "function " + String.join(" ", names));
    }

    /** How a rule names the frame, or empty if none can. */
    private static String patternOf(Tables tables, int frame) {
        Function function = tables.functionOf(frame);
        String name = function.isNamed() ? SymbolName.parse(function.name()).qualified() : tables.nameOrPlace(frame);
        boolean isPlace = name.startsWith(Function.HASH_PREFIX) || Function.elfAddressIn(name) != Frame.NO_ADDRESS;
        return (function.isNamed() || isPlace) && name.chars().noneMatch(c -> " (<*".indexOf(c) >= 0) ? name : "";
    }

    /** Of places that are passed equally often, the deepest, which is the least likely to serve drawing too. */
    private static int mostPassed(List<IntList> samples, int[] otherCounts, long minCount) {
        int[] counts = new int[otherCounts.length];
        int best = -1;
        for (IntList leafFirst : samples) {
            for (int place : leafFirst.toIntArray()) {
                counts[place]++;
            }
        }
        for (IntList leafFirst : samples) {
            for (int place : leafFirst.toIntArray()) {
                // The odd sample outside is a compile too short to be suspected.
                boolean isSpecific = otherCounts[place] * 50L <= counts[place];
                if (isSpecific && counts[place] >= minCount && (best < 0 || counts[place] > counts[best])) {
                    best = place;
                }
            }
        }
        return best;
    }
}
