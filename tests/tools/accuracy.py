#!/usr/bin/python3
"""Write the tables of docs/accuracy.md: halfwave's predictions against measurements on real cards."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/accuracy.md"
MEASURED = json.loads((ROOT / "traces/accuracy/measured.json").read_text())
CARD = {"gpu": "rx6900xt", "set": {"clock_mhz": 2560}}
Report = dict[str, Any]


def zeros(kind: str, count: int) -> dict[str, Any]:
    return {"type": kind, "count": count, "fill": 0}


class Bench:
    """Each public method predicts one row of the section of its name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name, mode in (("wgp.s", "-mno-cumode"), ("cu.s", "-mcumode")):
            source = ROOT / "traces/accuracy/kernels.cl"
            subprocess.run(
                [ROOT / "tests/tools/compile-cl", "gfx1030.w32", source, folder / name, mode], check=True
            )

    @staticmethod
    def _halfwave(launch: Path, *flags: str) -> Report:
        done = subprocess.run(
            [ROOT / "build/halfwave", "run", launch, "--json", *flags], check=True, stdout=subprocess.PIPE
        )
        report: Report = json.loads(done.stdout)["run"]
        return report

    def _run(
        self, entry: str, items: int, group: int, buffers: dict[str, Any], numbers: list[int], **keys: Any
    ) -> Report:
        args = [{"buffer": name} for name in buffers] + [{"u32": number} for number in numbers]
        launch = {
            "kernel": "wgp.s",
            "entry": entry,
            "grid": [items],
            "workgroup": [group],
            "buffers": buffers,
            "args": args,
        }
        (self.folder / "launch.json").write_text(json.dumps(launch | CARD | keys))
        return self._halfwave(self.folder / "launch.json", "--sample-above", "20000000")

    @staticmethod
    def _slope(run: Callable[[int], Report], fewer: int, more: int, key: str = "cycles") -> float:
        """Cycles a repetition, without whatever comes before and after."""
        return float(run(more)[key] - run(fewer)[key]) / (more - fewer)

    def latency(self, kib: float) -> float:
        order = np.random.default_rng(1).permutation(round(kib * 8))
        ring = np.zeros(len(order) * 32, np.uint32)
        ring[order * 32] = np.roll(order, -1) * 128
        np.save(self.folder / "ring.npy", ring)
        buffers = {"ring": {"file": "ring.npy"}, "out": zeros("u32", 1)}
        lap = len(order) // 32 + 1
        return self._slope(lambda rounds: self._run("chase", 1, 1, buffers, [rounds]), lap, 2 * lap) / 32

    def strides(self, stride: int) -> float:
        buffers = {"in": zeros("f32", 8192), "out": zeros("f32", 1024)}

        def run(rounds: int) -> Report:
            return self._run("strided", 1024, 1024, buffers, [stride, rounds, 0], kernel="cu.s")

        return self._slope(run, 100, 400) / (8 * 32)

    def near_bandwidth(self, kib: int) -> float:
        buffers = {"in": zeros("f32", kib * 256), "out": zeros("f32", 4 * 40 * 512)}
        cycles = self._slope(
            lambda rounds: self._run("reread", 40 * 512, 512, buffers, [kib * 64, rounds, 0]),
            200,
            600,
        )
        return 40 * 512 * 32 / cycles * 2.56

    def far_bandwidth(self, kib: int) -> float:
        buffers = {"in": zeros("f64", kib * 128), "out": zeros("f64", 1)}
        slices = kib // 512
        groups = slices * max(2, 800 // slices)
        seconds = self._run("slices", groups * 1024, 1024, buffers, [slices], warm=True)["seconds"]
        return float(groups * 512 * 1024 / seconds / 1e9)

    def _stream(self, entry: str, count: int, group: int, **keys: Any) -> float:
        buffers = {name: zeros("f64", count + 2) for name in "abcd"}
        seconds = self._run(entry, -(-count // group) * group, group, buffers, [count], **keys)["seconds"]
        return float({"init": 8, "read": 8, "triad": 32}.get(entry, 16) * count / seconds / 1e9)

    def streaming(self, entry: str, group: int, groups_per_wgp: int) -> float:
        return self._stream(entry, 1 << 28, group, lds=128 // groups_per_wgp * 1024, warm=True)

    def small_launches(self, count: int, group: int) -> float:
        return self._stream("scale", count, group, warm=True)

    def issue_gaps(self, pair: str) -> float:
        def run(repeats: int) -> Report:
            code = "".join(ISSUE_GAPS[pair][0].format(i=i) + "\n" for i in range(repeats))
            (self.folder / "gap.s").write_text(f"s_movk_i32 s3, 0x8000\n{code}s_endpgm\n")
            return self._halfwave(self.folder / "gap.s", "--wave", "32", "--workgroup", "32", "--grid", "32")

        return self._slope(run, 20, 60, "wave_latency") - ISSUE_GAPS[pair][1]

    def _cypress(self, launch: str, kernel: str) -> Report:
        study = ROOT / "traces/cypress"
        keys = json.loads((study / launch).read_text()) | {"kernel": str(study / kernel)}
        (self.folder / "launch.json").write_text(json.dumps(keys))
        return self._halfwave(self.folder / "launch.json")

    def cypress_math(self, kernel: str) -> float:
        return float(self._cypress("math.json", kernel)["flops"]["gflops"])

    def cypress_copies(self, kernel: str) -> float:
        return float(self._cypress("copy.json", kernel)["requested"]["gb_per_s"])


# Code to repeat, and the cycles of each repetition that belong to a gap other than the one wanted.
ISSUE_GAPS = {
    "VALU to dependent VALU": ("v_add_f32 v0, v0, v0", 0),
    "SALU to dependent SALU": ("s_add_u32 s4, s4, 1", 0),
    "VALU compare to SALU": ("v_cmp_eq_u32 s4, s5, v0\ns_mov_b32 s5, s4", 2),
    "compare to branch": ("s_cmp_eq_u32 0, 1\ns_cbranch_scc1 next{i}\nnext{i}:", 3),
    "branch not taken": ("s_cbranch_execz next{i}\nnext{i}:", 0),
    "branch taken": ("s_cbranch_execnz next{i}\ns_nop 0\nnext{i}:", 0),
    "scalar load to use": ("s_load_dword s4, s[2:3], 0\ns_waitcnt lgkmcnt(0)", 0),
    "LDS load of 16 bytes to use": ("ds_read_b128 v[4:7], v1\ns_waitcnt lgkmcnt(0)", 0),
}


@dataclass
class Row:
    case: list[Any]
    measured: float
    predicted: float
    fitted: bool

    @property
    def error(self) -> float:
        return self.predicted / self.measured - 1


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [head, ["---"] * len(head), *rows])


def summary(title: str, rows: list[Row]) -> list[str]:
    others = [abs(row.error) for row in rows if not row.fitted]
    errors = [abs(row.error) for row in rows]
    return [
        title,
        str(len(rows)),
        f"{mean(errors):.1%}",
        str(len(others)),
        f"{mean(others):.1%}" if others else "",
        f"{max(errors):.1%}",
    ]


def section(spec: dict[str, Any], rows: list[Row]) -> str:
    cells = [
        [
            *map(str, row.case),
            f"{row.measured:g}",
            f"{row.predicted:.{1 if row.predicted < 100 else 0}f}",
            f"{row.error:+.1%}",
            "yes" if row.fitted else "",
        ]
        for row in rows
    ]
    return f"### {spec['title']}\n\n{spec['method']}\n\n" + table(
        [*spec["columns"], "Measured", "Predicted", "Error", "Fitted"], cells
    )


def main(only: list[str]) -> None:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in only or MEASURED["sections"]:
            spec = MEASURED["sections"][name]
            cases = sorted([(row, True) for row in spec["fitted"]] + [(row, False) for row in spec["others"]])
            results[name] = [
                Row(row[:-1], row[-1], getattr(bench, name)(*row[:-1]), fitted) for row, fitted in cases
            ]
            print(section(spec, results[name]), flush=True)
    lines = [summary(MEASURED["sections"][name]["title"], rows) for name, rows in results.items()]
    lines.append(summary("**All**", [row for rows in results.values() for row in rows]))
    text = table(["Benchmark", "Rows", "Mean error", "Rows not fitted", "Their mean error", "Worst"], lines)
    print(text)
    if only:
        return
    text += "".join("\n" + section(MEASURED["sections"][name], rows) for name, rows in results.items())
    PAGE.write_text(
        re.sub(
            r"(?s)(<!-- generated -->\n).*(<!-- end -->)",
            lambda found: found[1] + text + found[2],
            PAGE.read_text(),
        )
    )


if __name__ == "__main__":
    main(sys.argv[1:])
