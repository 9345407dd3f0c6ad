"""Pick out the statements of a notebook that one answer depends on, so that it can run alone."""

import ast
import builtins
import re
import symtable
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

# What only Jupyter understands: %magics, !commands and help?. After %time comes Python.
JUPYTER_ONLY = re.compile(r"^([ \t]*)(?:%time +|[%!?].*|[\w.]+\?+ *$)", re.M)
DEFINITIONS = ast.Assign, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef


@dataclass(frozen=True)
class Statement:
    """A statement at the top level of a cell, and the global names that it touches."""

    source: str
    reads: set[str]
    changes: set[str]  # it may assign these, or alter their objects; "*" stands for any name
    defines: set[str]  # it surely assigns these, so that their earlier values do not matter
    side_effects: set[str]  # of a function: the globals and arguments that a call may alter
    has_function: bool


@cache
def statements(cell: str) -> list[Statement]:
    """Split a code cell. A cell that is not Python becomes one statement, which fails when run."""
    for text in cell, JUPYTER_ONLY.sub(r"\1pass;", cell):
        try:
            return [statement(node) for node in ast.parse(text.lstrip()).body]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return [Statement(text, set(), set(), set(), set(), False)]


def statement(node: ast.stmt) -> Statement:
    """Find the names that a statement touches."""
    source, parts = ast.unparse(node), list(ast.walk(node))
    scope = symtable.symtable(source, "cell", "exec")
    assigned = {s.get_name() for s in scope.get_symbols() if s.is_assigned() or s.is_imported()}
    altered, side_effects = {name for part in parts for name in altered_by(part)}, set()
    if isinstance(node, ast.FunctionDef):  # its body does not run yet
        symbols = scope.get_children()[-1].get_symbols()
        outside = {s.get_name() for s in symbols if s.is_global() or s.is_parameter()}
        altered, side_effects = set(), altered & outside
    return Statement(
        source,
        reads=globals_read(scope),
        changes=assigned | altered | ({"*"} if source.endswith("import *") else set()),
        defines=assigned if isinstance(node, DEFINITIONS) else set(),
        side_effects=side_effects,
        has_function=any(isinstance(part, ast.FunctionDef | ast.Lambda) for part in parts),
    )


def altered_by(node: ast.AST) -> list[str]:
    """The name x in `x[0] = 1`, `x.size = 1`, `x.append(1)`, `x += [1]` or `global x`."""
    if isinstance(node, ast.Global):
        return node.names
    if isinstance(node, ast.AugAssign):
        return re.findall(r"^\w+", ast.unparse(node))
    is_store = isinstance(getattr(node, "ctx", None), ast.Store)
    is_method_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return re.findall(r"^(\w+)[.\[]", ast.unparse(node)) if is_store or is_method_call else []


def globals_read(scope: symtable.SymbolTable) -> set[str]:
    """The global names that a scope reads, or any scope inside it."""
    own = {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(globals_read, scope.get_children()))


def needed(cells: Sequence[Sequence[Statement]], index: int, count: int) -> list[str]:
    """The first `count` statements of cell `index`, after all those that they depend on.

    A name that nothing above defines is sought below, as if the notebook had been run once before.
    """
    effects = {name: s.side_effects for cell in cells for s in cell for name in s.defines}
    cells = [[with_calls(s, effects) for s in cell] for cell in cells]
    first_run = [s for cell in cells for s in cell]
    history = [*first_run, *(s for cell in cells[:index] for s in cell), *cells[index][:count]]
    chosen: set[int] = set()
    sought: set[tuple[str, int]] = set()
    waiting = [(position, position) for position in range(len(history) - count, len(history))]
    while waiting:
        position, used_at = waiting.pop()
        chosen.add(position)
        # A function reads its globals when it is called, and not when it is defined.
        moments = {used_at, len(history)} if history[position].has_function else set()
        wanted = {(name, at) for name in history[position].reads for at in {position, *moments}}
        for name, at in wanted - sought:
            earliest = len(first_run) if hasattr(builtins, name) else 0
            waiting += [(source, at) for source in sources(name, history, earliest, at)]
        sought |= wanted
    return [history[position].source for position in sorted(chosen)]


def with_calls(caller: Statement, effects: Mapping[str, set[str]]) -> Statement:
    """If it calls a function with side effects, those and all that it hands over may change."""
    altered = {name for function in caller.reads for name in effects.get(function, ())}
    return replace(caller, changes=caller.changes | caller.reads | altered) if altered else caller


def sources(name: str, history: Sequence[Statement], earliest: int, used_at: int) -> list[int]:
    """The positions of the statements that give a name its value, back to its definition."""
    found = []
    for position in reversed(range(earliest, used_at)):
        if history[position].changes & {name, "*"}:
            found.append(position)
        if name in history[position].defines:
            is_import = history[position].source.startswith(("import ", "from "))
            # `cma.dominance(...)` looks like `x.append(1)`, but it leaves the module as it was.
            return [p for p in found if not is_import or name not in history[p].reads]
    return found
