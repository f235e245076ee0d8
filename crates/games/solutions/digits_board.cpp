#include <cstdio>

const int LARGEST = 64;
// The Grundy value of the piece with this height and width whose top left cell is at this row and column.
unsigned char value[LARGEST + 1][LARGEST + 1][LARGEST][LARGEST];
// How many digits above and to the left of a corner are not prime.
int non_primes[LARGEST + 1][LARGEST + 1];

int grundy_value(int n) {
    for (int height = 1; height <= n; height++)
        for (int width = 1; width <= n; width++)
            for (int row = 0; row + height <= n; row++)
                for (int column = 0; column + width <= n; column++) {
                    int below = row + height, right = column + width;
                    bool reached[129] = {};
                    if (non_primes[below][right] + non_primes[row][column] >
                        non_primes[row][right] + non_primes[below][column]) {
                        for (int up = 1; up < height; up++)
                            reached[value[up][width][row][column] ^ value[height - up][width][row + up][column]] = 1;
                        for (int at = 1; at < width; at++)
                            reached[value[height][at][row][column] ^ value[height][width - at][row][column + at]] = 1;
                    }
                    int least = 0;
                    while (reached[least]) least++;
                    value[height][width][row][column] = least;
                }
    return value[n][n][0][0];
}

int main() {
    int cases, n;
    if (std::scanf("%d", &cases) != 1) return 1;
    while (cases-- > 0) {
        if (std::scanf("%d", &n) != 1 || n > LARGEST) return std::fputs("error: raise LARGEST\n", stderr), 1;
        for (int row = 1; row <= n; row++)
            for (int column = 1, digit; column <= n; column++) {
                if (std::scanf("%1d", &digit) != 1) return 1;
                bool is_prime = digit == 2 || digit == 3 || digit == 5 || digit == 7;
                non_primes[row][column] = non_primes[row - 1][column] + non_primes[row][column - 1] -
                                          non_primes[row - 1][column - 1] + !is_prime;
            }
        std::puts(grundy_value(n) ? "First" : "Second");
    }
}
