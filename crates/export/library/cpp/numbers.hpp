// Python's arithmetic.

inline Value floating(double real) {
    Value value(Kind::Float, 0LL);
    return value.real = real, value;
}
inline double real_of(const Value& value) { return value.kind == Kind::Float ? value.real : double(wide_int(value)); }
inline bool has_float(const Value& a, const Value& b) { return a.kind == Kind::Float || b.kind == Kind::Float; }

// Ints have 128 bits, as in a rule file. Those beyond 64 live on the heap.
Value int_from(Wide number, bool has_overflowed = false) {
    if (has_overflowed) fail("an int does not fit in 128 bits");
    if (number == Int(number)) return Int(number);
    WideInt* wide = new WideInt;
    return wide->number = number, Value(Kind::Wide, wide);
}

inline bool are_ints(const Value& a, const Value& b) { return a.kind == Kind::Int && b.kind == Kind::Int; }

Value sum_of(const Value& a, const Value& b) {
    if (a.kind == Kind::Text) return letters_of(a) + letters_of(b);
    if (a.is_array()) {
        Value both = new_array(a.kind == Kind::List ? a.kind : Kind::Tuple, size_of(a) + size_of(b));
        for (const Value& item : items_of(a)) items_of(both).push(item);
        for (const Value& item : items_of(b)) items_of(both).push(item);
        return both;
    }
    if (a.kind == Kind::Dict) return merged_counts(a, b, '+');  // with new_counter
    if (has_float(a, b)) return floating(real_of(a) + real_of(b));  // with floating
    Wide total;
    bool has_overflowed = __builtin_add_overflow(wide_int(a), wide_int(b), &total);
    return int_from(total, has_overflowed);
}

inline Value operator+(const Value& a, const Value& b) {
    Int total;
    return are_ints(a, b) && !__builtin_add_overflow(a.number, b.number, &total) ? Value(total) : sum_of(a, b);
}

Value difference_of(const Value& a, const Value& b) {
    if (a.is_set()) return merged_sets(a, b, '-');  // with new_set
    if (a.kind == Kind::Dict) return merged_counts(a, b, '-');  // with new_counter
    if (has_float(a, b)) return floating(real_of(a) - real_of(b));  // with floating
    Wide difference;
    bool has_overflowed = __builtin_sub_overflow(wide_int(a), wide_int(b), &difference);
    return int_from(difference, has_overflowed);
}

inline Value operator-(const Value& a, const Value& b) {
    Int left;
    return are_ints(a, b) && !__builtin_sub_overflow(a.number, b.number, &left) ? Value(left) : difference_of(a, b);
}
inline Value operator-(const Value& a) {
    if (a.kind == Kind::Float) return floating(-a.real);  // with floating
    if (a.kind == Kind::Dict) return merged_counts(new_counter(), a, '-');  // with new_counter
    return 0 - a;
}

Value product_of(const Value& a, const Value& b) {
    if (b.kind >= Kind::Text && a.is_small_int()) return product_of(b, a);
    if (a.kind == Kind::Text) {
        std::string letters;
        for (Int times = small_int(b); times > 0; times--) letters += letters_of(a);
        return letters;
    }
    if (a.is_array()) {
        Value repeated = new_array(a.kind, size_of(a) * std::min(small_int(b), 1LL << 31));
        for (Int times = b.number; times > 0; times--)
            for (const Value& item : items_of(a)) items_of(repeated).push(item);
        return repeated;
    }
    if (has_float(a, b)) return floating(real_of(a) * real_of(b));  // with floating
    Wide product;
    bool has_overflowed = __builtin_mul_overflow(wide_int(a), wide_int(b), &product);
    return int_from(product, has_overflowed);
}

inline Value operator*(const Value& a, const Value& b) {
    Int product;
    return are_ints(a, b) && !__builtin_mul_overflow(a.number, b.number, &product) ? Value(product) : product_of(a, b);
}

Value operator/(const Value& a, const Value& b) {
    if (!b) fail("division by zero");
    return floating(real_of(a) / real_of(b));
}

// A quotient is rounded down, so a remainder has the sign of the divisor.
Value divided(const Value& a, const Value& b, bool wants_remainder) {
    if (!b) fail("division by zero");
    if (has_float(a, b)) {  // with floating
        double x = real_of(a), y = real_of(b), rest = std::fmod(x, y);  // with floating
        if (rest != 0 && (rest < 0) != (y < 0)) rest += y;  // with floating
        return floating(wants_remainder ? rest : std::round((x - rest) / y));  // with floating
    }  // with floating
    Wide x = wide_int(a), y = wide_int(b);
    if (y == -1) return wants_remainder ? Value(0) : -a;
    bool was_rounded_up = x % y != 0 && (x < 0) != (y < 0);
    return int_from(wants_remainder ? x % y + (was_rounded_up ? y : 0) : x / y - was_rounded_up);
}  // uses operator-

