"""Parquet, which the `duckdb` program decodes."""

import gzip
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from command import PATIENCE, failure, started, text

needs_duckdb = pytest.mark.skipif(not shutil.which("duckdb"), reason="duckdb is not on the PATH")

POSTS = """select * from (values (9007199254740993, 'red kite', {'name': 'ann'}, 2),
    (8, 'Red kite', {'name': 'bob'}, 1), (9, 'blue é', null, 3)) t(id, text, "a""b", likes)"""
LINES = ('{"id":9007199254740993,"text":"red kite","a\\"b":{"name":"ann"},"likes":2}\n',
         '{"id":8,"text":"Red kite","a\\"b":{"name":"bob"},"likes":1}\n',
         '{"id":9,"text":"blue é","a\\"b":null,"likes":3}\n')


@pytest.fixture
def posts(tmp_path):
    subprocess.run(["duckdb", "-c", f"copy ({POSTS}) to 't.parquet'"], cwd=tmp_path, check=True)
    return (tmp_path / "t.parquet").rename(tmp_path / "it's [1]*.parquet")


@pytest.fixture
def with_program(tmp_path):
    """Gives the environment in which a shell script stands in for duckdb."""
    def environment(script):
        (tmp_path / "duckdb").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "duckdb").chmod(0o755)
        return os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    return environment


@needs_duckdb
@pytest.mark.parametrize("job", [
    "--id id --where likes>1", 'search kite --show a"b.name', "keywords --group-by likes", "dedupe",
    "rare -k 1 -O records -f json"])
def test_columns_are_fields_as_in_json(posts, job):
    expected = text(*job.split(), stdin="".join(LINES))
    assert expected == text(*job.split(), posts)
    assert expected == text(*job.split(), stdin=posts.read_bytes())
    assert expected == text(*job.split(), stdin=gzip.compress(posts.read_bytes()))


@needs_duckdb
def test_no_start_up_file_is_read(posts, tmp_path):
    (tmp_path / ".duckdbrc").write_text("select 'noise';\n")
    assert text("dedupe", posts, env=os.environ | {"HOME": str(tmp_path)}) == LINES[0] + LINES[2]


@needs_duckdb
def test_faults(posts):
    assert 'found: id, text, a"b' in failure(posts, "--field", "txt")
    assert "this is a Parquet file" in failure(posts, "-f", "csv")
    posts.write_bytes(posts.read_bytes()[:-9])
    assert f"{posts}: duckdb could not decode it" in failure(posts)
    posts.write_text("<html>Not found</html>\n")
    assert "not a Parquet file" in failure(posts)


def test_without_the_program_the_error_says_how_to_get_it(tmp_path):
    assert "duckdb-cli" in failure(stdin=b"PAR1\x15", env={"PATH": str(tmp_path)})


@pytest.mark.parametrize("ending, cause", [
    ("exit 3", "status 3"), ("kill -9 $$", "signal 9"), ("echo torn >&2; exit 1", "torn")])
def test_the_run_fails_with_the_program(with_program, ending, cause):
    environment = with_program(f"""echo '{{"text":"oak"}}'; {ending}""")
    assert cause in failure("-f", "json", stdin=b"PAR1\x15", env=environment)


def test_the_program_ends_when_we_are_killed(with_program, tmp_path):
    def wait_until(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def has_ended(status):
        try:
            return "State:\tZ" in status.read_text()
        except OSError:
            return True

    noted = tmp_path / "id"
    environment = with_program(f"echo $$ >{noted}.new; mv {noted}.new {noted}; exec sleep 300")
    (tmp_path / "t.parquet").write_bytes(b"PAR1\x15")
    with started(tmp_path / "t.parquet", env=environment) as process:
        wait_until(noted.exists)
        process.kill()
    wait_until(lambda: has_ended(Path(f"/proc/{noted.read_text().strip()}/status")))
