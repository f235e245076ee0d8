// Moore's Nim, by the sums of the binary columns.
#include <cstdio>

#include "mistake.h"

int main(int argc, char** argv) {
    choose_mistake(argc, argv);
    int cases, n, k;
    std::scanf("%d", &cases);
    while (cases--) {
        std::scanf("%d %d", &n, &k);
        int sums[60] = {};
        const int bits = mistake("30-bits") ? 30 : 60;
        for (int i = 0; i < n; i++) {
            long long heap;
            std::scanf("%lld", &heap);
            for (int bit = 0; bit < bits; bit++) sums[bit] += heap >> bit & 1;
        }
        const int modulus = mistake("xor") ? 2 : mistake("modulo-k") ? k : k + 1;
        bool wins = false;
        for (int sum : sums) wins |= mistake("at-most-k") ? sum != 0 && sum != modulus : sum % modulus != 0;
        std::puts(wins ? "First" : "Second");
    }
}
