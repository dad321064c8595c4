"""A Jinja environment for untrusted templates, with limits on time, memory and file access.

Jinja's own sandbox hides Python's internals, but does not limit time or memory. This one charges
every step and every value to a budget for each rendering. It offers only the filters and methods
whose result size can be bounded, and reads only macro files.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, MappingView
from functools import wraps
from math import prod
from pathlib import Path
from types import BuiltinMethodType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer
from pydantic import BaseModel

from templates.common.paths import BUILTIN_PACKS_DIRECTORY, TEMPLATES_DIRECTORY

MACRO_FILE_SUFFIX = ".j2"
# Users' copies of the packs of release 0.2.0 import these files, so they are kept as they were.
FORMER_MACRO_FILES = ("table/patient.j2", "image/shared.j2", "notes/spans.j2")
FORMER_MACROS_DIRECTORY = TEMPLATES_DIRECTORY / "migration" / "macros-0.2.0"
MAX_TEXT_LENGTH = 200_000  # characters in a source, and in any one value
MAX_RENDER_COST = 5_000_000  # the budget of one rendering; a character costs 1
NODE_COST = 10  # the cost of executing one node of the syntax tree

ALLOWED_FILTERS = [
    "abs",
    "capitalize",
    "default",
    "first",
    "float",
    "int",
    "items",
    "join",
    "last",
    "length",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "reject",
    "replace",
    "reverse",
    "select",
    "sort",
    "string",
    "title",
    "trim",
    "unique",
    "upper",
]
ALLOWED_METHODS = [
    "capitalize",
    "count",
    "endswith",
    "get",
    "index",
    "items",
    "join",
    "keys",
    "lower",
    "lstrip",
    "partition",
    "removeprefix",
    "removesuffix",
    "replace",
    "rstrip",
    "split",
    "splitlines",
    "startswith",
    "strip",
    "title",
    "upper",
    "values",
]
_MODULO_TESTS = ("odd", "even", "divisibleby")  # on a string, their `%` would be formatting
_BUILTIN_TYPES = (str, int, float, list, tuple, dict, range)
_LAZY_TYPES = (Iterator, MappingView)
# The keyword arguments through which Jinja passes local variables to every call.
_INTERNAL_KEYWORDS = ("_loop_vars", "_block_vars")
# The product of the argument sizes overestimates the result of `join` and `replace`, so it may
# exceed MAX_TEXT_LENGTH by this factor. The result itself is checked afterwards.
_SIZE_ESTIMATE_TOLERANCE = 100

_budget = threading.local()


def reset_render_budget() -> None:
    """Give the current thread a full budget. Call this before each rendering."""
    _budget.remaining = MAX_RENDER_COST


def check_size(size: int) -> None:
    """Raise `jinja2.TemplateRuntimeError` if `size` exceeds `MAX_TEXT_LENGTH`."""
    if size > MAX_TEXT_LENGTH:
        raise jinja2.TemplateRuntimeError(
            f"a value is too large: over {MAX_TEXT_LENGTH:,} characters"
        )


def _consume_budget(cost: int) -> None:
    _budget.remaining -= cost
    if _budget.remaining < 0:
        raise jinja2.TemplateRuntimeError("it takes too many steps. Shorten its loops")


def _measure_size(value: Any) -> int:
    """Return the size of `value`, counting characters, bits and nested items."""
    if isinstance(value, str):
        return len(value)
    if not isinstance(value, _BUILTIN_TYPES):
        return 1
    if isinstance(value, int | float):
        return 1 + value.bit_length() if isinstance(value, int) else 1
    if isinstance(value, range):
        return len(value)
    return 1 + sum(map(_measure_size, value.items() if isinstance(value, dict) else value))


def _meter_value(value: Any) -> Any:
    """Charge for the size of `value` and return it. A lazy value is returned as a list."""
    if type(value) is not str and isinstance(value, _LAZY_TYPES):
        value = list(value)  # type: ignore[arg-type]
    size = _measure_size(value)
    check_size(size)
    _consume_budget(NODE_COST + size)
    return value


def _meter_arguments(function_name: str, arguments: Iterable[Any]) -> None:
    sizes = sorted(map(_measure_size, arguments))
    _consume_budget(sum(sizes))
    if function_name in ("join", "replace") and len(sizes) > 1:
        # These can repeat one argument for each item of another.
        check_size(sizes[-1] * sizes[-2] // _SIZE_ESTIMATE_TOLERANCE)


def _wrap_metered_filter(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call_metered(*args: Any, **kwargs: Any) -> Any:
        _meter_arguments(name, (*args, *kwargs.values()))
        return _meter_value(function(*args, **kwargs))

    return call_metered


def _iter_metered(items: Iterable[Any], cost_per_item: int) -> Iterator[Any]:
    for item in items:
        _consume_budget(cost_per_item)
        yield item


def _concat_metered(values: Iterable[Any]) -> str:
    texts, total_length = [], 0
    for value in values:
        text = str(value)
        texts.append(text)
        total_length += len(text)
        check_size(total_length)
    _consume_budget(total_length)
    return "".join(texts)


# `_MeteringTransformer` inserts calls to these filters into the syntax tree.
_METERING_FILTERS: dict[str, Callable[..., Any]] = {
    "_iter_metered": _iter_metered,
    "_consume_budget": _consume_budget,
    "_meter_value": _meter_value,
    "_concat_metered": _concat_metered,
}


class _MeteringTransformer(NodeTransformer):
    """Rewrites a syntax tree to charge each run of a block, and each new value, to the budget."""

    node_count = 0

    def generic_visit(self, node: Any, *_: Any, **__: Any) -> Any:
        initial_node_count = self.node_count
        self.node_count += 1
        super().generic_visit(node)
        subtree_cost = NODE_COST * (self.node_count - initial_node_count)
        if isinstance(node, nodes.For):
            if node.recursive:
                raise jinja2.TemplateRuntimeError("a loop cannot be recursive. Use a macro")
            node.iter = _build_filter_node(node.iter, "_iter_metered", nodes.Const(subtree_cost))
        elif isinstance(node, nodes.Template | nodes.Macro | nodes.CallBlock | nodes.Block):
            filter_node = _build_filter_node(nodes.Const(subtree_cost), "_consume_budget")
            node.body.insert(0, nodes.ExprStmt(filter_node, lineno=node.lineno))
        elif isinstance(node, nodes.Concat):
            return _build_filter_node(nodes.List(node.nodes), "_concat_metered")
        elif isinstance(node, nodes.List | nodes.Dict | nodes.Tuple | nodes.Getitem):
            is_assignment_target = getattr(node, "ctx", "") == "store"
            if not is_assignment_target and not _is_literal_node(node):
                return _build_filter_node(node, "_meter_value")
        return node


def _is_literal_node(node: nodes.Node) -> bool:
    """Return whether `node` contains only literals, so that it is no larger than its source."""
    return all(
        isinstance(child, nodes.Literal | nodes.Pair) and _is_literal_node(child)
        for child in node.iter_child_nodes()
    )


def _build_filter_node(node: nodes.Node, name: str, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=node.lineno)


class _MeteredCodeGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        _MeteringTransformer().visit(node)
        node.set_environment(self.environment)
        super().visit_Template(node, frame)


class MacroFileLoader(jinja2.BaseLoader):
    """Loads `./name.j2` from `directory`, and any other macro file from the built-in packs."""

    def __init__(self, directory: Path | None = None) -> None:
        self.directory = directory

    def get_source(self, _: Any, template: str) -> tuple[str, str, Callable[[], bool]]:
        """Return the text and path of the file `template`, and a test that it is unchanged."""
        directory = BUILTIN_PACKS_DIRECTORY
        if self.directory and template.startswith("./"):
            directory = self.directory
        elif template in FORMER_MACRO_FILES:
            directory = FORMER_MACROS_DIRECTORY
        # Resolve symbolic links, which must not lead out of the directory either.
        path = (directory / template).resolve()
        if not (
            path.suffix == MACRO_FILE_SUFFIX
            and path.is_relative_to(directory.resolve())
            and path.is_file()
        ):
            raise jinja2.TemplateNotFound(
                template,
                f"there is no macro file '{template}'. Under 'macros', './name{MACRO_FILE_SUFFIX}' "
                "refers to a file in the directory of the template file",
            )
        file_stat = path.stat()
        check_size(file_stat.st_size)

        def is_up_to_date() -> bool:
            return path.is_file() and path.stat().st_mtime == file_stat.st_mtime

        return path.read_text(encoding="utf-8-sig"), str(path), is_up_to_date


class MeteredSandboxEnvironment(SandboxedEnvironment):
    """A sandboxed environment that charges all work to the budget of the current rendering."""

    code_generator_class = _MeteredCodeGenerator
    intercepted_binops = frozenset({"+", "*", "**", "%"})
    concat = staticmethod(_concat_metered)

    def __init__(self) -> None:
        super().__init__(
            loader=MacroFileLoader(),
            undefined=jinja2.StrictUndefined,
            auto_reload=False,
            optimized=False,
            finalize=_meter_value,
        )
        self.globals = {"range": self.globals["range"]}
        self.filters = {
            name: _wrap_metered_filter(name, self.filters[name]) for name in ALLOWED_FILTERS
        }
        self.filters |= _METERING_FILTERS
        self.tests = {name: test for name, test in self.tests.items() if name not in _MODULO_TESTS}

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Allow only `ALLOWED_METHODS` on built-in types, and no access to Pydantic models."""
        if isinstance(obj, _BUILTIN_TYPES):
            return attr in ALLOWED_METHODS
        # A Pydantic model has a method that reads a file.
        return not isinstance(value, BaseModel) and super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> None:
        """Disable Jinja's support for `str.format`, whose field widths could exhaust memory."""

    def call(self, context: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Call `function`, and charge for its arguments and its result."""
        receiver, method_name = None, ""
        if isinstance(function, BuiltinMethodType):
            receiver, method_name = function.__self__, function.__name__
        keyword_values = (value for key, value in kwargs.items() if key not in _INTERNAL_KEYWORDS)
        _meter_arguments(method_name, (receiver, *args, *keyword_values))
        return _meter_value(context.call(function, *args, **kwargs))

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        """Apply `operator`, after checking the size of any result that could be very large."""
        operands = (left, right)
        if operator == "%" and isinstance(left, str):
            raise jinja2.TemplateRuntimeError("'%' cannot format strings. Concatenate with '~'")
        if operator == "**":
            check_size(_measure_size(left) * abs(right))
        elif operator == "*" and not all(isinstance(operand, int | float) for operand in operands):
            factors = (
                operand if isinstance(operand, int) else _measure_size(operand)
                for operand in operands
            )
            check_size(prod(factors))
        return _meter_value(super().call_binop(context, operator, left, right))
