package dev.hotpass.analysis.doubt;

import dev.hotpass.model.text.Numbers;
import java.util.List;

/**
 * A reason why more may have gone to compiles than certainly did.
 *
 * @param subject what it is about, such as "Frame 30" or a capture's name
 * @param amount in the unit of its kind
 * @param settledBy what would settle it here, if that is more particular than its kind's remedy; else empty
 */
public record Doubt(Kind kind, String subject, double amount, String settledBy) {
    private enum Unit {
        NANOS,
        COUNT,
        SHARE
    }

    /** A kind's words hold {@code @} for the subject, and {@code #} for the amount. */
    public enum Kind {
        UNNAMED_DRIVER_CODE(
                Unit.NANOS,
                "@ spent # in a driver without names, at addresses that ordinary frames do not reach.",
                "Give the driver's symbols with --symfs."),
        HINTED_COMPILE(
                Unit.NANOS,
                "@ spent # below a name that speaks of compiling shaders, where no rule fits.",
                "If that is a compiler, name it with --rules."),
        OPAQUE_CACHE_LOAD(
                Unit.NANOS,
                "@ spent # loading a cached binary in a stripped driver, which may have rejected it and compiled.",
                "Check the link status that follows the load."),
        NO_STACK(
                Unit.NANOS,
                "@ spent # in samples whose stacks were not unwound.",
                "Give the binaries with --symfs, or record with a larger stack (perf's --call-graph dwarf,65528)."),
        NO_SAMPLE(
                Unit.NANOS,
                "@ spent # with no sample to show what it ran.",
                "Record that thread, with kernel samples if it may have run there."),
        NO_SLICE(
                Unit.NANOS,
                "@ spent # with no stack sample, and no slice that marks a compile.",
                "Record with the linux.perf data source and the atrace categories gfx and view, or name your engine's slices with --rules."),
        SPIN(
                Unit.NANOS,
                "@ spent # running until another thread's compile ended, as a busy wait does.",
                "If it is one, make it block."),
        POLL(
                Unit.NANOS,
                "@ spent # asleep while another thread compiled, and no recorded thread woke it.",
                "If it polls for that compile, make it block."),
        NO_WAKER(
                Unit.NANOS,
                "@ spent # blocked while another thread compiled, and nothing shows who woke it.",
                "Record wake-ups too: perf's -e sched:sched_waking, or Perfetto's sched/sched_waking in its compact form."),
        STARVED_COMPILE(
                Unit.NANOS,
                "@ spent # without a core in the midst of a compile.",
                "Record again on a quieter machine."),
        NO_SWITCHES(
                Unit.NANOS,
                "@ spent # on compiles, with silences that may have been preemption.",
                "Record with perf's --switch-events or simpleperf's --trace-offcpu."),
        CLOSE_CALL(
                Unit.NANOS,
                "@ spent # on compiles, which may have been what delayed it.",
                "Give the rate to hold with --frame-rate, or sample faster."),
        BACKLOG(
                Unit.NANOS,
                "@ waited for a thread that had just lost # to compiles.",
                "Move those compiles to the loading screen."),
        NO_BEAT(
                Unit.COUNT,
                "@ and those around it all compile, so they may have slowed the game for good.",
                "Give the rate to hold with --frame-rate."),
        OTHER_THREAD(Unit.COUNT, "@ presents frames, and may have lost one to a compile.", "Choose it with --tid."),
        OTHER_PROCESS(Unit.COUNT, "@ compiled during late frames of its own.", "Choose it with --pid."),
        COMPILE_IN_NO_FRAME(
                Unit.NANOS,
                "@ # may have gone to compiles.",
                "Log every frame, or choose the logged part with --time."),
        FRAMES_NOT_RECORDED(
                Unit.COUNT,
                "The recording does not cover # of the late frames.",
                "Choose the recorded part with --time."),
        OTHER_CLOCK(
                Unit.COUNT,
                "@ is on perf's own clock, which may be off from the frames' by more than a frame.",
                "Record with -k CLOCK_MONOTONIC."),
        BETTER_OFFSET(
                Unit.COUNT,
                "The log's long frames fit the samples at --frames-offset @, and not at the one given.",
                ""),
        WRONG_OFFSET(Unit.COUNT, "At this --frames-offset, frames end in the midst of compiles.", "Check it."),
        NO_OFFSET(
                Unit.COUNT,
                "No long frame lines @ up with the samples, so a compile cannot be given to its frame.",
                "Give --frames-offset."),
        /** The subject is the reader's own account of what the log lacks. */
        FRAME_LOG(Unit.COUNT, "@", ""),
        PROBE_LOG(Unit.COUNT, "The probe's log is not whole: @.", ""),
        NO_FRAMES(Unit.COUNT, "@ does not say where frames begin and end, so stalls cannot be told.", "Give --frames."),
        PROGRAM_FAILED(Unit.COUNT, "The recorded program @, and what it did not get to cannot be judged.", ""),
        CUT_SHORT(Unit.COUNT, "@ is cut short or damaged, and the missing part cannot be judged.", ""),
        UNREADABLE(Unit.COUNT, "# of the captures could not be read whole.", ""),
        LOST_SAMPLES(
                Unit.COUNT,
                "@ lost # samples, enough to hide a compile.",
                "Record at a lower rate, or with a larger buffer (perf's -m)."),
        SPARSE(Unit.NANOS, "@ has a sample every #, so a compile can fall between two.", "Sample faster."),
        TOO_SHORT(
                Unit.NANOS,
                "@ is too short to show a compile of #.",
                "Check that the program ran, and record for longer."),
        TRACEPOINT(
                Unit.COUNT,
                "The capture was sampled on @, which says nothing of what ran in between.",
                "Record with -e cpu-clock -g too."),
        NOT_UNWOUND(
                Unit.COUNT,
                "The stacks of @ could not be unwound, so a compile goes unrecognized.",
                "Give its binaries with --symfs."),
        NO_CALL_GRAPHS(Unit.COUNT, "@ has no call graphs, so a compile goes unrecognized.", "Record with -g."),
        NOTHING_MARKED(
                Unit.COUNT,
                "@ has no stack samples, and no slice that marks a compile.",
                "Record with the linux.perf data source and the atrace categories gfx and view, or name your engine's slices with --rules."),
        EVENT_LEFT_OUT(
                Unit.COUNT, "The event @ was left out, and shows a compile over budget.", "Choose it with --event."),
        CAPTURE_LEFT_OUT(Unit.COUNT, "@ was left out, since it has no samples of this event.", ""),
        NEVER_BUILT(
                Unit.COUNT,
                "# of the listed programs never came up in this run.",
                "Play the same scenes, or write the list again if the sources changed."),
        WARM_CACHE(Unit.COUNT, "@ had the drivers' caches on, and they may have been warm.", "Record it with --cold."),
        ENDED_EARLY(
                Unit.COUNT,
                "@ ended early, and never reached some of what the other did.",
                "Play the same scenes in both."),
        FEWER_NAMES(
                Unit.COUNT,
                "The compiler has fewer names in the runs @, so # of the rows cannot be compared.",
                "Give its symbols with --symfs."),
        TOO_FEW_ROUNDS(
                Unit.SHARE,
                "The runs do not rule out that @ is slower by #.",
                "Give it longer with --duration, or more --rounds."),
        PROCESS_LEFT(
                Unit.COUNT,
                "@ did not wait for a process that it started, whose time is not counted.",
                "Have it wait for what it starts."),
        MAY_NOT_COMPILE(
                Unit.COUNT,
                "@ takes so little time that it may have compiled nothing, and only samples could tell.",
                "Check its output."),
        FILES_NOT_RUN(Unit.COUNT, "The bench ended before it reached # of the files.", ""),
        UNCOUNTED(
                Unit.COUNT,
                "The number of samples is unknown, so nothing can be tested.",
                "Give the recordings themselves."),
        NOISE(Unit.SHARE, "Compile time @, and may have risen by #.", "Record more runs."),
        MORE_UNNAMED_TIME(
                Unit.SHARE,
                "Time that may be compiling, but cannot be named, could hide such a rise.",
                "hotpass compiles says what would name it."),
        MORE_FELT(
                Unit.SHARE,
                "More of the compiling may hold up render and main threads.",
                "Record more runs, or sample faster."),
        MORE_FRAMES_LOST(
                Unit.SHARE,
                "More frames may have been lost to compiles, and that is not tested against noise.",
                "Gate on it with hotpass frames --max-late."),
        RISE_IN_LOST_SAMPLES(
                Unit.SHARE,
                "The runs lost @, enough to hide such a rise.",
                "Record at a lower rate, or with a larger buffer (perf's -m).");

