package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.RunFacts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A filter's conditions on threads, applied to one capture. A name selects the whole of each thread that
 * {@linkplain Threads#ownNames owns} it, and any other thread's samples for as long as it bore that name.
 */
final class ThreadRules {
    private final Filter filter;
    private final Map<SampledThread, List<String>> ownNamesByAlias = new HashMap<>();
    private final Map<Integer, String> processNames = new HashMap<>();
    private final RunFacts run;

    /** @param recording null for a capture that is still being read, whose filter must then look at ids alone */
    ThreadRules(Filter filter, @Nullable Recording recording) {
        this.filter = filter;
        run = recording == null ? RunFacts.UNKNOWN : recording.facts().run();
        if (recording == null || !filter.needsWholeCapture()) {
            return;
        }
        Threads threads = recording.threads();
        for (int alias = 0; alias < recording.tables().threads().size(); alias++) {
            ownNamesByAlias.put(recording.tables().threads().get(alias), threads.ownNames(threads.idOf(alias)));
            SampledThread thread = threads.get(threads.idOf(alias));
            if (thread.pid() != SampledThread.NO_ID && thread.pid() == thread.tid()) {
                processNames.put(thread.pid(), thread.name());
            }
        }
        processNames.putAll(recording.facts().processNames());
    }

    boolean keeps(SampledThread alias) {
        for (TextPattern pattern : filter.threads()) {
            if (!isCalled(alias, pattern)) {
                return false;
            }
        }
        for (TextPattern pattern : filter.processes()) {
            if (namesOfProcess(alias).stream().noneMatch(pattern::isFoundIn)) {
                return false;
            }
        }
        return hasIds(alias);
    }

    boolean hasIds(SampledThread thread) {
        for (Set<Integer> ids : filter.pids()) {
            if (!ids.contains(thread.pidOrTid())) {
                return false;
            }
        }
        for (Set<Integer> ids : filter.tids()) {
            if (!ids.contains(thread.tid())) {
                return false;
            }
        }
        return true;
    }

    /** A process goes by its main thread's last name, unless the capture names it, and by its role if it has one. */
    List<String> namesOfProcess(SampledThread alias) {
        String name = processNames.getOrDefault(alias.pidOrTid(), alias.name());
        String role = run.roleOf(alias.pid());
        return role.isEmpty() ? List.of(name) : List.of(name, role);
    }

    private boolean isCalled(SampledThread alias, TextPattern pattern) {
        for (String name : ownNamesByAlias.getOrDefault(alias, List.of())) {
            if (pattern.isFoundIn(name)) {
                return true;
            }
        }
        return pattern.isFoundIn(alias.name());
    }
}
