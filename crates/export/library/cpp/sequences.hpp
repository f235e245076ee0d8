// Items, slices and unpacking, and the methods that change a list.

inline Value tuple_of(std::initializer_list<Value> items) { return array_of(Kind::Tuple, items); }

inline Value list_of(std::initializer_list<Value> items) { return array_of(Kind::List, items); }

Value tuple(const Value& source = {}) {
    return source.kind == Kind::Tuple ? source : is_given(source) ? array_of(Kind::Tuple, source) : tuple_of({});
}

Value list(const Value& source = {}) { return is_given(source) ? array_of(Kind::List, source) : list_of({}); }

inline Value len(const Value& value) { return size_of(value); }

Value range(const Value& start, const Value& stop = {}, const Value& step = {}) {
    Range* made = new Range;
    made->start = is_given(stop) ? small_int(start) : 0, made->step = is_given(step) ? small_int(step) : 1;
    if (made->step == 0) fail("a range's step is zero");
    Wide width = Wide(small_int(is_given(stop) ? stop : start)) - made->start, stride = made->step;
    if (stride < 0) width = -width, stride = -stride;
    made->size = std::clamp<Wide>(stride == 1 ? width : (width + stride - 1) / stride, 0, ~0ULL >> 1);
    return Value(Kind::Range, made);
}

// A negative index counts from the end.
inline Int index_into(Int size, const Value& index) {
    Int place = small_int(index) < 0 ? index.number + size : index.number;
    if (place < 0 || place >= size) fail("an index is out of range");
    return place;
}

Value looked_up(const Value& owner, const Value& key) {
    if (owner.kind == Kind::Text) return std::string_view(letters_of(owner)).substr(index_into(size_of(owner), key), 1);
    if (owner.kind != Kind::Dict) return range_of(owner).start + range_of(owner).step * index_into(size_of(owner), key);
    const Table& table = table_of(owner);
    if (Int place = place_of(table, key); place >= 0) return table.values[place];
    if (table.factory.kind == Kind::Function) {  // with collections_defaultdict
        Value made = static_cast<Function*>(table.factory.object)->call(nullptr, 0);  // with collections_defaultdict
        return put(owner, key, made), made;  // with collections_defaultdict
    }  // with collections_defaultdict
    if (!is_given(table.factory)) fail("a dict lacks a key");
    return table.factory;
}

inline Value Value::operator[](const Value& key) const {
    return is_array() ? items_of(*this)[index_into(items_of(*this).size(), key)] : looked_up(*this, key);
}

// The place of an item, to assign to.
inline Value& Value::at(const Value& key) const {
    if (kind != Kind::Dict) return items_of(*this)[index_into(items_of(*this).size(), key)];
    Int place = add_key(*this, key);
    return table_of(*this).values[place];
}

// The same for `+=` and its like, which read the item first.
inline Value& Value::existing(const Value& key) const {
    if (kind != Kind::Dict) return items_of(*this)[index_into(items_of(*this).size(), key)];
    if (place_of(table_of(*this), key) < 0) put(*this, key, looked_up(*this, key));
    return table_of(*this).values[place_of(table_of(*this), key)];
}

struct Slice {
    Int start, step, size;
    Slice(Int length, const Value& from, const Value& to, const Value& stride) {
        step = stride.kind > Kind::None ? small_int(stride) : 1;
        if (step == 0) fail("a slice's step is zero");
        Int lowest = step < 0 ? -1 : 0, highest = length + lowest;
        auto bound = [&](const Value& given, Int otherwise) -> Int {
            if (given.kind <= Kind::None) return otherwise;
            return std::clamp<Wide>(wide_int(given) + (wide_int(given) < 0 ? length : 0), lowest, highest);
        };
        start = bound(from, step < 0 ? highest : lowest);
        Int width = bound(to, step < 0 ? lowest : highest) - start;
        size = width != 0 && (width < 0) == (step < 0) ? (std::llabs(width) - 1) / std::llabs(step) + 1 : 0;
    }
};

