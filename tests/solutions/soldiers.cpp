// Soldiers, by free rows and Moore's theorem on the gaps.
#include <cassert>
#include <cstdio>

#include "mistake.h"

int main(int argc, char** argv) {
    choose_mistake(argc, argv);
    int n, m, k, sums[7] = {};
    bool green_free = false, red_free = false;
    std::scanf("%d %d %d", &n, &m, &k);
    // What a checked array of 100 characters does with a row of 100 and its terminator.
    assert(!mistake("no-room-for-terminator") || m < 100);
    while (n--) {
        char row[101];
        std::scanf("%100s", row);
        int greens = 0, reds = 0, green = 0, red = 0;
        for (int i = 0; i < m; i++) {
            if (row[i] == 'G') greens++, green = i;
            if (row[i] == 'R') reds++, red = i;
        }
        const bool has_room = mistake("full-row-is-free") || (mistake("only-width-1-is-full") ? m > 1 : greens + reds < m);
        green_free |= greens && !reds && has_room;
        red_free |= reds && !greens && has_room;
        if (!greens || !reds || (mistake("green-is-on-the-left") && green > red)) continue;
        const int gap = (green > red ? green - red : red - green) - 1;
        for (int bit = 0; bit < (mistake("6-bits") ? 6 : 7); bit++) sums[bit] += gap >> bit & 1;
    }
    bool wins = false;
    for (int sum : sums) wins |= sum % (mistake("xor") ? 2 : k + 1) != 0;
    if (green_free && red_free && !mistake("no-draws")) std::puts("Draw");
    else std::puts(green_free || (!red_free && wins) ? "First" : "Second");
}
