"""Open a picture in the system's viewer. The exam never waits for it, and never fails for want of one."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path


def open_picture(path: Path) -> None:
    threading.Thread(target=_launch, args=(path.absolute(),), daemon=True).start()


def _launch(path: Path) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(path)
        else:
            # Cut off from the terminal: with no desktop, xdg-open may start a text browser.
            nothing = subprocess.DEVNULL
            command = ["open" if sys.platform == "darwin" else "xdg-open", str(path)]
            subprocess.run(command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True)
