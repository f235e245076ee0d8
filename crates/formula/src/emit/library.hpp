// The functions that a formula may call. A formula takes along only those it needs.
// A blank line parts them, and each stands below those that it calls.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <set>
#include <string>
#include <tuple>
#include <vector>

template <class A, class B> auto modulo(A a, B b) -> decltype(a + b) {
    return b == 0 ? a : a % b < 0 ? a % b + b : a % b;
}

template <class A, class B> auto quotient(A a, B b) -> decltype(a + b) {
    return b == 0 ? 0 : a / b - (a % b < 0);
}

template <class A> bool is_among(A n, std::initializer_list<long long> values) {
    return std::find(values.begin(), values.end(), n) != values.end();
}

inline long long descent(long long a, long long b) {
    // Equal steps are taken at once.
    while (a > 0 && b > 0 && a % b != 0) {
        long long step = a / b + 1;
        a -= step * std::max(a % b / step, 1LL);
    }
    return b > 0 ? std::max(a, 0LL) : 0;
}

inline long long common_divisor(long long a, long long b) {
    return b == 0 ? std::llabs(a) : common_divisor(b, a % b);
}

inline long long bit_length(long long n) { return n > 0 ? 64 - __builtin_clzll(n) : 0; }

inline long long bit_count(long long n) { return n > 0 ? __builtin_popcountll(n) : 0; }

inline long long lowest_bit(long long n) { return n > 0 ? n & -n : 0; }

inline long long trailing_zeros(long long n) { return n > 0 ? __builtin_ctzll(n) : 0; }

inline long long odd_part(long long n) { return n > 0 ? n / (n & -n) : 0; }

inline bool is_power_of_two(long long n) { return n > 0 && (n & (n - 1)) == 0; }

inline long long digit_sum(long long n) { return n > 0 ? n % 10 + digit_sum(n / 10) : 0; }

inline __int128 wide_root(__int128 n) {
    unsigned __int128 root = 0;
    for (int bit = 63; bit >= 0 && n > 0; bit--) {
        unsigned __int128 larger = root | 1ULL << bit;
        if (larger * larger <= (unsigned __int128)n) root = larger;
    }
    return root;
}

inline long long square_root(long long n) { return wide_root(n); }

inline bool is_square(__int128 n) { return wide_root(n) * wide_root(n) == n; }

inline long long triangular_root(long long n) { return n > 0 ? (wide_root((__int128)8 * n + 1) - 1) / 2 : 0; }

inline bool is_triangular(long long n) { return is_square((__int128)8 * n + 1); }

inline bool is_prime(long long n) {
    // Miller-Rabin with these bases is exact in 64 bits.
    const long long bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    if (n < 2) return false;
    for (long long base : bases)
        if (n % base == 0) return n == base;
    long long twos = trailing_zeros(n - 1);
    for (long long base : bases) {
        __int128 power = 1, square = base;
        for (long long rest = (n - 1) >> twos; rest > 0; rest /= 2, square = square * square % n)
            if (rest % 2) power = power * square % n;
        bool passes = power == 1;
        for (long long k = 0; k < twos; k++, power = power * power % n) passes = passes || power == n - 1;
        if (!passes) return false;
    }
    return true;
}

inline long long count_factors(long long n, bool with_repeats) {
    // Trial division up to the cube root leaves 1, a prime, or a product of two.
    long long count = 0;
    for (long long divisor = 2; divisor * divisor <= n / divisor; divisor += 1 + divisor % 2)
        for (bool first = true; n % divisor == 0; n /= divisor, first = false) count += first || with_repeats;
    if (n <= 1) return count;
    return count + (is_prime(n) || (!with_repeats && is_square(n)) ? 1 : 2);
}

inline long long prime_factors(long long n) { return count_factors(n, true); }

inline long long distinct_prime_factors(long long n) { return count_factors(n, false); }

inline long long smallest_fibonacci(long long n) {
    if (n <= 0) return 0;
    __int128 term = 1, following = 2;
    while (following <= n) following += term, term = following - term;
    while (term != n) {
        if (term < n) n -= term;
        term = following - term, following -= term;
    }
    return n;
}

