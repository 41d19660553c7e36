package dev.hotpass.names.itanium;

import java.util.ArrayList;
import java.util.List;

/** Expressions, as they appear in {@code decltype}, template arguments and constraints. */
final class Expressions {
    private final ItaniumSymbol symbol;
    private final Cursor in;

    Expressions(ItaniumSymbol symbol, Cursor in) {
        this.symbol = symbol;
        this.in = in;
    }

    Node expression() {
        in.descend();
        boolean global = in.accept("gs");
        Operator operator = Operator.accept(in);
        return in.ascend(operator != null ? symbol.operations.operation(operator, global) : withoutOperator(global));
    }

    CommaList until(char end) {
        List<Node> expressions = new ArrayList<>();
        while (!in.accept(end)) {
            expressions.add(expression());
        }
        return new CommaList(expressions);
    }

    private Node withoutOperator(boolean global) {
        if (in.peek() == 'L') {
            return symbol.literals.literal();
        }
        if (in.peek() == 'T') {
            return symbol.templates.parameter();
        }
        if (in.sees("fp") || (in.sees("fL") && Cursor.isDigit(in.peek(2)))) {
            return functionParameter();
        }
        if (in.seesDigit() || in.sees("sr") || in.sees("on") || in.sees("dn")) {
            return symbol.unresolvedNames.unresolvedName(global);
        }
        if (in.accept('u')) {
            Node name = symbol.unqualifiedNames.sourceName();
            return Phrase.expression(Precedence.POSTFIX, name, Brackets.round(symbol.templates.argumentsUntilEnd()));
        }
        String code = in.take(2);
        return switch (code) {
            case "fl", "fr", "fL", "fR" -> symbol.operations.fold(code.charAt(1));
            case "cv" -> conversion();
            case "cp" ->
                Phrase.expression(Precedence.POSTFIX, Brackets.round(expression()), Brackets.round(until('E')));
            case "so" -> subobject();
            case "il" -> initializerList();
            case "tl" -> typedInitializerList();
            case "sp" -> new PackExpansion(expression());
            case "sP" -> sizeOfPack(symbol.templates.argumentsUntilEnd());
            case "sZ" ->
                in.peek() == 'T'
                        ? Phrase.of("sizeof...", Brackets.round(new PackExpansion(symbol.templates.parameter())))
                        : sizeOfPack(functionParameter());
            case "tw" -> Phrase.of("throw ", expression());
            case "tr" -> Phrase.of("throw");
            case "rq" -> Phrase.of("requires ", requirements());
            case "rQ" -> Phrase.of("requires ", Brackets.round(symbol.types.typesUntil('_')), " ", requirements());
            default -> throw new Unreadable();
        };
    }

    private static Node sizeOfPack(Node pack) {
        return Phrase.of("sizeof... ", Brackets.round(pack));
    }

    // fpT | fp <CV-qualifiers> [<number>] _ | fL <level> p <CV-qualifiers> [<number>] _
    private Node functionParameter() {
        if (in.accept("fpT")) {
            return Phrase.of("this");
        }
        in.expect('f');
        if (in.accept('L')) {
            in.count();
        }
        in.expect('p');
        in.qualifiers();
        return Phrase.of("fp", symbol.unqualifiedNames.ordinal());
    }

    // cv <type> <expression> | cv <type> _ <expression>* E
    private Node conversion() {
        Node type = symbol.templates.conversionType(false);
        Node operands = in.accept('_') ? until('E') : new CommaList(List.of(expression()));
        return Phrase.expression(Precedence.CAST, Brackets.round(type), Brackets.round(operands));
    }

    // so <type> <expression> [<offset>] (_ [<union member>])* [p] E
    private Node subobject() {
        Node type = symbol.types.type();
        Node whole = expression();
        String offset = in.seesDigit() || in.peek() == 'n' ? in.signedNumber() : "0";
        while (in.accept('_')) {
            in.digits();
        }
        in.accept('p');
        in.expect('E');
        return Phrase.of(whole, ".<", type, " at offset " + offset + ">");
    }

    private Node typedInitializerList() {
        return Phrase.of(symbol.types.type(), initializerList());
    }

    private Node initializerList() {
        List<Node> elements = new ArrayList<>();
        while (!in.accept('E')) {
            elements.add(initializer());
        }
        return Phrase.of("{", new CommaList(elements), "}");
    }

    // di <field> <initializer> | dx <index> <initializer> | dX <first> <last> <initializer> | <expression>
    private Node initializer() {
        if (!atDesignator()) {
            return expression();
        }
        in.descend();
        Node designator = switch (in.take(2)) {
            case "di" -> Phrase.of(".", symbol.unqualifiedNames.sourceName());
            case "dx" -> Phrase.of("[", expression(), "]");
            default -> Phrase.of("[", expression(), " ... ", expression(), "]");
        };
        return in.ascend(Phrase.of(designator, atDesignator() ? "" : " = ", initializer()));
    }

    private boolean atDesignator() {
        return in.sees("di") || in.sees("dx") || in.sees("dX");
    }

    // (X <expression> [N] [R <type-constraint>] | T <type> | Q <constraint>)+ E
    private Node requirements() {
        List<Object> parts = new ArrayList<>();
        do {
            parts.add(
                    switch (in.next()) {
                        case 'X' -> expressionRequirement();
                        case 'T' -> Phrase.of(" typename ", symbol.types.type(), ";");
                        case 'Q' -> Phrase.of(" requires ", expression(), ";");
                        default -> throw new Unreadable();
                    });
        } while (!in.accept('E'));
        return new Brackets("{", Phrase.of(parts.toArray()), " }");
    }

    private Node expressionRequirement() {
        Node expression = expression();
        if (in.peek() != 'N' && in.peek() != 'R') {
            return Phrase.of(" ", expression, ";");
        }
        String noexcept = in.accept('N') ? " noexcept" : "";
        Node result = in.accept('R') ? Phrase.of(" -> ", symbol.names.name(null)) : Phrase.EMPTY;
        return Phrase.of(" {", expression, "}", noexcept, result, ";");
    }
}
