package dev.hotpass.symbolizer.recovery;

import java.util.Map;

/**
 * A function that was found without symbols.
 *
 * @param name as its kind says
 */
public record RecoveredFunction(long startAddress, Kind kind, String name) {
    /** What is known of a function. A pass manager is of the kind of its passes. */
    public enum Kind {
        /** Only where it starts. The name is "". */
        NAMELESS,
        /** Only its source file, whose name it shares with that file's other functions: {@code Scheduler.cpp}. */
        OF_SOURCE_FILE,
        /** A slot of a class: {@code llvm::MCStreamer::virtual#12}. */
        VIRTUAL,
        /** With braces around a description where the class is unknown: {@code {Early CSE}::runOnFunction}. */
        LEGACY_PASS,
        /** Of LLVM's new pass manager: {@code llvm::detail::PassModel<?, llvm::GVNPass>::run}. */
        MODELLED_PASS,
        /** Of another compiler than LLVM: {@code spvtools::opt::CCPPass::Process}. */
        TYPED_PASS
    }

    private static final Map<String, String> PARAMETERS = Map.of(
            "runOnModule", "(llvm::Module&)",
            "doInitialization", "(llvm::Module&)",
            "doFinalization", "(llvm::Module&)",
            "runOnSCC", "(llvm::CallGraphSCC&)",
            "runOnFunction", "(llvm::Function&)",
            "runOnMachineFunction", "(llvm::MachineFunction&)",
            "runOnLoop", "(llvm::Loop*, llvm::LPPassManager&)",
            "runOnRegion", "(llvm::Region*, llvm::RGPassManager&)",
            "runOnBasicBlock", "(llvm::BasicBlock&)");

    /** Nameless if the name is "". */
    static RecoveredFunction of(long startAddress, Kind kind, String name) {
        return new RecoveredFunction(startAddress, name.isEmpty() ? Kind.NAMELESS : kind, name);
    }

    static RecoveredFunction nameless(long startAddress) {
        return new RecoveredFunction(startAddress, Kind.NAMELESS, "");
    }

    /** With the parameters that LLVM declares for a legacy pass's method, so that a search for a type finds it. */
    public String signature() {
        return name + PARAMETERS.getOrDefault(name.substring(name.lastIndexOf(':') + 1), "");
    }

    /** Whether the name is the function's own, and so can stand in place of its address. */
    public boolean isNamed() {
        return kind != Kind.NAMELESS && kind != Kind.OF_SOURCE_FILE;
    }

    /** Whether it is known as a pass or a pass manager. */
    public boolean isPass() {
        return isNamed() && kind != Kind.VIRTUAL;
    }
}
