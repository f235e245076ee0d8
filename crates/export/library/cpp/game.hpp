// What a rule file imports from `grundy`, and what the search needs of the machine. `game.py` is its twin.

const Value WIN(Kind::Ending, 1LL), LOSS(Kind::Ending, 2LL), DRAW(Kind::Ending, 3LL);

Value split(const Arguments& parts) {
    Value flat = new_array(Kind::Split, size_of(parts));
    for (const Value& part : items_of(parts))
        part.kind == Kind::Split ? extend_list(flat, part) : items_of(flat).push(part);
    return flat;
}

const unsigned split_type = type_of(Kind::Split);

Value move(const Value& to, const Value& name = {}, const Value& points = {}, const Value& again = {}) {
    return array_of(Kind::Move, {to, is_given(name) ? name : None, is_given(points) ? points : 0, bool(again)});
}

const unsigned move_type = type_of(Kind::Move);

Value case_(const Value& start, const Value& player = {}, const Keywords& constants = {}) {
    return array_of(Kind::Case, {start, is_given(player) ? player : 0, dict(constants)});
}

const unsigned case_type = type_of(Kind::Case);

// A position as a key: lists become tuples, and sets frozensets.
Value frozen(const Value& position) {
    if (position.kind == Kind::Float) return truncated(position.real);  // with floating
    if (position.is_set()) return frozenset(position);  // with new_set
    if (!position.is_array() || position.object->known_hash) return position;
    const Items& items = items_of(position);
    Value copy = position.kind == Kind::Tuple ? position : array_of(Kind::Tuple, position);
    for (Int index = 0; index < items.size(); index++) {
        if (items[index].kind < Kind::Float) continue;
        Value item = frozen(items[index]);
        if (identical(item, items[index])) continue;
        if (identical(copy, position)) copy = array_of(Kind::Tuple, position);
        items_of(copy)[index] = item;
    }
    return copy;
}

// None, then numbers, strings, tuples and frozensets.
bool comes_first(const Value& a, const Value& b) {
    auto rank = [](const Value& v) { return v.kind == Kind::Wide || v.is_small_int() ? Kind::Int : v.kind; };
    if (rank(a) != rank(b)) return rank(a) < rank(b);
    if (a.kind <= Kind::Text) return order_of(a, b) < 0;
    const Items &x = a.is_set() ? table_of(a).keys : items_of(a), &y = a.is_set() ? table_of(b).keys : items_of(b);
    return std::lexicographical_compare(x.begin(), x.end(), y.begin(), y.end(), comes_first);
}
// `moves` sees the frozensets of a position sorted.
Value with_sorted_sets(const Value& position) {
    if (!position.is_array() && !position.is_set()) return position;
    Value copy = array_of(Kind::Tuple, position);
    bool is_same = true;
    for (Value& item : items_of(copy)) {
        Value sorted_item = with_sorted_sets(item);
        is_same &= identical(sorted_item, item), item = sorted_item;
    }
    Value *begin = items_of(copy).begin(), *end = items_of(copy).end();
    if (is_same && (position.is_array() || std::is_sorted(begin, end, comes_first))) return position;
    return position.is_array() ? copy : (std::sort(begin, end, comes_first), frozenset(copy));
}

Value read_words() {
    std::string input;
    for (char buffer[1 << 16]; std::size_t size = std::fread(buffer, 1, sizeof buffer, stdin);)
        input.append(buffer, size);
    Value words = new_array(Kind::List, 0);
    for (std::size_t start = 0, at = 0; at <= input.size(); at++) {
        if (input[at] & 0x80) fail("the input is not ASCII");
        if (input[at] > ' ') continue;
        if (at > start) items_of(words).push(std::string_view(input).substr(start, at - start));
        start = at + 1;
    }
    return words;
}

Value write_output(const Value& text) { return std::fwrite(letters_of(text).data(), 1, size_of(text), stdout), None; }

Value write_error(const Value& text) { return std::fwrite(letters_of(text).data(), 1, size_of(text), stderr), None; }

Value give_up(const Value& why) { fail(letters_of(why).c_str()); }

// Linux allows a stack of 8 MB, so the program moves to a larger one. Only the part that is used takes memory.
void run_on_a_large_stack(void (*program)()) {
#if defined(__linux__) && defined(__GLIBC__)
    static ucontext_t caller, callee;
    for (std::size_t bytes : {1 << 30, 1 << 26}) {
        if (getcontext(&callee) != 0 || !(callee.uc_stack.ss_sp = std::malloc(bytes))) continue;
        callee.uc_stack.ss_size = bytes, callee.uc_link = &caller;
        makecontext(&callee, program, 0);
        swapcontext(&caller, &callee);
        return;
    }
#endif
    program();
}
