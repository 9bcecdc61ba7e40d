"""Printing, and ending a command without a traceback."""

import os
import sys
import traceback
from collections.abc import Callable

from grader.confinement.interrupts import Interrupts
from grader.errors import GraderError
from grader.text import printable


def say(text: str = "", error: bool = False) -> None:
    """Print what the console can show of the text, and escape the rest."""
    stream = sys.stderr if error else sys.stdout
    encoding = stream.encoding or "ascii"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def _interruptibly(run: Callable[[], int | None]) -> int | None:
    interrupts = Interrupts()
    try:
        with interrupts:
            return run()
    except Exception:
        if interrupts.pressed:  # an interrupted import or clean-up can fail in any way
            raise KeyboardInterrupt from None
        raise


def exit_status(run: Callable[[], int | None], program: str) -> int:
    try:
        return int(_interruptibly(run) or 0)
    except GraderError as error:
        message, status = str(error), 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 0
    except OSError as error:
        cause = f"{error.filename or 'A file'}: {error.strerror or error}"
        message, status = f"{cause}. Check the path, its permissions and the disk.", 2
    except KeyboardInterrupt:
        message, status = "Stopped. Run the same command again to go on.", 130
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{error!r} in {os.path.basename(place.filename)}, line {place.lineno}"
        message, status = f"It failed through no fault of yours: {cause}. Please report this.", 2
    say(f"{program}: {printable(message)}", error=True)
    return status
