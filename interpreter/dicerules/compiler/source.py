"""The text of the functions that are to be compiled."""

from __future__ import annotations

import ast
import linecache
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from threading import Lock
from typing import Any

_parsing = Lock()  # in Python 3.11, `ast.parse` can fail if two threads are in it at once


class SubsetError(SyntaxError):
    """Code that is to be compiled has gone outside the part of Python that can be."""


class Definition:
    """`names` are those of its module."""

    def __init__(self, tree: ast.FunctionDef, names: Mapping[str, Any], file: str) -> None:
        self.tree, self.names, self.file = tree, names, file
        self.parameters = [one.arg for one in (*tree.args.args, *tree.args.kwonlyargs)]
        documented = ast.get_docstring(tree, clean=False) is not None
        self.body = tree.body[1:] if documented else tree.body

    @cached_property
    def assignments(self) -> Counter[str]:
        """In how many places each of its variables is given a value."""
        return Counter([*self.parameters, *assigned_in(self.body)])

    @cached_property
    def defaults(self) -> dict[str, ast.expr]:
        arguments = self.tree.args
        found = dict(zip(arguments.args[::-1], arguments.defaults[::-1], strict=False))
        named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        return {one.arg: value for one, value in (*found.items(), *named) if value}

    def error(self, node: ast.AST, message: str) -> SubsetError:
        line, column = getattr(node, "lineno", 1), getattr(node, "col_offset", 0) + 1
        return SubsetError(message, (self.file, line, column, linecache.getline(self.file, line)))


def statements_in(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        yield statement
        if isinstance(statement, ast.If | ast.For | ast.While):
            yield from statements_in(statement.body + statement.orelse)
        elif isinstance(statement, ast.Match):
            for case in statement.cases:
                yield from statements_in(case.body)


def assigned_in(body: list[ast.stmt]) -> Iterator[str]:
    for statement in statements_in(body):
        if isinstance(statement, ast.Assign):
            targets = statement.targets
        elif isinstance(statement, ast.AugAssign | ast.AnnAssign | ast.For):
            targets = [statement.target]
        else:
            continue
        for target in targets:
            for one in target.elts if isinstance(target, ast.Tuple) else [target]:
                if isinstance(one, ast.Name):
                    yield one.id


@cache
def definition_of(function: Callable[..., Any]) -> Definition:
    code = function.__code__
    tree = _functions_by_line(code.co_filename)[code.co_firstlineno]
    return Definition(tree, function.__globals__, code.co_filename)


@cache
def _functions_by_line(file: str) -> dict[int, ast.FunctionDef]:
    module = _parsed("".join(linecache.getlines(file)), file)
    members = (one.body if isinstance(one, ast.ClassDef) else [one] for one in module.body)
    return {
        (one.decorator_list[0].lineno if one.decorator_list else one.lineno): one
        for body in members
        for one in body
        if isinstance(one, ast.FunctionDef)
    }


def _parsed(text: str, file: str) -> ast.Module:
    with _parsing:
        return ast.parse(text, file)


def definitions_in(text: str, names: Mapping[str, Any]) -> dict[str, Any]:
    """The names of a module that is only text: those that it is given, and its functions."""
    module = dict(names)
    for one in _parsed(text, "<generated>").body:
        assert isinstance(one, ast.FunctionDef)
        module[one.name] = Definition(one, module, "<generated>")
    return module
