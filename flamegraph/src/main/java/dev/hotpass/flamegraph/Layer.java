package dev.hotpass.flamegraph;

/** The part of the software stack that a frame belongs to. It decides the frame's colour. */
public enum Layer {
    THREAD("Thread"),
    APP("App"),
    JAVA("Java"),
    SYSTEM("System"),
    GPU_DRIVER("GPU driver"),
    SHADER_COMPILER("Shader compiler"),
    KERNEL("Kernel");

    private final String label;

    Layer(String label) {
        this.label = label;
    }

    /** The layer's name in the legend. */
    public String label() {
        return label;
    }
}
