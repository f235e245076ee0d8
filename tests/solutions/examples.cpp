// Solutions of some games in examples/. GAME names the function that plays one.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "mistake.h"

int number() {
    int value = 0;
    std::scanf("%d", &value);
    return value;
}

// Each round settles the nodes whose game lasts one move longer.
void token_on_a_graph() {
    for (int cases = number(); cases--;) {
        const int nodes = number(), edges = number(), start = number();
        std::vector<std::vector<int>> out(nodes + 1);
        for (int i = 0; i < edges; i++) {
            const int tail = number(), head = number();
            if (tail != head || !mistake("loops-ignored")) out[tail].push_back(head);
        }
        std::vector<int> result(nodes + 1);
        for (int round = 0; round < (mistake("depth-limit-is-a-draw") ? 4 : nodes); round++) {
            const std::vector<int> known = result;
            for (int node = 1; node <= nodes; node++) {
                result[node] = -1;
                for (int next : out[node]) result[node] = std::max(result[node], -known[next]);
            }
        }
        std::puts(result[start] > 0 ? "Win" : result[start] < 0 ? "Lose" : "Draw");
    }
}

void wythoff() {
    int a = number(), b = number();
    if (a > b && !mistake("unsorted")) std::swap(a, b);
    const double ratio = mistake("rough-ratio") ? 1.6 : 1.618033988749895;
    std::puts(a == (int)((b - a) * ratio) ? "0" : "1");
}

void deque() {
    const int n = number();
    std::vector<int> row(n), lead(n + 1);
    for (int& item : row) item = number();
    for (int length = 1; length <= n; length++)
        for (int i = 0; i + length <= n; i++) {
            const int first = row[i], last = row[i + length - 1];
            const int left = first - lead[i + 1], right = last - lead[i];
            lead[i] = mistake("greedy") ? (first >= last ? left : right) : std::max(left, right);
        }
    std::printf("%d\n", lead[0]);
}

int main(int argc, char** argv) {
    choose_mistake(argc, argv);
    GAME();
}
