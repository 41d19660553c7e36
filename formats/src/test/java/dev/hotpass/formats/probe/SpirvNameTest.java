package dev.hotpass.formats.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class SpirvNameTest {
    /** An empty compute shader, from {@code glslangValidator -V -e blur --source-entrypoint main}. */
    private static final byte[] BLUR = Base64.getDecoder()
            .decode(
                    "AwIjBwAAAQALAAgABgAAAAAAAAARAAIAAQAAAAsABgABAAAAR0xTTC5zdGQuNDUwAAAAAA4AAwAAAAAAAQAAAA8ABQAFAAAABAAA"
                            + "AGJsdXIAAAAAEAAGAAQAAAARAAAAAQAAAAEAAAABAAAAAwADAAIAAADCAQAABQAEAAQAAABibHVyAAAAABMAAgACAAAAIQADAAMA"
                            + "AAACAAAANgAFAAIAAAAEAAAAAAAAAAMAAAD4AAIABQAAAP0AAQA4AAEA");

    @Test
    void anEntryPointNamesItsModuleUnlessItIsMain() {
        assertThat(SpirvName.in(BLUR)).hasValue("blur");
        assertThat(SpirvName.in(new String(BLUR, StandardCharsets.ISO_8859_1)
                        .replace("blur", "main")
                        .getBytes(StandardCharsets.ISO_8859_1)))
                .isEmpty();
    }

    @Test
    void aModuleThatIsCutShortGivesItsNameOrNone() {
        for (int length = 0; length < BLUR.length; length++) {
            assertThat(SpirvName.in(Arrays.copyOf(BLUR, length)).orElse("blur")).isEqualTo("blur");
        }
    }
}
