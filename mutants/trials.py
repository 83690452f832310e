"""Finds which tests reach each site, and runs them against a mutant."""

import json
import math
import os
import signal
import struct
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from listing import Mutant

# Counted against each test, so that many small ones do not crowd out a thorough one.
OVERHEAD = 0.1
MEMORY_KB = 6_000_000
# A mutant hangs if a test takes this many times its usual processor time, and a second more.
PATIENCE = 4

Result = Literal["passed", "failed", "stopped"]


@dataclass(frozen=True)
class Test:
    suite: str  # Such as `xcom/plan`.
    name: str
    binary: str
    folder: str

    def __str__(self) -> str:
        return f"{self.suite} {self.name}"


@dataclass(frozen=True)
class Trace:
    seconds: float
    finished: bool
    sites: frozenset[int]


def build_tests(tree: Path) -> list[Test]:
    command = ["cargo", "test", "--tests", "--no-run", "--message-format=json"]
    built = subprocess.run(command, cwd=tree, stdout=subprocess.PIPE, text=True, check=False)
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    if built.returncode:
        sys.exit("".join(said["rendered"] for message in messages if (said := message.get("message")) and said["level"] == "error"))
    tests: list[Test] = []
    for message in messages:
        if message.get("executable") and message["profile"]["test"]:
            binary, folder = message["executable"], Path(message["manifest_path"]).parent
            names = subprocess.run([binary, "--list", "--format=terse"], stdout=subprocess.PIPE, text=True, check=True).stdout
            suite = f"{folder.name}/{message['target']['name']}"
            tests += [Test(suite, line.removesuffix(": test"), binary, str(folder)) for line in names.splitlines()]
    return tests


def run(test: Test, settings: dict[str, str], seconds: float) -> tuple[Result, float]:
    """How it ended, and its processor time, which a busy machine does not stretch as it does the clock."""
    limits = f'ulimit -c 0; ulimit -v {MEMORY_KB}; ulimit -S -t {math.ceil(seconds)}; exec "$@"'
    quiet = {"RUST_BACKTRACE": "0", "INSTA_UPDATE": "no", "INSTA_WORKSPACE_ROOT": str(Path(test.folder).parent.parent)}
    process = subprocess.Popen(
        ["sh", "-c", limits, "sh", test.binary, "--exact", test.name],
        cwd=test.folder,
        env=os.environ | quiet | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    # That limit holds for each process, and misses a test that starts many, or that waits.
    alarm = threading.Timer(3 + 2 * seconds, os.killpg, (process.pid, signal.SIGKILL))
    alarm.start()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    alarm.cancel()
    spent = usage.ru_utime + usage.ru_stime
    if process.returncode == 0:
        return "passed", spent
    # If the limit stops a program that the test has started, the test just fails, and only the time tells.
    is_stopped = -os.waitstatus_to_exitcode(process.returncode) in (signal.SIGKILL, signal.SIGXCPU) or spent > 0.8 * math.ceil(seconds)
    return ("stopped", max(spent, seconds)) if is_stopped else ("failed", spent)


def trace(test: Test, seconds: int) -> Trace:
    """It is stopped after `seconds`. The long tests loop over seeds, and mostly fail early if at all."""
    with tempfile.NamedTemporaryFile() as log:
        result, spent = run(test, {"MUTANT_TRACE": log.name}, seconds)
        if result == "failed":
            sys.exit(f"{test} fails without any mutant")
        return Trace(spent if result == "passed" else seconds, result == "passed", frozenset(site for (site,) in struct.iter_unpack("<H", log.read())))


class Trials:
    """Tries quick tests first, and those that caught a neighbour."""

    def __init__(self, traces: dict[Test, Trace], seconds: float) -> None:
        self.traces, self.seconds = traces, seconds
        self.catches: Counter[tuple[Test, str]] = Counter()
        self.tries: Counter[tuple[Test, str]] = Counter()

    def promise(self, test: Test, mutant: Mutant) -> float:
        rate = 0.2 if test.suite.startswith(f"{mutant.crate}/") else 0.02
        for place in (mutant.crate, mutant.file, mutant.file + mutant.function):
            rate = (self.catches[test, place] + 3 * rate) / (self.tries[test, place] + 3)
        return rate / (self.traces[test].seconds + OVERHEAD)

    def verdict(self, mutant: Mutant, site: int, passed: set[str]) -> tuple[str, str]:
        """The verdict, and the test behind it. It skips the tests in `passed`, and adds to them."""
        reaching = [test for test, traced in self.traces.items() if site in traced.sites]
        left = self.seconds
        for test in sorted(reaching, key=lambda test: -self.promise(test, mutant)):
            usual = self.traces[test]
            if str(test) in passed or left <= 0:
                continue
            left -= usual.seconds
            result, _ = run(test, {"MUTANT": str(mutant.number)}, PATIENCE * usual.seconds + 1 if usual.finished else usual.seconds)
            success = result == "passed" or (result == "stopped" and not usual.finished)
            for place in (mutant.crate, mutant.file, mutant.file + mutant.function):
                self.tries[test, place] += 1
                self.catches[test, place] += not success
            if not success:
                return "timeout" if result == "stopped" else "caught", str(test)
            passed.add(str(test))
        return "missed", "" if reaching else "no test reaches it"
