"""The files that a run writes: their names, their compression, and how they are put in place."""

import gzip
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from command import BINARY, PATIENCE, RAW_COUNTS, failure, output, run, started
from memory import within_budget


def unzstd(data):
    return subprocess.run(["zstd", "-dc"], input=data, capture_output=True, check=True).stdout


CODECS = pytest.mark.parametrize("suffix, unpack", [("gz", gzip.decompress), ("zst", unzstd)])


@CODECS
def test_compressed_bytes_are_the_same_at_any_threads_and_budget(
        many_terms, tmp_path, suffix, unpack):
    path, ids = tmp_path / f"out.CSV.{suffix}", tmp_path / f"ids.{suffix}"
    job = (many_terms, "-o", path, "--ids-out", ids)
    output(*job, "-j", 1)
    packed = path.read_bytes(), ids.read_bytes()
    within_budget(64, *job, "-j", 8)
    assert (path.read_bytes(), ids.read_bytes()) == packed
    assert unpack(packed[0]) == output(many_terms, "-O", "csv", "--ids-out", tmp_path / "ids")
    assert unpack(packed[1]) == (tmp_path / "ids").read_bytes()


@CODECS
def test_an_empty_result_is_a_valid_compressed_file(tmp_path, suffix, unpack):
    path = tmp_path / f"out.{suffix}"
    output("-o", path)
    assert path.stat().st_size > 0 and unpack(path.read_bytes()) == b""


@pytest.mark.parametrize("job", [
    "-o out.parquet", "-o out.XLSX", "-o out.tsv.xz", "-o out.tar.gz", "rare -o out.zip",
    "--ids-out ids.bz2", "-o fig.png", "patterns -o kinds.yaml.gz", "fit -o m.zip", "fit -o m.csv",
    "--vocabulary-out terms.csv", "--ids-out ids.jsonl", "--label a --labels-out labels.npz",
    "patterns --assignments a.html", "cluster --assignments a.mtx", "dedupe --assignments a.svg",
])
def test_a_name_that_promises_something_else_is_refused(tmp_path, job):
    assert job.split()[-1] in failure(*job.split(), status=2, stdin="oak\n", cwd=tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["tmp.Xq3vPng8Zk", "rows.2026-03-02", "out.txt", "a.png/rows"])
def test_a_name_that_promises_nothing_gets_tsv(tmp_path, name):
    (tmp_path / "a.png").mkdir()
    output("-o", tmp_path / name, *RAW_COUNTS, stdin="oak\n")
    assert (tmp_path / name).read_text() == "1\toak\t1\n"


@pytest.mark.parametrize("job, column", [
    ("patterns", "pattern"), ("dedupe", "kept"), ("cluster --clusters 1", "cluster")])
def test_assignments_have_the_format_of_their_name(tmp_path, job, column):
    for name, expected in (("a.tsv.gz", "1\t1\n"), ("a.csv.gz", f"doc,{column}\n1,1\n"),
                           ("a.jsonl.gz", f'{{"doc":1,"{column}":1}}\n')):
        assert run(*job.split(), "--assignments", tmp_path / name, stdin="oak\n").returncode == 0
        assert gzip.decompress((tmp_path / name).read_bytes()).decode() == expected


@CODECS
@pytest.mark.parametrize("write, read", [
    ("fit -o", "transform --model"), ("--vocabulary-out", "--vocabulary")])
def test_a_model_or_a_vocabulary_is_compressed_and_reads_back(
        tmp_path, write, read, suffix, unpack):
    words = {"stdin": "".join(f"oak w{number * 7919:x}\n" for number in range(60_000))}
    plain, packed = tmp_path / "plain", tmp_path / f"packed.{suffix}"
    output(*write.split(), plain, **words)
    output(*write.split(), packed, **words)
    whole = packed.read_bytes()
    assert unpack(whole) == plain.read_bytes()
    expected = output(**words)
    assert output(*read.split(), packed, **words) == expected
    for damaged in whole[:-1], whole[:-5] + bytes([whole[-5] ^ 1]) + whole[-4:]:
        packed.write_bytes(damaged)
        assert f"{packed}: cannot decompress" in failure(*read.split(), packed)
    plain.replace(packed)  # 0.2 wrote such a file without compressing it
    assert output(*read.split(), packed, **words) == expected


