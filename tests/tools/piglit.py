#!/usr/bin/python3
"""Run the OpenCL program tests of Debian's piglit package in halfwave. See docs/conformance.md."""

import argparse
import hashlib
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
COMPILER = ROOT / "tests/tools/compile-cl"
FOLDERS = ["tests/cl/program/execute", "generated_tests/cl"]
TYPES = {
    "char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
    "long": "i8", "ulong": "u8", "half": "f2", "float": "f4", "double": "f8",
}  # fmt: skip
ARGUMENT = re.compile(
    r"(?P<index>\d+)\s+(?P<buffer>buffer\s+)?(?P<type>[a-z]+)(?P<width>\d*)(?:\[(?P<count>\d+)\])?\s+"
    r"(?:repeat\s+)?(?P<values>.*?)(?:\s+tolerance\s+(?P<tolerance>\S+)(?P<ulp>\s+ulp)?)?"
)
LARGEST_GROUP = 256
PAGE_BYTES = 4096
LENIENT = "passed only by piglit's own comparison"

Array = NDArray[Any]


class Verdict(Exception):
    """Ends a test that does not pass. `kind` is a row of the summary."""

    def __init__(self, kind: str, detail: str = "") -> None:
        self.kind = kind
        self.detail = detail


@dataclass
class Section:
    settings: dict[str, str] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)


def read_tests(path: Path) -> list[Section]:
    """Each [test] of a file, with the settings of its [config] as defaults."""
    text = path.read_text(errors="replace")
    if path.suffix == ".cl":
        text = text.partition("/*!")[2].partition("!*/")[0]
    config = current = Section()
    tests = []
    for line in re.sub(r"\\[ \t]*\n", " ", re.sub(r"#.*", "", text)).splitlines():
        key, _, value = (part.strip() for part in line.partition(":"))
        if key == "[test]":
            current = Section(dict(config.settings))
            tests.append(current)
        elif key in ("arg_in", "arg_out"):
            (current.inputs if key == "arg_in" else current.outputs).append(value)
        elif value:
            current.settings[key] = value
    return tests


def read_number(word: str, kind: str) -> float:
    if "x" not in word.lower():
        return float(word) if kind == "f" else int(word)
    return float.fromhex(word) if kind == "f" else int(word, 16)


def wrapped(numbers: list[float]) -> list[int]:
    return [int(number) % 2**64 for number in numbers]


class Argument:
    def __init__(self, text: str) -> None:
        match = ARGUMENT.fullmatch(text)
        if not match or match["type"] not in TYPES:
            raise Verdict("excluded: takes an image or sampler argument")
        self.index = int(match["index"])
        self.is_buffer = bool(match["buffer"])
        self.tolerance = float(match["tolerance"] or 0)
        self.in_ulps = bool(match["ulp"])
        self.width = int(match["width"] or 1)
        dtype = np.dtype(TYPES[match["type"]])
        # A three-element vector has the size of four.
        self.data = np.zeros((int(match["count"] or 1), 4 if self.width == 3 else self.width), dtype)
        self.is_null = match["values"].lower() == "null"
        if self.is_null:
            return
        numbers = [read_number(word, dtype.kind) for word in match["values"].split()]
        with np.errstate(over="ignore"):
            values = np.array(numbers) if dtype.kind == "f" else np.array(wrapped(numbers), np.uint64)
            self.data[:, : self.width] = np.resize(values.astype(dtype), (len(self.data), self.width))

    def check(self, saved: Array) -> None:
        want = self.data[:, : self.width].ravel()
        got = saved.view(want.dtype)[: self.data.size].reshape(self.data.shape)[:, : self.width].ravel()
        with np.errstate(all="ignore"):
            if want.dtype.kind == "f":
                error = np.abs(got.astype(float) - want)
                error[(got == want) | (np.isnan(got) & np.isnan(want))] = 0
                unit = np.nan_to_num(np.spacing(np.abs(want))) if self.in_ulps else 1
            else:
                error, unit = np.abs(got.astype(object) - want.astype(object)), 1
            wrong = np.flatnonzero(~(error <= self.tolerance * np.asarray(unit, float)))
        if wrong.size:
            # piglit itself takes "4 ulp" as an absolute error of 4, and an expected NaN as anything.
            lenient = np.all((error <= self.tolerance) | np.isnan(want))
            kind = LENIENT if lenient else "failed: wrong value"
            raise Verdict(kind, f"argument {self.index}[{wrong[0]}] is {got[wrong[0]]}, not {want[wrong[0]]}")


def first_error(output: str) -> str:
    lines = output.splitlines() or [""]
    return next((line for line in lines if "error" in line.lower()), lines[0])[-200:]


def compile_program(path: Path, settings: dict[str, str], target: str, cache: Path) -> Path:
    if target == "cypress" and "device_regex" in settings:
        raise Verdict("not compiled: for another device")
    source = path.parent / settings.get("program_source_file", path.name)
    flags = shlex.split(settings.get("build_options", ""))
    if settings.get("clc_version_min") == "20":
        flags.append("-cl-std=CL2.0")
    inputs = [source, COMPILER, COMPILER.with_suffix(".h")]
    key = hashlib.sha256(b"".join(p.read_bytes() for p in inputs) + repr(flags).encode()).hexdigest()[:12]
    listing = cache / f"{path.stem}.{key}.{target}.s"
    log = listing.with_suffix(".log")
    if not log.exists():
        command = [str(COMPILER), target, str(source), str(listing), "-w", *flags]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        log.write_text(done.stderr + "error" if done.returncode else "")
    if errors := log.read_text():
        raise Verdict("not compiled: clang refuses it", first_error(errors))
    text = listing.read_text()
    for symbol in sorted(set(re.findall(r"([\w.]+)@(?:gotpc)?rel32@lo", text))):
        if not re.search(rf"^{re.escape(symbol)}:", text, re.MULTILINE):
            raise Verdict("not compiled: libclc lacks a function", symbol)
    return listing