inline long long beatty(long long n, long long add, long long root) {
    // n * (add + sqrt(root)) / 2, rounded down, without floating point.
    return n > 0 ? ((__int128)add * n + wide_root((__int128)root * n * n)) / 2 : 0;
}

inline std::vector<long long> terms_up_to(long long n, std::vector<long long> terms,
                                          const std::vector<long long>& weights, long long add, long long divide) {
    // The weights apply to the last term, the one before it, and so on.
    while (terms.back() <= n) {
        __int128 total = add;
        for (std::size_t k = 0; k < weights.size(); k++) total += (__int128)weights[k] * terms[terms.size() - 1 - k];
        if (total / divide > n) break;
        terms.push_back(total / divide);
    }
    while (!terms.empty() && terms.back() > n) terms.pop_back();
    return terms;
}

inline bool is_term(long long n, const std::vector<long long>& seeds, const std::vector<long long>& weights,
                    long long add, long long divide) {
    std::vector<long long> terms = terms_up_to(n, seeds, weights, add, divide);
    return !terms.empty() && terms.back() == n;
}

inline std::vector<long long> codes(const std::string& text) {
    return std::vector<long long>(text.begin(), text.end());
}

inline std::vector<long long> digits(const std::string& text) {
    std::vector<long long> values;
    for (char character : text) values.push_back(character - '0');
    return values;
}

template <class Items> std::vector<long long> runs(const Items& items) {
    std::vector<long long> lengths;
    for (std::size_t k = 0; k < items.size(); k++) {
        if (k == 0 || items[k] != items[k - 1]) lengths.push_back(0);
        lengths.back()++;
    }
    return lengths;
}

template <class Items> std::vector<long long> runs_of(const Items& items, long long wanted) {
    std::vector<long long> lengths;
    for (std::size_t k = 0; k < items.size(); k++) {
        if (items[k] != wanted) continue;
        if (k == 0 || items[k - 1] != wanted) lengths.push_back(0);
        lengths.back()++;
    }
    return lengths;
}

template <class Items> std::vector<long long> places_of(const Items& items, long long wanted) {
    std::vector<long long> places;
    for (std::size_t k = 0; k < items.size(); k++)
        if (items[k] == wanted) places.push_back(k);
    return places;
}

inline std::vector<long long> lengths_of(const std::string& lines) {
    std::vector<long long> lengths{0};
    for (char letter : lines) letter == '\n' ? lengths.push_back(0) : void(lengths.back()++);
    return lengths;
}

template <class Items> std::vector<long long> echoes(const Items& items, std::size_t distance) {
    std::vector<long long> lengths;
    for (std::size_t k = 0; k + distance < items.size(); k++) {
        if (items[k] != items[k + distance]) continue;
        if (k == 0 || items[k - 1] != items[k - 1 + distance]) lengths.push_back(0);
        lengths.back()++;
    }
    return lengths;
}

template <class Function> std::vector<long long> branches(const std::vector<long long>& depths, Function worth) {
    // From the last vertex back, so that its children are done before it.
    std::vector<std::vector<long long>> waiting(depths.size() + 2);
    for (std::size_t k = depths.size(); k-- > 0;) {
        std::vector<long long>& below = waiting[depths[k] + 1];
        waiting[depths[k]].push_back(worth(std::vector<long long>(below.rbegin(), below.rend())));
        below.clear();
    }
    return std::vector<long long>(waiting[1].rbegin(), waiting[1].rend());
}

inline std::vector<long long> sorted(std::vector<long long> items) {
    std::sort(items.begin(), items.end());
    return items;
}

inline std::vector<long long> reversed(const std::vector<long long>& items) {
    return std::vector<long long>(items.rbegin(), items.rend());
}

inline std::vector<long long> gaps(std::vector<long long> items, long long origin) {
    for (std::size_t k = items.size(); k-- > 0;) items[k] -= k > 0 ? items[k - 1] : origin;
    return items;
}

