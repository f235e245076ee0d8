#include <iostream>

const bool MISERE = false;

int main() {
    std::ios::sync_with_stdio(false);
    unsigned long long cases, count, k;
    for (std::cin >> cases; cases-- > 0 && std::cin >> count >> k;) {
        unsigned long long column_sums[63] = {}, any_bits = 0;
        for (unsigned long long heap; count-- > 0 && std::cin >> heap; any_bits |= heap)
            for (int bit = 0; bit < 63; bit++) column_sums[bit] += heap >> bit & 1;
        bool is_lost = column_sums[0] % (k + 1) == (MISERE && any_bits <= 1);
        for (int bit = 1; bit < 63; bit++) is_lost &= column_sums[bit] % (k + 1) == 0;
        std::cout << (is_lost ? "Second\n" : "First\n");
    }
}
