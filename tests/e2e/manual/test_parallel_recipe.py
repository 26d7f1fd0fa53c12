"""The recipe for GNU parallel in the manual gives the bytes of a single run."""

import os
import re
import shutil
import subprocess

import pytest

from command import BINARY, PATIENCE, REPOSITORY, output


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is not installed")
def test_the_recipe_equals_a_single_run(tmp_path):
    page = (REPOSITORY / "docs/scaling-out.md").read_text(encoding="utf-8")
    [recipe] = re.findall(r"^```sh\n(split .*?)^```$", page, re.MULTILINE | re.DOTALL)
    assert len(recipe.splitlines()) == 3

    corpus = tmp_path / "corpus.txt"
    corpus.write_text("".join(f"a{n % 7} b{n * n % 101}\n" if n % 50 else "\n" for n in range(350)))
    (tmp_path / "tfidf").symlink_to(BINARY)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    subprocess.run(["bash", "-ec", recipe.replace("1000000", "100")], cwd=tmp_path,
                   env=environment, check=True, timeout=PATIENCE)

    assert len(list(tmp_path.glob("*.shard"))) == 4
    assert (tmp_path / "weights.tsv").read_bytes() == output(corpus)
