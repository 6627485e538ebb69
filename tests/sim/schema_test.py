"""Holds the JSON Schemas and the program's own checks to each other. Usage: schema_test.py HALFWAVE ROOT"""

import copy
import json
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import numpy

PROGRAM, ROOT = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
Steps = tuple[Any, ...]

SHADER = """image_sample v[4:7], v[0:1], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D
buffer_load_format_x v8, v0, s[12:15], 0 idxen
s_waitcnt vmcnt(0)
v_add_f32 v4, s16, v8
v_add_f32 v4, s17, v4
v_interp_p1_f32 v5, v0, attr0.x
exp mrt0 v4, v5, v6, v7 done vm
s_endpgm
"""
TYPES = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f16", "f32", "f64"]
BUFFERS = {"x": {"file": "x.npy"}, "y": {"type": "f32", "count": 4, "fill": 0}}

# Between them, the examples of a kind have every key of its schema.
EXAMPLES: list[tuple[str, str, Any]] = [
    ("launch", "analyze in.json", {
        "schema": 1, "kernel": "k.s", "entry": "k", "gpu": "rx6900xt", "wave": 64, "lds": 0, "grid": [64],
        "workgroup": 64, "features": ["loadcvt"], "passes": [], "defines": {}, "compiler_flags": ["-O3"],
        "set": {"clock_mhz": 1000, "lds": {"banks": 32}}, "seed": 1, "scale": 1, "signed": True,
        "max_instructions": 99, "warm": True,
        "buffers": {**BUFFERS, "z": {"type": "f32", "count": 4, "random": {"seed": 1, "min": 0, "max": 1}}},
        "args": [{"buffer": "x"}, {"local": 4}, {"f32": [1, 2]}, *({name: 1} for name in TYPES)],
        "expect": {"x": {"file": "x.npy", "ulp": 1}, "y": {"file": "x.npy", "abs": 0, "rel": 0}}}),
    ("launch", "run in.json --no-timing --grid 64", {
        "kernel": "shader.s", "buffers": {"y": BUFFERS["y"]},
        "bindings": {
            "s0": {"image": {"format": "rgba8", "dimension": "2d", "size": [4, 4], "layers": 1, "levels": 1,
                             "samples": 1, "tiling": "thin"}},
            "s8": {"sampler": {"filter": "linear", "mip_filter": "none", "address": ["clamp"], "compare": "less",
                               "border": "black", "anisotropy": 1, "lod_bias": 0, "min_lod": 0, "max_lod": 1,
                               "unnormalized": False}},
            "s12": {"buffer": "y", "format": "r32f", "stride": 4},
            "s16": {"f32": 1},
            "s17": {"system": "group_id.x"},
            "attr0.x": {"attribute": "attr1.y"}}}),
    ("experiment", "sweep in.json -o out", {
        "schema": 1, "title": "t", "description": "d", "launch": {"scale": 1}, "command": "run",
        "axes": {"seed": {"from": 1, "to": 2, "step": 1}, "lds": {"from": 4, "to": 4, "times": 2}, "kernel": "k.s",
                 "wave": [32], "case": {"small": {"grid": 64}}},
        "exclude": [{"seed": 2}], "metrics": ["run.cycles"], "baseline": "old.csv", "measured": "old.csv",
        "require": [{"metric": "wave_size", "where": {}, "min": 1, "max": 64, "equals": 32, "max_increase": 0,
                     "max_increase_percent": 0, "max_decrease": 0, "max_decrease_percent": 0}]}),
    ("chip", "analyze k.s --gpu in.json", {
        "schema": 1, "title": "t", "extends": "rx6900xt", "arch": "rdna2", "clock_mhz": 1000,
        "memory": {"l2": {"kib": 512}}, "sources": {"clock_mhz": "measured"}}),
]  # fmt: skip


def walk(value: Any, steps: Steps = ()) -> Iterator[tuple[Steps, Any]]:
    yield steps, value
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(child, (*steps, step))


