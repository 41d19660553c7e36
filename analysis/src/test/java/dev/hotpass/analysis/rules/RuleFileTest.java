package dev.hotpass.analysis.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleFileTest {
    private static final String HEAD = "hotpass-rules 1\ncompiler Mine\n";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fuction f|Did you mean function",
                "phase bake Baker::bake|NAME =",
                "function f(int)|parameters",
                "function ^f|regular expression",
                "library /vendor/x.so|file name",
                "embeds LVM|LLVM",
                "program-phase bake|no phase",
                "function|no pattern",
                "advice frist-draw = Warm up.|Did you mean first-draw",
                "advice link on Godot = Warm up.|in My Engine",
                "advice link =|in My Engine",
                "compiler|has no name",
                "function a = b|function PATTERN",
                "pass-argument 0 = Model::run|from 1 to 9",
                "function bake, cook|separator",
                "hotpass-rules 2|version 1"
            })
    void aMistakeGetsItsLineAndCause(String line, String cause) {
        assertThatThrownBy(() -> warningsOf(HEAD + line))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 3", cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "runtime rhi::*|write wrapper",
                "library rhi::Draw|write function",
                "function libfoo.so|takes functions",
                "function _ZN3rhi4DrawEv|Write rhi::Draw",
                "function bake.isra.0|Write bake",
                "function libfoo.so[+0x29c3f0]|spelt out",
                "function libfoo.so[+29*]|spelt out",
                "wrapper libfoo.so[+29c3f0]|only function and phase",
                "driver libfoo?.so|only wildcard",
                "pass-class Baker|takes a method",
                "not-pass llvm::GVN|without its namespace",
                "pass-suffix *_impl|plain text",
                "subphase bake = Baker::bake|enters this compiler"
            })
    void aRuleThatCanNeverMatchGetsAWarningAndStillOpens(String line, String advice) {
        assertThat(warningsOf(HEAD + line)).singleElement().asString().contains("line 3", "can never match", advice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "common",
                "llvm",
                "drivers",
                "mesa",
                "toolchains",
                "engines",
                "emulators",
                "slices",
                "hints",
                "advice"
            })
    void noBundledRuleIsDead(String name) throws IOException {
        try (InputStream in = requireNonNull(CompilerRules.class.getResourceAsStream(name + ".rules"))) {
            assertThat(warningsOf(new String(in.readAllBytes(), UTF_8))).isEmpty();
        }
    }

    private static List<String> warningsOf(String text) {
        return Play.RULES
                .extendedBy(List.of(new CompilerRules.Source("mine.rules", text)))
                .warnings();
    }
}
