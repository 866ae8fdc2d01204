"""No two types that the linker can see share a name.

Folders are compiled apart, so the compiler cannot notice such a pair. The linker then keeps one type's inline
functions for both, which may work when optimized and crash when not.
"""
import re
import unittest
from collections import defaultdict

from test_includes import ROOT, sources

PRIVATE = re.compile(r"^namespace \{$.*?^\}  // namespace$", re.M | re.S)
NAMESPACE = re.compile(r"^namespace ([\w:]+) \{$", re.M)
DEFINITION = re.compile(r"^(?:struct|class|union|enum class|enum) (?:FOLDWISE_API )?(\w+)(?: final)?(?: : .*)? \{",
                        re.M)


def shared_names(files):
    paths = defaultdict(list)
    for path, text in files:
        visible = PRIVATE.sub("", text)
        for definition in DEFINITION.finditer(visible):
            opened = NAMESPACE.findall(visible, 0, definition.start())
            paths["::".join([*opened[-1:], definition[1]])].append(path)
    return {name: found for name, found in paths.items() if len(found) > 1}


class TypeNames(unittest.TestCase):
    def test_each_type_of_the_host_has_its_own_name(self):
        self.assertEqual(shared_names(sources(ROOT / "framework") + sources(ROOT / "sdk/include")), {})

    def test_a_shared_name_is_found(self):
        files = [("a.hpp", "namespace foldwise {\nstruct Record {\n};\n"),
                 ("b.cpp", "namespace foldwise {\nclass Record final : public Base {\n};\n"),
                 ("c.cpp", "namespace foldwise {\nnamespace {\nstruct Record {};\n}  // namespace\n"),
                 ("d.hpp", "namespace foldwise::cli {\nstruct Record {};\n"),
                 ("e.hpp", "namespace foldwise {\nclass Record;\n")]
        self.assertEqual(shared_names(files), {"foldwise::Record": ["a.hpp", "b.cpp"]})
