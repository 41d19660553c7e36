package dev.hotpass.symbolizer.recovery;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The code between two calls. Where one function fills in many objects, a call comes between each and the next, and a
 * compiler does not take an address before a call if it is needed only after it. So the addresses of one stretch belong
 * to one object, except for those that several objects share, which may come early and only once.
 *
 * @param callee the function whose call ends it; {@link LoadedImage#NO_POINTER} for another library's, or for none
 */
record Stretch(Set<Long> addresses, long callee) {
    /** In the order of the code. */
    static List<Stretch> allOf(LoadedImage image, long function) {
        List<Stretch> stretches = new ArrayList<>();
        Set<Long> open = new LinkedHashSet<>();
        image.forEachAddressAndCall(function, open::add, callee -> {
            stretches.add(new Stretch(new LinkedHashSet<>(open), callee));
            open.clear();
        });
        stretches.add(new Stretch(open, LoadedImage.NO_POINTER));
        return stretches;
    }
}
