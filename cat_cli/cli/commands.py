"""A command for the user to copy."""

import os
import shlex
import subprocess


def command_line(*arguments: object) -> str:
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return quote(["cat-sdp", *map(str, arguments)])