inline std::vector<long long> alternate(const std::vector<long long>& items, std::size_t first) {
    std::vector<long long> chosen;
    for (std::size_t k = first; k < items.size(); k += 2) chosen.push_back(items[k]);
    return chosen;
}

template <class Function> std::vector<long long> mapped(std::vector<long long> items, Function function) {
    for (std::size_t k = 0; k < items.size(); k++) items[k] = function(items[k], k);
    return items;
}

template <class Items> long long length_of(const Items& items) { return items.size(); }

inline long long xor_of(const std::vector<long long>& items) {
    long long total = 0;
    for (long long item : items) total ^= item;
    return total;
}

inline __int128 sum_of(const std::vector<long long>& items) {
    __int128 total = 0;
    for (long long item : items) total += item;
    return total;
}

inline __int128 alternating_sum_of(const std::vector<long long>& items) {
    __int128 total = 0;
    for (std::size_t k = 0; k < items.size(); k++) total += k % 2 == 0 ? items[k] : -__int128(items[k]);
    return total;
}

inline __int128 halves_of(const std::vector<long long>& items) {
    __int128 total = 0;
    for (std::size_t k = 0; k < items.size(); k++) total += 2 * k < items.size() ? items[k] : -__int128(items[k]);
    return total;
}

inline long long min_of(const std::vector<long long>& items) {
    return items.empty() ? 0 : *std::min_element(items.begin(), items.end());
}

inline long long max_of(const std::vector<long long>& items) {
    return items.empty() ? 0 : *std::max_element(items.begin(), items.end());
}

inline long long mex_of(const std::vector<long long>& items) {
    std::set<long long> taken(items.begin(), items.end());
    long long least = 0;
    while (taken.count(least)) least++;
    return least;
}

inline long long diameter_of(const std::vector<long long>& depths) {
    long long longest = 0;
    auto height = [&](std::vector<long long> below) {
        below.resize(below.size() + 2);
        std::sort(below.rbegin(), below.rend());
        longest = std::max(longest, below[0] + below[1]);
        return below[0] + 1;
    };
    height(branches(depths, height));
    return longest;
}

inline long long first_of(const std::vector<long long>& items) { return items.empty() ? 0 : items.front(); }

inline long long last_of(const std::vector<long long>& items) { return items.empty() ? 0 : items.back(); }

inline long long gcd_of(const std::vector<long long>& items) {
    long long divisor = 0;
    for (long long item : items) divisor = common_divisor(divisor, item);
    return divisor;
}

inline long long count_of_min(const std::vector<long long>& items) {
    return std::count(items.begin(), items.end(), min_of(items));
}

inline long long place_of_min(const std::vector<long long>& items) {
    return std::min_element(items.begin(), items.end()) - items.begin();
}

inline long long count_of_max(const std::vector<long long>& items) {
    return std::count(items.begin(), items.end(), max_of(items));
}

inline long long place_of_max(const std::vector<long long>& items) {
    return std::max_element(items.begin(), items.end()) - items.begin();
}

inline long long distinct_of(const std::vector<long long>& items) {
    return std::set<long long>(items.begin(), items.end()).size();
}

inline long long leading_of(const std::vector<long long>& items) {
    return std::find(items.begin(), items.end(), 0) - items.begin();
}

inline long long inversions_of(const std::vector<long long>& items) {
    long long count = 0;
    for (std::size_t k = 0; k < items.size(); k++)
        for (std::size_t earlier = 0; earlier < k; earlier++) count += items[earlier] > items[k];
    return count;
}

inline bool columns_divide(const std::vector<long long>& items, long long modulus) {
    for (int bit = 0; bit < 64; bit++) {
        long long column = 0;
        for (long long item : items) column += item >> bit & 1;
        if (column % modulus != 0) return false;
    }
    return true;
}

inline bool is_palindrome(const std::vector<long long>& items) {
    return std::equal(items.begin(), items.end(), items.rbegin());
}
