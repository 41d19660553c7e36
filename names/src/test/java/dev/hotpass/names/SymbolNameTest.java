package dev.hotpass.names;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolNameTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
        foo.specialized.1 ==> foo
        foo.__part.2 ==> foo
        foo.cold.1 ==> foo
        foo$09bf97eb2c0d684adb6d215f7005036e ==> foo
        com.example.Wheel$09bf97eb.turn ==> com.example.Wheel$09bf97eb.turn
        foo [clone .isra.0] ==> foo
        a::foo(int) (.specialized.1) ==> a::foo
        com.example.part.Wheel.turn ==> com.example.part.Wheel.turn
        com.example.part.Wheel.turn.part.3 ==> com.example.part.Wheel.turn
        core::ptr::drop_in_place::<T> ==> core::ptr::drop_in_place
        core::ptr::drop_in_place<alloc::vec::Vec<u8>>::h0123456789abcdef ==> core::ptr::drop_in_place
        core::str::<impl str>::trim ==> core::str::<impl str>::trim
        bool a::operator< <int>(int) ==> a::operator<
        void (*a::handler<int>(int))(char) ==> a::handler
        virtual thunk to a::B::run ==> a::B::run
        a::name[abi:cxx11] ==> a::name
        gpu::operator::add(int) ==> gpu::operator::add
        Jit thread pool ==> Jit thread pool
        py::<module>:/a.py ==> py::<module>:/a.py
        py::f.<locals>.<lambda>:/my games/a(1)@2.py ==> py::f.<locals>.<lambda>:/my games/a(1)@2.py
        py::_load:<frozen importlib._bootstrap> ==> py::_load:<frozen importlib._bootstrap>
        py::cast<a::B>(int) ==> py::cast
        py::name[abi:cxx11]() ==> py::name
        """)
    void theLabelAndTheQualifiedNameAgree(String symbol, String expected) {
        assertThat(SymbolName.parse(symbol).qualified()).isEqualTo(expected);
        assertThat(SymbolName.label(symbol)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", textBlock = """
        memcpy@plt ==> memcpy ==> memcpy@plt
        foo.cold ==> foo ==> foo.cold
        schedule_[k] ==> schedule ==> schedule_[k]
        _ZN1a1fEi ==> a::f ==> _ZN1a1fEi
        a::PassModel<IR, b::GVN<1>>::run() ==> a::PassModel::run ==> a::PassModel<b::GVN>::run
        <Vec<T> as Drop>::drop ==> <Vec<T> as Drop>::drop ==> <Vec as Drop>::drop
        """)
    void aLabelIsForPeople(String symbol, String qualified, String label) {
        assertThat(SymbolName.parse(symbol).qualified()).isEqualTo(qualified);
        assertThat(SymbolName.label(symbol)).isEqualTo(label);
    }

    @Test
    void templateArgumentsAreThoseOfTheNameAndNotOfTheReturnType() {
        SymbolName name =
                SymbolName.parse("std::vector<int> a::B<c::D<1, 2>, (4>2), void (*)(int, int)>::run<E>(F<G>)");
        assertThat(name.templateArguments()).containsExactly("c::D<1, 2>", "(4>2)", "void (*)(int, int)");
        assertThat(name.className()).isEqualTo("B");
        assertThat(name.simple()).isEqualTo("run");
        assertThat(SymbolName.parse("core::ptr::drop_in_place::<T>").simple()).isEqualTo("drop_in_place");
    }

    @Property(tries = 20_000, seed = "1")
    void anyTextHasAName(@ForAll("fragments") String symbol) {
        SymbolName name = SymbolName.parse(symbol);
        assertThat(name.qualified()).isNotEmpty().endsWith(name.simple()).contains(name.className());
        assertThat(SymbolName.label(symbol)).isNotEmpty();
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of("<|>|(|)|{|}|[|]|::|:| |,|.|*|@|a|operator|PassModel|.part.1|.cold|_[k]".split("\\|"))
                .list()
                .ofMinSize(1)
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }
}
