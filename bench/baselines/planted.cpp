// Right solutions of sixteen games, and mistakes to plant in them. usage: planted GAME_NUMBER [MISTAKE]
// The benchmark reads the games and the mistakes' names from this text.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>
using namespace std;
using ll = long long;
using Numbers = vector<ll>;

const char *planted = "";
bool bug(const char *name) { return !strcmp(name, planted); }
ll number() {
  ll n = 0;
  return scanf("%lld", &n) == 1 ? n : -1;
}
Numbers numbers(ll count) {
  Numbers all(count);
  generate(all.begin(), all.end(), number);
  return all;
}
void keep(Numbers &all, size_t most) { all.resize(min(all.size(), most)); }
template <class Bits> int mex(Bits seen) { return __builtin_ctzll(~(unsigned long long)seen); }
bool moore_wins(const Numbers &heaps, ll modulus, int bits) {
  for (int bit = 0; bit < bits; bit++)
    if (count_if(heaps.begin(), heaps.end(), [&](ll heap) { return heap >> bit & 1; }) % modulus)
      return true;
  return false;
}

// game: nim
void nim() {
  ll total = 0;
  for (int cases = number(), done = 0; done < cases; done++) {
    Numbers heaps = numbers(number());
    const bool loses_last = bug("holds 99 heaps"), loses_first = bug("the hundredth heap overwrites the first");
    if (loses_first && heaps.size() == 100)
      heaps.erase(heaps.begin());
    keep(heaps, loses_last ? 99 : 100);
    if (!(bug("keeps the XOR for the twentieth case") && done == 19))
      total = 0;
    for (ll heap : heaps)
      total ^= bug("32-bit heaps") ? int(heap) : bug("heaps read as doubles") ? ll(double(heap)) : heap;
    puts(total & (bug("59 bits") ? (1ll << 59) - 1 : -1) ? "First" : "Second");
  }
}

// game: moore-nim
void moore_nim() {
  for (int cases = number(); cases--;) {
    ll count = number(), k = number();
    Numbers heaps = numbers(count);
    keep(heaps, bug("holds 99 heaps") ? 99 : 100);
    if (bug("k above 64 is cut"))
      k = min(k, 64ll);
    if (bug("skips the largest of over 90 heaps") && count > 90)
      heaps.erase(max_element(heaps.begin(), heaps.end()));
    bool wins = moore_wins(heaps, bug("modulo k") ? max(k, 2ll) : k + 1, bug("50 bits") ? 50 : 60);
    puts(wins || (bug("k of n or more always wins") && k >= count) ? "First" : "Second");
  }
}

// game: soldiers
void soldiers() {
  int rows = number(), width = number(), k = number();
  bool is_free[2] = {};
  Numbers gaps;
  for (int r = 0; r < rows; r++) {
    char row[128];
    if (scanf("%127s", row) != 1 || (bug("holds 99 rows") && r == 99) || (bug("skips the first of 100 rows") && !r && rows == 100))
      continue;
    if (bug("holds 99 columns") && width == 100)
      row[99] = 0;
    char *green = strchr(row, 'G'), *red = strchr(row, 'R');
    if (green && red)
      gaps.push_back(abs(green - red) - 1);
    else if ((green || red) && (strchr(row, '-') || bug("a full row counts as free")))
      is_free[!green] = true;
  }
  bool wins = moore_wins(gaps, k + 1, bug("6 bits") ? 6 : 7);
  if (is_free[0] && is_free[1])
    puts("Draw");
  else
    puts(is_free[0] || (wins && (!is_free[1] || bug("red's free row is ignored in a won duel"))) ? "First" : "Second");
}

// game: digits-board
void digits_board() {
  static signed char value[30][31][30][31];
  for (int cases = number(), before = 0; cases--;) {
    int n = number(), sums[31][31] = {};
    for (int r = 0; r < n; r++)
      for (int c = 0; c < n; c++) {
        int digit = number();
        bool is_prime = digit == 2 || digit == 3 || digit == 5 || digit == 7 || (bug("1 is prime") && digit == 1);
        is_prime |= bug("the last cell of 30 x 30 is lost") && r == 29 && c == 29;
        sums[r + 1][c + 1] = sums[r][c + 1] + sums[r + 1][c] - sums[r][c] + !is_prime;
      }
    const bool is_stale = bug("the table is cleared only when n changes") && n == before;
    const int mask = bug("a 32-bit mex") ? 31 : 63, cuts = bug("at most 12 cuts each way") ? 13 : 30;
    for (int h = 1; h <= n && !is_stale; h++)
      for (int w = 1; w <= n; w++)
        for (int r = 0; r + h <= n; r++)
          for (int c = 0; c + w <= n; c++) {
            unsigned long long seen = 0;
            if (sums[r + h][c + w] - sums[r][c + w] - sums[r + h][c] + sums[r][c]) {
              for (int cut = 1; cut < min(h, cuts); cut++)
                seen |= 1ull << ((value[r][cut][c][w] ^ value[r + cut][h - cut][c][w]) & mask);
              for (int cut = 1; cut < min(w, cuts); cut++)
                seen |= 1ull << ((value[r][h][c][cut] ^ value[r][h][c + cut][w - cut]) & mask);
            }
            value[r][h][c][w] = mex(seen);
          }
    before = n;
    puts(value[0][n][0][n] ? "First" : "Second");
  }
}

