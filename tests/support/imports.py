"""Static analysis of the imports between the project's modules."""

import ast

from tests.support.paths import PROJECT_ROOT


def find_imported_files(module_name):
    """Return the project files that `module_name` can import, transitively and even lazily.

    The result includes the module's own file. It omits `__init__.py` files, which have no code.
    """
    imported_files = set()
    pending_names = [module_name]
    while pending_names:
        path = PROJECT_ROOT / f"{pending_names.pop().replace('.', '/')}.py"
        if path in imported_files or not path.is_file():
            continue
        imported_files.add(path)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                pending_names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path}: relative imports are not analysed"
                pending_names.append(node.module)
                pending_names += [f"{node.module}.{alias.name}" for alias in node.names]
    return imported_files
