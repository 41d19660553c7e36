// Needs no headers and no libraries, so that it links for any target.
extern int imported_first(int);
extern int imported_second(int);

static inline __attribute__((always_inline)) int square(volatile int *value) {
    return *value * *value;
}

static inline __attribute__((always_inline)) int area(volatile int *side) {
    return square(side) + imported_first(*side);
}

static __attribute__((noinline)) int hidden(volatile int *side) {
    return area(side) + imported_second(*side);
}

int exported(int side) {
    volatile int copy = side;
    return hidden(&copy) + 1;
}

int __exported_alias(int) __attribute__((alias("exported")));
int weak_alias_with_a_longer_name(int) __attribute__((weak, alias("exported")));
