// Equality, order and hashes, and the sets and dicts that rest on them.

bool equal(const Value& a, const Value& b);
inline unsigned mixed(unsigned long long bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 32; }
unsigned hash_of_object(const Value& value);
// Neighbouring ints get neighbouring slots, which keeps a search over them in the cache.
inline unsigned hash_of(const Value& value) {
    return value.kind < Kind::Float ? mixed(value.number >> 3) + (value.number & 7) : hash_of_object(value);
}
unsigned hash_of_object(const Value& value) {
    if (value.kind == Kind::Float)  // with floating
        return hash_of(std::fabs(value.real) < 1e38 ? truncated(value.real) : None);  // with floating
    unsigned long long hash = value.object->known_hash;
    if (hash) return hash;
    if (value.kind == Kind::Wide) hash = mixed(wide_int(value) >> 64) + wide_int(value);
    else if (value.kind == Kind::Text) hash = std::hash<std::string>()(letters_of(value));
    else if (value.is_array() && value.kind != Kind::List)
        for (const Value& item : items_of(value)) hash = (hash + hash_of(item) + 1) * 0xff51afd7ed558ccd;
    else if (value.kind == Kind::FrozenSet)
        for (const Value& key : table_of(value).keys) hash += is_given(key) ? mixed(hash_of(key) + 0x5bd1e995) : 0;
    else if (value.kind != Kind::Function) fail("a list, set or dict cannot be a key");
    return value.object->known_hash = mixed(hash) | 1u << 31;
}
// The place of a key in `table.keys`, or -1.
Int place_of(const Table& table, const Value& key) {
    auto is_at = [&](Int place) {
        const Value& known = table.keys[place];
        return are_ints(known, key) ? known.number == key.number : equal(known, key);
    };
    if (table.slots.empty()) {
        for (Int place = 0; place < table.keys.size(); place++)
            if (is_at(place)) return place;
        return -1;
    }
    unsigned hash = hash_of(key), mask = table.slots.size() - 1;
    for (unsigned at = hash & mask; table.slots[at]; at = (at + 1) & mask)
        if (table.slots[at] >> 32 == hash && is_at(unsigned(table.slots[at]) - 1)) return unsigned(table.slots[at]) - 1;
    return -1;
}
bool is_subset(const Value& a, const Value& b) {
    const Table &x = table_of(a), &y = table_of(b);
    for (Int place = 0; place < x.keys.size(); place++) {
        if (!is_given(x.keys[place])) continue;
        Int other = place_of(y, x.keys[place]);
        if (other < 0 || (a.kind == Kind::Dict && !equal(x.values[place], y.values[other]))) return false;
    }
    return true;
}
bool equal(const Value& a, const Value& b) {
    if (identical(a, b)) return true;
    if (a.kind < Kind::Bool || b.kind < Kind::Bool) return false;
    if (a.kind <= Kind::Wide && b.kind <= Kind::Wide && has_float(a, b))  // with floating
        return real_of(a) == real_of(b);  // with floating
    if (a.kind <= Kind::Wide && b.kind <= Kind::Wide) return wide_int(a) == wide_int(b);
    if (a.is_array() && b.is_array() && (a.kind == Kind::List) == (b.kind == Kind::List))
        return std::equal(items_of(a).begin(), items_of(a).end(), items_of(b).begin(), items_of(b).end(), equal);
    if (a.kind != b.kind && !(a.is_set() && b.is_set())) return false;
    if (a.is_table()) return size_of(a) == size_of(b) && is_subset(a, b);
    if (a.kind == Kind::Range) return equal(array_of(Kind::List, a), array_of(Kind::List, b));
    return a.kind == Kind::Text && letters_of(a) == letters_of(b);
}

inline bool operator==(const Value& a, const Value& b) { return are_ints(a, b) ? a.number == b.number : equal(a, b); }

inline bool operator!=(const Value& a, const Value& b) { return are_ints(a, b) ? a.number != b.number : !equal(a, b); }