def make_launch(test: Section, listing: Path, folder: Path) -> dict[str, Any]:
    def extent(key: str, default: str) -> list[int]:
        return [int(word) for word in test.settings.get(key, default).split()][
            : int(test.settings.get("dimensions", 1))
        ]

    if any(word not in ("0", "NULL") for word in test.settings.get("global_offset", "").split()):
        raise Verdict("excluded: needs a global offset")
    grid = extent("global_size", "1 1 1")
    if test.settings.get("local_size", "NULL") == "NULL":
        group = [max(n for n in range(1, LARGEST_GROUP + 1) if grid[0] % n == 0)] + [1] * (len(grid) - 1)
    else:
        group = extent("local_size", "")
    if math.prod(group) > LARGEST_GROUP:
        raise Verdict("excluded: piglit skips work-groups past the kernel's limit")

    arguments = {}
    for output in map(Argument, test.outputs):
        # So that a result which is never written does not pass as a zero.
        output.data.view(np.uint8).fill(0xA5)
        arguments[output.index] = output
    arguments.update((argument.index, argument) for argument in map(Argument, test.inputs))
    buffers: dict[str, Any] = {}
    args: list[dict[str, Any]] = []
    for index, argument in sorted(arguments.items()):
        if argument.is_null:
            args.append({"local": argument.data.nbytes})
        elif argument.is_buffer:
            # A driver allocates whole pages, and a few tests overrun their buffers.
            padding = -argument.data.nbytes % PAGE_BYTES // argument.data.itemsize
            np.save(folder / f"in{index}.npy", np.pad(argument.data.ravel(), (0, padding)))
            buffers[f"arg{index}"] = {"file": f"in{index}.npy"}
            args.append({"buffer": f"arg{index}"})
        else:
            size = argument.data.itemsize
            args.append({f"u{8 * size}": argument.data.view(f"u{size}").ravel().tolist()})
    return {
        "kernel": str(listing),
        "entry": test.settings["kernel_name"],
        "grid": grid,
        "workgroup": group,
        "buffers": buffers,
        "args": args,
    }


def run_test(test: Section, listing: Path, program: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "launch.json").write_text(json.dumps(make_launch(test, listing, folder)))
        command = [str(program), "run", str(folder / "launch.json"), "--threads", "1", "--save", name]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise Verdict(f"failed: exit status {done.returncode}", first_error(done.stderr))
        meant_to_fail = test.settings.get("expect_test_fail") == "true"
        try:
            for output in map(Argument, test.outputs):
                output.check(np.load(folder / f"arg{output.index}.npy"))
        except Verdict:
            if meant_to_fail:
                return
            raise
        if meant_to_fail:
            raise Verdict("failed: wrong value", "piglit expects these values to differ")


def run_file(path: Path, options: argparse.Namespace) -> Counter[str]:
    """Prints a line for each test that does not pass."""
    counts: Counter[str] = Counter()
    tests = read_tests(path)
    try:
        listing = compile_program(path, tests[0].settings, options.target, options.cache) if tests else path
    except Verdict as verdict:
        print(f"{verdict.kind}\t{path.name}\t{len(tests)} tests\t{verdict.detail}", flush=True)
        return Counter({verdict.kind: len(tests)})
    for test in tests:
        try:
            run_test(test, listing, options.program)
            counts["passed"] += 1
        except Verdict as verdict:
            print(
                f"{verdict.kind}\t{path.name}\t{test.settings.get('name', '')}\t{verdict.detail}", flush=True
            )
            counts[verdict.kind] += 1
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["gfx1030.w32", "gfx1030.w64", "cypress"])
    parser.add_argument("--only", default="", help="a regular expression for the files to run")
    parser.add_argument("--piglit", type=Path, default=next(Path("/usr/lib").glob("*/piglit"), None))
    parser.add_argument("--program", type=Path, default=ROOT / "build/halfwave")
    parser.add_argument(
        "--cache", type=Path, default=ROOT / "build/piglit", help="the folder for compiled listings"
    )
    options = parser.parse_args()
    if options.piglit is None:
        parser.error("piglit is not installed: apt-get install piglit")
    options.cache = options.cache.resolve()
    options.cache.mkdir(parents=True, exist_ok=True)

    counts: Counter[str] = Counter()
    for folder in FOLDERS:
        for path in sorted((options.piglit / folder).rglob("*")):
            if path.suffix in (".cl", ".program_test") and re.search(options.only, str(path)):
                counts += run_file(path, options)
    for kind, count in sorted(counts.items()):
        print(f"{count:5} {kind}")
    compiled = sum(count for kind, count in counts.items() if not kind.startswith("not compiled"))
    passed = counts["passed"] + counts[LENIENT]
    print(f"{passed} of the {compiled} tests that compile pass")
    return 0 if compiled and passed >= 0.98 * compiled else 1


if __name__ == "__main__":
    sys.exit(main())
