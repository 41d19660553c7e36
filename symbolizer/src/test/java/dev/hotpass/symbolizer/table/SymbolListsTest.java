package dev.hotpass.symbolizer.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SymbolListsTest {
    @Test
    void aKernelFunctionReachesToTheNextOne() {
        Kallsyms kernel = Kallsyms.parse("""
                ffffffff81000000 T _text
                ffffffff81000000 T startup_64
                ffffffffc0a01230 t nf_hook_slow\t[nf_tables]\r
                ffffffff81000100 D some_data
                a line of something else

                ffffffff81000200 W weak.cfi""".getBytes(UTF_8));

        assertThat(kernel.textAddress()).isEqualTo(0xffffffff81000000L);
        assertThat(name(kernel.symbols(), 0xffffffff81000180L)).isEqualTo("startup_64");
        assertThat(name(kernel.symbols(), 0xffffffff81000200L)).isEqualTo("weak.cfi");
        assertThat(name(kernel.symbols(), 0xffffffffc0a01234L)).isEqualTo("nf_hook_slow");
        assertThat(name(kernel.symbols(), 0xffffffffa0000000L)).isNull();
        assertThat(name(kernel.symbols(), 0x1000)).isNull();
    }

    @Test
    void hiddenKernelAddressesGiveNoSymbols() {
        assertThat(Kallsyms.parse("0000000000000000 T _text\n".getBytes(UTF_8))
                        .symbols()
                        .size())
                .isZero();
    }

    @Test
    void aPerfMapKeepsSpacesAndTheLatestNameOfAnAddress() {
        SymbolTable code = PerfMap.parse("7f00 10 old\n0x7f00 0x20 JS:*draw app.js:12\n7f40 8\n".getBytes(UTF_8));

        assertThat(name(code, 0x7f08)).isEqualTo("JS:*draw app.js:12");
        assertThat(name(code, 0x7f20)).isNull();
        assertThat(name(code, 0x7f40)).isNull();
    }

    @Test
    void gccsLocalAliasNeverNamesAFunction() {
        SymbolTable.Builder aliases = new SymbolTable.Builder();
        aliases.add(0x100, 8, SymbolTable.Binding.LOCAL, "parse.localalias");
        aliases.add(0x100, 8, SymbolTable.Binding.WEAK, "parse");

        assertThat(name(aliases.build(), 0x104)).isEqualTo("parse");
    }

    private static String name(SymbolTable table, long address) {
        int symbol = table.find(address);
        return symbol == SymbolTable.NONE ? null : table.name(symbol);
    }
}
