"""The runtime's definitions are found by their layout. Python's own parser must agree with what is found."""

import ast
from pathlib import Path

import rulec.runtime
from rulec.codegen.python.support import runtime


def statements():
    for file in Path(rulec.runtime.__file__).parent.glob("[a-z]*.py"):
        yield from ast.parse(file.read_text(encoding="utf-8")).body


def test_every_definition_is_found_whole():
    parsed = {
        node.targets[0].id if isinstance(node, ast.Assign) else node.name: [ast.dump(node)]
        for node in statements()
        if not isinstance(node, (ast.Expr, ast.Import, ast.ImportFrom))
    }
    found = {name: list(map(ast.dump, ast.parse(each).body)) for name, each in runtime().definitions.items()}
    assert found == parsed


def test_every_outside_name_is_traced_to_its_module():
    imports = [node for node in statements() if isinstance(node, (ast.Import, ast.ImportFrom))]
    origins = {alias.name: getattr(node, "module", "") for node in imports for alias in node.names}
    assert runtime().origins == {name: origin for name, origin in origins.items() if not origin.startswith("rulec")}