// game: octal:0.77
void kayles() {
  int value[200] = {};
  for (int n = 1; n < 200; n++) {
    unsigned seen = 0;
    for (int take = 1; take <= 2; take++)
      for (int left = 0; left <= n - take; left++)
        seen |= 1 << (value[left] ^ value[n - take - left]);
    value[n] = mex(seen);
  }
  const int from = bug("the period starts at 70") ? 70 : bug("the period starts at 48") ? 48 : 72;
  for (int cases = number(); cases--;) {
    int total = 0;
    for (ll heap : numbers(number()))
      if (!(bug("the table stops short of 10000") && heap == 10000))
        total ^= value[heap < from ? heap : from + (heap - from) % (bug("a period of 6") ? 6 : 12)];
    puts(total ? "First" : "Second");
  }
}

// game: examples/benches.py
void benches() {
  int value[1000] = {}, total = 0;
  for (int n = 2; n < 1000; n++) {
    unsigned seen = 0;
    for (int left = bug("no couple sits at an end") && n > 40; left <= (n - 2) / 2; left++)
      seen |= 1 << (value[left] ^ value[n - 2 - left]);
    value[n] = bug("the period starts at 52") && n >= 52 + 34 ? value[n - 34] : mex(seen);
  }
  Numbers lengths = numbers(number());
  if (bug("equal benches count once"))
    sort(lengths.begin(), lengths.end()), lengths.erase(unique(lengths.begin(), lengths.end()), lengths.end());
  for (ll seats : lengths)
    total ^= bug("the table stops short of 120") && seats == 120 ? 0 : value[seats] & (bug("3-bit values") ? 7 : 15);
  puts(total ? "Ann" : "Ben");
}

// game: examples/chessboard-game.py
void chessboard() {
  number();
  int x = number(), y = number(), shift = bug("counts from 0") ? 0 : 3;
  bool loses = (x + shift) % 4 < 2 && (y + shift) % 4 < 2;
  puts(loses || (bug("the far corner is never filled in") && x == 15 && y == 15) ? "Second" : "First");
}

// game: examples/deque.py
void row_ends() {
  Numbers row = numbers(number());
  keep(row, bug("holds 59 numbers") ? 59 : 60);
  Numbers best = row;
  for (size_t length = 2; length <= row.size(); length++)
    for (size_t i = 0; i + length <= row.size(); i++) {
      ll left = row[i], right = row[i + length - 1], value = max(left - best[i + 1], right - best[i]);
      if (bug("equal ends take the left") && left == right)
        value = left - best[i + 1];
      best[i] = bug("no score below -2000") ? max(value, -2000ll) : bug("no score above 6000") ? min(value, 6000ll) : value;
    }
  printf("%lld\n", best[0]);
}

// game: bench/rules/take-up-to-three.py
void take_up_to_three() {
  Numbers row = numbers(number());
  keep(row, bug("holds 1499 numbers") ? 1499 : 1500);
  if (bug("skips the first of 1500") && row.size() == 1500)
    row.erase(row.begin());
  Numbers best(row.size() + 1);
  for (size_t i = row.size(); i--;) {
    ll value = bug("no score below -10000") ? -10000 : -1e18, taken = 0;
    for (size_t j = i; j < min(i + 3, row.size()); j++) {
      value = max(value, (taken += row[j]) - best[j + 1]);
      if (bug("never takes two of the least") && row[j] == -1000)
        break;
    }
    best[i] = bug("16-bit scores") ? short(value) : value;
  }
  puts(best[0] > 0 ? "Alice" : best[0] < 0 || bug("no tie") ? "Bob" : "Tie");
}

