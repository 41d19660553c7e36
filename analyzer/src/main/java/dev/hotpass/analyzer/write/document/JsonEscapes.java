package dev.hotpass.analyzer.write.document;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.hotpass.model.text.Printable;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Also escapes what JSON allows but a terminal acts on. A parser still gets the capture's exact text. */
public final class JsonEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;
    private static final int DELETE = 0x7f;

    private final int[] asciiEscapes = standardAsciiEscapesForJSON();

    public JsonEscapes() {
        asciiEscapes[DELETE] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
        return asciiEscapes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int codePoint) {
        return Character.isBmpCodePoint(codePoint) && Printable.acts((char) codePoint)
                ? new SerializedString("\\u" + HexFormat.of().withUpperCase().toHexDigits((char) codePoint))
                : null;
    }
}