Value Value::slice(const Value& start, const Value& stop, const Value& step = {}) const {
    Slice part(size_of(*this), start, stop, step);
    if (kind == Kind::Text) {
        std::string_view letters = letters_of(*this);
        if (part.step == 1) return letters.substr(part.start, part.size);
        std::string chosen;
        for (Int index = 0; index < part.size; index++) chosen += letters[part.start + index * part.step];
        return chosen;
    }
    if (kind == Kind::Range) {
        const Range& whole = range_of(*this);
        Range* made = new Range;
        made->start = whole.start + whole.step * part.start, made->step = whole.step * part.step;
        made->size = part.size;
        return Value(Kind::Range, made);
    }
    Value chosen = new_array(kind == Kind::List ? kind : Kind::Tuple, part.size);
    for (Int index = 0; index < part.size; index++)
        items_of(chosen).push(items_of(*this)[part.start + index * part.step]);
    return chosen;
}

// With `omitted` for the new items, it deletes the slice.
void set_slice(const Value& owner, const Value& start, const Value& stop, const Value& step, const Value& source) {
    Value fresh = is_given(source) ? array_of(Kind::List, source) : new_array(Kind::List, 0);
    Items &items = items_of(owner), &given = items_of(fresh);
    Slice part(items.size(), start, stop, step);
    if (part.size == given.size()) {
        for (Int index = 0; index < part.size; index++) items[part.start + index * part.step] = given[index];
        return;
    }
    if (part.step != 1 && is_given(source)) fail("a slice with a step needs as many items as it has");
    for (Int index = 0; index < part.size; index++)
        items.take(part.start + (part.step < 0 ? index : part.size - 1 - index) * part.step);
    for (Int index = 0; index < given.size(); index++) items.push_at(part.start + index, given[index]);
}

void delete_item(const Value& owner, const Value& key) {
    if (owner.kind != Kind::Dict) items_of(owner).take(index_into(size_of(owner), key));
    else if (!is_given(remove_key(owner, key)) && !is_counter(owner)) fail("a dict lacks a key");
}

bool contains(const Value& owner, const Value& wanted) {
    if (owner.is_table()) return place_of(table_of(owner), wanted) >= 0;
    if (owner.kind == Kind::Text) return letters_of(owner).find(letters_of(wanted)) != std::string::npos;
    if (owner.kind == Kind::Range && wanted.is_small_int()) {
        const Range& numbers = range_of(owner);
        Wide offset = Wide(wanted.number) - numbers.start;
        return offset % numbers.step == 0 && offset / numbers.step >= 0 && offset / numbers.step < numbers.size;
    }
    Value item;
    for (Loop loop(owner); loop.next(item);)
        if (item == wanted) return true;
    return false;
}  // uses operator==

inline bool is_among(const Value& wanted, std::initializer_list<Value> items) {
    return std::any_of(items.begin(), items.end(), [&](const Value& item) { return item == wanted; });
}  // uses operator==

// `a, *b = source` is `unpack(source, a, Rest{b})`.
struct Rest { Value& target; };
inline void take_items(const Value*& next, Int, Value& target) { target = *next++; }
inline void take_items(const Value*& next, Int count, Rest rest) {
    for (rest.target = new_array(Kind::List, count); count > 0; count--) items_of(rest.target).push(*next++);
}
template <class... Targets> void unpack(std::initializer_list<Value> items, Targets&&... targets) {
    const Value* next = items.begin();
    (take_items(next, 1, targets), ...);
}
template <class... Targets> void unpack(Value source, Targets&&... targets) {
    if (!source.is_array()) source = array_of(Kind::List, source);
    Int spare = items_of(source).size() - Int(sizeof...(targets));
    if ((std::is_same_v<Targets, Rest> || ...) ? spare < -1 : spare != 0) fail("the wrong number of items to unpack");
    const Value* next = items_of(source).begin();
    (take_items(next, spare + 1, targets), ...);
}
template <class... Targets> bool Loop::next(Value& first, Targets&&... others) {
    Value item;
    return next(item) && (unpack(std::move(item), first, std::forward<Targets>(others)...), true);
}