def changed(document: Any, steps: Steps, value: Any) -> Any:
    root = [copy.deepcopy(document)]
    parent = root
    *path, last = 0, *steps
    for step in path:
        parent = parent[step]
    parent[last] = value
    return root[0]


def mistakes(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [{**value, "zzzzzzzzzzzz": "?"}, 1]
    if isinstance(value, list):
        return [True, []]
    return [1, "nonsense"] if isinstance(value, str) else ["1", -129, 1.5, 65537]


class SchemaTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "k.s").write_text("k:\ns_endpgm\n")
        (self.folder / "shader.s").write_text(SHADER)
        (self.folder / "old.csv").write_text("seed,wave_size,cycles\n1,32,1000\n")
        numpy.save(self.folder / "x.npy", numpy.zeros(4, numpy.float32))
        self.halfwave("schemas -o .").check_returncode()

    def halfwave(self, arguments: str, document: Any = None) -> subprocess.CompletedProcess[str]:
        (self.folder / "in.json").write_text(json.dumps(document))
        command = [str(PROGRAM), *arguments.split()]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def validator(self, kind: str) -> Any:
        path = self.folder / f"{kind}.schema.json"
        schema = json.loads(path.read_text())
        jsonschema.Draft7Validator.check_schema(schema)
        return jsonschema.Draft7Validator(schema, resolver=jsonschema.RefResolver(path.as_uri(), schema))

    def test_what_a_schema_refuses_the_program_refuses(self) -> None:
        for kind, command, example in EXAMPLES:
            validator = self.validator(kind)
            validator.validate(example)
            accepted = self.halfwave(command, example)
            self.assertEqual(accepted.returncode, 0, accepted.stderr)
            for steps, value in walk(example):
                for mistake in mistakes(value):
                    document = changed(example, steps, mistake)
                    if not validator.is_valid(document):
                        with self.subTest(kind=kind, at=steps, value=str(mistake)[-40:]):
                            self.assertEqual(self.halfwave(command, document).returncode, 2)

    def test_both_know_the_same_keys(self) -> None:
        for kind in ("launch", "experiment"):
            schema = self.validator(kind).schema
            schema["properties"].get("launch", {}).clear()
            in_schema = {steps[-1] for steps, _ in walk(schema) if steps[-2:-1] == ("properties",)}
            in_program, in_examples = set(), {"$schema"}
            for _, command, example in (row for row in EXAMPLES if row[0] == kind):
                for steps, value in walk(example):
                    holds_launch_keys = steps in (("launch",), ("axes",)) or "case" in steps
                    if isinstance(value, dict) and not holds_launch_keys:
                        in_examples |= set(value)
                        complaint = self.halfwave(command, changed(example, steps, mistakes(value)[0])).stderr
                        in_program |= set(" ".join(re.findall("the keys here are (.*)", complaint)).split())
            self.assertEqual(in_schema, in_program)
            self.assertEqual(in_schema - in_examples, set())

    def test_the_projects_own_files_are_valid(self) -> None:
        for path in (ROOT / "traces").rglob("*.json"):
            document = json.loads(path.read_text())
            for key, kind in {"axes": "experiment", "extends": "chip", "kernel": "launch"}.items():
                if key in document:
                    with self.subTest(path=path):
                        self.validator(kind).validate(document)
        for path in (ROOT / "models/gpus").glob("*.json"):
            self.validator("chip").validate(json.loads(self.halfwave(f"gpus {path.stem} --json").stdout))

    def test_reports_are_valid(self) -> None:
        for kernel in ("shader.s", ROOT / "traces/cypress/add64.s"):
            for command in ("analyze", "run --grid 64 --listing", "run --grid 64 --no-timing"):
                report = json.loads(self.halfwave(f"{command} {kernel} --json").stdout)
                self.validator("report").validate(report)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
