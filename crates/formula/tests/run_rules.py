"""Runs formulas, as Python and as C++, and fails unless both give the expected values.

Standard input is a JSON list of objects with `name`, `about`, `python`, `cpp`, `positions` and `expected`.
If C++ takes the positions in another form, that is in `cpp_positions`.
All the C++ is built as one program, with warnings as errors and with checks for overflow.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

DRIVER = """
#include <cstdio>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>
long long number() { long long n = 0; return std::scanf("%lld", &n) == 1 ? n : 0; }
void fill(long long& n) { n = number(); }
void fill(std::string& s) { for (long long k = number(); k > 0; k--) s.push_back(number()); }
void fill(std::vector<long long>& v) { for (long long k = number(); k > 0; k--) v.push_back(number()); }
template <class... T> void fill(std::tuple<T...>& t) { number(); std::apply([](T&... x) { (fill(x), ...); }, t); }
template <class R, class P, class... Constants, class Call> void run(R (*)(P, Constants...), Call rule) {
    for (long long k = number(); k > 0; k--) {
        std::decay_t<P> position{};
        fill(position);
        std::printf("%lld ", (long long)rule(position));
    }
    std::puts("");
}
"""


def native(position):
    if isinstance(position, dict):
        return frozenset(position["set"])
    return tuple(map(native, position)) if isinstance(position, list) else position


def flat(position):
    if isinstance(position, int):
        return [int(position)]
    items = [ord(c) for c in position] if isinstance(position, str) else list(position)
    return [len(items)] + [number for item in items for number in flat(item)]


def python_values(rule):
    names = {}
    exec(rule["python"], names)
    values = [names[rule["about"]](native(position)) for position in rule["positions"]]
    wanted = bool if rule["about"] == "second_wins" else int
    assert all(type(value) is wanted for value in values), f"{rule['name']} must return {wanted}:\n{rule['python']}"
    return values


def cpp_values(rules):
    includes, bodies, calls, numbers = set(), [], [], []
    for index, rule in enumerate(rules):
        lines = rule["cpp"].splitlines()
        includes.update(line for line in lines if line.startswith("#include"))
        bodies += [f"namespace r{index} {{", *(line for line in lines if not line.startswith("#include")), "}"]
        name = f"r{index}::{rule['about']}"
        calls.append(f"run({name}, [](const auto& position) {{ return {name}(position); }});")
        numbers += flat(native(rule.get("cpp_positions", rule["positions"])))
    source = "\n".join([*sorted(includes), *bodies, DRIVER, "int main() {", *calls, "}"])
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "rules")
        flags = ["-std=c++17", "-Wall", "-Werror", "-ftrapv", "-D_GLIBCXX_ASSERTIONS"]
        subprocess.run(["g++", *flags, "-x", "c++", "-", "-o", program], input=source, text=True, check=True)
        printed = subprocess.check_output([program], input=" ".join(map(str, numbers)), text=True)
    return [list(map(int, line.split())) for line in printed.splitlines()]


def main():
    rules = json.load(sys.stdin)
    for rule, from_cpp in zip(rules, cpp_values(rules), strict=True):
        rows = zip(rule["positions"], rule["expected"], python_values(rule), from_cpp, strict=True)
        for position, expected, python, cpp in rows:
            # Null stands for a value that the caller could not compute; the languages must still agree.
            if python != cpp or expected not in (None, python):
                fault = f"{rule['name']} at {position}: expected {expected}, Python gave {python} and C++ {cpp}"
                sys.exit(f"{fault}\n{rule['python']}\n{rule['cpp']}")


if __name__ == "__main__":
    main()
