#!/usr/bin/python3
"""usage: seeds.py HALFWAVE TARGET

Writes a fuzz target's first inputs to seeds/, and the words in them to the dictionary `words`.
"""

import io
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy

ROOT = Path(__file__).resolve().parents[2]
HALFWAVE, TARGET = sys.argv[1:]
MOST_BYTES = 6000


def output(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, capture_output=True, check=False).stdout


def samples(pattern: str) -> list[bytes]:
    folders = ("traces", "tests/data", "tests/fuzz/seeds")
    return [path.read_bytes() for folder in folders for path in sorted((ROOT / folder).rglob(pattern))]


def snippets(pattern: str) -> list[bytes]:
    """The raw strings of tests, which hold the dialects that no sample file has."""
    text = b"".join(path.read_bytes() for path in sorted((ROOT / "tests").glob(pattern)))
    return re.findall(rb'R"\((.*?)\)"[,;)\s]', text, re.DOTALL)


def encodings(column: int, rows: int) -> list[bytes]:
    cells = [line.split(b"\t")[column] for line in samples("gfx1030_encodings.tsv")[0].splitlines()]
    return [b"\n".join(cells[at : at + rows]) for at in range(0, len(cells), rows)]


def binary(dwords: bytes) -> bytes:
    return b"".join(struct.pack("<I", int(word, 16)) for word in dwords.split())


def rdna2() -> list[bytes]:
    return [text for text in samples("*.s") if b"s_endpgm" in text]


def cypress() -> list[bytes]:
    compiled = output("llc-19", "-march=r600", "-mcpu=cypress", ROOT / "tests/cypress/kernels.ll", "-o", "-")
    lists = [text for text in samples("*.s") if b"s_endpgm" not in text]
    return lists + re.split(rb"(?=\t.section\t.AMDGPU.config)", compiled) + snippets("cypress/*.cpp")


def assembled(listings: list[bytes]) -> list[bytes]:
    return [binary(output(HALFWAVE, "asm", "-", "--hex", given=text)) for text in listings]


def code() -> Iterator[bytes]:
    yield from (b"1" + binary(words) for words in encodings(1, 16))
    yield from (b"c" + words for words in assembled(cypress()))
    for text in samples("half_storage.s") + samples("mixed_fma.s") + snippets("isa/rdna2_code_object_test.cpp"):
        elf = output("llvm-mc-19", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-filetype=obj", given=text)
        name = b"hipv4-amdgcn-amd-amdhsa--gfx1030"
        yield elf
        yield b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<4Q", 1, 56 + len(name), len(elf), len(name)) + name + elf
        Path("object").write_bytes(elf)
        yield output("ld.lld-19", "-shared", "-z", "max-page-size=256", "object", "-o", "-")


def npy() -> Iterator[bytes]:
    for kind in ("u1", "i2", "u8", "f2", "f4", ">f8"):
        for shape in ((), (0,), (5,), (2, 3, 2)):
            file = io.BytesIO()
            numpy.save(file, numpy.ones(shape, kind))
            yield file.getvalue()


def programs() -> Iterator[bytes]:
    def choices(kind: bytes, number: int) -> bytes:
        return kind + struct.pack("<BHIII", 1, number, 0, number * 0x1357 % 0x777, number)

    yield from (choices(b"g", number) for number in range(32))
    for kind, all_code in ((b"r", [binary(words) for words in encodings(1, 8)]), (b"c", assembled(cypress()))):
        yield from (choices(kind, number) + words for number, words in enumerate(all_code))


SEEDS = {
    "rdna2": lambda: rdna2() + snippets("isa/*.cpp") + encodings(0, 16),
    "cypress": cypress,
    "code": code,
    "npy": npy,
    "launch": lambda: [text for text in samples("*.json") if b'"kernel": "' in text],
    "experiment": lambda: samples("*experiment.json"),
    "chip": lambda: [
        re.sub(rb',\s*"sources".*', b"}", output(HALFWAVE, "gpus", name, "--json"), flags=re.DOTALL)
        for name in ("rx6900xt", "hd5870")
    ]
    + [path.read_bytes() for path in (ROOT / "models/gpus").glob("*.json")],
    "programs": programs,
}
# The readers' own keywords, with those in the seeds, make the dictionary.
READERS = {"rdna2": ("isa/*.cpp", "isa/rdna2/*.cpp"), "cypress": ("isa/cypress/*.*",), "launch": ("sim/*/*/spec.cpp",)}


def main() -> None:
    seeds = list(SEEDS[TARGET]())
    Path("seeds").mkdir()
    for number, seed in enumerate(seeds):
        # A long listing keeps its end, where its metadata is.
        cut = seed[: MOST_BYTES // 2].rpartition(b"\n")[0] + b"\n" + seed[-MOST_BYTES // 2 :].partition(b"\n")[2]
        Path(f"seeds/{number}").write_bytes(seed if len(seed) <= MOST_BYTES else cut)
    sources = b"".join(path.read_bytes() for pattern in READERS.get(TARGET, ()) for path in ROOT.glob(pattern))
    words = set(re.findall(rb'"([\w .:-]{2,40})"', sources + b"".join(seeds)) + re.findall(rb"OP\((\w+),", sources))
    words |= {b"4294967295", b"2147483648", b"9223372036854775807", b"-9223372036854775808", b"65536"}
    Path("words").write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))


main()
