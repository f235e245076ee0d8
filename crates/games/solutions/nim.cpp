#include <iostream>

const bool MISERE = false;

int main() {
    std::ios::sync_with_stdio(false);
    long long cases, count;
    for (std::cin >> cases; cases-- > 0 && std::cin >> count;) {
        long long nim_sum = 0, any_bits = 0;
        for (long long heap; count-- > 0 && std::cin >> heap;) nim_sum ^= heap, any_bits |= heap;
        long long losing_sum = MISERE && any_bits <= 1;
        std::cout << (nim_sum == losing_sum ? "Second\n" : "First\n");
    }
}