inline Value floor_div(const Value& a, const Value& b) {
    return are_ints(a, b) && a.number >= 0 && b.number > 0 ? Value(a.number / b.number) : divided(a, b, false);
}

inline Value operator%(const Value& a, const Value& b) {
    return are_ints(a, b) && a.number >= 0 && b.number > 0 ? Value(a.number % b.number) : divided(a, b, true);
}

Value power(Value base, const Value& exponent) {
    if (has_float(base, exponent) || wide_int(exponent) < 0)  // with floating
        return floating(std::pow(real_of(base), real_of(exponent)));  // with floating
    if (wide_int(exponent) < 0) fail("a negative exponent");
    Value result = 1;
    for (Wide rest = wide_int(exponent); rest > 0; rest /= 2) {
        if (rest % 2) result = result * base;
        if (rest > 1) base = base * base;
    }
    return result;
}  // uses operator*

Value bitwise(const Value& a, const Value& b, char operation) {
    if (a.is_set()) return merged_sets(a, b, operation);  // with new_set
    if (is_counter(a) && is_counter(b)) return merged_counts(a, b, operation);  // with new_counter
    if (a.kind == Kind::Dict && operation == '|') return add_entries(copied_table(a), b);  // with dict_union
    Wide x = wide_int(a), y = wide_int(b), bits = operation == '&' ? x & y : operation == '|' ? x | y : x ^ y;
    return a.kind == Kind::Bool && b.kind == Kind::Bool ? Value(bits != 0) : int_from(bits);
}

inline Value operator&(const Value& a, const Value& b) {
    return are_ints(a, b) ? Value(a.number & b.number) : bitwise(a, b, '&');
}

inline Value operator|(const Value& a, const Value& b) {
    return are_ints(a, b) ? Value(a.number | b.number) : bitwise(a, b, '|');
}  // uses dict_union

inline Value operator^(const Value& a, const Value& b) {
    return are_ints(a, b) ? Value(a.number ^ b.number) : bitwise(a, b, '^');
}

inline Value operator~(const Value& a) { return a.is_small_int() ? Value(~a.number) : int_from(~wide_int(a)); }

Value shifted(const Value& a, Int count, bool is_to_the_left) {
    if (count < 0) fail("a negative shift count");
    Wide bits = wide_int(a), moved = (unsigned __int128)bits << std::min(count, 127LL);
    if (!is_to_the_left) return int_from(bits >> std::min(count, 127LL));
    return int_from(moved, bits != 0 && (count > 127 || moved >> count != bits));
}

inline Value operator<<(const Value& a, const Value& b) {
    bool is_small = are_ints(a, b) && b.number >= 0 && b.number < 63 && a.number >= 0 && !(a.number >> (63 - b.number));
    return is_small ? Value(a.number << b.number) : shifted(a, small_int(b), true);
}

inline Value operator>>(const Value& a, const Value& b) {
    bool is_small = are_ints(a, b) && b.number >= 0 && b.number < 64;
    return is_small ? Value(a.number >> b.number) : shifted(a, small_int(b), false);
}

// A list, set or dict is changed in place, so that all who share it see the change.
Value& assign_in_place(Value& target, Value result) {
    if (target.kind == Kind::List) {
        items_of(target).cut_to(0);
        for (const Value& item : items_of(result)) items_of(target).push(item);
        return target;
    }
    if (target.kind != Kind::Set && target.kind != Kind::Dict) return target = std::move(result);
    Value key;
    for (Loop loop(target); loop.next(key);)
        if (place_of(table_of(result), key) < 0) remove_key(target, key);
    return add_entries(target, result), target;
}

inline Value& operator+=(Value& a, const Value& b) {
    if (a.kind < Kind::Text) return a = a + b;
    if (a.kind == Kind::Text && a.object->users == 1)
        return letters_of(a) += letters_of(b), a.object->known_hash = 0, a;
    return a.kind == Kind::List ? (extend_list(a, b), a) : assign_in_place(a, a + b);
}  // uses operator+

inline Value& operator-=(Value& a, const Value& b) {
    if (a.kind == Kind::Set && !identical(a, b)) return remove_keys(a, b), a;  // with new_set
    return a.kind < Kind::Text ? a = a - b : assign_in_place(a, a - b);
}  // uses operator-

inline Value& operator*=(Value& a, const Value& b) {
    return a.kind < Kind::Text ? a = a * b : assign_in_place(a, a * b);
}  // uses operator*

inline Value& operator&=(Value& a, const Value& b) {
    return a.kind < Kind::Text ? a = a & b : assign_in_place(a, a & b);
}  // uses operator&

inline Value& operator|=(Value& a, const Value& b) {
    if (a.kind == Kind::Set) return add_entries(a, b), a;
    return a.kind < Kind::Text ? a = a | b : assign_in_place(a, a | b);
}  // uses operator|