void extend_list(const Value& owner, const Value& source) {
    Value item;
    for (Loop loop(identical(owner, source) ? array_of(Kind::List, source) : source); loop.next(item);)
        items_of(owner).push(std::move(item));
}

// The items of several sources, one after the other.
Value joined(std::initializer_list<Value> sources) {
    Value all = new_array(Kind::List, 0);
    for (const Value& source : sources) extend_list(all, source);
    return all;
}

// `f(*source)`.
inline Arguments spread(const Value& source) { return Arguments(Kind::Tuple, source); }

Value Value::append(const Value& item) const { return items_of(*this).push(item), None; }

Value Value::appendleft(const Value& item) const { return items_of(*this).push_at(0, item), None; }

Value Value::extend(const Value& source) const { return extend_list(*this, source), None; }

Value Value::insert(const Value& index, const Value& item) const {
    return items_of(*this).push_at(Slice(size_of(*this), index, None, None).start, item), None;
}

Value Value::pop(const Value& key = {}, const Value& default_ = {}) const {
    if (is_array()) return items_of(*this).take(index_into(size_of(*this), is_given(key) ? key : -1));
    Value found;
    if (kind == Kind::Dict) found = remove_key(*this, key);
    else if (Loop(*this).next(found)) remove_key(*this, found);
    if (!is_given(found) && !is_given(default_)) fail("there is nothing to pop");
    return is_given(found) ? found : default_;
}

Value Value::popleft() const { return items_of(*this).take(index_into(size_of(*this), 0)); }

Value Value::clear() const { return is_table() ? clear_table(table_of(*this)) : items_of(*this).cut_to(0), None; }

Value Value::copy() const { return is_table() ? copied_table(*this) : array_of(kind, *this); }

Value Value::reverse() const { return std::reverse(items_of(*this).begin(), items_of(*this).end()), None; }

Value Value::sort(const Value& key = {}, const Value& reverse = {}) const {
    Items& items = items_of(*this);
    bool has_key = key.kind == Kind::Function, is_falling(reverse);
    // Short lists are the usual ones, and sorting them by insertion allocates nothing.
    if (!has_key && items.size() <= 16) {
        for (Int next = 1; next < items.size(); next++)
            for (Int at = next; at > 0 && items[at - !is_falling] > items[at - is_falling]; at--)
                std::swap(items[at], items[at - 1]);
        return None;
    }
    std::vector<std::pair<Value, Value>> keyed;
    for (const Value& item : items) keyed.emplace_back(has_key ? key(item) : item, item);
    std::stable_sort(keyed.begin(), keyed.end(), [&](const auto& a, const auto& b) {
        return is_falling ? a.first > b.first : b.first > a.first;
    });
    for (Int index = 0; index < items.size(); index++) items[index] = keyed[index].second;
    return None;
}  // uses operator> operator()

constexpr unsigned type_of(Kind kind) { return 1u << unsigned(kind); }
inline bool isinstance(const Value& value, unsigned types) { return type_of(value.kind) & types; }

const unsigned bool_type = type_of(Kind::Bool);

const unsigned int_type = type_of(Kind::Bool) | type_of(Kind::Int) | type_of(Kind::Wide);

const unsigned float_type = type_of(Kind::Float);

const unsigned str_type = type_of(Kind::Text);

const unsigned tuple_type = type_of(Kind::Tuple) | type_of(Kind::Split) | type_of(Kind::Move) | type_of(Kind::Case);

const unsigned list_type = type_of(Kind::List);

const unsigned set_type = type_of(Kind::Set);

const unsigned frozenset_type = type_of(Kind::FrozenSet);

const unsigned dict_type = type_of(Kind::Dict);

const unsigned range_type = type_of(Kind::Range);
