// Digits Square Board, by a memoised search over the pieces.
#include <cassert>
#include <cstdio>

#include "mistake.h"

int non_primes[32][32], mex_size = 64, value_mask = 63;
// Each value plus one, so that 0 is unknown.
unsigned char memo[31][31][31][31];

int value(int top, int left, int bottom, int right) {
    unsigned char& known = memo[top][left][bottom][right];
    if (known) return known - 1;
    bool seen[65] = {};
    auto mark = [&](int cut) {
        // What a checked array does.
        assert(cut < mex_size);
        seen[cut & value_mask] = true;
    };
    if (non_primes[bottom][right] - non_primes[top][right] - non_primes[bottom][left] + non_primes[top][left]) {
        for (int r = top + 1; r < bottom; r++) mark(value(top, left, r, right) ^ value(r, left, bottom, right));
        for (int c = left + 1; c < right; c++) mark(value(top, left, bottom, c) ^ value(top, c, bottom, right));
    }
    int mex = 0;
    while (seen[mex]) mex++;
    known = mex + 1;
    return mex;
}

int main(int argc, char** argv) {
    choose_mistake(argc, argv);
    if (mistake("mex-array-of-40")) mex_size = 40;
    if (mistake("mex-array-of-50")) mex_size = 50;
    if (mistake("mex-mask-of-16")) value_mask = 15;
    int cases, n, digit, last_n = 0;
    std::scanf("%d", &cases);
    while (cases--) {
        std::scanf("%d", &n);
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) {
                std::scanf("%d", &digit);
                const bool prime = digit == 2 || digit == 3 || digit == 5 || digit == 7 ||
                                   (digit == 1 && mistake("1-is-prime")) || (digit == 9 && mistake("9-is-prime"));
                non_primes[r][c] = non_primes[r - 1][c] + non_primes[r][c - 1] - non_primes[r - 1][c - 1] + !prime;
            }
        const bool keeps = mistake("memo-not-cleared") || (mistake("memo-kept-for-equal-sizes") && n == last_n);
        if (last_n && !keeps) std::memset(memo, 0, sizeof memo);
        last_n = n;
        std::puts(value(0, 0, n, n) ? "First" : "Second");
    }
}
