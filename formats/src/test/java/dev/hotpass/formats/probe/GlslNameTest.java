package dev.hotpass.formats.probe;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlslNameTest {
    /** A semicolon ends a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ;///usr/share/game/shaders/sp_solid.frag;// header.glsl                  | sp_solid.frag
            ;/* File: C:\\My Game\\water.glsl */                                      | water.glsl
            ;  // sky.vert                                                          | sky.vert
            ;#line 1 "lib/noise.glsl";#line 9 "lava.frag";void main() {;#line 1 "x"  | lava.frag
            ;// a/sky.frag;#define SHADER_NAME Sky                                  | Sky
            ;// see common.glsl                                                     |
            ;// Taken from lib/noise.glsl                                           |
            ;// https://example.com/noise.glsl                                      |
            ;#line 1 0;// color.rgb                                                 |
            """)
    void aSourceIsNamedByWhatItSaysOfItself(String lines, String name) {
        assertThat(GlslName.in(lines.replace(";", "\r\n")).orElse(null)).isEqualTo(name);
    }
}
