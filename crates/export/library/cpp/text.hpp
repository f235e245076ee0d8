// Strings, which hold ASCII.

Value digits_of(const Value& number, const Value& base) {
    std::string digits;
    for (auto rest = magnitude_of(number); rest > 0 || digits.empty(); rest /= small_int(base))
        digits += "0123456789abcdef"[int(rest % small_int(base))];
    return std::string(digits.rbegin(), digits.rend());
}

// `style` is "f", "e" or "g", as for printf.
Value real_digits(const Value& number, const Value& precision, const Value& style) {
    std::string digits(400 + small_int(precision), ' '), pattern = "%.*" + letters_of(style);
    digits.resize(std::snprintf(&digits[0], digits.size(), pattern.c_str(), int(precision.number), real_of(number)));
    return digits;
}

// The fewest digits that read back as the same number.
std::string shortest_digits(const Value& number) {
    int precision = 0;
    auto digits = [&] { return std::string(letters_of(real_digits(number, precision, "e"))); };
    while (precision < 16 && std::strtod(digits().c_str(), nullptr) != number.real) precision++;
    int exponent = std::isfinite(number.real) ? std::atoi(digits().c_str() + digits().find('e') + 1) : 99;
    if (exponent < -4 || exponent > 15) return digits();
    return letters_of(real_digits(number, std::max(precision - exponent, 1), "f"));
}

void write_repr(std::string& out, const Value& value) {
    if (value.kind <= Kind::None) out += "None";
    else if (value.kind == Kind::Ending) out += value.number == 1 ? "WIN" : value.number == 2 ? "LOSS" : "DRAW";
    else if (value.kind == Kind::Bool) out += value.number ? "True" : "False";
    else if (value.kind == Kind::Float) out += shortest_digits(value);  // with floating
    else if (value.kind <= Kind::Wide) out += (wide_int(value) < 0 ? "-" : "") + letters_of(digits_of(value, 10));
    else if (value.kind == Kind::Text) {
        const std::string& letters = letters_of(value);
        char mark = letters.find('\'') != letters.npos && letters.find('"') == letters.npos ? '"' : '\'';
        out += mark;
        for (char c : letters) {
            if (c == mark || c == '\\' || c == '\n' || c == '\t') out += '\\';
            out += c == '\n' ? 'n' : c == '\t' ? 't' : c;
        }
        out += mark;
    } else if (value.kind >= Kind::Function) out += std::to_string(value.number);
    else if (value.is_set() && !value) out += value.kind == Kind::Set ? "set()" : "frozenset()";
    else {
        if (value.kind == Kind::FrozenSet) out += "frozenset(";
        out += value.is_table() ? "{" : value.kind < Kind::List ? "(" : "[";
        Value item;
        Int count = 0;
        for (Loop loop(value); loop.next(item);) {
            out += count++ ? ", " : "", write_repr(out, item);
            if (value.kind == Kind::Dict) out += ": ", write_repr(out, table_of(value).values[loop.index - 1]);
        }
        if (value.kind < Kind::List) out += count == 1 ? ",)" : ")";
        else out += value.kind == Kind::FrozenSet ? "})" : value.is_table() ? "}" : "]";
    }
}

Value repr(const Value& value) {
    std::string out;
    return write_repr(out, value), out;
}

Value str(const Value& value = {}) { return value.kind == Kind::Text ? value : is_given(value) ? repr(value) : ""; }

// An f-string.
Value text_of(std::initializer_list<Value> pieces) {
    std::string out;
    for (const Value& piece : pieces) out += letters_of(str(piece));
    return out;
}

Value ord(const Value& letter) {
    if (size_of(letter) != 1) fail("ord needs one character");
    return int(letters_of(letter)[0]);
}

Value chr(const Value& code) {
    if (small_int(code) < 0 || code.number > 127) fail("a character is not ASCII");
    return std::string(1, char(code.number));
}

Value Value::join(const Value& pieces) const {
    std::string out;
    Value piece;
    Int count = 0;
    for (Loop loop(pieces); loop.next(piece); out += letters_of(piece))
        if (count++) out += letters_of(*this);
    return out;
}

// The first or last place of `part` in `whole[start:stop]`, or -1.
Int place_in_text(const Value& whole, const Value& part, const Value& start, const Value& stop, bool is_last) {
    Slice within(size_of(whole), start, stop, None);
    std::string_view letters = std::string_view(letters_of(whole)).substr(within.start, within.size);
    std::size_t place = is_last ? letters.rfind(letters_of(part)) : letters.find(letters_of(part));
    bool is_past_the_end = start.kind > Kind::None && wide_int(start) > size_of(whole);
    return place == letters.npos || is_past_the_end ? -1 : within.start + place;
}

Value Value::find(const Value& part, const Value& start = {}, const Value& stop = {}) const {
    return place_in_text(*this, part, start, stop, false);
}

Value Value::rfind(const Value& part, const Value& start = {}, const Value& stop = {}) const {
    return place_in_text(*this, part, start, stop, true);
}

Value Value::count(const Value& wanted, const Value& start = {}, const Value& stop = {}) const {
    Int found = 0;
    Value item;
    if (kind != Kind::Text) {
        for (Loop loop(*this); loop.next(item);) found += item == wanted;
        return found;
    }
    Int stride = std::max(size_of(wanted), 1LL);
    Slice within(size_of(*this), start, stop, None);
    std::string_view letters = std::string_view(letters_of(*this)).substr(within.start, within.size);
    for (std::size_t at = 0; (at = letters.find(letters_of(wanted), at)) != letters.npos; at += stride) found++;
    return found;
}  // uses operator==

Value Value::replace(const Value& old, const Value& new_, const Value& count = {}) const {
    const std::string &letters = letters_of(*this), &part = letters_of(old);
    std::string out;
    Int left = is_given(count) ? small_int(count) : -1;
    for (std::size_t at = 0; at <= letters.size();) {
        bool is_found = left != 0 && letters.compare(at, part.size(), part) == 0;
        if (is_found) out += letters_of(new_), at += part.size(), left--;
        if (!is_found || part.empty()) out.append(letters, at++, 1);
    }
    return out;
}

Value Value::split(const Value& sep = {}, const Value& maxsplit = {}) const {
    const char* spaces = " \t\n\r\v\f";
    std::string_view rest = letters_of(*this);
    Value pieces = new_array(Kind::List, 0);
    if (sep.kind == Kind::Text && !sep) fail("the separator is empty");
    for (Int left = is_given(maxsplit) ? small_int(maxsplit) : -1;; left--) {
        if (!sep) rest.remove_prefix(std::min(rest.find_first_not_of(spaces), rest.size()));
        std::size_t end = left == 0 ? rest.npos : sep ? rest.find(letters_of(sep)) : rest.find_first_of(spaces);
        if (sep || !rest.empty()) items_of(pieces).push(rest.substr(0, end));
        if (end == rest.npos) return pieces;
        rest.remove_prefix(end + (sep ? size_of(sep) : 1));
    }
}

const Value string_ascii_lowercase = "abcdefghijklmnopqrstuvwxyz";

const Value string_ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const Value string_ascii_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

const Value string_digits = "0123456789";

const Value sys_stderr = None;
