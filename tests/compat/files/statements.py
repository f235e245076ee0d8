"""The judge's answers are what these programs yield."""
import math, itertools, functools
from math import gcd, isqrt, lcm
from itertools import accumulate, combinations, permutations, product
from functools import cache, lru_cache, reduce
from collections import Counter, defaultdict, deque
from grundy import split, move, case, WIN, LOSS, DRAW

PROBES = []


@PROBES.append
def _():
    def counter():
        count = 0
        def step(by=1):
            nonlocal count
            count += by
            return count
        return step
    def probe():
        a, b = counter(), counter()
        yield a(), a(5), b(), a(by=2)
    return probe()


@PROBES.append
def _():
    def probe():
        x = 1
        late = (x + i for i in range(2))
        x = 10
        yield list(late)
        items = [1, 2]
        early = (i for i in items)
        items = [3]
        yield list(early), list(early)
    return probe()


@PROBES.append
def _():
    def probe():
        log = []
        def noisy(n):
            for i in range(n):
                log.append(i)
                yield i
            log.append("end")
        for i in noisy(3):
            log.append(-i)
            if i == 1:
                break
        g = noisy(2)
        yield next(g), log[:], list(g), next(g, None), log
    return probe()


@PROBES.append
def _():
    def walk(tree):
        if isinstance(tree, tuple):
            for child in tree:
                yield from walk(child)
        else:
            yield tree
    def probe():
        yield list(walk((1, (2, (3, ()), 4), "ab")))
    return probe()


@PROBES.append
def _():
    def probe():
        it = iter("abcde")
        yield all(c in it for c in "bd"), list(it)
        it = iter(range(6))
        for x in it:
            yield x, next(it)
        it = iter(range(9))
        yield list(zip(it, "ab")), next(it)
    return probe()


@PROBES.append
def _():
    def probe():
        a, (b, *c), [d] = 1, "xyz", (4,)
        *e, f = range(3)
        g, *h, i = iter([1, 2])
        a, b = b, a
        j = k = [0]
        k += [1]
        yield a, b, c, d, e, f, g, h, i, j
        xs = [0, 1, 2]
        i = 0
        i, xs[i] = 2, 9
        xs[0], xs[1] = xs[1], xs[0]
        yield xs
        for xs[0], *rest in ["ab", "c"]:
            yield xs, rest
    return probe()


@PROBES.append
def _():
    def probe():
        for n in range(4):
            for d in range(2, n):
                if n % d == 0:
                    break
            else:
                yield n
                continue
            yield -n
        while n:
            n -= 1
            if n == 7:
                break
        else:
            yield "done", n
    return probe()


@PROBES.append
def _():
    def probe():
        for i in range(3):
            yield i
            i = 10
        yield i
        xs = [1, 2, 3]
        for x in xs:
            if x < 3:
                xs.append(x + 10)
        yield xs
        for x in xs:
            xs.remove(x)
        yield xs
    return probe()


@PROBES.append
def _():
    def probe():
        xs = list(range(10))
        xs[2:5] = "ab"
        yield xs
        xs[::3] = [0, 0, 0]
        del xs[1::2]
        yield xs
        xs[3:1] = xs
        del xs[-1], xs[:2]
        xs[1:] += [7]
        xs.insert(-100, "first")
        xs.insert(100, "last")
        xs *= 2
        xs.extend(xs)
        yield xs, xs.pop(0), xs.pop(), xs.pop(-2), xs.index(0, 2), xs.count(0)
        xs.reverse()
        yield xs
        ys = []
        ys.extend(x for x in (1, 2, 1) if x not in ys)
        yield ys
    return probe()


@PROBES.append
def _():
    def probe():
        q = deque()
        for i in range(50):
            q.appendleft(i)
            q.append(-i)
            if i % 3 == 0:
                q.popleft()
        q.rotate(7)
        q.rotate(-2)
        q.extendleft("ab")
        q.remove(5)
        del q[3]
        q[0] = None
        yield q, q.pop(), len(q)
        b = deque([1, 2, 3], 3)
        b.appendleft(0)
        b += [8]
        yield b, b.copy(), b * 2
    return probe()


