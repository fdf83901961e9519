"""Run `take-exam --json` in real processes, kill each at a random moment, and print what was seen.

The processes fork from this one, which has loaded the program: otherwise nearly every kill would fall
within Python's start-up.
"""

import json
import os
import random
import select
import signal
import sys
import time
from pathlib import Path

from cat_cli.api.records import load_record
from cat_cli.api.sit import start_exam
from cat_cli.cli import conduct  # noqa: F401
from cat_cli.cli.app import main
from tests.sitting.exams import borderline, reply, sit

SIGNALS = [signal.SIGKILL] * 4 + [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def spawn(arguments):
    (child_in, to_child), (from_child, child_out) = os.pipe(), os.pipe()
    if pid := os.fork():
        os.close(child_in)
        os.close(child_out)
        return pid, os.fdopen(to_child, "wb", 0), os.fdopen(from_child, "rb", 0)
    os.dup2(child_in, 0)
    os.dup2(child_out, 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.argv = ["cat-sdp", "take-exam", "--json", *map(str, arguments)]
    try:
        main()
    finally:
        os._exit(getattr(sys.exception(), "code", 1) or 0)


def run(arguments, rng, step_seconds):
    """Answer a few questions, then kill within about a step's time. Some resumes die as they start."""
    pid, to_child, from_child = spawn(arguments)
    events, deadline = [], None
    calm = rng.choice([0, 1, 1, 2, 3] if "--resume" in arguments else [1, 2, 3])
    with to_child, from_child:
        while True:
            if deadline is None and len(events) >= calm:
                deadline = time.monotonic() + rng.random() * step_seconds * (2 if calm else 10)
            wait = None if deadline is None else deadline - time.monotonic()
            if wait is not None and (wait <= 0 or not select.select([from_child], [], [], wait)[0]):
                break
            if not (line := from_child.readline()):
                break
            events.append(event := json.loads(line))
            if event["event"] == "question":
                to_child.write(reply(event["id"], event["choices"], borderline(event["id"])).encode() + b"\n")
        os.kill(pid, rng.choice(SIGNALS) if events else signal.SIGKILL)
        events += [json.loads(line) for line in from_child.readall().split(b"\n")[:-1]]
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    record = load_record(arguments[-1])
    return {"code": code, "events": events, "saved": len(record.answers), "finished": bool(record.result)}


def kill_exams(network, bank, kills):
    rng, exams = random.Random(0), {}
    began = time.monotonic()
    steps = len(sit(start_exam(network, bank, record="warm.jsonl"), borderline))
    step_seconds = (time.monotonic() - began) / steps
    while kills > 0:
        path = Path(f"{len(exams)}.jsonl")
        runs = exams[str(path)] = [run([network, bank, "--record", path], rng, step_seconds)]
        while not runs[-1]["finished"] and runs[-1]["code"] not in (1, 2):
            runs.append(run(["--resume", path], rng, step_seconds))
        kills -= max(1, sum(not each["finished"] for each in runs))
    return exams


if __name__ == "__main__":
    print(json.dumps(kill_exams(sys.argv[1], sys.argv[2], int(sys.argv[3]))))
