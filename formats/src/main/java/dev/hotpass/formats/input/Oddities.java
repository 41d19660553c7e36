package dev.hotpass.formats.input;

import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;

/** Lines of one kind that were passed over: how many, and the first. */
public final class Oddities {
    private long count;
    private long firstLine;
    private String firstText = "";

    public void add(long line, Block block, int from, int to) {
        if (count++ == 0) {
            firstLine = line;
            firstText = Printable.excerpt(block.text(from, to));
        }
    }

    /** Moves a block's findings here; {@code baseLine} is the number of that block's first line. */
    public void takeFrom(Oddities inBlock, long baseLine) {
        if (count == 0) {
            firstLine = baseLine + inBlock.firstLine;
            firstText = inBlock.firstText;
        }
        count += inBlock.count;
        inBlock.count = 0;
    }

    public long count() {
        return count;
    }

    /** {@code line 3, "Check IO/CPU overload!"} */
    public String first() {
        return "line " + Numbers.grouped(firstLine) + ", " + firstText;
    }
}