inline Value& operator^=(Value& a, const Value& b) {
    return a.kind < Kind::Text ? a = a ^ b : assign_in_place(a, a ^ b);
}  // uses operator^

unsigned __int128 magnitude_of(const Value& number) {
    unsigned __int128 bits = wide_int(number);
    return wide_int(number) < 0 ? -bits : bits;
}

Value Value::bit_length() const {
    unsigned long long high = magnitude_of(*this) >> 64, low = magnitude_of(*this);
    return high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
}

Value Value::bit_count() const {
    return __builtin_popcountll(magnitude_of(*this) >> 64) + __builtin_popcountll(magnitude_of(*this));
}

Value math_isqrt(const Value& number) {
    if (wide_int(number) < 0) fail("the square root of a negative number");
    unsigned __int128 n = wide_int(number), root = std::sqrt((long double)n);
    while (root * root > n) root--;
    while ((root + 1) * (root + 1) <= n) root++;
    return int_from(root);
}

Value truncated(double real) { return std::fabs(real) < 1.7e38 ? int_from(Wide(real)) : int_from(0, true); }

Value int_(const Value& value = {}, const Value& base = {}) {
    if (value.kind == Kind::Float) return truncated(value.real);  // with floating
    if (value.kind != Kind::Text) return is_given(value) ? int_from(wide_int(value)) : Value(0);
    const char* at = letters_of(value).c_str();
    while (std::isspace(*at)) at++;
    int sign = *at == '-' ? -1 : 1, radix = is_given(base) ? small_int(base) : 10, digits = 0;
    at += *at == '-' || *at == '+';
    int mark = *at == '0' ? std::tolower(at[1]) : 0, marked = mark == 'b' ? 2 : mark == 'o' ? 8 : mark == 'x' ? 16 : 10;
    if (radix == 0 || radix == marked) radix = marked, at += marked == 10 ? 0 : 2;
    Wide number = 0;
    for (; std::isalnum(*at) || *at == '_'; at++) {
        if (*at == '_') continue;
        int digit = std::isdigit(*at) ? *at - '0' : std::tolower(*at) - 'a' + 10;
        if (digit >= radix) break;
        if (__builtin_mul_overflow(number, radix, &number) || __builtin_add_overflow(number, sign * digit, &number))
            return int_from(0, true);
        digits++;
    }
    while (std::isspace(*at)) at++;
    if (*at || !digits) fail("a string is not an int");
    return int_from(number);
}

Value float_(const Value& value = {}) {
    if (value.kind != Kind::Text) return floating(is_given(value) ? real_of(value) : 0);
    std::string digits;
    for (char letter : letters_of(value)) digits.append(letter != '_' && letter != ' ', letter);
    char* end;
    double real = std::strtod(digits.c_str(), &end);
    if (*end || digits.empty()) fail("a string is not a number");
    return floating(real);
}

Value math_floor(const Value& x) {
    if (x.kind == Kind::Float) return truncated(std::floor(x.real));  // with floating
    return int_from(wide_int(x));
}

Value math_ceil(const Value& x) {
    if (x.kind == Kind::Float) return truncated(std::ceil(x.real));  // with floating
    return int_from(wide_int(x));
}

Value round(const Value& number) {
    if (number.kind == Kind::Float) return truncated(std::nearbyint(number.real));  // with floating
    return int_from(wide_int(number));
}

Value finite_result(double real) {
    if (std::isnan(real) || real == -HUGE_VAL) fail("a number is outside a function's domain");
    return floating(real);
}

Value math_sqrt(const Value& x) { return finite_result(std::sqrt(real_of(x))); }

Value math_cbrt(const Value& x) { return finite_result(std::cbrt(real_of(x))); }

Value math_exp(const Value& x) { return finite_result(std::exp(real_of(x))); }

Value math_log2(const Value& x) { return finite_result(std::log2(real_of(x))); }

Value math_log10(const Value& x) { return finite_result(std::log10(real_of(x))); }

Value math_log(const Value& x, const Value& base = {}) {
    return finite_result(std::log(real_of(x)) / (is_given(base) ? std::log(real_of(base)) : 1));
}

Value math_pow(const Value& x, const Value& y) { return finite_result(std::pow(real_of(x), real_of(y))); }

Value math_fabs(const Value& x) { return floating(std::fabs(real_of(x))); }

Value math_atan2(const Value& y, const Value& x) { return floating(std::atan2(real_of(y), real_of(x))); }

Value math_hypot(const Value& x, const Value& y) { return floating(std::hypot(real_of(x), real_of(y))); }

const Value math_inf = floating(HUGE_VAL);

const Value math_pi = floating(3.141592653589793);

const Value math_e = floating(2.718281828459045);

const Value sys_maxsize = 9223372036854775807LL;

inline Value operator+(const Value& a) {
    if (a.kind == Kind::Dict) return merged_counts(new_counter(), a, '+');  // with new_counter
    return a.kind == Kind::Bool ? Value(a.number) : a;
}