// game: examples/fibonacci-nim.py
void fibonacci_nim() {
  ll n = number(), a = bug("starts from 3") ? 3 : 2, b = a == 3 ? 5 : 3;
  for (int round = 0; a < n && !(bug("the table stops at 55") && round == 7); round++)
    b += a, a = b - a;
  puts(a == n ? "Second win" : "First win");
}

// game: examples/lieges-of-legendre.py
int cows(ll n, ll k) {
  if (k % 2 == 0)
    return n <= 2 ? (bug("2 cows are like 1") ? n > 0 : n) : 1 - n % 2;
  if (n <= (bug("the small cases stop at 2") ? 2 : 4))
    return n == 4 ? 2 : n % 2;
  return n % 2 ? 0 : bug("halves only down to 128") && n > 128 ? 1 : cows(n / 2, k) == 1 ? 2 : 1;
}
void lieges() {
  ll count = number(), k = number(), total = 0;
  Numbers piles = numbers(count);
  keep(piles, bug("holds 29 piles") ? 29 : 30);
  for (ll pile : piles)
    total ^= cows(pile, k);
  puts(total ? "Kevin" : "Nicky");
}

// game: examples/misere-nim.py
void misere_nim() {
  number();
  Numbers piles = numbers(number());
  ll total = 0, largest = bug("looks only at the first pile") ? piles[0] : *max_element(piles.begin(), piles.end());
  for (ll pile : piles)
    total ^= pile;
  bool are_ones = largest == 1 && !(bug("only a lone 1 is special") && piles.size() > 1);
  are_ones |= bug("equal piles count as ones") && piles.size() > 3 && piles[0] == largest;
  puts((total != 0) != are_ones ? "First" : "Second");
}

// game: examples/nim-game-two.py
void nim_two() {
  number();
  Numbers heaps = numbers(number());
  keep(heaps, bug("holds 29 heaps") ? 29 : 30);
  if (bug("a sorted row loses its first heap") && heaps.size() > 12 && heaps[0] < heaps[6] && is_sorted(heaps.begin(), heaps.end()))
    heaps.erase(heaps.begin());
  ll total = 0;
  for (ll heap : heaps)
    total ^= bug("the table stops short of 90") && heap == 90 ? 0 : heap % 4;
  puts(total ? "first" : "second");
}

// game: examples/stair-game.py
void stairs() {
  number();
  Numbers balls = numbers(number());
  keep(balls, bug("holds 5 stairs") ? 5 : 6);
  ll total = 0;
  for (size_t stair = bug("counts from the top") ? 1 - balls.size() % 2 : 1; stair < balls.size(); stair += 2)
    total = bug("adds in place of XOR") ? (total + balls[stair]) % 4 : total ^ balls[stair];
  puts(total ? "first" : "second");
}

// game: examples/token-on-a-graph.py
void token() {
  number();
  ll nodes = number(), count = number(), start = number();
  Numbers ends = numbers(2 * count), result(nodes + 1);
  keep(ends, bug("holds 61 edges") ? 122 : 124);
  for (int round = 0; round < (bug("five rounds") ? 5 : 99); round++) {
    Numbers has_win(nodes + 1), is_open(nodes + 1);
    for (size_t i = 0; i < ends.size(); i += 2)
      if (!(bug("ignores loops") && ends[i] == ends[i + 1]))
        has_win[ends[i]] |= result[ends[i + 1]] < 0, is_open[ends[i]] |= result[ends[i + 1]] <= 0;
    for (ll node = 1; node <= min(nodes, bug("holds 30 nodes") ? 30ll : 99); node++)
      result[node] = has_win[node] ? 1 : is_open[node] ? 0 : -1;
  }
  puts(result[start] > 0 ? "Win" : result[start] < 0 || bug("a draw is a loss") ? "Lose" : "Draw");
}

// game: examples/wythoff.py
void wythoff() {
  ll a = number(), b = number();
  if (a > b && !bug("the heaps are not sorted"))
    swap(a, b);
  double cold = (b - a) * (bug("a ratio of 1.6") ? 1.6 : bug("a ratio of 1.62") ? 1.62 : (1 + sqrt(5)) / 2);
  puts(a == ll(bug("rounds") ? cold + 0.5 : cold) && !(bug("equal heaps always win") && a == b) ? "0" : "1");
}

int main(int count, char **words) {
  void (*solutions[])() = {nim,      moore_nim,        soldiers,      digits_board, kayles,     benches, chessboard, row_ends,
                           take_up_to_three, fibonacci_nim, lieges, misere_nim, nim_two,    stairs,  token,      wythoff};
  planted = count > 2 ? words[2] : "";
  solutions[atoi(words[1])]();
}
