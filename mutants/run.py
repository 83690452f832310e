#!/usr/bin/env python3
"""Tries every mutant that cargo-mutants lists, from one build. It fails if one is missed that is not known to be harmless.

It needs `cargo install cargo-mutants`, and `pip install -r mutants/requirements.txt`. See docs/mutants.md.
"""

import argparse
import hashlib
import os
import pickle
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache

from listing import ROOT, Mutant, harmless, mutants
from switch import Unfit, compile_all
from trials import Test, Trace, Trials, build_tests, trace

WORK = ROOT / "target/mutants"
RECORD = WORK / "record.pickle"
VERDICTS = ["unviable", "caught", "timeout", "harmless", "missed", "untried"]
CORES = os.cpu_count()


@dataclass
class Record:
    """What earlier runs found, so that a run can be resumed, or repeated with new tests."""

    unfit: dict[tuple[str, str], Unfit] = field(default_factory=dict)  # By the file's digest, and the key.
    traces: dict[tuple[str, str], Trace] = field(default_factory=dict)  # By the binary's digest, and the test.
    verdicts: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)  # By crate and key.
    passed: dict[tuple[str, str], set[str]] = field(default_factory=dict)

    def save(self) -> None:
        RECORD.with_suffix(".new").write_bytes(pickle.dumps(self))
        RECORD.with_suffix(".new").replace(RECORD)

    def verdict(self, mutant: Mutant) -> str:
        found, _ = self.verdicts.get((mutant.crate, mutant.key), ("untried", ""))
        return "harmless" if found == "missed" and mutant.key in harmless(mutant.crate) else found


@cache
def digest(path: str) -> str:
    return hashlib.sha256((ROOT / path).read_bytes()).hexdigest()


def try_switched(listed: list[Mutant], wanted: list[Mutant], record: Record, arguments: argparse.Namespace) -> None:
    unfit = {mutant: why for mutant in listed if (why := record.unfit.get((digest(mutant.file), mutant.key)))}
    try:
        sites = compile_all(WORK / "tree", listed, unfit)
    finally:
        record.unfit = {(digest(mutant.file), mutant.key): why for mutant, why in unfit.items()}
        record.verdicts |= {(mutant.crate, mutant.key): (why, "") for mutant, why in unfit.items() if why == "unviable"}
        record.save()
    tests = [test for test in build_tests(WORK / "tree") if re.search(arguments.tests or "", str(test))]

    def traced(test: Test) -> Trace:
        key = digest(test.binary), str(test)
        known = record.traces.get(key)
        if not known or (not known.finished and known.seconds < arguments.slice):
            record.traces[key] = trace(test, arguments.slice)
        return record.traces[key]

    def attempt(mutant: Mutant) -> None:
        key = mutant.crate, mutant.key
        record.verdicts[key] = trials.verdict(mutant, sites[mutant], set() if arguments.tests else record.passed.setdefault(key, set()))

    pool = ThreadPoolExecutor(CORES)
    try:
        trials = Trials(dict(zip(tests, pool.map(traced, tests))), arguments.seconds)
        record.save()
        switched = [mutant for mutant in wanted if mutant in sites]
        for count, _ in enumerate(pool.map(attempt, switched), 1):
            if count % 100 == 0:
                print(f"{count} of {len(switched)} tried", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
        record.save()


def try_built(wanted: list[Mutant], record: Record, options: list[str]) -> None:
    """Has cargo-mutants build each of these, and run the tests of its crate."""
    filters = [f"--re=^{re.escape(mutant.name)}$" for mutant in wanted]
    subprocess.run(["cargo", "mutants", "--workspace", "--output", WORK, *filters, *options], cwd=ROOT, check=False)
    for verdict in ("unviable", "caught", "timeout", "missed"):
        names = (WORK / "mutants.out" / f"{verdict}.txt").read_text().splitlines()
        record.verdicts |= {(mutant.crate, mutant.key): (verdict, "built") for mutant in wanted if mutant.name in names}
    record.save()


def report(listed: list[Mutant], record: Record) -> bool:
    missed = [mutant for mutant in listed if record.verdict(mutant) == "missed"]
    for mutant in missed:
        print(f"{mutant.name.split(': ')[0]}\t{mutant.key}\t{record.verdicts[mutant.crate, mutant.key][1]}")
    print("| Crate | Mutants |", " | ".join(verdict.capitalize() for verdict in VERDICTS), "|")
    for crate in sorted({mutant.crate for mutant in listed}):
        counts = Counter(record.verdict(mutant) for mutant in listed if mutant.crate == crate)
        print(f"| `{crate}` | {counts.total():,} |", " | ".join(f"{counts[verdict]:,}" for verdict in VERDICTS), "|")
    return not missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only mutants whose name matches, such as a file or a function")
    parser.add_argument("--seconds", type=float, default=3, help="time for tests against each mutant; another run goes on from there")
    parser.add_argument("--slice", type=int, default=3, help="seconds after which a long test is stopped")
    parser.add_argument("--tests", metavar="PATTERN", help="only these tests, even those that passed before, as after changing one")
    parser.add_argument("--afresh", action="store_true", help="also try the mutants that were caught, or are listed as harmless")
    parser.add_argument("--built", nargs=argparse.REMAINDER, help="try instead those that cannot be switched; the rest goes to cargo-mutants")
    parser.add_argument("--report", action="store_true", help="only print what is known")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    record = pickle.loads(RECORD.read_bytes()) if RECORD.exists() else Record()
    listed = mutants()
    chosen = [mutant for mutant in listed if re.search(arguments.pattern, mutant.name)]
    for mutant in chosen if arguments.afresh else []:
        record.verdicts.pop((mutant.crate, mutant.key), None)
        record.passed.pop((mutant.crate, mutant.key), None)
    wanted = [mutant for mutant in chosen if record.verdict(mutant) in ("missed", "untried")]
    if arguments.built is not None:
        if apart := [mutant for mutant in wanted if record.unfit.get((digest(mutant.file), mutant.key)) == "apart"]:
            try_built(apart, record, arguments.built)
    elif not arguments.report:
        try_switched(listed, wanted, record, arguments)
    sys.exit(0 if report(chosen, record) else 1)


if __name__ == "__main__":
    main()
