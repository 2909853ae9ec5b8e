"""Runs the script that the last argument names, as Python would, but for two things.

The script's folder comes first on the path, yet the standard library and the kit are searched
before it, so that an entry called random.py does not become another entry's `import random`.

In a script that imports the kit, the lines above that import cannot touch the protocol's streams.
"""


def _prepare() -> str:
    import sys

    sys.path[:] = filter(None, sys.path)
    import os
    from importlib.machinery import ModuleSpec, PathFinder

    standard = sys.path[: sum("-packages" not in folder for folder in sys.path)]

    class StandardFirst:
        @staticmethod
        def find_spec(name: str, path: object, target: object = None) -> "ModuleSpec | None":
            spec = PathFinder.find_spec(name, standard) if path is None else None
            return spec if spec and spec.origin else None

    sys.meta_path.insert(sys.meta_path.index(PathFinder), StandardFirst)
    sys.argv[0] = sys.argv.pop()
    sys.path.insert(0, os.path.dirname(os.path.realpath(sys.argv[0])))
    return sys.argv[0]


def _hide_streams_if_kit_is_imported(source: bytes, names: "tuple[str, ...]") -> None:
    import builtins
    import os
    import re
    import sys

    def refuse_input(prompt: object = "") -> str:
        raise EOFError("nobody can type to a bot: remove this call of input()")

    # The line shows that the import is certain, and the name that the line is code.
    has_line = re.search(rb"(?m)^(import [^\n#]*\bwbw|from wbw)\b", source)
    if has_line and any(name.split(".")[0] == "wbw" for name in names):
        sys.stdin = open(os.devnull)
        sys.stdout = sys.stderr
        vars(builtins)["input"] = refuse_input


__file__ = _prepare()
with open(__file__, "rb") as _file:
    _source = _file.read()
_code = compile(_source, __file__, "exec")
_hide_streams_if_kit_is_imported(_source, _code.co_names)
exec(_code)
