package dev.hotpass.names;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManglingTest {
    @Test
    void readsLibLlvmAsLlvmDoes() throws Exception {
        Llvm llvm = new Llvm();
        List<String> symbols = llvm.librarySymbols();
        List<String> expected = llvm.demangle(symbols);
        List<String> wrong = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        for (int i = 0; i < symbols.size(); i++) {
            String symbol = symbols.get(i);
            String ours = Mangling.demangle(symbol);
            if (!llvm.comparable(ours, symbol).equals(llvm.comparable(expected.get(i), symbol))) {
                (ours.equals(symbol) ? unread : wrong).add(symbol);
            }
        }
        assertThat(symbols).hasSizeGreaterThan(10_000);
        assertThat(wrong).isEmpty();
        assertThat(unread).hasSizeLessThanOrEqualTo(symbols.size() / 1000);
    }

    @ParameterizedTest
    @MethodSource("grammarCases")
    void readsRareGrammarAsLlvmDoes(String line) {
        String[] columns = line.split("\t");
        assertThat(Mangling.demangle(columns[0])).isEqualTo(columns[1]);
    }

    static Stream<String> grammarCases() throws IOException {
        try (InputStream in = ManglingTest.class.getResourceAsStream("grammar.tsv")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().filter(line -> !line.startsWith("#"));
        }
    }

    // The paths are what GNU c++filt prints.
    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", textBlock = """
        _ZN4game4draw17h0123456789abcdefE.llvm.7 ==> game::draw::h0123456789abcdef (.llvm.7)
        _ZN44_$LT$$RF$T$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE ==> <&T as core::fmt::Display>::fmt::h0123456789abcdef
        _ZN1a28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE ==> a::{{closure}}::h0123456789abcdef
        """)
    void decodesLegacyRust(String mangled, String expected) {
        assertThat(Mangling.demangle(mangled)).isEqualTo(expected);
    }

    @Test
    void keepsSymbolVersionsAndTagsAndroidsLinker() {
        assertThat(Mangling.demangle("_Znwm@plt")).isEqualTo("operator new(unsigned long)@plt");
        assertThat(Mangling.demangle("__dl__Z4openi")).isEqualTo("[linker]open(int)");
        assertThat(Mangling.demangle("__dl__start")).isEqualTo("[linker]_start");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "i",
                "main",
                "_start",
                "memcpy@plt",
                "f.isra.0",
                "_Z",
                "_R",
                "_Z9short",
                "_Z1fS_",
                "_Z1fT_",
                "_Z1fv!",
                "_RB_"
            })
    void leavesAloneWhatItCannotRead(String symbol) {
        assertThat(Mangling.demangle(symbol)).isEqualTo(symbol);
    }

    @Test
    void refusesEndlessNestingOnASmallStack() throws Exception {
        int n = 100_000;
        List<String> symbols = List.of(
                "_Z1f" + "P".repeat(n) + "i",
                "_Z1f" + "1aI".repeat(n),
                "_Z1f" + "U1a".repeat(n) + "i",
                "_Z1fI" + "J".repeat(n),
                "_Z1fIX" + "ng".repeat(n),
                "_Z1fIXil" + "di1a".repeat(n),
                "_Z" + "Z".repeat(n),
                "_Z" + "Thn8_".repeat(n),
                "_Z1f" + "NUl".repeat(n),
                "_Z1fNUl" + "Tt".repeat(n),
                "_ZN" + "1a".repeat(n) + "E",
                "_ZN1acvT_IS0_EEv",
                "_R" + "Nv".repeat(n),
                "_RIC1a" + "R".repeat(n));
        FutureTask<List<String>> task =
                new FutureTask<>(() -> symbols.stream().map(Mangling::demangle).toList());
        new Thread(null, task, "small stack", 512 * 1024).start();
        assertThat(task.get()).isEqualTo(symbols);
    }

    @Test
    void dropsTheHashThatControlFlowIntegrityAdds() {
        String hash = "$09bf97eb2c0d684adb6d215f7005036e";

        assertThat(Mangling.demangle("_ZN12_GLOBAL__N_18VerifierILb0EE3runEv" + hash))
                .isEqualTo("(anonymous namespace)::Verifier<false>::run()");
        assertThat(Mangling.demangle("_ZL6verifyv" + hash + ".cfi")).isEqualTo("verify() (.cfi)");
        assertThat(Mangling.demangle("_ZL6verifyv$09bf")).isEqualTo("_ZL6verifyv$09bf");
    }

    @Test
    void refusesANameThatDoublesWithEveryBackReference() {
        StringBuilder symbol = new StringBuilder("_Z1f1aIiE");
        for (char previous : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY".toCharArray()) {
            symbol.append("S_IS" + previous + "_S" + previous + "_E");
            if (previous == '0') {
                assertThat(Mangling.demangle(symbol.toString())).isEqualTo("f(a<int>, a<a<int>, a<int>>)");
            }
        }
        assertThat(Mangling.demangle(symbol.toString())).isEqualTo(symbol.toString());
    }

    @Test
    void survivesMutatedSymbols() throws IOException {
        List<String> seeds =
                new ArrayList<>(grammarCases().map(line -> line.split("\t")[0]).toList());
        seeds.add("_ZN1a28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE");
        Random random = new Random(1);
        int read = 0;
        for (int round = 0; round < 300_000; round++) {
            StringBuilder symbol = new StringBuilder(seeds.get(random.nextInt(seeds.size())));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                String donor = seeds.get(random.nextInt(seeds.size()));
                int from = random.nextInt(donor.length());
                String piece = random.nextInt(4) == 0
                        ? String.valueOf((char) random.nextInt(256))
                        : donor.substring(from, Math.min(donor.length(), from + random.nextInt(6)));
                int at = 2 + random.nextInt(symbol.length() - 1);
                symbol.replace(at, at + random.nextInt(3), piece);
            }
            String mutant = symbol.toString();
            try {
                read += Mangling.demangle(mutant).equals(mutant) ? 0 : 1;
            } catch (RuntimeException | StackOverflowError e) {
                throw new AssertionError(mutant, e);
            }
        }
        assertThat(read).as("mutants that reach the printer").isGreaterThan(10_000);
    }
}
