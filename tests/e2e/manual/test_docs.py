"""Runs the examples of the manual in a copy of docs/samples, and checks the output shown.

In a `console` block, `$ ` opens a command and the lines below are what it prints. A `python` block
prints the `output` block that follows it. A `shellsession` block is like a `console` block, but its
commands write to a terminal of 100 columns.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from command import BINARY, PATIENCE, REPOSITORY

DOCS = REPOSITORY / "docs"
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def examples(page):
    blocks = iter(BLOCK.findall(page))
    for language, body in blocks:
        if language == "console":
            for script, shown in COMMAND.findall(body):
                yield ["bash", "-o", "pipefail", "-c", script], shown
        elif language == "shellsession":
            for script, shown in COMMAND.findall(body):
                line = f"stty cols 100 && bash -o pipefail -c {shlex.quote(script)}"
                yield ["script", "--quiet", "--return", "--command", line, "/dev/null"], shown
        elif language == "python":
            yield [sys.executable, "-c", body], next(blocks)[1]


PAGES = [page for page in [*sorted(DOCS.glob("*.md")), REPOSITORY / "README.md"]
         if re.search("^```(console|shellsession|output)$", page.read_text(encoding="utf-8"),
                      re.MULTILINE)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(tmp_path, page):
    samples = shutil.copytree(DOCS / "samples", tmp_path / "samples")
    (tmp_path / "tfidf").symlink_to(BINARY)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TZ": "UTC",
                                "LC_ALL": "C.UTF-8", "TERM": "dumb", "SHELL": "/bin/sh"}
    environment.pop("COLUMNS", None)
    found = list(examples(page.read_text(encoding="utf-8")))
    assert found
    for command, shown in found:
        done = subprocess.run(command, cwd=samples, env=environment, capture_output=True,
                              stdin=subprocess.DEVNULL, encoding="utf-8", timeout=PATIENCE)
        assert (done.returncode, done.stderr, done.stdout) == (0, "", shown), command[-1]
