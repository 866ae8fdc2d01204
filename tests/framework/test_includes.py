"""Includes point one way. docs/architecture.md draws the same order."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# What each part of framework/ uses directly. It may also include whatever those may.
USES = {
    "text": [],
    "kinds.hpp": [],
    "defaults.hpp": ["text"],
    "options": ["text", "kinds.hpp"],
    "system": ["options"],
    "read": ["registry"],
    "workbook": ["read"],
    "data": ["read"],
    "registry": ["system", "defaults.hpp"],
    "pipeline": ["data", "registry"],
    "engine": ["pipeline"],
    "saved": ["pipeline"],
    "validator": ["pipeline"],
    "study/problem": ["engine"],
    "study/tuning": ["study/problem", "saved"],
    "study/verdict": ["study/problem"],
    "study/simulation": ["study/tuning", "study/verdict"],
    "study/explanation": ["study/tuning", "study/verdict"],
    "study": ["study/simulation", "study/explanation"],
    "report": ["system", "defaults.hpp"],
    "api": ["study", "report", "validator"],
    "cli": ["system"],
    "mpi": ["engine"],
    "worker": [],
    "include": [],
}

# Headers that only some parts may include, whatever the order allows.
RESERVED = {
    # Nothing else learns from rows. The validator scales its made-up rows, to try the folds shortcut.
    r"pipeline/(encoder|fold_encodings|fold_scaling|shared_columns)\.hpp": {"pipeline"},
    r"pipeline/moments\.hpp": {"pipeline", "validator"},
    # Nothing else knows what a file looks like.
    r"read/(text_source|file_text|syntax|decoder|records|scan|typing|sample)\.hpp": {"read"},
    # The frozen model format and the workers' protocol share nothing.
    r"saved/format_1.*": {"saved"},
    r"system/archive\.hpp": set(USES) - {"saved"},
    # api/ implements the public Registry, on top of all the rest.
    r"foldwise/(foldwise\.hpp|host/registry\.hpp)": {"api", "cli", "include"},
}


def part_of(path):
    return max((part for part in USES if f"{path}/".startswith(f"{part}/")), key=len, default=None)


def reach(part):
    return {part}.union(*(reach(used) for used in USES[part]))


def faults_in(path, text):
    part = part_of(path)
    if part is None:
        return [f"{path} is in no known part"]
    faults = []
    for mark, header in re.findall(r'^#include (["<])(.*)[">]', text, re.M):
        backwards = mark == '"' and part_of(header) not in reach(part)
        reserved = any(re.fullmatch(pattern, header) and part not in parts for pattern, parts in RESERVED.items())
        if backwards or reserved:
            faults.append(f"{path} includes {header}")
    return faults


def sources(folder):
    return [(path.relative_to(folder).as_posix(), path.read_text()) for path in sorted(folder.rglob("*"))
            if path.suffix in (".c", ".h", ".cpp", ".hpp")]


class Includes(unittest.TestCase):
    def test_the_host_keeps_the_order(self):
        files = sources(ROOT / "framework")
        self.assertGreater(len(files), 100)
        self.assertEqual([fault for path, text in files for fault in faults_in(path, text)], [])

    def test_an_include_against_the_order_is_found(self):
        for path, line in (("read/table.cpp", '"data/data.hpp"'), ("study/verdict/a.cpp", '"study/tuning/loop.hpp"'),
                           ("study/tuning/a.cpp", '"study/studies.hpp"'), ("engine/a.cpp", '"pipeline/encoder.hpp"'),
                           ("saved/a.cpp", "<foldwise/host/registry.hpp>"), ("text/a.cpp", '"../api/spelling.hpp"')):
            self.assertEqual(len(faults_in(path, f"#include {line}\n")), 1, path)

    def test_plugins_and_the_sdk_do_not_see_the_host(self):
        host = re.compile(r'^#include ["<](.*framework/|foldwise/(host/|foldwise\.h))', re.M)
        for folder in ("plugins", "sdk/include", "sdk/template"):
            self.assertEqual([path for path, text in sources(ROOT / folder) if host.search(text)], [])

    def test_only_the_command_spells_a_flag(self):
        flag = re.compile(r'^[^/\n]*"[^"\n]*(?<![\w(-])--[a-z]+(?![\w-]*:)', re.M)
        spelling = [path for path, text in sources(ROOT / "framework")
                    if part_of(path) not in ("cli", "options") and flag.search(text)]
        self.assertEqual(spelling, [])
