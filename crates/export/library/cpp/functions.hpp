// Functions as values, generators and comprehensions.

template <class... Given> Value Value::operator()(const Given&... given) const {
    const Value arguments[] = {Value(given)..., omitted};
    return as<Function>(*this, kind == Kind::Function, "not a function").call(arguments, sizeof...(given));
}

Value call_with(const Value& callee, const Arguments& arguments) {
    const Items& given = items_of(arguments);
    return as<Function>(callee, callee.kind == Kind::Function, "not a function").call(given.begin(), given.size());
}

// Makes a value of a C++ function or lambda.
template <class Body, class... Parameters> struct Closure : Function {
    Body body;
    Closure(Body body) : body(std::move(body)) {}
    template <class Parameter> static Parameter take(const Value*& next, const Value* end) {
        if constexpr (std::is_same_v<Parameter, Value>) {
            return next < end ? *next++ : omitted;
        } else {
            Parameter rest{};
            while (next < end) items_of(rest).push(*next++);
            return rest;
        }
    }
    Value call(const Value* next, Int count) override {
        [[maybe_unused]] const Value* end = next + count;
        std::tuple<Parameters...> arguments{take<Parameters>(next, end)...};
        if (next < end) fail("a function got too many arguments");
        return std::apply(body, std::move(arguments));
    }
};
template <class Body, class Result, class... Parameters>
Value function(Body body, Result (Body::*)(Parameters...) const) {
    return Value(Kind::Function, new Closure<Body, std::decay_t<Parameters>...>(std::move(body)));
}
template <class Body> Value function(Body body) { return function(std::move(body), &Body::operator()); }
template <class Result, class... Parameters> Value function(Result (*body)(Parameters...)) {
    return Value(Kind::Function, new Closure<decltype(body), std::decay_t<Parameters>...>(body));
}

// A variable that an inner function shares, and may outlive the outer.
struct Cell {
    Value box;
    Cell(const Value& first = {}) : box(array_of(Kind::List, {first})) {}
    Value& operator*() const { return items_of(box)[0]; }
};

// An iterator that calls `step` for each item, until that gives false.
template <class Step> struct Stepper : Iterator {
    Step step;
    int resume_at = 0;
    Stepper(Step step) : step(std::move(step)) {}
    bool next(Value& item) override { return resume_at >= 0 && (step(item, resume_at) || (resume_at = -1, false)); }
};
template <class Step> Value generator(Step step) { return Value(Kind::Iterator, new Stepper<Step>(std::move(step))); }

// A generator's variables live in its lambda. YIELD returns from that, and RESUME jumps back to the same line.
#define RESUME switch (resume_at) case 0:
#define YIELD(...) do { yielded = __VA_ARGS__; resume_at = __LINE__; return true; case __LINE__:; } while (false)

// `(body(item) for item in source)`, without the items for which `body` gives `omitted`.
template <class Body> Value each(const Value& source, Body body) {
    return generator([loop = Loop(source), body](Value& yielded, int&) mutable {
        for (Value item; loop.next(item);)
            if (Value made = body(std::move(item)); is_given(made)) return yielded = std::move(made), true;
        return false;
    });
}

// The same for `for a, b in source`.
template <class Body> Value each_pair(const Value& source, Body body) {
    return each(source, [body](Value pair) -> Value {
        Value a, b;
        return unpack(std::move(pair), a, b), body(std::move(a), std::move(b));
    });
}

// The items of each item, for a comprehension with a further `for`.
Value flattened(const Value& source) {
    return generator([outer = Loop(source), inner = Loop()](Value& yielded, int&) mutable {
        while (!is_given(inner.source) || !inner.next(yielded))
            if (inner = Loop(); !outer.next(inner.source)) return false;
        return true;
    });
}

Value iter(const Value& source) {
    if (source.kind == Kind::Iterator) return source;
    return generator([loop = Loop(source)](Value& yielded, int&) mutable { return loop.next(yielded); });
}

Value next(const Value& source, const Value& default_ = {}) {
    Value item;
    if (as<Iterator>(source, source.kind == Kind::Iterator, "not an iterator").next(item)) return item;
    if (!is_given(default_)) fail("there is no next item");
    return default_;
}

Value zip(const Arguments& sources) {
    std::vector<Loop> loops(items_of(sources).begin(), items_of(sources).end());
    return generator([loops](Value& yielded, int&) mutable {
        Value row = new_array(Kind::Tuple, loops.size()), item;
        for (Loop& loop : loops) {
            if (!loop.next(item)) return false;
            items_of(row).push(std::move(item));
        }
        return !loops.empty() && (yielded = std::move(row), true);
    });
}

Value map(const Value& body, const Arguments& sources) {
    if (size_of(sources) == 1) return each(items_of(sources)[0], [body](Value item) { return body(item); });
    return each(zip(sources), [body](Value row) { return call_with(body, spread(row)); });
}  // uses operator()

// `a and b` and `a or b`, where the value matters.
template <class Second> Value and_then(Value first, Second second) { return first ? Value(second()) : first; }

template <class Second> Value or_else(Value first, Second second) { return first ? first : Value(second()); }

inline bool bool_(const Value& value = {}) { return bool(value); }

inline Value identity_of(const Value& value) { return value.number; }
