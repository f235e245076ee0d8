"""Finds the text of a function: in its file, its notebook cell, `python -c`, or the prompt's history."""

import ast
import inspect
import os
import sys
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import NamedTuple

from ._errors import refusal
from ._recipe import Origin

Definition = ast.FunctionDef | ast.Lambda


class Text(NamedTuple):
    name: str
    lines: list[str]

    def origin(self, node: ast.AST) -> Origin:
        """Where the node stands, cut to its first line."""
        line, start, end = span(node)
        text = self.lines[min(line, len(self.lines)) - 1]
        return Origin(self.name, line, text, start, min(end, len(text.encode())))


def span(node: ast.AST) -> tuple[int, int, int]:
    """A node's first line, and its range of bytes there."""
    at = vars(node)
    return at["lineno"], at["col_offset"], at["end_col_offset"] if at["end_lineno"] == at["lineno"] else sys.maxsize


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def definition(function: FunctionType) -> tuple[Definition, Text]:
    """A new syntax tree of the function, and the text that it stands in."""
    code = function.__code__
    name = code.co_filename
    is_file = os.path.isfile(name)
    # A notebook keeps each run of a cell under a name of its own. Any other text may be stale, or another's.
    is_cell = not is_file and name not in ("<stdin>", "<string>")
    for source in _candidates(function):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                tree = ast.parse(source)
                twins = [] if is_cell else _twins(code, compile(source, name, "exec", dont_inherit=True))
            except (SyntaxError, ValueError):
                continue
        lines = [twin.co_firstlineno for twin in twins]
        line = lines[0] if lines and code.co_firstlineno not in lines else code.co_firstlineno
        nodes = [node for node in ast.walk(tree) if isinstance(node, Definition) and _defines(node, code, line)]
        # pytest rewrites the code of an assertion.
        is_rewritten = any(used.startswith("@py") for inner in nested_code(code) for used in inner.co_names)
        if len(nodes) > 1:
            message = f"{name}, line {line}, has several lambdas that grundy cannot tell apart"
            raise refusal(message, "give each a line of its own, or use `def`")
        if nodes and (twins or is_cell or is_rewritten):
            return nodes[0], Text("<cell>" if is_cell and name[0] != "<" else name, source.split("\n"))
    if is_file:
        raise refusal(f"{name} has changed since `{code.co_name}` was defined", "run or import it again")
    hint = "put it in a file or a notebook cell, or give its text to `grundy.from_rules`"
    raise refusal(f"Python has kept no source of `{code.co_name}`", hint)


def _candidates(function: FunctionType) -> Iterator[str]:
    try:
        yield "".join(inspect.findsource(function)[0])
    except OSError:
        pass
    name = function.__code__.co_filename
    if name == "<string>":
        yield from sys.orig_argv[1:]
    elif name in ("<stdin>", "<console>") and "readline" in sys.modules:
        yield from _typed_statements()


def _typed_statements() -> Iterator[str]:
    """The statements in the prompt's history, the latest first."""
    import readline

    lines = [readline.get_history_item(index + 1) or "" for index in range(readline.get_current_history_length())]
    tops = [index for index, line in enumerate(lines) if line[:1] not in ("", " ", "\t", "#", ")", "]", "}")]
    for top, end in reversed(list(zip(tops, [*tops[1:], len(lines)]))):
        yield "\n".join(lines[top:end]) + "\n"


def _fingerprint(code: CodeType) -> object:
    """What a function does, wherever it stands."""
    constants = [_fingerprint(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_name, code.co_code, code.co_names, code.co_varnames, code.co_freevars, constants


def _twins(code: CodeType, module: CodeType) -> list[CodeType]:
    wanted = _fingerprint(code)
    return [each for each in nested_code(module) if each.co_name == code.co_name and _fingerprint(each) == wanted]


def _defines(node: Definition, code: CodeType, line: int) -> bool:
    if isinstance(node, ast.FunctionDef):
        return node.name == code.co_name and min([node.lineno, *(it.lineno for it in node.decorator_list)]) == line
    parameters = tuple(parameter.arg for parameter in [*node.args.posonlyargs, *node.args.args])
    return (code.co_name, line, code.co_varnames[: code.co_argcount]) == ("<lambda>", node.lineno, parameters)