@PROBES.append
def _():
    def probe():
        d = {}
        for i in range(200):
            d[i * 7 % 31] = i
            if i % 3 == 0:
                d.pop(i % 31, None)
            if i % 17 == 0 and d:
                yield d.popitem()
        yield d
        while len(d) > 2:
            del d[next(iter(d))]
        d.update([(1, 2)], x=3)
        d |= {4: 5}
        d.setdefault("y", []).append(1)
        keys = d.keys()
        d["z"] = 0
        yield d, list(keys), d.get(99), d.get(99, 0)
        d.clear()
        yield d, bool(keys)
    return probe()


@PROBES.append
def _():
    def probe():
        groups = defaultdict(list)
        for word in "a bb c dd".split():
            groups[len(word)].append(word)
        nested = defaultdict(lambda: defaultdict(int))
        nested[1][2] += 3
        yield dict(groups), groups[9], 9 in groups, groups.get(8), dict(nested[1])
        c = Counter("abca")
        c["z"] += 1
        c.update("aa")
        c.subtract({"b": 3})
        del c["nothing"]
        yield c, sorted(c.items())
        c -= Counter("a")
        yield c
    return probe()


@PROBES.append
def _():
    def probe():
        s = t = set(range(20))
        s -= {1, 2}
        s &= set(range(10))
        s ^= {3, 30}
        s |= {40}
        s.discard(99)
        s.remove(0)
        s.difference_update([4], [5])
        s.intersection_update(range(35))
        s.symmetric_difference_update([6, 50])
        s.update([60], (61,))
        yield t
        f = g = frozenset([1])
        f |= {2}
        yield f
        yield g
        yield sorted(s.pop() for _ in range(len(s))), s
    return probe()


@PROBES.append
def _():
    @lru_cache(maxsize=None)
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)
    @functools.cache
    def paths(r, c, blocked=frozenset()):
        return 0 if (r, c) in blocked else 1 if r * c == 0 else paths(r - 1, c, blocked) + paths(r, c - 1, blocked=blocked)
    @lru_cache
    def divisors(n):
        return [d for d in range(1, n + 1) if n % d == 0]
    EARLY = fib(10), divisors(6)
    def probe():
        yield fib(90), paths(12, 12), paths(5, 5, frozenset([(2, 2)])), divisors(12), divisors(12), divisors(6), EARLY
        calls = []
        @cache
        def local(n):
            calls.append(n)
            return n
        yield local(1), local(1), local(n=1), calls
    return probe()


@PROBES.append
def _():
    def depth(n):
        return 0 if n == 0 else 1 + depth(n - 1)
    def even(n):
        return n == 0 or odd(n - 1)
    def odd(n):
        return n != 0 and even(n - 1)
    def probe():
        yield depth(30000), even(101)
    return probe()


@PROBES.append
def _():
    def twice(f):
        return lambda *a, **k: f(f(*a, **k))
    @twice
    def double(x: "int", *, by: int = 2) -> int:
        """Doubles."""
        return x * by
    def probe():
        import math as m
        from math import gcd as common
        total: int
        yield double(1), double(1, by=5), m.isqrt(17), common(4, 6), (lambda f: f(2))(double)
    return probe()


@PROBES.append
def _():
    def probe():
        x = 0
        def bump():
            nonlocal x
            x += 1
            return x
        yield x, bump(), x, x + bump() + x, [x, bump()][0], {bump(): bump()}
        x += bump()
        yield x
        def outer():
            def inner():
                nonlocal x
                x = "deep"
            inner()
        outer()
        yield x
    return probe()


@PROBES.append
def _():
    def first(xs, test):
        for x in xs:
            if test(x):
                return x
    def signs(n):
        yield n
        if n == 0:
            return
        yield -n
        return 5
    def probe():
        yield first(range(9), lambda x: x > 3), first([], bool)
        for n in range(3):
            for s in signs(n):
                if s == 1:
                    continue
                if s == 2:
                    return
                yield s
    return probe()


