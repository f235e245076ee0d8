// What every program needs: a `Value` holds any Python value, and counts the users of those on the heap.

using Int = long long;
using Wide = __int128;

[[noreturn]] void fail(const char* why) {
    std::fprintf(stderr, "error: %s\n", why);
    std::_Exit(1);
}

// Small blocks are kept for reuse by their size, which is several times quicker than malloc.
void* free_blocks[17];
__attribute__((noinline)) void* new_block(std::size_t bytes) {
    static char *fresh, *fresh_end;
    if (bytes > 256) return ::operator new(bytes);
    if (fresh_end - fresh < 256) fresh = static_cast<char*>(::operator new(1 << 16)), fresh_end = fresh + (1 << 16);
    return std::exchange(fresh, fresh + (bytes + 15) / 16 * 16);
}
inline void* allocate(std::size_t bytes) {
    void* block = bytes > 256 ? nullptr : free_blocks[(bytes + 15) / 16];
    if (!block) return new_block(bytes);
    std::memcpy(&free_blocks[(bytes + 15) / 16], block, sizeof block);
    return block;
}
inline void release(void* block, std::size_t bytes) {
    if (bytes > 256) return ::operator delete(block);
    std::memcpy(block, &free_blocks[(bytes + 15) / 16], sizeof block);
    free_blocks[(bytes + 15) / 16] = block;
}

struct Object {
    unsigned users = 0, known_hash = 0;
    virtual ~Object() {}
    static void* operator new(std::size_t bytes) { return allocate(bytes); }
    static void operator delete(void* block, std::size_t bytes) { release(block, bytes); }
};
__attribute__((noinline)) void destroy(Object* object) { delete object; }

// `Omitted` is no value: an argument left out, or a variable that has none yet.
enum class Kind : Int {
    Omitted, None, Ending, Bool, Int, Float,
    Wide, Text, Tuple, Split, Move, Case, List, Set, FrozenSet, Dict, Range, Function, Iterator
};
struct Arguments;

struct Value {
    Kind kind;
    union { Int number; double real; Object* object; };
    Value(Kind kind, Int number) : kind(kind), number(number) {}
    Value(Kind kind, Object* object) : kind(kind), object(object) { object->users++; }
    Value() : Value(Kind::Omitted, 0LL) {}
    template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
    Value(T number) : Value(std::is_same_v<T, bool> ? Kind::Bool : Kind::Int, Int(number)) {}
    Value(std::string_view letters);
    Value(const char* letters) : Value(std::string_view(letters)) {}
    Value(const std::string& letters) : Value(std::string_view(letters)) {}
    Value(const Value& other) : Value(other.kind, other.number) { if (kind >= Kind::Wide) object->users++; }
    Value(Value&& other) noexcept : Value(other.kind, other.number) { other.kind = Kind::Omitted; }
    ~Value() { if (kind >= Kind::Wide && --object->users == 0) destroy(object); }
    Value& operator=(Value other) { return std::swap(kind, other.kind), std::swap(number, other.number), *this; }
    bool is_small_int() const { return kind == Kind::Int || kind == Kind::Bool; }
    bool is_array() const { return kind >= Kind::Tuple && kind <= Kind::List; }
    bool is_set() const { return kind == Kind::Set || kind == Kind::FrozenSet; }
    bool is_table() const { return kind >= Kind::Set && kind <= Kind::Dict; }
    explicit operator bool() const;
    template <class... Given> Value operator()(const Given&... given) const;
    // members
};
const Value omitted, None(Kind::None, 0LL);
inline bool is_given(const Value& value) { return value.kind != Kind::Omitted; }
inline bool identical(const Value& a, const Value& b) { return a.kind == b.kind && a.number == b.number; }

// A row of values that can grow at both ends.
class Items {
    Value* first = nullptr;
    unsigned count = 0, front_room = 0, capacity = 0;
    void free_store() { if (first) release(first - front_room, (front_room + capacity) * sizeof(Value)); }
    static void shift(Value* to, Value* from, Int n) { if (n > 0) std::memmove((void*)to, from, n * sizeof(Value)); }
public:
    Items() = default;
    Items(const Items&) = delete;
    ~Items() { cut_to(0), free_store(); }
    Int size() const { return count; }
    Value* begin() const { return first; }
    Value* end() const { return first + count; }
    Value& operator[](Int index) const { return first[index]; }
    void cut_to(Int size) { while (count > size) first[--count].~Value(); }
    __attribute__((noinline)) void reserve(Int size, Int front = 0) {
        if (size + front > 1 << 30) fail("a list is too long");
        if (size == 0) return;
        Value* store = static_cast<Value*>(allocate((front + size) * sizeof(Value))) + front;
        shift(store, first, count), free_store();
        first = store, front_room = front, capacity = size;
    }
    void push(Value item) {
        if (count == capacity) reserve(count < 2 ? 2 + count * 2 : count + count / 2 + 2);
        new (first + count++) Value(std::move(item));
    }
    void push_at(Int index, Value item) {
        if (index > 0 ? count == capacity : front_room == 0) reserve(count + count / 2 + 2, index ? 0 : count / 2 + 2);
        if (index == 0) first--, front_room--, capacity++;
        else shift(first + index + 1, first + index, count - index);
        new (first + index) Value(std::move(item)), count++;
    }
    Value take(Int index) {
        Value item = std::move(first[index]);
        if (index == 0) first++, front_room++, capacity--;
        else shift(first + index, first + index + 1, count - index - 1);
        return count--, item;
    }
};

