"""Holds the includes to the order of folders in docs/architecture.md."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ORDER = re.findall(r"^\| `((?:isa|models|sim)[\w/]*)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)
INCLUDES = {
    str(path.relative_to(ROOT)): re.findall(r'^#include "(\w+/.+)"', path.read_text(), re.M)
    for top in ("isa", "models", "sim")
    for path in (ROOT / top).rglob("*")
    if path.suffix in (".h", ".cpp")
}


def layer(file: str) -> str:
    return "sim/rdna2" if file.startswith("sim/rdna2/") else str(Path(file).parent)


class Layers(unittest.TestCase):
    def test_the_page_lists_every_folder(self) -> None:
        self.assertCountEqual(ORDER, {layer(file) for file in INCLUDES})

    def test_includes_point_up_the_table(self) -> None:
        wrong = [
            f"{file} includes {header}"
            for file, headers in INCLUDES.items()
            for header in headers
            if header.startswith("tests/") or ORDER.index(layer(header)) > ORDER.index(layer(file))
        ]
        self.assertEqual(wrong, [])

    def test_no_header_includes_itself_through_others(self) -> None:
        headers = {file: included for file, included in INCLUDES.items() if file.endswith(".h")}
        graphlib.TopologicalSorter(headers).prepare()

    def test_the_public_header_stands_alone(self) -> None:
        self.assertEqual(re.findall(r"#include (?!<\w+>).*", (ROOT / "sim/api/halfwave.h").read_text()), [])


unittest.main()
