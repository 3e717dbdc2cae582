"""Takes a learner's class out of a user's file, without running the script around it.

Such a file usually goes on to train and to plot, with packages that may not be installed. So only
the statements that the class depends on are run.
"""

import __future__

import ast
import inspect
import symtable
import sys
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.common.errors import InputError, quote
from engine.common.parsing import read_bytes

_DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)
_LOOPS = (ast.For, ast.While)


def _scopes(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    yield table
    for child in table.get_children():
        yield from _scopes(child)


def _table(node: ast.AST) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(node), "", "exec")


def _uses(node: ast.AST) -> set[str]:
    """The globals that it reads; the race gives `env`."""
    names = {
        symbol.get_name()
        for scope in _scopes(_table(node))
        for symbol in scope.get_symbols()
        if symbol.is_referenced() and (symbol.is_global() or isinstance(scope, symtable.Class))
    }
    return names - {"env"}


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _sets(statement: ast.stmt, above: bool = False, imported: Container[str] = ()) -> set[str]:
    """The globals that it makes or changes. Below the class, loops and calls are the script."""
    symbols = _table(statement).get_symbols()
    names = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    if isinstance(statement, _DEFINITIONS):
        return names
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute) and node.attr == "get_action":
            return set()
        if isinstance(node, _LOOPS) and not above:
            return set()
        if isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(_root(node))
        elif above and isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            # TABLE.append() changes TABLE, but np.save() does nothing for a class that needs np.
            owner = _root(call.func) if isinstance(call.func, ast.Attribute) else ""
            if owner not in imported:
                names.add(owner)
    return set() if "env" in names else names


def _prepares_imports(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return statement.names[0].name == "*"
    return isinstance(statement, ast.Expr) and ast.unparse(statement).startswith("sys.path.")


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in _uses(statement.test)


def _only_learner(body: list[ast.stmt], file: str) -> str:
    names = [
        each.name
        for each in body
        if isinstance(each, ast.ClassDef)
        and any(getattr(part, "name", "") == "get_action" for part in each.body)
    ]
    if not names:
        raise InputError(f"{file} has no class with get_action; name one as {file}:Class")
    if len(set(names)) > 1:
        raise InputError(f"{file} has {' and '.join(names)}; name one as {file}:{names[0]}")
    return names[0]


class LearnerFile:
    def __init__(self, path: Path, name: str, env: object) -> None:
        self._path, source = path, read_bytes(path)
        # Compiling finds the errors that parsing alone lets by, and gives their true lines.
        code = compile(source, path, "exec", dont_inherit=True)
        self._flags = code.co_flags & __future__.annotations.compiler_flag
        self._body: list[ast.stmt] = []
        for each in (tree := ast.parse(source)).body:
            self._body += each.body if _is_main_guard(each) else [each]  # type: ignore[attr-defined]
        self.name = name or _only_learner(self._body, str(path))
        made = [each.lineno for each in self._body if self.name in _sets(each)]
        imports = [each for each in ast.walk(tree) if isinstance(each, ast.Import | ast.ImportFrom)]
        imported = {name for each in imports for name in _sets(each)}
        self._sets = [
            _sets(each, each.lineno < min(made, default=0), imported) for each in self._body
        ]
        module = sys.modules["own_learner"] = ModuleType("own_learner")  # dataclasses look it up
        self._globals = vars(module)
        self._globals.update(__file__=str(path), env=env)
        sys.path.insert(0, str(path.resolve().parent))

    def _run_for(self, names: set[str], namespace: dict[str, Any], end: int | None = None) -> None:
        body = self._body[:end]
        kept: set[int] = set()
        while more := [
            index
            for index, each in enumerate(body)
            if index not in kept and (self._sets[index] & names or _prepares_imports(each))
        ]:
            kept.update(more)
            names = names.union(*(_uses(body[index]) for index in more))
        needed = ast.Module([body[index] for index in sorted(kept)], [])
        exec(compile(needed, self._path, "exec", self._flags, dont_inherit=True), namespace)

    def load(self) -> type:
        self._run_for({self.name}, self._globals)
        if not isinstance(found := self._globals.get(self.name), type):
            classes = [each.name for each in self._body if isinstance(each, ast.ClassDef)]
            has = f"; it has {', '.join(classes)}" if classes else ""
            raise InputError(f"{self._path} has no class {quote(self.name)}{has}")
        return found

    def arguments(self, signature: inspect.Signature, wanted: set[str]) -> dict[str, Any]:
        """Those of `wanted` that the script's first `agent = Class(...)` gives."""
        found: dict[str, Any] = {}
        for index, each in enumerate(self._body):
            call = each.value if isinstance(each, ast.Assign | ast.AnnAssign) else None
            if isinstance(call, ast.Call) and ast.unparse(call.func) == self.name:
                given = dict(zip(signature.parameters, call.args, strict=False))
                given |= {word.arg: word.value for word in call.keywords if word.arg}
                for name in filter(wanted.__contains__, given):
                    with suppress(Exception, SystemExit):  # then the user is asked for it
                        namespace = dict(self._globals)
                        self._run_for(_uses(given[name]), namespace, index)
                        found[name] = eval(ast.unparse(given[name]), namespace)
                break
        return found
