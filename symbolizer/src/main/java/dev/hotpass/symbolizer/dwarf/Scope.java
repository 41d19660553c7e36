package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.table.RangeIndex;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The code of one function, or of one inlined call.
 *
 * @param caller the scope that this one was inlined into, at {@code callFile} and {@code callLine}
 */
record Scope(int entryOffset, @Nullable Scope caller, long callFile, int callLine) {
    /** Adds the scopes under a unit's root, callers before the calls inlined into them. */
    static void collect(Unit unit, ByteCursor in, RangeIndex.Builder<Scope> scopes) {
        List<@Nullable Scope> enclosing = new ArrayList<>();
        Scope current = null;
        Entry entry = new Entry();
        while (in.hasRemaining()) {
            int entryOffset = in.position();
            if (!unit.read(in, entry)) {
                if (enclosing.isEmpty()) {
                    return;
                }
                current = enclosing.remove(enclosing.size() - 1);
                continue;
            }
            Scope scope = current;
            boolean inlined = entry.tag == Entry.TAG_INLINED_SUBROUTINE;
            if (inlined || entry.tag == Entry.TAG_SUBPROGRAM) {
                int callLine = (int) entry.value(Entry.CALL_LINE);
                scope = new Scope(entryOffset, inlined ? current : null, entry.value(Entry.CALL_FILE), callLine);
                CodeRanges.add(unit, entry, scope, scopes);
            }
            if (entry.hasChildren) {
                enclosing.add(current);
                current = scope;
            }
        }
    }
}