struct WideInt : Object { Wide number; };
struct Text : Object { std::string letters; };
struct Array : Object { Items items; };
struct Range : Object { Int start, step, size; };
struct Iterator : Object { virtual bool next(Value& item) = 0; };
struct Function : Object { virtual Value call(const Value* given, Int count) = 0; };

// A set or a dict, in order of insertion. A key that was removed is left as `omitted`.
struct Table : Object {
    Items keys, values;
    // Each slot has a key's hash above its place in `keys`, plus one. A small table has no slots.
    std::vector<unsigned long long> slots;
    unsigned size = 0, oldest = 0;
    // What makes a missing value: a function for a defaultdict, and 0 for a Counter.
    Value factory;
};

template <class T> T& as(const Value& value, bool is_right, const char* otherwise) {
    if (!is_right) fail(otherwise);
    return *static_cast<T*>(value.object);
}
inline std::string& letters_of(const Value& v) { return as<Text>(v, v.kind == Kind::Text, "not a string").letters; }
inline Items& items_of(const Value& v) { return as<Array>(v, v.is_array(), "not a list or tuple").items; }
inline Table& table_of(const Value& v) { return as<Table>(v, v.is_table(), "not a set or dict"); }
inline Range& range_of(const Value& v) { return as<Range>(v, v.kind == Kind::Range, "this value has no items"); }
inline Int small_int(const Value& value) {
    if (!value.is_small_int()) fail("not an int of 64 bits");
    return value.number;
}
inline Wide wide_int(const Value& v) {
    return v.is_small_int() ? v.number : as<WideInt>(v, v.kind == Kind::Wide, "not an int").number;
}

Value::Value(std::string_view letters) : Value() {
    static Text* single[256];
    Text* own = nullptr;
    Text*& text = letters.size() == 1 ? single[(unsigned char)letters[0]] : own;
    if (!text) text = new Text, text->letters = letters, text->users = letters.size() == 1;
    kind = Kind::Text, object = text, text->users++;
}

Int size_of(const Value& value) {
    if (value.is_array()) return items_of(value).size();
    if (value.is_table()) return table_of(value).size;
    return value.kind == Kind::Text ? Int(letters_of(value).size()) : range_of(value).size;
}

inline Value::operator bool() const {
    if (kind == Kind::Float) return real != 0;  // with floating
    if (kind <= Kind::Int) return number != 0;
    return kind == Kind::Wide || kind > Kind::Range || size_of(*this) > 0;
}

// A `for` loop: `next` assigns the next item, or unpacks it into several variables.
struct Loop {
    Value source;
    Int index = 0;
    Loop(Value source = {}) : source(std::move(source)) {}
    bool next(Value& item) {
        if (source.kind == Kind::Iterator) return static_cast<Iterator*>(source.object)->next(item);
        if (source.kind != Kind::Range) return next_stored(item);
        const Range& range = range_of(source);
        return index < range.size && (item = range.start + range.step * index++, true);
    }
    template <class... Targets> bool next(Value& first, Targets&&... others);
    bool next_stored(Value& item);
};
bool Loop::next_stored(Value& item) {
    if (source.kind == Kind::Text) {
        std::string_view letters = letters_of(source);
        return index < Int(letters.size()) && (item = letters.substr(index++, 1), true);
    }
    const Items& items = source.is_table() ? table_of(source).keys : items_of(source);
    if (source.is_table() && index == 0) index = table_of(source).oldest;
    while (index < items.size() && !is_given(items[index])) index++;
    return index < items.size() && (item = items[index++], true);
}

Value new_array(Kind kind, Int room) {
    Value array(kind, new Array);
    if (room > 0) items_of(array).reserve(room);
    return array;
}
Value array_of(Kind kind, const Value& source) {
    Value array = new_array(kind, source.kind == Kind::Iterator ? 0 : size_of(source)), item;
    for (Loop loop(source); loop.next(item);) items_of(array).push(std::move(item));
    return array;
}
Value array_of(Kind kind, std::initializer_list<Value> items) {
    Value array = new_array(kind, items.size());
    for (const Value& item : items) items_of(array).push(item);
    return array;
}

// What a `*rest` parameter gets: a tuple.
struct Arguments : Value {
    Arguments(std::initializer_list<Value> items) : Value(array_of(Kind::Tuple, items)) {}
    Arguments(Kind kind, const Value& source) : Value(source.kind == kind ? source : array_of(kind, source)) {}
    using Value::operator=;
};
