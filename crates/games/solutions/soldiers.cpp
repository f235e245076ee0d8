#include <iostream>
#include <string>

const char MINE = 'G', THEIRS = 'R';

int main() {
    long long rows, width, k, column_sums[63] = {};
    bool am_free = false, are_they_free = false;
    std::cin >> rows >> width >> k;
    for (std::string row; rows-- > 0 && std::cin >> row;) {
        std::size_t mine = row.find(MINE), theirs = row.find(THEIRS);
        if (mine != row.npos && theirs != row.npos) {
            long long gap = (mine < theirs ? theirs - mine : mine - theirs) - 1;
            for (int bit = 0; bit < 63; bit++) column_sums[bit] += gap >> bit & 1;
        } else if (row.find('-') != row.npos) {
            am_free |= mine != row.npos;
            are_they_free |= theirs != row.npos;
        }
    }
    bool is_balanced = true;
    for (long long sum : column_sums) is_balanced &= sum % (k + 1ULL) == 0;
    if (am_free && are_they_free) std::cout << "Draw\n";
    else std::cout << (am_free || (!are_they_free && !is_balanced) ? "First\n" : "Second\n");
}
