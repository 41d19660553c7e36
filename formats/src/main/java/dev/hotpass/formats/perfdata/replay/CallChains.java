package dev.hotpass.formats.perfdata.replay;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.formats.perfdata.container.EventAttr;
import dev.hotpass.formats.perfdata.container.Features;
import dev.hotpass.formats.perfdata.container.SampleRecord;
import dev.hotpass.formats.perfdata.naming.AddressSpace;
import dev.hotpass.formats.perfdata.naming.Mapping;
import dev.hotpass.formats.perfdata.naming.ModuleSymbols;
import dev.hotpass.formats.perfdata.naming.Modules;
import dev.hotpass.formats.perfdata.naming.Place;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lists a sample's places, from its call chain and from its raw stack where it has one. A known place costs a hash. */
final class CallChains {
    /** A call chain says whose addresses follow with marks, which are the last 4,095 values. */
    private static final long LOWEST_MARK = -4095;

    private static final long KERNEL_MARK = -128;
    private static final long GUEST_KERNEL_MARK = -2176;

    private final Modules modules;
    private final ModuleSymbols symbols;
    private final boolean isSimpleperf;
    private final Map<EventAttr, @Nullable RawStacks> rawStacks = new HashMap<>();
    private final long signatureMask;
    private final Map<String, Long> stopsByMissingFile = new TreeMap<>();
    private int placeCount;
    /** Where the user frames of the sample at hand start in its batch. */
    private int kernelEnd;

    private long cutOffStacks;
    private long unsupportedStacks;

    CallChains(Features features, Modules modules, ModuleSymbols symbols) {
        this.modules = modules;
        this.symbols = symbols;
        isSimpleperf = features.isSimpleperf();
        String mask = features.meta("arm64_pac_mask");
        signatureMask = mask.matches("0x\\p{XDigit}{1,16}") ? Long.parseUnsignedLong(mask.substring(2), 16) : 0;
    }

    /** @param userChain the thread's next deferred frames, which may be those of a later sample */
    void add(
            SampleRecord sample,
            DeferredSamples.@Nullable UserChain userChain,
            EventAttr attr,
            AddressSpace userSpace,
            SampleBatch batch) {
        int start = batch.placeCount;
        kernelEnd = start;
        batch.reservePlaces(sample.chainLength + 1);
        AddressSpace ipSpace = sample.inKernel ? modules.kernelSpace : userSpace;
        if (isSimpleperf) {
            addPlace(ipSpace, sample.ip, 0, batch);
        }
        addCallChain(sample, ipSpace, userSpace, batch);
        if (sample.isDeferred && userChain != null && userChain.cookie() == sample.cookie) {
            addUserChain(userChain, userSpace, batch);
        } else if (sample.isDeferred) {
            cutOffStacks++;
        }
        if (sample.stackSize > 0 && batch.placeCount <= Math.max(kernelEnd, isSimpleperf ? start + 1 : start)) {
            addRawStack(sample, attr, userSpace, batch);
        }
        if (batch.placeCount == start && attr.has(EventAttr.IP)) {
            addPlace(ipSpace, sample.ip, 0, batch);
        }
    }

    void report(RecordingBuilder recording) {
        recording.addUnwindFailures(cutOffStacks + unsupportedStacks);
        if (!stopsByMissingFile.isEmpty()) {
            recording.warn("could not unwind "
                    + Numbers.counted(
                            stopsByMissingFile.values().stream()
                                    .mapToLong(Long::longValue)
                                    .sum(),
                            "stack") + " to the root, since that needs a binary that is missing: "
                    + Printable.of(Collections.max(stopsByMissingFile.entrySet(), Map.Entry.comparingByValue())
                            .getKey())
                    + (stopsByMissingFile.size() > 1 ? " and " + (stopsByMissingFile.size() - 1) + " more" : "")
                    + ". Give its folder with --symfs.");
        }
        if (unsupportedStacks > 0) {
            recording.warn("left the raw stacks of " + Numbers.counted(unsupportedStacks, "sample")
                    + " as they are, since only x86-64 and AArch64 code can be unwound."
                    + " Record with frame pointers, or let simpleperf unwind on the device.");
        }
    }

    private void addCallChain(SampleRecord sample, AddressSpace ipSpace, AddressSpace userSpace, SampleBatch batch) {
        ByteBuffer bytes = sample.bytes;
        AddressSpace space = ipSpace;
        boolean mayRepeatIp = isSimpleperf;
        int callDistance = 0;
        for (int i = 0; i < sample.chainLength; i++) {
            long address = bytes.getLong(sample.chainOffset + i * Long.BYTES);
            if (address < 0 && address >= LOWEST_MARK) {
                space = address == KERNEL_MARK || address == GUEST_KERNEL_MARK ? modules.kernelSpace : userSpace;
                callDistance = 0;
                continue;
            }
            if (!mayRepeatIp || address != sample.ip) {
                addPlace(space, address, callDistance, batch);
            }
            mayRepeatIp = false;
            // simpleperf has already moved its return addresses back into the call.
            callDistance = isSimpleperf ? 0 : 1;
        }
    }

    private void addUserChain(DeferredSamples.UserChain chain, AddressSpace userSpace, SampleBatch batch) {
        batch.reservePlaces(chain.length() + 1);
        for (int i = 0; i < chain.length(); i++) {
            addPlace(userSpace, chain.bytes().getLong(chain.offset() + i * Long.BYTES), i == 0 ? 0 : 1, batch);
        }
    }

    private void addRawStack(SampleRecord sample, EventAttr attr, AddressSpace userSpace, SampleBatch batch) {
        if (!rawStacks.containsKey(attr)) {
            rawStacks.put(attr, RawStacks.forEvent(attr, symbols, signatureMask));
        }
        RawStacks stacks = rawStacks.get(attr);
        if (stacks == null || !sample.has64BitRegisters) {
            unsupportedStacks++;
            return;
        }
        if (!stacks.unwind(sample, userSpace)) {
            cutOffStacks++;
            Mapping last = userSpace.find(stacks.address(stacks.depth() - 1));
            if (last != null
                    && last.module.file.kind() == Library.Kind.NATIVE_FILE
                    && !last.module.file.path().startsWith("[")
                    && !last.module.file.isWindows()
                    && symbols.binary(last.module) == null) {
                stopsByMissingFile.merge(last.module.file.path(), 1L, Long::sum);
            }
        }
        batch.placeCount = kernelEnd;
        batch.reservePlaces(stacks.depth());
        for (int i = 0; i < stacks.depth(); i++) {
            addPlace(userSpace, stacks.address(i), 0, batch);
        }
    }

    /** {@code callDistance} is 1 for a return address, and else 0. */
    private void addPlace(AddressSpace space, long address, int callDistance, SampleBatch batch) {
        Mapping found = space.find(address);
        Mapping mapping = found == null ? modules.unknown : found;
        Long2IntOpenHashMap known = mapping.places;
        if (known == null) {
            // simpleperf shows run-time addresses, so its places belong to one mapping.
            known = isSimpleperf ? new Long2IntOpenHashMap() : mapping.module.places;
            mapping.places = known;
        }
        long key = Long.rotateLeft(mapping.fileOffsetOf(address), 1) ^ callDistance;
        int place = known.get(key);
        if (place == 0) {
            place = ++placeCount;
            known.put(key, place);
            batch.newPlaces.add(new Place(mapping, address, callDistance != 0));
        }
        batch.places[batch.placeCount++] = place;
        kernelEnd = space == modules.kernelSpace ? batch.placeCount : kernelEnd;
    }
}