// -1, 0 or 1; and 2 for sets of which neither holds the other.
int order_of(const Value& a, const Value& b) {
    auto sign = [](auto x, auto y) { return x < y ? -1 : x > y ? 1 : 0; };
    if (identical(a, b)) return 0;
    if (a.kind == Kind::Text) return sign(letters_of(a).compare(letters_of(b)), 0);
    if (a.is_array()) {
        const Items &x = items_of(a), &y = items_of(b);
        for (Int index = 0; index < x.size() && index < y.size(); index++)
            if (int order = order_of(x[index], y[index])) return order;
        return sign(x.size(), y.size());
    }
    if (a.is_set()) return is_subset(a, b) ? sign(size_of(a), size_of(b)) : is_subset(b, a) ? 1 : 2;  // with new_set
    if (has_float(a, b)) return sign(real_of(a), real_of(b));  // with floating
    return sign(wide_int(a), wide_int(b));
}

inline bool operator<(const Value& a, const Value& b) {
    return are_ints(a, b) ? a.number < b.number : order_of(a, b) < 0;
}

inline bool operator<=(const Value& a, const Value& b) {
    return are_ints(a, b) ? a.number <= b.number : order_of(a, b) <= 0;
}

inline bool operator>(const Value& a, const Value& b) {
    return are_ints(a, b) ? a.number > b.number : order_of(b, a) < 0;
}

inline bool operator>=(const Value& a, const Value& b) {
    return are_ints(a, b) ? a.number >= b.number : order_of(b, a) <= 0;
}

void add_slot(Table& table, unsigned long long slot) {
    std::size_t mask = table.slots.size() - 1, at = slot >> 32 & mask;
    while (table.slots[at]) at = (at + 1) & mask;
    table.slots[at] = slot;
}
// Drops the removed keys, and makes slots for as many keys again.
void reindex(Table& table) {
    Int kept = 0, slots = 32;
    for (Int place = 0; place < table.keys.size(); place++) {
        if (!is_given(table.keys[place])) continue;
        if (table.values.size()) std::swap(table.values[kept], table.values[place]);
        std::swap(table.keys[kept++], table.keys[place]);
    }
    table.keys.cut_to(kept), table.values.cut_to(kept), table.oldest = 0;
    while (slots < 2 * kept + 8) slots *= 2;
    table.slots = {}, table.slots.shrink_to_fit(), table.slots.resize(slots);
    for (Int place = 0; place < kept; place++) add_slot(table, (0ULL + hash_of(table.keys[place])) << 32 | (place + 1));
}
// The place of a key, which is added if it is new.
Int add_key(const Value& owner, const Value& key) {
    Table& table = table_of(owner);
    if (Int known = place_of(table, key); known >= 0) return known;
    if (table.keys.size() >= (table.slots.empty() ? 12 : Int(table.slots.size() / 3 * 2))) reindex(table);
    table.keys.push(key), table.size++;
    if (owner.kind == Kind::Dict) table.values.push(omitted);
    if (!table.slots.empty()) add_slot(table, (0ULL + hash_of(key)) << 32 | table.keys.size());
    return table.keys.size() - 1;
}

// Gives the key's value in a dict, or `omitted` if there is no such key.
Value remove_key(const Value& owner, const Value& key) {
    Table& table = table_of(owner);
    Int place = place_of(table, key);
    if (place < 0) return omitted;
    table.keys[place] = omitted, table.size--;
    while (table.oldest < table.keys.size() && !is_given(table.keys[table.oldest])) table.oldest++;
    return owner.kind == Kind::Dict ? std::move(table.values[place]) : None;
}

void remove_keys(const Value& owner, const Value& keys) {
    Value key;
    for (Loop loop(keys); loop.next(key);) remove_key(owner, key);
}

void clear_table(Table& table) {
    table.keys.cut_to(0), table.values.cut_to(0), table.slots.clear();
    table.size = table.oldest = 0;
}

void put(const Value& dict, const Value& key, Value value) {
    Int place = add_key(dict, key);
    table_of(dict).values[place] = std::move(value);
}

