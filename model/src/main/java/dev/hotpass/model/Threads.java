package dev.hotpass.model;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * A recording's threads. Each keeps one id for life, and its names are attributes. A sample refers to a row of
 * {@link Tables#threads}, which is a thread under the name that it had at the time; here that row is an alias.
 */
public final class Threads {
    public static final int NONE = -1;

    private int[] idsByAlias;
    private final List<SampledThread> threads = new ArrayList<>();
    private final List<List<String>> ownNames = new ArrayList<>();
    private final Int2ObjectOpenHashMap<IntArrayList> idsByTid = new Int2ObjectOpenHashMap<>();
    private final List<ThreadLife> lives = new ArrayList<>();

    /**
     * @param keys for each alias, something that is equal for the aliases of one thread
     * @param lastUses for each alias, a number that is greater for those sampled later
     */
    Threads(InternTable<SampledThread> aliases, IntFunction<Object> keys, long[] lastUses) {
        idsByAlias = new int[aliases.size()];

        InternTable<Object> ids = new InternTable<>();
        LongArrayList latestUses = new LongArrayList();
        Map<String, Integer> bearerCounts = new HashMap<>();
        for (int alias = 0; alias < idsByAlias.length; alias++) {
            SampledThread named = aliases.get(alias);
            int id = ids.intern(keys.apply(alias));
            idsByAlias[alias] = id;
            if (id == threads.size()) {
                add(named);
                latestUses.add(lastUses[alias]);
            } else if (lastUses[alias] >= latestUses.getLong(id)) {
                threads.set(id, named);
                latestUses.set(id, lastUses[alias]);
            }

            bearerCounts.merge(named.name(), 1, Integer::sum);
        }
        for (int alias = 0; alias < idsByAlias.length; alias++) {
            String name = aliases.get(alias).name();
            int id = idsByAlias[alias];
            if (name.equals(threads.get(id).name()) || bearerCounts.getOrDefault(name, 0) == 1) {
                ownNames.get(id).add(name);
            }
        }
    }

    private Threads(int[] idsByAlias) {
        this.idsByAlias = idsByAlias;
    }

    /** A copy in which these threads go by their ids alone. */
    Threads withoutNamesOf(BitSet ids) {
        Threads copy = new Threads(idsByAlias);
        for (int id = 0; id < size(); id++) {
            SampledThread thread = threads.get(id);
            copy.add(ids.get(id) ? new SampledThread(thread.pid(), thread.tid(), nameFor(thread.tid())) : thread);
            copy.ownNames.get(id).addAll(ids.get(id) ? List.of(nameFor(thread.tid())) : ownNames.get(id));
            copy.lives.get(id).cover(lives.get(id));
        }
        copy.sortBearers();
        return copy;
    }

    /** What perf calls a thread whose name it does not know. */
    static String nameFor(int tid) {
        return ":" + tid;
    }

    /** Part of {@link RecordingColumns}. */
    void write(DataOutputStream out) throws IOException {
        Columns.writeInts(out, idsByAlias.length, this::idOf);
        writeNamed(out, size(), threads::get);
        Columns.writeLongs(out, size(), id -> lives.get(id).firstNanos);
        Columns.writeLongs(out, size(), id -> lives.get(id).lastNanos);
        for (List<String> names : ownNames) {
            Columns.writeTexts(out, names.size(), names::get);
        }
    }

    static Threads read(DataInputStream in, int aliasCount) throws IOException {
        Threads read = new Threads(Columns.readInts(in));
        readNamed(in).forEach(read::add);
        long[] firstNanos = Columns.readLongs(in);
        long[] lastNanos = Columns.readLongs(in);
        for (int id = 0; id < read.size(); id++) {
            read.lives.get(id).cover(firstNanos[id]);
            read.lives.get(id).cover(lastNanos[id]);
            Collections.addAll(read.ownNames.get(id), Columns.readTexts(in));
        }
        for (int alias = 0; alias < aliasCount; alias++) {
            Objects.checkIndex(read.idOf(alias), read.size());
        }
        read.sortBearers();
        return read;
    }

    static void writeNamed(DataOutputStream out, int count, IntFunction<SampledThread> named) throws IOException {
        Columns.writeInts(out, count, row -> named.apply(row).pid());
        Columns.writeInts(out, count, row -> named.apply(row).tid());
        Columns.writeTexts(out, count, row -> named.apply(row).name());
    }

    static List<SampledThread> readNamed(DataInputStream in) throws IOException {
        int[] pids = Columns.readInts(in);
        int[] tids = Columns.readInts(in);
        String[] names = Columns.readTexts(in);
        List<SampledThread> named = new ArrayList<>();
        for (int row = 0; row < names.length; row++) {
            named.add(new SampledThread(pids[row], tids[row], names[row]));
        }
        return named;
    }

    /** Adds an alias and a thread for each of these that has none, and settles who bore a reused id when. */
    void addLives(List<ThreadLife> seen, Tables tables, SampleTable samples) {
        InternTable<SampledThread> aliases = tables.threads();
        BitSet sampled = coverSamples(samples, tables.events());
        IntArrayList ids = new IntArrayList(idsByAlias);
        // A record without a process id may be of any bearer of its thread id, so those come last.
        for (boolean hasPid : new boolean[] {true, false}) {
            for (ThreadLife life : seen) {
                if ((life.thread.pid() != SampledThread.NO_ID) == hasPid) {
                    int id = bearerOf(life.thread);
                    if (id == NONE) {
                        id = add(life.thread);
                        ownNames.get(id).add(life.thread.name());
                        aliases.append(life.thread);
                        ids.add(id);
                    } else if (!sampled.get(id) && threads.get(id).pid() == life.thread.pid()) {
                        rename(id, life.thread);
                    }
                    if (hasPid) {
                        lives.get(id).cover(life);
                    }
                }
            }
        }
        idsByAlias = ids.toIntArray();
        sortBearers();
    }

    private void sortBearers() {

        for (IntArrayList bearers : idsByTid.values()) {
            if (bearers.size() > 1) {
                bearers.sort((int a, int b) -> Long.compare(lives.get(a).firstNanos, lives.get(b).firstNanos));
            }
        }
    }

    /** Returns the threads that have a sample other than a wake-up. */
    private BitSet coverSamples(SampleTable samples, InternTable<Event> events) {
        BitSet wakeUps = new BitSet();
        for (int event = 0; event < events.size(); event++) {
            wakeUps.set(event, Scheduling.WakeUpRecord.of(events.get(event)) != null);
        }
        BitSet sampled = new BitSet();
        for (int row = 0; row < samples.size(); row++) {
            int id = idsByAlias[samples.thread(row)];
            lives.get(id).cover(samples.timeNanos(row));
            if (!wakeUps.get(samples.event(row))) {
                sampled.set(id);
            }
        }
        return sampled;
    }

    /** A wake-up may be all that was sampled of a thread, and may come before it took its own name. */
    private void rename(int id, SampledThread seen) {
        if (!seen.name().equals(nameFor(seen.tid())) && !seen.equals(threads.get(id))) {
            threads.set(id, seen);
            ownNames.get(id).add(seen.name());
        }
    }

    private int add(SampledThread thread) {
        int id = threads.size();
        threads.add(thread);
        ownNames.add(new ArrayList<>(1));
        lives.add(new ThreadLife());
        if (!idsByTid.containsKey(thread.tid())) {
            idsByTid.put(thread.tid(), new IntArrayList(1));
        }
        idsByTid.get(thread.tid()).add(id);
        return id;
    }

    private int bearerOf(SampledThread seen) {
        for (int id : idsByTid.getOrDefault(seen.tid(), new IntArrayList())) {
            int pid = threads.get(id).pid();
            if (pid == seen.pid() || pid == SampledThread.NO_ID || seen.pid() == SampledThread.NO_ID) {
                return id;
            }
        }
        return NONE;
    }

    /** What the aliases of one thread in one capture share. Without an id of its own, a thread is its name. */
    static Object keyOf(SampledThread alias) {
        return alias.tid() > 0 ? new SampledThread(alias.pid(), alias.tid(), "") : alias;
    }

    public int size() {
        return threads.size();
    }

    public int idOf(int alias) {
        return idsByAlias[alias];
    }

    /** The first thread that bore the id; {@link #NONE} if the recording lists none. */
    public int withTid(int tid) {
        return withTid(tid, 0);
    }

    /**
     * The thread that bore the id at that time, since the kernel gives an id out again. Between two bearers it is the
     * one seen nearer to the time. {@link #NONE} if the recording lists none.
     */
    public int withTid(int tid, long timeNanos) {
        IntArrayList bearers = idsByTid.get(tid);
        if (bearers == null) {
            return NONE;
        }
        int low = 0;
        for (int high = bearers.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (timeNanos >= handOverNanos(bearers.getInt(middle - 1), bearers.getInt(middle))) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return bearers.getInt(low);
    }

    private long handOverNanos(int earlier, int later) {
        long firstNanos = lives.get(later).firstNanos;
        return lives.get(later).wasSeen()
                ? firstNanos - Math.max(0, firstNanos - lives.get(earlier).lastNanos) / 2
                : Long.MAX_VALUE;
    }

    /** When the thread was first and last seen; empty if that is unknown. */
    public List<Long> firstAndLastNanos(int id) {
        ThreadLife life = lives.get(id);
        return life.wasSeen() ? List.of(life.firstNanos, life.lastNanos) : List.of();
    }

    /** Makes each thread known to another recording. */
    void showTo(Scheduling other) {
        for (int id = 0; id < threads.size(); id++) {
            SampledThread thread = threads.get(id);
            other.seeThread(thread.pid(), thread.tid(), thread.name(), lives.get(id).firstNanos);
            other.seeThread(thread.pid(), thread.tid(), thread.name(), lives.get(id).lastNanos);
        }
    }

    /** The thread under the name that it was last sampled with. */
    public SampledThread get(int id) {
        return threads.get(id);
    }

    /**
     * Its last name, and each earlier one that no other thread had. A new thread bears its parent's name until it sets
     * its own, and that name says nothing of it.
     */
    public List<String> ownNames(int id) {
        return Collections.unmodifiableList(ownNames.get(id));
    }

    int[] idsByAlias() {
        return idsByAlias;
    }
}
