"""Runs the commands that the manual shows, and checks what it quotes and names. Usage: docs_test.py HALFWAVE"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```(\w*) ?(.*?)\n(.*?)^ *```$", re.M | re.S)
# These build, install or run the tests. tests/install covers what it can of them.
NOT_RUN = ("./dev", "sudo", "cmake", "apt", "build/tests/", "tests/")
# What the manual calls the reader's own files.
STAND_INS = {
    "shader.s": "traces/fp16_constants/waves.f32.s",
    "shader.f16.s": "traces/fp16_constants/waves.f16.s",
    "shaders/light.s": "traces/forward_lighting/fp32.s",
    "before/light.s": "traces/forward_lighting/fp32.s",
    "after/light.s": "traces/forward_lighting/fp16.s",
}
STUDY = '{"launch": "shaders/light.s", "axes": {"set.clock_mhz": [1000, 2000]}, "metrics": ["run.seconds"]}'


def printed(*words: str) -> str:
    return subprocess.run([PROGRAM, *words], check=True, capture_output=True, text=True).stdout


def flags_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))


FLAGS = {
    command: set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", printed(command, "--help"), re.M))
    for command in re.findall(r"^  (?!halfwave)(\w+)", printed("--help"), re.M)
}


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def furnish(folder: Path) -> None:
    shutil.copytree(ROOT / "traces", folder / "traces")
    (folder / "build").mkdir()
    (folder / "build/halfwave").symlink_to(PROGRAM)
    (folder / "study.json").write_text(STUDY)
    for name, source in STAND_INS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / source, folder / name)


class Manual(unittest.TestCase):
    def run_block(self, block: str, folder: Path) -> str:
        script = "\n".join(line for line in block.splitlines() if not line.startswith(NOT_RUN))
        path = f"{folder}/build:{os.environ['PATH']}"
        environment = {**os.environ, "PATH": path, "HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
        command = ["bash", "-e", "-o", "pipefail", "-c", script.replace(" && ", "; ")]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{script}\n{done.stderr}")
        return done.stdout

    def check_quote(self, quote: str, output: str) -> None:
        at = 0
        for passage in quote.split("...\n"):
            at = ("\n" + output).find("\n" + passage, at)
            self.assertNotEqual(at, -1, f"the page quotes\n{passage}\nbut the output is\n{output[-6000:]}")

    def test_commands_run_and_print_what_is_quoted(self) -> None:
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as name:
                folder, output = Path(name), ""
                furnish(folder)
                for kind, file, block in BLOCK.findall(page.read_text()):
                    if file:
                        (folder / file).write_text(block)
                    elif kind == "sh":
                        output = self.run_block(block, folder)
                    elif kind == "output":
                        self.check_quote(block, output)
                    else:
                        self.assertNotRegex(block, r"(?m)^(build/)?halfwave ", "mark the block as sh")

    def test_commands_in_the_text_exist(self) -> None:
        for page in PAGES:
            for command, rest in re.findall(r"`halfwave ([a-z]+)([^`]*)`", prose(page)):
                self.assertIn(command, FLAGS, page.name)
                self.assertLessEqual(flags_in(rest), FLAGS[command], page.name)
            for command in re.findall(r"\./dev ([a-z]+)", page.read_text()):
                self.assertRegex((ROOT / "dev").read_text(), rf"(?m)^  {command}\)", page.name)

    def test_the_reference_has_every_command_and_flag(self) -> None:
        reference = (ROOT / "docs/commands.md").read_text()
        self.assertEqual([command for command in FLAGS if f"\n| `{command}" not in reference], [])
        self.assertEqual(flags_in(reference), set().union(*FLAGS.values(), {"--help", "--version"}))

    def test_links_and_paths_resolve(self) -> None:
        for page in PAGES:
            for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
                target = page.parent / file if file else page
                self.assertTrue(target.exists(), f"{page.name}: {file}")
                self.assertTrue(not anchor or anchor in anchors(target), f"{page.name}: {file}#{anchor}")
            paths = re.findall(r"[` ]((?:isa|models|sim|tests|traces|schemas)/[\w/.*-]*[\w/*])[` ]", prose(page))
            for path in paths:
                found = any(ROOT.glob(path.rstrip("/"))) or path.startswith("tests/cl/")  # That is piglit's.
                self.assertTrue(found, f"{page.name}: {path}")

    def test_the_readme_lists_every_page(self) -> None:
        readme = (ROOT / "README.md").read_text()
        self.assertEqual([page.name for page in PAGES[1:] if f"{page.name}) |" not in readme], [])


unittest.main()
