"""Builds the .deb, and uses what it holds away from the checkout. Usage: package_test.py BUILD_FOLDER"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
PREFIX = FOLDER / "root/usr"
PROGRAM = PREFIX / "bin/halfwave"
SHADERS = PREFIX / "share/halfwave/traces/fp16_constants"


def run(*words: str | Path) -> str:
    environment = {"PATH": f"{PREFIX}/bin:/usr/local/bin:/usr/bin:/bin", "HOME": str(FOLDER), "LANG": "C.UTF-8"}
    done = subprocess.run(words, cwd=FOLDER, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{words}\n{done.stdout}{done.stderr}"
    return done.stdout


def bash_offers(line: str) -> list[str]:
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _halfwave halfwave "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
    file = PREFIX / "share/bash-completion/completions/halfwave"
    return run("bash", "-c", script, "bash", file, *line.split(" ")).split()


def fish_offers(line: str) -> list[str]:
    file = PREFIX / "share/fish/vendor_completions.d/halfwave.fish"
    output = run("fish", "--no-config", "-c", f"source {file}; complete -C '{line}'")
    return [row.split("\t")[0] for row in output.splitlines()]


def zsh_offers(line: str) -> list[str]:
    """Types the line and a tab into a real shell, which then prints its one completion."""
    setup = f"fpath=({PREFIX}/share/zsh/site-functions $fpath); autoload compinit; compinit -u -D"
    script = """zmodload zsh/zpty; zpty z zsh -f -i
        zpty -w z "$1"'; halfwave() { print "got"":$@[-1]:" }'; zpty -w z "$2"$'\\t'
        zpty -r z answer '*got:*:*'; print -r -- $answer"""
    return re.findall(r"got:(.*?):", run("timeout", "300", "zsh", "-f", "-c", script, "zsh", setup, line))


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", FOLDER)
        (cls.package,) = FOLDER.glob("halfwave_*.deb")
        run("dpkg-deb", "--extract", cls.package, "root")

    def test_names_its_version_and_libraries(self) -> None:
        version = run("dpkg-deb", "--field", self.package, "Version")
        self.assertEqual(run(PROGRAM, "--version"), f"halfwave {version}")
        self.assertIn(f"\n## {version}", (PREFIX / "share/doc/halfwave/CHANGELOG.md").read_text())
        self.assertIn("libfmt", run("dpkg-deb", "--field", self.package, "Depends"))

    def test_compares_two_shaders(self) -> None:
        text = run(PROGRAM, "compare", SHADERS / "waves.f32.s", SHADERS / "waves.f16.s", "--html", "page.html")
        self.assertRegex(text, "^waves.f16.s is SLOWER than waves.f32.s")
        self.assertIn("<script", (FOLDER / "page.html").read_text())
        self.assertTrue((PREFIX / "share/halfwave/schemas/launch.schema.json").exists())

    def test_the_documented_example_builds_and_agrees_with_the_program(self) -> None:
        page = (ROOT / "docs/api.md").read_text()
        for name, text in re.findall(r"```\w+ (\S+)\n(.*?)```", page, re.S):
            (FOLDER / name).write_text(text)
        run("cmake", "-S", ".", "-B", "built", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        run("cmake", "--build", "built")
        self.assertNotRegex((FOLDER / "built/build.ninja").read_text(), rf"(\s|-I|-L){re.escape(str(ROOT))}[/\s]")
        shader = SHADERS / "waves.f32.s"
        report = json.loads(run(PROGRAM, "run", shader, "--gpu", "steamdeck", "--json"))
        expected = [
            f"{report['registers']['vgprs_allocated']} VGPRs",
            run(PROGRAM, "run", shader, "--gpu", "steamdeck").splitlines()[0],
            f"{128 * 128 * 16} bytes of colour",
        ]
        self.assertEqual(run("built/example", shader).splitlines(), expected)

    def test_the_man_page_is_clean_and_has_the_flags(self) -> None:
        page = PREFIX / "share/man/man1/halfwave.1"
        self.assertEqual(run("sh", "-c", f"groff -man -ww -z {page} 2>&1"), "")
        self.assertRegex(run("groff", "-man", "-Tascii", "-P-cbou", page), r"--shard I/N\s+run only part")

    def test_each_shell_completes(self) -> None:
        (FOLDER / "quite_unique.s").touch()
        cases = {
            "halfwave wha": "whatif",
            "halfwave sweep --sha": "--shard",
            "halfwave run --gpu stea": "steamdeck",
            "halfwave rewrite --pass hoi": "hoist",
            "halfwave blit reso": "resolve",
            "halfwave run --json quite": "quite_unique.s",
            "halfwave asm -o quite": "quite_unique.s",
        }
        for offers in (bash_offers, fish_offers, zsh_offers):
            for line, word in cases.items():
                with self.subTest(f"{offers.__name__}: {line}"):
                    self.assertEqual(offers(line), [word])


with SCRATCH:
    unittest.main()
