"""Compiles many mutants into one copy of the code, each behind a switch.

A site is the smallest expression that holds a mutant and can be swapped whole. It becomes a `match` with an arm for each of its
mutants. An arm is the site's text with the very edit that cargo-mutants makes, so precedence changes as it would there.
"""

import json
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import tree_sitter
import tree_sitter_rust
from listing import ROOT, Mutant

PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_rust.language()))
OPERATIONS = {"binary_expression", "unary_expression", "compound_assignment_expr"}
# A mutant does not compile, or it might but cannot be switched, as in a constant.
Unfit = Literal["unviable", "apart"]
# What goes before the match, before and after the original, around a mutant, and after the match.
FORMS = {
    "expression": (b"(", b"", b"", b"%s", b")"),
    "body": (b"{ ", b"", b"", b"%s", b" }"),
    # Two iterators have different types, so both are chained and one is left empty.
    "iterator": (b"{ let (all, one) = ", b"(Some(", b"), None)", b"(None, %s.next())", b"; all.into_iter().flatten().chain(one) }"),
}


@dataclass
class Site:
    start: int
    end: int
    form: Literal["expression", "body", "iterator", "arm"]
    mutants: list[Mutant] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.mutants[0].number


def enclosing(node: tree_sitter.Node | None, *types: str) -> tree_sitter.Node | None:
    while node and node.type not in types:
        node = node.parent
    return node


def site_of(mutant: Mutant, root: tree_sitter.Node) -> Site | Unfit:
    node = root.descendant_for_byte_range(mutant.start, mutant.end)
    owner = enclosing(node, "function_item", "const_item", "static_item", "const_block")
    if not node or not owner or owner.type != "function_item" or b"const fn" in (owner.text or b"").split(b"(", 2)[-2]:
        return "apart"
    if mutant.genre == "FnValue":
        body, result = owner.child_by_field_name("body"), owner.child_by_field_name("return_type")
        assert body
        hidden = result and b"impl " in (result.text or b"")
        if hidden and not mutant.replacement.startswith(b"::std::iter::"):
            return "apart"
        return Site(body.start_byte, body.end_byte, "iterator" if hidden else "body")
    if mutant.genre == "MatchArm":
        arm = enclosing(node, "match_arm")
        assert arm and arm.parent
        pattern, *others = (each.child_by_field_name("pattern") for each in (arm, *arm.parent.named_children))
        # An arm is deleted by a guard of its own, and then the match must still cover every case.
        fits = pattern and not pattern.child_by_field_name("condition") and any(other and other.text == b"_" for other in others)
        return Site(pattern.end_byte, pattern.end_byte, "arm") if pattern and fits else "apart"
    if node.type == "&&" and node.parent and node.parent.type == "let_chain":
        return "unviable"
    if mutant.genre != "MatchArmGuard":
        node = enclosing(node, "struct_expression") if mutant.genre == "StructField" else enclosing(node, *OPERATIONS)
    while node and node.parent and node.parent.type in OPERATIONS:
        node = node.parent
    return Site(node.start_byte, node.end_byte, "expression") if node else "apart"


