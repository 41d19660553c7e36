package dev.hotpass.flamegraph;

/** A running sum of weights and samples. The baseline is zero unless the graph is differential. */
final class Amount {
    long weight;
    long samples;
    long baselineWeight;
    long baselineSamples;

    void addSelf(FlameTree tree, int node) {
        weight += tree.self.weights[node];
        samples += tree.self.samples[node];
        FlameTree.Column baseline = tree.baselineSelf;
        if (baseline != null) {
            baselineWeight += baseline.weights[node];
            baselineSamples += baseline.samples[node];
        }
    }

    void add(Amount other) {
        weight += other.weight;
        samples += other.samples;
        baselineWeight += other.baselineWeight;
        baselineSamples += other.baselineSamples;
    }
}