        private final Unit unit;
        private final String problem;
        private final String remedy;

        Kind(Unit unit, String problem, String remedy) {
            this.unit = unit;
            this.problem = problem;
            this.remedy = remedy;
        }

        public Doubt about(String subject) {
            return about(subject, 0);
        }

        public Doubt about(String subject, double amount) {
            return new Doubt(this, subject, amount, "");
        }

        /** Whether its amount is the most by which a comparison's figure can have risen. */
        public boolean boundsRise() {
            return unit == Unit.SHARE;
        }
    }

    public Doubt withRemedy(String sentence) {
        return new Doubt(kind, subject, amount, sentence);
    }

    /** One sentence. */
    public String problem() {
        String figure = switch (kind.unit) {
            case NANOS -> Numbers.roughMillis(Math.round(amount)) + " ms";
            case COUNT -> Numbers.grouped(Math.round(amount));
            case SHARE -> Double.isInfinite(amount) ? "any amount" : Numbers.percent(amount);
        };
        return kind.problem.replace("#", figure).replace("@", subject);
    }

    /** What would settle it; empty if only recording again would. */
    public String remedy() {
        return settledBy.isEmpty() ? kind.remedy : settledBy;
    }

    public String inWords() {
        return (problem() + " " + remedy()).strip();
    }

    public static List<String> inWords(List<Doubt> doubts) {
        return doubts.stream().map(doubt -> doubt.inWords()).distinct().toList();
    }
}
