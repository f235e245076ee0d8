//! The primitive operations. Built-in code calls one as `_Name(...)`.
//!
//! They are listed once, and each layer that needs a case for every one expands the list with a macro of its own. So
//! no layer can miss a new one, and the form knows none of them.

/// Calls a macro with a row for each primitive: its variant, the name of a method that runs it, and its arguments.
macro_rules! with_prims {
    ($expand:ident) => {
        $expand! {
            // Operators.
            Add add(a, b);
            Sub subtract(a, b);
            Mul multiply(a, b);
            Div divide(a, b);
            TrueDiv true_divide(a, b);
            Mod modulo(a, b);
            Pow power(a, b);
            Shl shift_left(a, b);
            Shr shift_right(a, b);
            And bit_and(a, b);
            Or bit_or(a, b);
            Xor bit_xor(a, b);
            AddInPlace add_in_place(a, b);
            SubInPlace subtract_in_place(a, b);
            MulInPlace multiply_in_place(a, b);
            AndInPlace and_in_place(a, b);
            OrInPlace or_in_place(a, b);
            XorInPlace xor_in_place(a, b);
            Neg negate(a);
            Pos positive(a);
            Invert invert(a);
            Eq equal_to(a, b);
            Lt less(a, b);
            Le at_most(a, b);
            Gt greater(a, b);
            Ge at_least(a, b);
            Min lesser_of(a, b);
            Max greater_of(a, b);
            Is identical(a, b);
            In member_of(item, container);

            // Ints.
            AsInt as_int(n);
            AsSmall as_int(n);
            Between between(n, least, greatest);
            AsStep as_step(n);
            Before before(n, stop, step);
            Advance advance(n, step);
            Abs absolute(n);
            Gcd gcd(a, b);
            Isqrt isqrt(n);
            PowMod power_modulo(base, exponent, modulus);
            Bin binary(n);
            BitCount bit_count(n);
            BitLength bit_length(n);
            ToInt parse_int(value, base);
            Random random(low, high);

            // Floats.
            ToFloat parse_float(value);
            Whole make_whole(x, method);
            Round round(x, places);
            Math math(name, x, y);
            Hypot hypot(sides);
            ExactSum sum_exactly(items);

            // Sequences.
            AsTuple itself(tuple);
            AsText itself(text);
            Len length(container);
            Index index(container, index);
            Slice slice(sequence, start, stop, step);
            Field field(object, index);
            Unpack unpack(source, count);
            UnpackStar unpack_star(source, count, star);
            Range range(start, stop, step);
            ToList make_list(source);
            ToTuple make_tuple(source);
            Iterable iterable(source);
            Reversible reversible(source);
            IndexOf index_of(sequence, item, start, stop);
            Count count(sequence, item, start, stop);

            // Lists and deques.
            Push push(list, item, len);
            Seal seal(list);
            SetIndex set_index(container, index, item);
            SetSlice set_slice(list, bounds, items);
            DelIndex delete_index(container, index);
            DelSlice delete_slice(list, start, stop, step);
            Append append(list, item);
            AppendLeft append_left(deque, item);
            Extend extend(list, items);
            Insert insert(list, index, item);
            Pop pop(container, key, default);
            PopLeft pop_left(deque);
            Remove remove(container, item);
            Clear clear(container);
            Copy copy(container);
            DeepCopy deep_copy(value);
            Reverse reverse(list);
            Rotate rotate(deque, steps);
            Sort sort(list, keys, reverse);
            NewDeque new_deque(limit);

            // Sets and dicts.
            NewDict new_dict();
            NewCounter new_counter();
            NewDefaultDict new_default_dict(factory);
            ToSet make_set(source);
            SealSet seal_set(set);
            SetAdd set_add(set, item);
            Discard discard(set, item);
            Get get(dict, key, default);
            View view(dict, method);
            PopItem pop_item(dict);
            Merge merge(dict, other);
            AddKeyword add_keyword(keywords, name, value);
            Remember remember(memo, key, value);

            // Strings.
            Concat concatenate(parts);
            Format format(value, conversion, spec);
            Join join(separator, parts);
            Find find(text, part, start, stop);
            RFind find_last(text, part, start, stop);
            StartsWith starts_with(text, part, start, stop);
            EndsWith ends_with(text, part, start, stop);
            Transform transform(text, method);
            Strip strip(text, characters, method);
            Replace replace(text, old, new, count);
            SplitText split_text(text, separator, count);
            Chr chr(code);
            Ord ord(text);
            Print print(text);

            // The rest.
            GetCell get_cell(cell, name);
            SetCell set_cell(cell, value);
            IsInstance is_instance(value, class);
            IsGenerator is_generator(value);
            Require require(object, class, method);
            Attribute attribute(object, name);
            FieldPlace field_place(record, name);
            Raise raised(exception, arguments);
            Fail fail_with(message, hint);
            AssertFailed assert_failed(message);
            Settle settle();
            Split make_split(parts);
            Move make_move(to, name, points, again);
            Declare declare(function, role);
            Case make_case(start, player, constants);
            Record record_start(start, player);

            // Lowering replaces these.
            IsFused never_run(value);
            IsCount never_run(value);
            IsOmitted never_run(value);
            KnownLen never_run(value);
            Emit never_run(value);
            Step never_run_pair(source, cursor);
        }
    };
}
pub(crate) use with_prims;

macro_rules! declare {
    ($($name:ident $method:ident($($argument:ident),*);)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Prim {
            $($name),*
        }

        impl Prim {
            pub fn named(name: &str) -> Option<Prim> {
                match name.strip_prefix('_')? {
                    $(stringify!($name) => Some(Prim::$name),)*
                    _ => None,
                }
            }

            pub fn arity(self) -> usize {
                match self {
                    $(Prim::$name => <[&str]>::len(&[$(stringify!($argument)),*]),)*
                }
            }
        }
    };
}
with_prims!(declare);
