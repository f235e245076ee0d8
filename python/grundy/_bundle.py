"""Gathers a function, and the constants, helpers and imports that it uses, into one rule file."""

from __future__ import annotations

import ast
import builtins
import collections
import copy
import dis
import functools
import importlib
import sys
from collections.abc import Callable, Hashable
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ._errors import refusal
from ._game import HOOKS, Game
from ._literals import Literal, is_long_and_flat
from ._recipe import Link, Origin, Recipe
from ._sources import Text, definition, nested_code, span
from ._vocabulary import Ending, output, picture, symmetry

MODULES = "grundy math itertools functools collections random bisect copy heapq operator string sys".split()
MARKS = {"symmetry": symmetry, "output": output, "picture": picture}
MEANINGFUL = ("moves", "MISERE", "SCORING", *HOOKS)
CACHED = type(functools.cache(len))
UNDEFINED = object()


class Wanted(NamedTuple):
    """A name of the rules that has no definition yet."""

    name: str
    written: str
    """What the user's code calls it."""
    look_up: Callable[[], object]
    used_at: Origin


def underlying(value: object) -> object:
    """The function behind `@cache` or `@game`."""
    while isinstance(value, CACHED | Game) and hasattr(value, "__wrapped__"):
        value = value.__wrapped__
    return value


def _is_installed(module: object) -> bool:
    """Whether a module is a library, which the engine either has or refuses by name."""
    name, file = getattr(module, "__name__", ""), getattr(module, "__file__", None) or ""
    return name.partition(".")[0] in {*MODULES, "numpy", *sys.stdlib_module_names} and (
        name in MODULES or not file or file.startswith(sys.base_prefix) or "-packages" in file
    )


def _import_of(value: object) -> tuple[str, str] | None:
    """The library and the name that a value can be imported by."""
    name = value.name if isinstance(value, Ending) else getattr(value, "__name__", None)
    if not isinstance(name, str):
        return None
    own = sys.modules.get(getattr(value, "__module__", None) or "")
    for module in [builtins, *map(importlib.import_module, MODULES), own]:
        if module and _is_installed(module) and getattr(module, name, None) is value:
            return module.__name__, name
    return None


def _is_plain_named_tuple(value: Any) -> bool:
    """A subclass may have changed what the fields mean."""
    return isinstance(value, type) and value.__bases__ == (tuple,) and "_field_defaults" in vars(value)