// Adds keys to a set; and to a dict, pairs or the entries of another.
Value add_entries(const Value& owner, const Value& source) {
    Value item;
    for (Loop loop(source); is_given(source) && loop.next(item);) {
        if (owner.kind != Kind::Dict) add_key(owner, item);
        else if (source.kind == Kind::Dict) put(owner, item, table_of(source).values[loop.index - 1]);
        else if (item = array_of(Kind::Tuple, item); size_of(item) != 2) fail("a dict is made of pairs");
        else put(owner, items_of(item)[0], items_of(item)[1]);
    }
    return owner;
}

Value copied_table(const Value& source) {
    Value copy(source.kind, new Table);
    table_of(copy).factory = table_of(source).factory;
    return add_entries(copy, source);
}

// `|` also joins dicts.
struct dict_union;

Value new_set(Kind kind = Kind::Set) { return Value(kind, new Table); }

Value set(const Value& source = {}) { return add_entries(new_set(), source); }

Value frozenset(const Value& source = {}) {
    return source.kind == Kind::FrozenSet ? source : add_entries(new_set(Kind::FrozenSet), source);
}

Value set_of(std::initializer_list<Value> keys) {
    Value made = new_set();
    for (const Value& key : keys) add_key(made, key);
    return made;
}

Value merged_sets(const Value& a, const Value& b, char operation) {
    if (!b.is_table()) return merged_sets(a, set(b), operation);
    Value merged = new_set(a.kind), key;
    for (Loop loop(a); loop.next(key);)
        if (operation == '|' || (place_of(table_of(b), key) >= 0) == (operation == '&')) add_key(merged, key);
    for (Loop loop(b); (operation == '|' || operation == '^') && loop.next(key);)
        if (place_of(table_of(a), key) < 0) add_key(merged, key);
    return merged;
}

// What a `**named` parameter gets: a dict.
using Keywords = Value;

Value dict_of(std::initializer_list<std::pair<Value, Value>> entries) {
    Value made(Kind::Dict, new Table);
    for (const auto& [key, value] : entries) put(made, key, value);
    return made;
}

Value dict(const Value& source = {}, const Keywords& named = {}) {
    return add_entries(add_entries(Value(Kind::Dict, new Table), source), named);
}

Value collections_defaultdict(const Value& factory = {}, const Value& source = {}) {
    Value made = dict(source);
    if (factory.kind == Kind::Function) table_of(made).factory = factory;
    return made;
}

inline bool is_counter(const Value& v) { return v.kind == Kind::Dict && table_of(v).factory.is_small_int(); }

Value new_counter() {
    Value made(Kind::Dict, new Table);
    return table_of(made).factory = 0, made;
}

Value merged_counts(const Value& a, const Value& b, char operation) {
    Value merged = new_counter(), key;
    auto count_in = [&](const Value& counter) {
        Int place = place_of(table_of(counter), key);
        return place < 0 ? 0 : small_int(table_of(counter).values[place]);
    };
    for (Loop loop(add_entries(copied_table(a), b)); loop.next(key);) {
        Int x = count_in(a), y = count_in(b), extreme = operation == '|' ? std::max(x, y) : std::min(x, y);
        Int count = operation == '+' ? x + y : operation == '-' ? x - y : extreme;
        if (count > 0) put(merged, key, count);
    }
    return merged;
}

Value Value::add(const Value& key) const { return add_key(*this, key), None; }

Value Value::discard(const Value& key) const { return remove_key(*this, key), None; }

Value Value::get(const Value& key, const Value& default_ = {}) const {
    Int place = place_of(table_of(*this), key);
    return place >= 0 ? table_of(*this).values[place] : is_given(default_) ? default_ : None;
}

Value Value::keys() const { return table_of(*this), Value(Kind::Set, object); }  // uses new_set

Value Value::values() const {
    Value all = new_array(Kind::List, size_of(*this)), key;
    for (Loop loop(*this); loop.next(key);) items_of(all).push(table_of(*this).values[loop.index - 1]);
    return all;
}

Value Value::items() const {
    Value all = new_array(Kind::List, size_of(*this)), key;
    for (Loop loop(*this); loop.next(key);)
        items_of(all).push(array_of(Kind::Tuple, {key, table_of(*this).values[loop.index - 1]}));
    return all;
}
