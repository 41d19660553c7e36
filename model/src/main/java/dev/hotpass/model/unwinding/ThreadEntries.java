package dev.hotpass.model.unwinding;

import java.util.Set;

/** The functions in which threads begin. A stack that holds one was unwound all the way. */
public final class ThreadEntries {
    private static final Set<String> OUTERMOST = Set.of(
            "_start",
            "_start_main",
            "__libc_init",
            "__start_thread",
            "__bionic_clone",
            "clone",
            "clone3",
            "__clone",
            "__clone3",
            "__GI___clone",
            "__GI___clone3",
            "thread_start",
            "_dl_start_user",
            "__dl__start",
            "[linker]_start",
            "runtime.goexit",
            "runtime.goexit.abi0",
            "runtime.mstart",
            "runtime.mstart.abi0",
            "runtime.rt0_go",
            "runtime.rt0_go.abi0",
            "runtime.mcall",
            "runtime.morestack",
            "runtime.morestack.abi0",
            "ret_from_fork",
            "ret_from_fork_asm",
            "secondary_startup_64",
            "secondary_startup_64_no_verify",
            "common_startup_64");

    /** Frame-pointer unwinding usually ends at one of these, a frame or two early. */
    private static final Set<String> NEAR_OUTERMOST = Set.of(
            "main",
            "__libc_start_main",
            "__libc_start_call_main",
            "start_thread",
            "__pthread_start",
            "_dl_start",
            "_dl_init",
            "runtime.newstack",
            "runtime.newstack.abi0");

    private ThreadEntries() {}

    /** Whether nothing calls this function. */
    public static boolean isOutermost(String functionName) {
        return OUTERMOST.contains(functionName);
    }

    /** Whether only start-up code calls this function. */
    public static boolean isEntry(String functionName) {
        return isOutermost(functionName)
                || NEAR_OUTERMOST.contains(functionName)
                || functionName.startsWith("__libc_start_main@")
                || functionName.startsWith("__pthread_start(");
    }
}