def _content(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return UNDEFINED


class Bundle:
    """Top-level statements in an order in which they can run. Values are read when they are defined here."""

    def __init__(self, moves: FunctionType) -> None:
        self._moves = moves
        self._statements: list[tuple[str, list[Link]]] = []
        self._settings: dict[str, object] = {}
        self._taken = {*MEANINGFUL, *dir(builtins)}
        self._variables: dict[Hashable, str] = {}
        self._functions: dict[object, str] = {}
        self._wanted: collections.deque[Wanted] = collections.deque()
        self.defined: set[str] = set()
        node, text = definition(moves)
        self._heading = text.origin(node)

    def copy(self) -> Bundle:
        twin = copy.copy(self)
        vars(twin).update((name, copy.copy(field)) for name, field in vars(self).items())
        return twin

    def define(self, name: str, value: object) -> None:
        """Gives a value to one of the names that mean something in a rule file."""
        self.defined.add(name)
        if self._moves.__globals__.get(name, UNDEFINED) is value:
            self._variables.setdefault((id(self._moves.__globals__), name), name)
        self._assign(name, name, value, self._heading)

    def declare(self, mark: str, function: object) -> None:
        decorator, name = (self._refer(each, mark, self._heading) for each in (MARKS[mark], function))
        self._add(f"{decorator}({name})", self._heading)

    def settle(self) -> bool:
        """Defines every name in use that has a value by now, and tells whether that was all of them."""
        undefined = []
        while self._wanted:
            wanted = self._wanted.popleft()
            if (value := wanted.look_up()) is UNDEFINED:
                undefined.append(wanted)
            else:
                self._assign(wanted.name, wanted.written, value, wanted.used_at)
        self._wanted.extend(undefined)
        return not undefined

    def recipe(self, name: str) -> Recipe:
        if not self.settle():
            wanted = self._wanted[0]
            hint = "define or import it before the game is used"
            raise refusal(f"the name `{wanted.written}` is not defined", hint, wanted.used_at.place())
        lines: list[str] = []
        links: list[Link] = []
        for text, own_links in self._statements:
            links += (link._replace(line=link.line + len(lines)) for link in own_links)
            lines += text.split("\n")
        return Recipe(name, "\n".join(lines) + "\n", tuple(self._settings.items()), links=tuple(links))

    def _fresh(self, name: str) -> str:
        """Functions from several scopes share the rules' one, so a name may be in use."""
        name = name if name.isidentifier() else "function"
        free, copies = name, 1
        while free in self._taken:
            copies += 1
            free = f"{name}__{copies}"
        self._taken.add(free)
        return free

    def _add(self, statement: str, used_at: Origin) -> None:
        self._statements.append((statement, [Link(1, 0, sys.maxsize, used_at)]))

    def _assign(self, name: str, written: str, value: Any, used_at: Origin) -> None:
        if isinstance(value, ModuleType):
            self._add(f"import {value.__name__}" + f" as {name}" * (name != value.__name__), used_at)
        elif is_long_and_flat(value):
            kind = next(kind for kind in (list, tuple, set, frozenset) if isinstance(value, kind))
            self._settings[name] = frozenset(value) if kind in (set, frozenset) else tuple(value)
            self._add(f"{name} = {kind.__name__}()", used_at)
        elif callable(value) or isinstance(value, Ending):
            if (known := self._refer(value, written, used_at, name)) != name:
                self._add(f"{name} = {known}", used_at)
        else:
            self._add(f"{name} = {self._literal(written, value, used_at)}", used_at)

    def _literal(self, written: str, value: object, used_at: Origin) -> str:
        return Literal(written, used_at, lambda inner: self._refer(inner, written, used_at)).write(value)

    def _refer(self, value: Any, written: str, used_at: Origin, name: str | None = None) -> str:
        """The name of a function or an ending. If it is new, it is defined as `name`."""
        function = underlying(value)
        if imported := _import_of(value):
            module, member = imported
            if module == "builtins":
                return member
            if name is None and value in self._functions:
                return self._functions[value]
            name = name or self._fresh(member)
            self._functions.setdefault(value, name)
            self._add(f"from {module} import {member}" + f" as {name}" * (name != member), used_at)
            return name
        if _is_plain_named_tuple(value):
            if value not in self._functions:
                name = self._functions[value] = name or self._fresh(value.__name__)
                defaults = self._literal(written, tuple(value._field_defaults.values()), used_at)
                self._add("import collections as _collections", used_at)
                fields = f"{value.__name__!r}, {value._fields!r}, defaults={defaults}"
                self._add(f"{name} = _collections.namedtuple({fields})", used_at)
            return self._functions[value]
        if not isinstance(function, FunctionType):
            message = f"`{written}` holds a {type(value).__name__}, which cannot be compiled"
            raise refusal(message, "use a plain `def` or `lambda`", used_at.place())
        if function not in self._functions:
            name = self._functions[function] = name or self._fresh(function.__name__)
            self._function(name, function, is_cached=isinstance(value, CACHED))
        return self._functions[function]

    def _function(self, name: str, function: FunctionType, is_cached: bool) -> None:
        node, text = definition(function)
        heading = text.origin(node)
        # The function itself is in hand, so its decorators have been applied and its defaults computed.
        tree: Any = ast.copy_location(ast.parse(f"def {name}(): pass").body[0], node)
        tree.args = node.args
        tree.body = node.body if isinstance(node.body, list) else [ast.copy_location(ast.Return(node.body), node.body)]
        tree.args.defaults, tree.args.kw_defaults = [], [None] * len(tree.args.kwonlyargs)
        _Renamer(self, function, text, tree).visit(tree)

        def expression(source: str) -> ast.expr:
            parsed = ast.parse(source, mode="eval").body
            for part in ast.walk(parsed):
                ast.copy_location(part, node)
            return parsed

        def default(value: object) -> ast.expr:
            return expression(self._literal(f"{function.__name__}'s default", value, heading))

        keywords = {keyword: default(value) for keyword, value in (function.__kwdefaults__ or {}).items()}
        tree.args.defaults = [default(value) for value in function.__defaults__ or ()]
        tree.args.kw_defaults = [keywords.get(parameter.arg) for parameter in tree.args.kwonlyargs]
        if is_cached:
            tree.decorator_list = [expression(self._refer(functools.cache, name, heading))]
        source = ast.unparse(tree)
        pairs = zip(ast.walk(ast.parse(source).body[0]), ast.walk(tree))
        links = [Link(*span(new), text.origin(old)) for new, old in pairs if _is_placed(new) and _is_placed(old)]
        self._statements.append((source, links))

    def variable(self, key: Hashable, written: str, look_up: Callable[[], object], used_at: Origin) -> str:
        """The name, in the rules, of the variable that `key` stands for."""
        if key not in self._variables:
            self._variables[key] = self._fresh(written.rpartition(".")[2])
            self._wanted.append(Wanted(self._variables[key], written, look_up, used_at))
        return self._variables[key]

    def is_own_name(self, function: FunctionType, name: str, value: object) -> bool:
        """Whether a name means the decorated function, although it is still unbound or holds an earlier run's."""
        moves = self._moves
        if name != moves.__name__ or function.__globals__ is not moves.__globals__:
            return False
        return value is UNDEFINED or getattr(underlying(value), "__qualname__", None) == moves.__qualname__


def _is_placed(node: ast.AST) -> bool:
    return getattr(node, "end_lineno", None) is not None


class _Renamer(ast.NodeTransformer):
    """Gives a function's outer names their names in the rules. A local of the same name changes with them."""

    def __init__(self, bundle: Bundle, function: FunctionType, text: Text, tree: ast.AST) -> None:
        self._bundle, self._function, self._text = bundle, function, text
        self._cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
        steps = (step for code in nested_code(function.__code__) for step in dis.get_instructions(code))
        self._outer = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"} | set(self._cells)
        self._local = {name for code in nested_code(function.__code__) for name in code.co_varnames + code.co_cellvars}
        self._root = tree

    def _value(self, name: str) -> object:
        return _content(self._cells[name]) if name in self._cells else self._function.__globals__.get(name, UNDEFINED)

    def _renamed(self, name: str, node: ast.AST) -> str:
        if name not in self._outer:
            return name
        value = self._value(name)
        if self._bundle.is_own_name(self._function, name, value):
            return "moves"
        if value is UNDEFINED and name not in self._cells and hasattr(builtins, name):
            return name
        key = (id(self._cells[name] if name in self._cells else self._function.__globals__), name)
        return self._bundle.variable(key, name, lambda: self._value(name), self._text.origin(node))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        node.id = self._renamed(node.id, node)
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.arg, node.annotation = self._renamed(node.arg, node), None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.name, node.returns = node.name if node is self._root else self._renamed(node.name, node), None
        return self.generic_visit(node)

    def visit_Nonlocal(self, node: ast.Nonlocal) -> ast.AST:
        node.names = [self._renamed(name, node) for name in node.names]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.target, node.value = self.visit(node.target), node.value and self.visit(node.value)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """Makes `helpers.name`, from a module of the user's, a name of its own."""
        module = self._own_module(node.value)
        if module is None:
            return self.generic_visit(node)
        look_up = functools.partial(getattr, module, node.attr, UNDEFINED)
        name = self._bundle.variable((id(vars(module)), node.attr), ast.unparse(node), look_up, self._text.origin(node))
        return ast.copy_location(ast.Name(name, node.ctx), node)

    def _own_module(self, node: ast.expr) -> ModuleType | None:
        value = None
        if isinstance(node, ast.Name) and node.id in self._outer - self._local:
            value = self._value(node.id)
        elif isinstance(node, ast.Attribute):
            value = getattr(self._own_module(node.value), node.attr, None)
        return value if isinstance(value, ModuleType) and not _is_installed(value) else None
