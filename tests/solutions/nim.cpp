// Nim. With MISERE defined, the player who takes the last stone loses.
#include <cassert>
#include <cstdio>

#include "mistake.h"

int main(int argc, char** argv) {
    choose_mistake(argc, argv);
    int cases, n;
    long long total = 0, heap;
    std::scanf("%d", &cases);
    while (cases--) {
        std::scanf("%d", &n);
        if (!mistake("total-not-cleared")) total = 0;
        int ones = 0, larger = 0;
        for (int i = 0; i < n; i++) {
            std::scanf("%lld", &heap);
            if (mistake("32-bit-heaps")) heap = (int)heap;
            // What a checked table of values does.
            assert(!mistake("table-of-31-values") || heap < 31);
            if (mistake("room-for-99-heaps") && i == 99) break;
            total ^= heap;
            ones += heap == 1;
            larger += heap > 1;
        }
        bool wins = total != 0;
#ifdef MISERE
        if (mistake("misere-as-opposite")) wins = !wins;
        else if (mistake("misere-forgets-empty-heaps")) wins = ones == n ? n % 2 == 0 : wins;
        else if (!larger && !mistake("misere-as-normal")) wins = ones % 2 == 0;
#endif
        std::puts(wins ? "First" : "Second");
    }
}
