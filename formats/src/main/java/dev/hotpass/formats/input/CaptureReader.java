package dev.hotpass.formats.input;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.RecordingBuilder;
import java.io.IOException;

/** Reads one format. */
public interface CaptureReader {
    /** Throws {@link InputException} for what it cannot read, and warns of whatever it passes over. */
    void read(CaptureInput input, ReadOptions options, RecordingBuilder recording) throws IOException;
}
