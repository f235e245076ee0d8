"""The judge's answers are the values of these expressions."""
import math, itertools, functools
from math import gcd, isqrt, lcm
from itertools import accumulate, combinations, permutations, product
from functools import cache, lru_cache, reduce
from collections import Counter, defaultdict, deque
from grundy import split, move, case, WIN, LOSS, DRAW

PROBES = [
    lambda: ([(a // b, a % b) for a in (-7, 7, 0) for b in (-2, 2, 3)]),
    lambda: (-2 ** 2, (-2) ** 3, 0 ** 0, (-1) ** (10 ** 18 + 1), 2 ** 62),
    lambda: (pow(3, 200, 1000), pow(3, -1, 7), pow(-3, 5, -7), pow(2, 10), pow(5, 0, 1), pow(base=2, exp=3)),
    lambda: (1 < 2 < 3, 1 < 3 < 2, 1 == True != 0, 1 < 0 < 1 // 0),
    lambda: (True + True, True & False, True | 2, True ^ True, -True, ~True, True * "ab", True << 3),
    lambda: (0 or "" or [] or None, 1 and 2 and (), not [], not range(0), not range(2), not {}.keys()),
    lambda: (0x1F, 0b101, 0o17, 1_000, -9223372036854775808),
    lambda: (int("  -12 "), int("+7"), int("1_000"), int("ff", 16), int("0b11", 0), int("0x_1f", 16), int("z", base=36), int(), int("007")),
    lambda: (bin(0), bin(-5), bin(True), bin(2 ** 62)),
    lambda: (gcd(), gcd(-4), gcd(12, 18, 27), gcd(0, 0), lcm(), lcm(4, 6, 0), lcm(-4, 6), math.gcd(*[8, 12]), isqrt(10 ** 18 - 1)),
    lambda: ((255).bit_count(), (-255).bit_length(), int.bit_count(7), list(map(int.bit_length, [0, 1, 8]))),
    lambda: ("abcdef"[::-1], "abcdef"[4:1:-1], "abcdef"[-100:100], "abcdef"[-2::-2], "abcdef"[3:2], "abc"[None:None:None], "abc"[:-10:-1]),
    lambda: ([list(range(6))[a:b:c] for a in (None, -9, -2, 0, 3, 9) for b in (None, -9, -1, 2, 9) for c in (None, 2, -1, -3)]),
    lambda: ([list(range(1, 20, 3)[a:b:c]) for a in (None, -2, 1) for b in (None, -1, 9) for c in (None, 2, -1)]),
    lambda: (range(10)[::-1], range(10)[2:5], range(0, 10, 3)[-1], range(5) == range(0, 5), range(0) == range(3, 1)),
    lambda: (list(range(5, -5, -3)), list(reversed(range(0, 10, 3))), len(range(-5, 5, 4)), 7 in range(1, 10, 3), range(10).index(4)),
    lambda: ([i for i in range(9223372036854775805, 9223372036854775807, 5)], [i for s in (-4, 4) for i in range(-s, s, s)]),
    lambda: ("héllo"[1], len("日本語"), "日本語"[::-1], "aЖb"[::2] == "ab", "aЖb"[0] == "a", "Ж" > "z" > "a", "😀"[0], ord("😀"), chr(1046)),
    lambda: ({"aЖb"[2:]: 1}["b"], "é" * 2 + "Ж", "straße".upper(), "ÀΣ".lower(), "é".isalpha(), "²".isdigit(), "".isdigit(), "a1".isalpha()),
    lambda: ("a,b,,c".split(","), " a  b ".split(), "a b c ".split(None, 1), "a,b,c".split(",", 1), "".split(","), "".split(), "a--b".split(sep="--")),
    lambda: ("aaa".count("aa"), "abc".count(""), "abcabc".count("a", 1), "abc".find("", 4), "abc".find("", 3), "abcabc".rfind("bc"), "abc".rfind("x"), "abcabc".find("c", -2), "abcabc".rfind("a", 0, 3)),
    lambda: ("abcab".replace("ab", "X"), "abc".replace("", "-"), "aaa".replace("a", "bb", 2), "".replace("", "x"), "aЖa".replace("Ж", ""), "abc".replace("", "-", 2)),
    lambda: ("xxaxx".strip("x"), " a\n".lstrip(), " a\n".rstrip(), "xx".strip("x"), "abc".strip(""), "abc".startswith(("x", "ab")), "abc".endswith("b", 0, 2), "abc".startswith("", 4)),
    lambda: ("-".join("abc"), "Ж".join(["a", "b"]), "".join(str(i) for i in range(3)), ",".join([]), "".join(reversed("abc")), str.join("+", "ab"), list(map("".join, [["a", "b"]]))),
    lambda: (str(), str(None), str(True), str((1,)), str([1, "a", (2, None)]), str({1: [2]}), str(set()), str(frozenset()), str(range(3)), str(deque([1], 3))),
    lambda: (str(["it's", 'say "x"', "both ' \"", "\\\n\t\r\0\x7f\xa0é\u2028"]), f"{'é😀Ж'!a}", str(Counter("abb")), str(defaultdict(int, {1: 2})), str({1: 2}.items()), str(int)),
    lambda: (f"{5:3}|{5:<3}|{5:^4}|{5:03}|{-5:03}|{5:+}|{5: }|{5:*>4}|{-5:=5}|{5:<03}|{65:c}|{5:.2f}|{5:.0f}"),
    lambda: (f"{255:b} {255:#x} {255:X} {255:#o} {-255:#010b} {1234567:,} {1234567:_} {255:_b} {1234:08,} {-1234:07,} {12:04,}"),
    lambda: (f"{'ab':5}|{'ab':>5}|{'ab':^5}|{'abc':.2}|{'ab':Ж<4}|{'ab':05}|{'ab'!r:>6}|{None!s:6}|{True}|{True:d}|{True:3}"),
    lambda: ([f"{n:{w}d}|{n:0{w}b}|{n=}|{n + 1 = }|{n=:3}|{{}}" "x" f"{n}" for n, w in [(5, 4)]], f""),
    lambda: ("%d %s %r %5d|%-5d|%05d %x %c%c %% %+d %5s|%-5s|%.2s" % (1, "a", "a", 2, 3, -4, 255, 65, "b", 5, "a", "b", "xyz"), "%s" % [1], "%d" % True),
    lambda: (sorted([3, 1, 2], reverse=True), sorted("hello"), sorted([(1, "b"), (1, "a"), (0, "z")]), sorted({3: 1, 1: 2}), sorted([True, 0, 1, False])),
    lambda: (sorted(range(30), key=lambda x: x % 3), sorted(range(30), key=lambda x: x % 3, reverse=True), sorted(["bb", "a", "cc"], key=len)),
    lambda: (sorted([2 ** 62, -2 ** 62 - 1, 5]), sorted([[2], [1, 5], []]), sorted(["b", "A"], key=str.lower), sorted([1, 2], key=None)),
    lambda: (min([3, 1, 2]), max("abc"), min(1, True), max(True, 1), max(1, 2, 3), min([], default=None), max([1, -3, 3], key=abs), min(2, -1, 1, key=abs), max(*[1, 5]), max(range(4))),
    lambda: (max({"a": 1, "b": 3}, key={"a": 1, "b": 3}.get), min((x, -x) for x in range(3)), list(map(min, [1, 5], [4, 2])), max((x for x in ()), default=4)),
    lambda: (sum([[1], [2]], []), sum(((1,), (2,)), ()), sum(range(101)), sum([True, True]), sum([], start=5), sum(x > 1 for x in range(5))),
    lambda: (any(1 // x for x in (1, 0)), all(1 // x for x in (2, 0)), any([]), all([]), all("a"), any(map(bool, [0, 0]))),
    lambda: (list(enumerate("ab", 1)), list(enumerate("ab", start=-1)), list(zip()), list(zip("ab")), list(zip("abc", range(2), [7, 8, 9])), list(zip(*[(1, 2), (3, 4)]))),
    lambda: (list(zip("ab", "cd", strict=True)), dict(zip("ab", range(5))), list(zip(*[iter(range(7))] * 3)), [list(zip(i, i)) for i in [iter(range(5))]]),
    lambda: (list(filter(None, [0, 1, "", "a"])), list(filter(lambda x: x % 2, range(5))), list(filter(str.isdigit, "a1")), list(map(pow, (2, 3), (3, 2))), list(map(lambda *a: a, "ab"))),
    lambda: (next(iter([]), None), next(x for x in range(9) if x > 3), next(iter({5: 1})), next(reversed([1, 2])), next(enumerate("a")), next(map(str, [1]))),
    lambda: (list(reversed({1: 2, 3: 4})), list(reversed({1: 2, 3: 4}.items())), list(reversed(deque([1, 2])))),
    lambda: (list(combinations("abcd", 2)), list(combinations(range(3), 0)), list(combinations([1], 2)), list(combinations(range(5), r=4))),
    lambda: ([list(permutations(range(4), r)) for r in (None, 0, 1, 2, 3, 5)], list(permutations([])), list(permutations("aab"))),
    lambda: (list(product("ab", range(2))), list(product((0, 1), repeat=3)), list(product()), list(product([], "a")), list(product("ab", repeat=0)), list(itertools.product(*(range(k) for k in (1, 2))))),
    lambda: (list(accumulate([1, 2, 3])), list(accumulate([3, 1, 4], max)), list(accumulate([], initial=5)), list(accumulate("ab")), list(accumulate(range(4), lambda a, b: a - b, initial=0))),
    lambda: (reduce(lambda a, b: a ^ b, [1, 2, 4]), reduce(lambda a, b: a + [b], range(3), []), functools.reduce(gcd, (12, 18)), reduce(max, [], None)),
    lambda: (Counter("hello").most_common(2), Counter("hello").most_common(), Counter(a=2, b=0)["z"], list(Counter(a=2, b=-1, c=1).elements()), Counter("aab").total(), Counter({1: 3})),
    lambda: (Counter("aab") + Counter("bc"), Counter("aab") - Counter("abb"), Counter("aab") & Counter("abb"), Counter("aab") | Counter("bc"), -Counter(a=-1, b=1), +Counter(a=0, b=1)),
    lambda: (Counter(a=0) == Counter(), Counter("a") <= Counter("ab"), Counter("a") == {"a": 1}, Counter("ab") > Counter("c")),
    lambda: (dict(a=1), dict([(1, 2)], b=3), dict({1: 2}), {**{1: 2}, 1: 3, **{4: 5}}, {1: 2} | {1: 3, 2: 2}, dict.fromkeys("ab", 0), {1: "a", True: "b"}, {x: x * x for x in range(3)}),
    lambda: ({1: 2} == {1: 2}, {1: 2, 3: 4} == {3: 4, 1: 2}, {1: 2}.keys() == {1}, (1, 2) in {1: 2}.items(), 2 in {1: 2}.values(), len({1: 2}.items()), sorted({1: 2, 3: 4}.keys() - [1])),
    lambda: ({1, True, 2} == {1, 2}, {1} < {1, 2}, {1} <= {1}, {1} > {2}, frozenset([1]) == {1}, {1} in {frozenset([1])}, {frozenset([1, 2]): 5}[frozenset([2, 1])]),
    lambda: (sorted({1, 2}.union([3], (4,))), sorted({1, 2, 3}.intersection([2, 3], [3])), sorted({1, 2}.difference([1])), sorted({1, 2}.symmetric_difference([2, 3])), {1, 2}.issuperset([1])),
    lambda: (set.union(*[{1}, {2}])),
    lambda: (frozenset([1]).union([2])),
    lambda: ({x % 3 for x in range(9)}),
    lambda: ({*range(3), *"a"}),
    lambda: ((1, 2) < (1, 2, 0), [1, [2]] < [1, [3]], (1, None) == (1, None), (1, None) < (2, None), [1] == (1,), (0, "a") in [(False, "a")]),
    lambda: ((*range(2), 5, *"ab"), [*(x for x in (1, 2)), *{3: 4}], (*(1, 2), *()), [[0] * 2] * 2, 2 * (1,), [1] * -1),
    lambda: ([(x, y) for x in range(4) if x % 2 if x for y in range(x)], [[y for y in range(x)] for x in range(3)], [x for x in [1] for x in [x + 1]]),
    lambda: ([f() for f in [lambda: x for x in range(3)]], [f() for f in [lambda x=x: x for x in range(3)]]),
    lambda: ([y for x in range(4) if (y := x * x) > 1], (z := 3) + z),
    lambda: ((lambda a, b=2, *c, d, e=5, **f: (a, b, c, d, e, f))(1, d=4), (lambda a, *c, **f: (a, c, f))(*[1, 2], 3, **{"x": 1}, y=2), (lambda a, /, b: a - b)(1, b=2)),
    lambda: (isinstance(True, int), isinstance(1, bool), isinstance("a", (int, (str,))), isinstance(Counter(), dict), isinstance(split(1), tuple), isinstance(frozenset(), set)),
    lambda: (tuple(split(1, split(2, 3), (4, 5))), len(split()), split(1, 2)[1], [x for x in split(split(), 1)], move(1, name="a").name, move(1).points, case(1, A=2).constants, case(1).player),
    lambda: (WIN == WIN, WIN is LOSS, WIN in (LOSS, DRAW), {WIN: 1}[WIN], bool(DRAW)),
    lambda: (deque(range(5), maxlen=2), deque("ab")[-1], deque([1]) + deque([2]), deque(maxlen=3).maxlen, deque([1, 2]) == deque([1, 2])),
    lambda: (None is None, 1 is not None, [] is [], () == (), "a" * 2 == "aa", True is True, 1 is True),
    lambda: ([sorted(s) for s in sorted([frozenset(s) for s in ((3,), (1, 2), (2,), (), (1,), (1, 2, 3), (2, 3), (1, 3), (4,), (1, 4))])]),
    lambda: ([sorted([(i * 7 % n, 'ab'[i % 2]) for i in range(n)], key=lambda p: p[0] // 3, reverse=r) for n in (5, 63, 64, 200) for r in (0, 1)]),
    lambda: ([sorted(str(i * k % 61) for i in range(70 - k)) for k in (1, 9, 60)]),
    lambda: (list({1} & {True}), list({True, 2} & {1}), list({1} & {True, 2})),
    lambda: (sorted({1: 2, 3: 4}.keys() & [3, 5]), sorted({3, 9} - {3: 0}.keys()), sorted({1: 2}.keys() | {7: 8}), sorted({1: 2}.items() ^ {(1, 2), 3}, key=str)),
    lambda: ([isinstance(value, int | str | None) for value in (1, 'a', None, ())], isinstance(1, tuple | list)),
    lambda: (tuple[int, int]((1, 2))),
    lambda: ('abcdé'[::-1], 'abcdé'[1::9], 'aЖc'[::2], ''[::-1]),
    lambda: (dict(Counter({'a': None, 'b': (1, 2)})), Counter({'a': 2}, a=1)),
]


def moves(index):
    yield move(WIN, name=f"{PROBES[index]()!r}")


def read(words):
    return range(len(PROBES))


def answer(index, result, _):
    return f"{index}: {result.move}"
