import os

import pytest

from tfidf_spark import UsageError, make_plan


def plan_for(options, files=("a.txt",)):
    return make_plan("tfidf", options.split(), files, threads=4)


@pytest.mark.parametrize("options, named", [
    ("--group-by user", "--group-by"),
    ("--record-start=^x", "--record-start"),
    ("-j8", "spark.task.cpus"),
    ("--ids-out ids", "--ids-out"),
    ("-O npz", "svmlight"),
    ("-O html", "svmlight"),
    ("--include *.log", "glob"),
    ("keywords --every 1h", "only the main job"),
    ("-f csv", "--format"),
    ("-f tsv", "--no-header"),
    ("-f json", "--field"),
    ("--field text", "--format"),
    ("--encoding UTF-16", "UTF-8"),
    ("--encoding ISO-2022-JP", "UTF-8"),
])
def test_what_cannot_work_split_by_split_is_refused(options, named):
    with pytest.raises(UsageError, match=named):
        plan_for(options)


def test_each_command_gets_its_own_options():
    plan = plan_for("-p sklearn -k5 -S 2G --keep-case")
    common = ["--threads=4", "--memory=2G"]
    reading = ["-p", "sklearn", "--keep-case", "--format=lines", "--lenient"]
    assert plan.command("merge") == ["tfidf", "merge", *common]
    assert plan.command("fit") == ["tfidf", "fit", *common, *reading]
    assert plan.command("transform") == ["tfidf", "transform", *common, *reading, "--top=5"]


def test_the_options_of_csv_go_only_to_the_second_pass():
    plan = plan_for("-O csv --csv-verbatim --csv-bom")
    assert plan.command("fit")[2:] == ["--threads=4", "--format=lines", "--lenient"]
    assert plan.command("transform")[-2:] == ["--csv-verbatim", "--csv-bom"]


def test_extensions_give_the_format():
    assert plan_for("--field text", ["a.JSONL.gz", "b.json"]).input_format == "json"
    with pytest.raises(UsageError, match="different formats"):
        plan_for("", ["a.json", "b.txt"])


@pytest.mark.parametrize("suffix", ["gz", "gzip", "bz2", "zst", "zstd", "deflate", "lz4", "snappy"])
def test_the_format_is_found_under_each_compression_that_spark_decodes(suffix):
    assert "--format=json" in plan_for("--field text", [f"a.jsonl.{suffix}"]).command("fit")
    with pytest.raises(UsageError, match="--field"):
        plan_for("", [f"a.jsonl.{suffix}"])
    with pytest.raises(UsageError, match="--format"):
        plan_for("", [f"a.csv.{suffix}"])


def test_fields_are_tested_in_both_passes_and_shown_in_the_second():
    plan = plan_for("--where text~a --where text!~b --show text --show x --strip-html")
    reading = ["--threads=4", "--strip-html", "--format=lines", "--lenient",
               "--where=text~a", "--where=text!~b"]
    assert plan.command("fit")[2:] == reading
    assert plan.command("transform")[2:] == [*reading, "--show=text", "--show=x"]


def test_the_default_temporary_directory_is_that_of_the_machine_that_runs(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", "/only/on/the/driver")
    plan = plan_for("")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with plan.scratch_directory() as directory:
        assert directory.startswith(str(tmp_path))
    assert "driver" not in " ".join(plan.command("merge"))


def test_a_language_is_named_and_a_file_is_shipped(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("german", "mine"):
        (tmp_path / name).write_text("word\n")
    names = ["french", "german", "mine"]
    options = [f"--stop-words={name}" for name in names]
    plan = make_plan(os.environ["TFIDF_BINARY"], options, ["a.txt"], 1)
    assert [word for word in plan.reading if word in names] == ["french", "german"]
    assert plan.files == [("--stop-words", str(tmp_path / "mine"))]
