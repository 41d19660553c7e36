package dev.hotpass.analyzer.read.perfdata;

/** The kinds of record: the kernel's, from 64 Linux perf's own, and from 32,768 simpleperf's. */
final class RecordType {
    static final int MMAP = 1;
    static final int LOST = 2;
    static final int COMM = 3;
    static final int EXIT = 4;
    static final int FORK = 7;
    static final int SAMPLE = 9;
    static final int MMAP2 = 10;
    static final int LOST_SAMPLES = 13;
    static final int SWITCH = 14;
    static final int SWITCH_CPU_WIDE = 15;
    static final int KERNEL_SYMBOL = 17;

    static final int FIRST_OF_PERF = 64;
    static final int ATTR = 64;
    static final int TRACING_DATA = 66;
    static final int BUILD_ID = 67;
    static final int FINISHED_ROUND = 68;
    static final int AUXTRACE = 71;
    static final int EVENT_UPDATE = 78;
    static final int FEATURE = 80;
    static final int COMPRESSED = 81;
    static final int COMPRESSED_PADDED = 83;

    static final int FIRST_OF_SIMPLEPERF = 32768;
    static final int KALLSYMS = 32769;
    static final int SPLIT = 32772;
    static final int SPLIT_END = 32773;
    static final int EVENT_ID = 32774;
    static final int UNWINDING_RESULT = 32776;

    private RecordType() {}
}
