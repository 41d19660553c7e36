package dev.hotpass.model.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.model.Library;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolAdviceTest {
    @ParameterizedTest
    @CsvSource({
        "/vendor/lib64/libllvm-glnext.so, Pull /vendor/lib64/libllvm-glnext.so, pulled",
        "/vendor/lib/libllvm-glnext.so, If libllvm-qgl.so is beside, and any libllvm-qgl.so",
        "/usr/lib/libnvidia-gpucomp.so.580, Pull /usr/lib/libnvidia, pulled",
        "/usr/lib/x86_64-linux-gnu/libLLVM-15.so.1, debug package of libLLVM-15.so.1, --debuginfod",
        "/data/app/game/libgame.so, unstripped copy of libgame.so, unstripped copy"
    })
    void adviceFitsTheLibrary(String path, String sentence, String phrase) {
        assertThat(SymbolAdvice.sentences(List.of(new Library(path, "")))).contains(sentence);
        assertThat(SymbolAdvice.phrase(new Library(path, ""))).contains(phrase);
    }
}