@PROBES.append
def _():
    def probe():
        # Enough garbage for many collections, while closures, generators and tables stay alive.
        kept, table, text = [], {}, ""
        numbers = (str(i) * 3 for i in range(10 ** 6))
        def note(x):
            kept.append((x, [2 ** 62 + len(kept)], text[1:]))
        for i in range(6000):
            junk = [[i] * 200, {i: (i,) * 50}]
            word = next(numbers)
            if i % 500 == 0:
                text += "Ж" if i == 3000 else word
                note(junk[1][i][3:5])
                table[word, i] = deque([junk[0][:2]], 2)
        yield kept, table, sorted(range(900), key=lambda x: len([0] * 2000) - x)[:3]
    return probe()


@PROBES.append
def _():
    def probe():
        value = 0
        for item in (1, "a", (2,), None, 2 ** 62, True):
            yield value
            value = item
        wide = 2 ** 62
        for i in range(wide - 2, wide + 2):
            yield i, i - wide, {i: 1}[i + 0], [i].count(i), -i
    return probe()


@PROBES.append
def _():
    def probe():
        s = alias = {1, 2}
        s -= {1: 0}.keys()
        yield s
        yield alias
        alias -= {2, 3, 4}
        yield alias
    return probe()


@PROBES.append
def _():
    def probe():
        # A hash that an object keeps must be the one that an equal object works out.
        word, inner = 'ab' * 2, [1, (2, 'x')]
        keys = [word, (word, 1), (True, (2, 'x')), frozenset({word, (1, 2)}), (frozenset({1}), None), (2 ** 62, word), (1, 2, 3)[1:]]
        table = {key: index for index, key in enumerate(keys)}
        again = ['abab', ('aabab'[1:], True), tuple(inner), frozenset([(1, 2), 'abab']), (frozenset([True]), None), (2 ** 62, 'abab'), (2, 3)]
        for key in keys + again + again:
            yield table[key], [key == other for other in keys]
    return probe()


@PROBES.append
def _():
    def probe():
        # Loops that may end early, and loops that only look as if they could.
        for n in (0, 1, 7, 30, -4):
            yield [a for a in range(1, n) if a < n - a], [a for a in range(n, 0, -1) if a > n - a]
            yield [a for a in range(1, n) if a > n - a], [a for a in range(n, -9, -2) if a <= 3]
            yield [a for a in range(-9, 9) if a * a <= n], [a for a in range(1, 9) if a * a <= n]
            yield [a for a in range(9) if a * n < 5], [a for a in range(9) if a - a * 2 < -3]
            yield [a for a in range(9) if a % 4 < 2], [a for a in range(9) if not a >= n]
            found, last, limit = [], None, 2
            for a in range(9):
                if a < 4:
                    found.append(a)
            yield found, a
            for b in range(9):
                last = b + 1
                if last < 4:
                    found.append(b)
            yield found, last
            for c in range(9):
                limit = limit + 2
                if c + 5 < limit:
                    found.append(c)
            for d in range(9):
                if d + n >= 5:
                    continue
                found.append(d)
            else:
                found.append(-1)
            for e in range(9):
                if e < 3:
                    found.append(e)
                else:
                    found.append(-e)
            yield found
    return probe()


@PROBES.append
def _():
    HOLDER = {}
    HOLDER['ids'] = defaultdict(lambda: len(HOLDER['ids']))
    tree = lambda: defaultdict(tree)
    TREE = tree()
    def probe():
        ids = HOLDER['ids']
        yield [ids[key] for key in ('a', (1, 'b' * 2), 'a', *range(20), (1, 'bb'))], len(ids), 5 in ids
        yield len(TREE[1][2]), list(TREE), list(TREE[1])
    return probe()


@PROBES.append
def _():
    def probe():
        s, counts = {1, 2, 3, 4, 5}, Counter('abcde')
        s -= {1, 2}
        del counts['a'], counts['b']
        for x in s:
            s -= set(range(10, 20))
            s &= set(range(20))
            s ^= set()
            yield x
        for key in counts:
            counts += Counter('e')
            yield key, counts[key]
    return probe()


def moves(index):
    yield move(WIN, name=f"{list(PROBES[index]())!r}")


def read(words):
    return range(len(PROBES))


def answer(index, result, _):
    return f"{index}: {result.move}"