class Rewrite:
    """One file with its switches, and which mutant each stretch of the new text belongs to."""

    def __init__(self, source: bytes, sites: list[Site]) -> None:
        self.source, self.text = source, bytearray()
        self.stretches: list[tuple[int, int, Mutant, Unfit]] = []
        self.waiting = sorted(sites, key=lambda site: (site.start, -site.end), reverse=True)
        self.copy(0, len(source))

    def copy(self, start: int, end: int) -> None:
        while self.waiting and self.waiting[-1].start < end:
            site = self.waiting.pop()
            self.text += self.source[start : site.start]
            self.switch(site)
            start = site.end
        self.text += self.source[start:end]

    def switch(self, site: Site) -> None:
        opened = len(self.text)
        active = b"crate::switch::at(%d)" % site.number
        if site.form == "arm":
            self.text += b" if %s != %d" % (active, site.number)
        else:
            opening, before, after, arm, closing = FORMS[site.form]
            # The original comes first, so that it sets the type and the compiler blames the mutant that differs.
            others = b" && ".join(b"mutant != %d" % mutant.number for mutant in site.mutants)
            self.text += b"%smatch %s { mutant if %s => %s" % (opening, active, others, before)
            self.copy(site.start, site.end)
            self.text += after + b",\n"
            for mutant in site.mutants:
                edited = self.source[site.start : mutant.start] + mutant.replacement + self.source[mutant.end : site.end]
                pattern = b"_" if mutant is site.mutants[-1] else b"%d" % mutant.number
                start = len(self.text)
                self.text += b"%s => %s,\n" % (pattern, arm % (edited if site.form == "expression" else mutant.replacement))
                self.stretches.append((start, len(self.text), mutant, "unviable"))
            self.text += b"}" + closing
        # An error elsewhere in a site may be the doing of any arm, so they are given up one by one.
        self.stretches.append((opened, len(self.text), site.mutants[-1], "apart"))

    def blame(self, at: int) -> dict[Mutant, Unfit]:
        """Inner stretches are closed first, so the first that holds an error is the nearest."""
        holding = ({mutant: why} for start, end, mutant, why in self.stretches if start <= at < end)
        return next(holding, {})


def write(path: Path, content: bytes) -> None:
    """Leaves an equal file alone, so that cargo does not build it again."""
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def copy_tree(tree: Path, mutants: list[Mutant], unfit: dict[Mutant, Unfit]) -> tuple[dict[str, Rewrite], dict[Mutant, int]]:
    by_file: dict[str, list[Mutant]] = defaultdict(list)
    for mutant in mutants:
        by_file[mutant.file].append(mutant)
    roots = {f"crates/{mutant.crate}/src/lib.rs" for mutant in mutants}
    listed = subprocess.run(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    files = {file for file in listed.stdout.splitlines() if (ROOT / file).exists()}
    rewrites: dict[str, Rewrite] = {}
    numbers: dict[Mutant, int] = {}
    for file in files:
        content = (ROOT / file).read_bytes()
        if file in by_file:
            root = PARSER.parse(content).root_node
            sites: dict[tuple[int, int, str], Site] = {}
            for mutant in by_file[file]:
                site = unfit.get(mutant) or site_of(mutant, root)
                if isinstance(site, Site):
                    site = sites.setdefault((site.start, site.end, site.form), site)
                    site.mutants.append(mutant)
                    numbers[mutant] = site.number
                else:
                    unfit[mutant] = site
            rewrites[file] = Rewrite(content, list(sites.values()))
            content = bytes(rewrites[file].text)
        if file in roots:
            content += b'#[path = "../../../mutants/switch.rs"]\nmod switch;\n'
        write(tree / file, content)
    for stale in tree.glob("crates/**/*.rs"):
        if str(stale.relative_to(tree)) not in files:
            stale.unlink()
    return rewrites, numbers


def compile_all(tree: Path, mutants: list[Mutant], unfit: dict[Mutant, Unfit]) -> dict[Mutant, int]:
    """Writes the copy, moving mutants to `unfit` until it compiles. Returns the number of each other mutant's site."""
    while True:
        rewrites, numbers = copy_tree(tree, mutants, unfit)
        command = ["cargo", "check", "--keep-going", "--message-format=json", "--package=oddsmith"]
        checked = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
        if checked.returncode == 0:
            return numbers
        messages = (json.loads(line).get("message") for line in checked.stdout.splitlines())
        errors = [message for message in messages if message and message["level"] == "error"]
        blamed: dict[Mutant, Unfit] = {}
        for span in (span for error in errors for span in error["spans"]):
            is_primary = span["is_primary"]
            while span["file_name"] not in rewrites and span["expansion"]:
                span = span["expansion"]["span"]
            if is_primary and span["file_name"] in rewrites:
                blamed = rewrites[span["file_name"]].blame(span["byte_start"]) | blamed
        if not blamed:
            sys.exit("".join(error["rendered"] for error in errors) + checked.stderr)
        # One faulty arm can upset its whole site, which may do well without it.
        unfit |= {mutant: why for mutant, why in blamed.items() if why == "unviable"} or blamed
        print(f"{len(unfit)} mutants do not compile behind a switch", file=sys.stderr)