@pytest.mark.parametrize("job", [
    "patterns in --assignments in", "dedupe in --assignments link", "cluster --assignments in",
    "in --ids-out ./in", "in --vocabulary-out in", "in --label a --labels-out in",
    "other --stop-words in --ids-out in", "transform --model in other --ids-out in",
    "-f files . --ids-out in", "-f files . --include i? --ids-out in",
])
def test_a_side_file_does_not_replace_an_input(tmp_path, job):
    (tmp_path / "in").write_text("oak\n")
    (tmp_path / "link").symlink_to("in")
    with open(tmp_path / "in", "rb") as stdin:
        assert "would replace" in failure(*job.split(), status=2, stdin=stdin, cwd=tmp_path)
    assert (tmp_path / "in").read_text() == "oak\n"


def test_a_side_file_may_lie_in_a_folder_that_is_read_without_it(tmp_path):
    for name in "a.md", "b.md", "ids":
        (tmp_path / name).write_text("oak\n")
    output("-f", "files", tmp_path, "--include", "*.md", "--ids-out", tmp_path / "ids")
    assert (tmp_path / "ids").read_text() == f"{tmp_path}/a.md\n{tmp_path}/b.md\n"


def test_a_format_that_is_given_outranks_the_name(tmp_path):
    output("-O", "tsv", "-o", tmp_path / "out.xlsx", *RAW_COUNTS, stdin="oak\n")
    assert (tmp_path / "out.xlsx").read_text() == "1\toak\t1\n"


def test_two_outputs_cannot_meet_through_a_link_to_a_new_file(tmp_path):
    (tmp_path / "link").symlink_to("real")
    assert "both go to" in failure("-o", "real", "--ids-out", "link", status=2, cwd=tmp_path)


@pytest.mark.parametrize("through_stdin", [False, True])
def test_output_is_not_appended_to_an_input(tmp_path, through_stdin):
    path = tmp_path / "in.txt"
    path.write_text("oak\n")
    with open(path, "ab") as appended, open(path, "rb") as read:
        message = failure("-" if through_stdin else path, stdin=read, stdout=appended)
    assert "added to this input" in message and path.read_text() == "oak\n"


def test_a_glob_may_match_the_emptied_output(tmp_path):
    with open(tmp_path / "out", "wb") as emptied:
        output("-", tmp_path / "out", *RAW_COUNTS, stdin="oak\n", stdout=emptied)
    assert (tmp_path / "out").read_text() == "1\toak\t1\n"


@pytest.mark.parametrize("obstacle", ["no folder", "a folder in its place"])
def test_if_one_output_cannot_be_placed_none_is(tmp_path, obstacle):
    (tmp_path / "terms").write_text("old")
    (tmp_path / "rows").mkdir()
    with started("-o", "rows/out", "--vocabulary-out", "terms", "--ids-out", "ids",
                 cwd=tmp_path) as process:
        process.stdin.write(b"oak\n" * 1_000_000)  # more than a pipe holds, so the files are open
        if obstacle == "no folder":
            (tmp_path / "rows").rmdir()
        else:
            (tmp_path / "rows/out").mkdir()
        process.stdin.close()
        assert process.wait(PATIENCE) == 1
        assert b"rows/out" in process.stderr.read()
    assert {path.name: path.read_text() for path in tmp_path.rglob("*") if path.is_file()} == {
        "terms": "old"}


def test_a_mounted_file_is_written_in_place(tmp_path):
    def in_own_mounts(script):
        return subprocess.run(["unshare", "-rm", "sh", "-c", script], cwd=tmp_path,
                              capture_output=True, timeout=PATIENCE)

    (tmp_path / "host").write_text("a longer old result\n")
    (tmp_path / "out").touch()
    if in_own_mounts("mount --bind host out").returncode != 0:
        pytest.skip("bind mounts are not allowed here")
    done = in_own_mounts(f"mount --bind host out && echo oak | {shlex.quote(BINARY)} -o out")
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "host").read_text() == "1\toak\t0\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["host", "out"]


@pytest.mark.skipif(os.geteuid() != 0, reason="it takes root to make a file of another user")
def test_a_file_of_another_user_in_a_sticky_folder_is_written_in_place():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o1777)
        (folder / "out").write_text("a longer old result\n")
        (folder / "out").chmod(0o666)
        subprocess.run([shutil.copy(BINARY, folder / "tfidf"), "-o", "out", "--ids-out", "ids"],
                       input=b"oak\n", cwd=folder, user=65534, check=True, timeout=PATIENCE)
        assert (folder / "out").read_text() == "1\toak\t0\n"
        assert sorted(path.name for path in folder.iterdir()) == ["ids", "out", "tfidf"]
