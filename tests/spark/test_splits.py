"""What a task makes of its split. These tests need no cluster."""

import io
import json
import tarfile
from dataclasses import replace

import pytest

from tfidf_spark import JobError, Run, Split, check_damage, make_plan

TAR_MAGIC = b"x" * 257 + b"ustar\x0000"
# Each would change how a file is read, if it were the file's first line.
FALSE_STARTS = [
    b"[warn] slow", b"window.x = [", b"{", b'{"text":"a"} {"text":"b"}', b"redraw\r" * 10_000,
    b"a\rb\tc", b"\x1f\x8b", b"\xff\xfe", b"\xef\xbb\xbfmark", b"PK\x03\x04", b"PAR1", TAR_MAGIC,
    b"a\0b\0", b"sep=;", b"one\ttwo\tthree", b"", b" ",
]


def split_at(start, text):
    return Split("file:///a%20b", start, memoryview(text), iter(()))


def output_of(run):
    return b"".join(run)


@pytest.mark.parametrize("options, record, width", [
    ("-f lines", b"oak elm", 1),
    ("-f lines --encoding latin1 --show text", b"oak elm", 1),
    ("-f json --field text", json.dumps({"text": "oak elm"}).encode(), 1),
    ("-f twitter", json.dumps({"id": 7, "text": "oak elm"}).encode(), 1),
    ("-f tsv --no-header", b"oak elm", 1),
    ("-f tsv --no-header --field 2 --field 1", b"oak\telm", 2),
])
def test_a_later_split_is_not_taken_for_the_start_of_a_file(binary, tmp_path, options, record,
                                                            width):
    options = [*options.split(), "-p", "spark", "-O", "jsonl", "--precision", "full"]
    plan = replace(make_plan(binary, options, [], 1), widths={"file:///a%20b": width})
    for line in FALSE_STARTS:
        texts = [record + b"\n", line + b"\n" + record + b"\n"]
        splits = [split_at(0, texts[0]), split_at(len(texts[0]), texts[1])]
        models = [str(tmp_path / name) for name in ("first", "second")]
        for split, model in zip(splits, models):
            output_of(split.run(plan, plan.command("fit", "-o", model)))
        merged = str(tmp_path / "merged")
        output_of(Run(plan.command("merge", *models, "-o", merged), "merge"))
        transform = plan.command("transform", "--model", merged)
        rows = [output_of(split.run(plan, transform, first_id))
                for first_id, split in enumerate(splits, 1)]
        assert b"".join(rows) == output_of(Run([binary, *options], "whole", texts)), line[:20]


def test_messages_count_lines_from_the_start_of_the_split(binary):
    plan = make_plan(binary, ["--strict"], ["a.txt"], 1)
    with pytest.raises(JobError, match="a b from byte 9: tfidf: stdin:2:"):
        output_of(split_at(9, b"fine\ncaf\xe9\n").run(plan, plan.command("fit", "-o", "-")))


@pytest.mark.parametrize("text", [b"id,text\n1,oak\n", b'{"text":"oak"}\n', b'{"a":1}\n'])
def test_a_file_that_a_single_run_would_not_read_as_lines_is_refused(binary, text):
    with pytest.raises(JobError, match="--format"):
        split_at(0, text).check_is_lines(make_plan(binary, [], ["a.txt"], 1))


def test_the_check_for_lines_loses_none(binary):
    split = Split("a", 0, memoryview(b"oak, elm\n"), iter([memoryview(b"ash\n")]))
    assert bytes(split.check_is_lines(make_plan(binary, [], ["a"], 1)).head) == b"oak, elm\nash\n"


def test_damage_is_judged_on_the_totals(binary):
    plan = make_plan(binary, [], ["a.txt"], 1)
    run = split_at(9, b"caf\xe9\n" * 8).run(plan, plan.command("fit", "-o", "-"))
    output_of(run)
    assert run.damaged_records() == 8
    check_damage(plan, 8, 800)
    check_damage(replace(plan, is_lenient=True), 8, 799)
    with pytest.raises(JobError, match="8 of 799 records"):
        check_damage(plan, 8, 799)


def tar_of_one_file():
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("empty.txt"))
    return stream.getvalue()


@pytest.mark.parametrize("text, input_format, remedy", [
    (tar_of_one_file(), "lines", "unpack"),
    (b"PK\x03\x04", "lines", "unpack"),
    (b"old\rmac\r\n", "lines", "tr "),
    (b"redraw\r" * 10_000 + b"\nnext\n", "lines", "tr "),
    (b"a\rb\nc\n", "tsv", "tr "),
], ids=["tar", "zip", "only CR", "late LF", "CR in the first row"])
def test_a_file_that_is_not_lines_is_refused(text, input_format, remedy):
    with pytest.raises(JobError, match=remedy):
        split_at(0, text).check_file_start(input_format)
