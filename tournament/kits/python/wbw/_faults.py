"""What wbw is told when a bot's code raises an exception."""

from __future__ import annotations

import os
import re
import reprlib
import traceback

from ._protocol import FAULT, Connection, without_surrogates

# Characters. Even escaped, the two fit in a frame.
MAX_MESSAGE_CHARS = 300
MAX_EVIDENCE_CHARS = 4000

# How the paths of code that is not the author's start: "<string>", the kit, the standard library.
LIBRARY_PREFIXES = ("<", *(os.path.dirname(file) + os.sep for file in (__file__, os.__file__)))
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


class WrongAction(Exception):
    """`act` returned something that is no action."""

    def __init__(self, value: object, advice: str) -> None:
        # Any other value could print differently on the next run.
        is_plain = value is None or isinstance(value, (str, int, float, tuple, list, dict))
        shown = reprlib.repr(value) if is_plain else f"a value of type {type(value).__name__}"
        super().__init__(f"act returned {shown}. Return {advice}")


def _may_be_resource_limit(error: Exception) -> bool:
    """Whether it may be a lack of memory, files or threads, which one game alone would not meet."""
    modules = (
        frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__)
    )
    return isinstance(error, (MemoryError, OSError)) or "threading" in modules


def report(connection: Connection, slot: int, error: Exception) -> None:
    """Ends one game for the bot."""
    if connection.games_given > 1 and _may_be_resource_limit(error):
        # The process ends, and wbw plays these games again one at a time.
        raise error
    if isinstance(error, WrongAction):
        message = str(error)
        evidence = ""
    else:
        message = _summary(error)
        # The first frame is the kit's.
        frames = error.__traceback__ and error.__traceback__.tb_next
        evidence = "".join(traceback.format_exception(type(error), error, frames))
    # An address differs from run to run, and a message must not.
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", message)[:MAX_MESSAGE_CHARS]
    fault = {
        "slot": slot,
        "cause": "crash",
        "message": without_surrogates(message),
        "place": _place(error),
        "evidence": without_surrogates(evidence[-MAX_EVIDENCE_CHARS:]),
    }
    connection.queue_json(FAULT, fault)


def _place(error: Exception) -> str | None:
    """The innermost line in the author's own files, as in "bot.py:12"."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        path = frame.f_code.co_filename
        if not path.startswith(LIBRARY_PREFIXES) and PACKAGE_FOLDERS.isdisjoint(path.split(os.sep)):
            return without_surrogates(f"{os.path.basename(path)}:{line}")
    return None


def _summary(error: Exception) -> str:
    first_line = str(traceback.TracebackException(type(error), error, None)).partition("\n")[0]
    return type(error).__name__ + (first_line and f": {first_line}")
