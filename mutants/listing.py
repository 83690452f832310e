"""The mutants that cargo-mutants lists, and those among them that are known to be harmless."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Mutant:
    number: int
    name: str  # As cargo-mutants prints it.
    key: str  # Without line numbers, so that it outlasts edits elsewhere.
    file: str
    function: str
    genre: str
    start: int  # Bytes into the file.
    end: int
    replacement: bytes

    @property
    def crate(self) -> str:
        return self.file.split("/")[1]


def offset(lines: list[str], place: dict[str, int]) -> int:
    before = "".join(lines[: place["line"] - 1]) + lines[place["line"] - 1][: place["column"] - 1]
    return len(before.encode())


def mutants() -> list[Mutant]:
    listing = subprocess.run(["cargo", "mutants", "--workspace", "--list", "--json"], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    found: list[Mutant] = []
    seen: Counter[str] = Counter()
    for number, entry in enumerate(json.loads(listing.stdout), 1):
        file, genre, replacement = entry["file"], entry["genre"], entry["replacement"].encode()
        source = (ROOT / file).read_bytes()
        lines = source.decode().splitlines(keepends=True)
        start, end = (offset(lines, entry["span"][side]) for side in ("start", "end"))
        function = entry["function"]["function_name"] if entry["function"] else "const"
        before, after = source[:start].rsplit(b"\n")[-1], source[end:].split(b"\n")[0]
        old = source[start:end].split(b"\n")[0]
        change = b"[body -> %s]" % replacement if genre == "FnValue" else b"%s[%s -> %s]%s" % (before, old, replacement, after)
        key = f"{file.split('/src/')[1]}: {function}: {' '.join(change.decode().split())}"
        seen[file + key] += 1
        key += f" ({seen[file + key]})" if seen[file + key] > 1 else ""
        found.append(Mutant(number, entry["name"], key, file, function, genre, start, end, replacement))
    return found


@cache
def harmless(crate: str) -> set[str]:
    """The keys in `harmless/CRATE.txt`, where each group follows a comment that gives its reason."""
    lines = (ROOT / "mutants/harmless" / f"{crate}.txt").read_text().splitlines()
    return {line for line in lines if line and not line.startswith("#")}
