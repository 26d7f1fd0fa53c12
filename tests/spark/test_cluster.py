import gzip
import json
import os
import random
import subprocess
import tarfile

import pytest
from pyspark.ml.feature import IDF, CountVectorizer

from tfidf_spark import JobError, UsageError, weigh


def sentences(count, seed=1):
    chance = random.Random(seed)
    return [" ".join(f"w{int(chance.paretovariate(0.5))}" for _ in range(chance.randint(1, 12)))
            for _ in range(count)]


def write_lines(path, lines):
    path.write_text("".join(line + "\n" for line in lines))
    return path


def joined(directory):
    assert (directory / "_SUCCESS").exists()
    return b"".join(part.read_bytes() for part in sorted(directory.glob("part-*")))


def single_run(binary, files, options):
    return subprocess.run([binary, *options, *files], check=True, stdout=subprocess.PIPE).stdout


@pytest.fixture
def on_cluster(spark, binary, tmp_path):
    def run(inputs, options=(), program=binary, **settings):
        weigh(spark, str(program), list(map(str, inputs)), str(tmp_path / "out"), options,
              **settings)
        return joined(tmp_path / "out")

    return run


def test_spark_submit_ships_the_archive_and_gives_the_bytes_of_a_single_run(
        spark_submit, archive, binary, tmp_path):
    corpus = write_lines(tmp_path / "記事 1.txt", sentences(1500))
    stop_words = write_lines(tmp_path / "stop [1].txt", ["w1"])
    options = ["-p", "bm25", "--min-df", "2", "-k", "3", "-O", "csv", "--stop-words", stop_words]
    with tarfile.open(archive) as files:
        driver = tmp_path / "tfidf_spark.py"
        driver.write_bytes(files.extractfile("tfidf/share/tfidf/tfidf_spark.py").read())
    # The binary is at no path that the executors share with the driver.
    subprocess.run([*spark_submit, "--archives", f"{archive}#shipped", driver, corpus.name,
                    "-o", "重み", "--tfidf", "shipped/tfidf/bin/tfidf", "--", *options],
                   check=True, cwd=tmp_path)
    assert joined(tmp_path / "重み") == single_run(binary, [corpus], options)


def test_names_are_taken_as_they_are_spelled(spark, binary, tmp_path, monkeypatch):
    folder = tmp_path / "a b [1] {x} 100% %20 日本語 #?"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))  # the driver's alone, as the executors have started
    files = [write_lines(folder / name, sentences(20 * seed, seed))
             for seed, name in enumerate(["[a].txt", "50%.txt", "%41 語.txt"], 1)]
    write_lines(folder / "a.txt", ["what the first name matches as a glob"])
    files += [write_lines(tmp_path / f"{name}.log", [name]) for name in ("one", "two")]
    options = ["--stop-words", str(write_lines(folder / "stop %.txt", ["w1"]))]
    output = folder / "out [2] %25 出力"
    weigh(spark, binary, [*map(str, files[:3]), str(tmp_path / "*.log")], str(output), options)
    assert joined(output) == single_run(binary, files, options)
    assert len([name for name in os.listdir(output) if name.startswith("part-")]) == len(files)


def test_records_that_fail_a_test_keep_their_numbers(on_cluster, binary, tmp_path):
    records = [json.dumps({"text": f"<b>{line}</b>", "n": index}) + "\n[warn] slow" * (index % 2)
               for index, line in enumerate(sentences(600))]
    corpus = write_lines(tmp_path / "corpus.jsonl", records)
    options = ["--field", "text", "--lenient", "--where", "n>300", "--show", "n",
               "--strip-html", "--hash", "64", "-O", "csv"]
    assert on_cluster([corpus], options) == single_run(binary, [corpus], options)


def test_tsv_is_judged_by_the_first_row_of_its_file(on_cluster, binary, tmp_path):
    rows = ["", "one cell", *(f"{line}\rmore\tcells" for line in sentences(900))]
    corpus = write_lines(tmp_path / "corpus.tsv", rows)
    assert on_cluster([corpus], ["--no-header"]) == single_run(binary, [corpus], ["--no-header"])


def test_awkward_bytes_and_files_keep_their_ids(on_cluster, binary, tmp_path, capsys):
    folder = tmp_path / "two words"
    folder.mkdir()
    files = [tmp_path / "z.txt", *(folder / name for name in ("a.txt", "b.txt.gz", "c.txt", "d"))]
    files[0].write_bytes(b"\xef\xbb\xbflone\rreturn\r\n\n \ncaf\xe9 \x00 w1\nno newline")
    files[1].write_bytes(b"")
    files[2].write_bytes(gzip.compress("\n".join(sentences(200)).encode()))
    write_lines(files[3], ["w1 " * 15000, *sentences(50)])  # leaves a split without a line
    write_lines(files[4], ["w2", *("\ufeff" + line for line in sentences(700))])
    options = ["-t", "whitespace", "--precision", "full", "-O", "jsonl"]
    assert on_cluster([files[0], folder], options, fan_in=3) == single_run(binary, files, options)
    assert "--encoding" in capsys.readouterr().err


def test_json_records_are_numbered_across_splits(on_cluster, binary, tmp_path):
    records = [json.dumps({"data": [{"text": line}, {"text": ""}]}) + "\n" * (index % 2)
               for index, line in enumerate(sentences(500))]
    corpus = write_lines(tmp_path / "corpus.jsonl", records)
    options = ["--field", "data[].text", "-p", "sklearn", "--min-df", "2"]
    assert on_cluster([corpus], [*options, "--prune"]) == single_run(binary, [corpus], options)


def test_empty_input_gives_only_the_header(on_cluster, tmp_path):
    assert on_cluster([write_lines(tmp_path / "empty", [])], ["-O", "csv"]) == b"doc,term,weight\n"


def test_a_retried_task_counts_nothing_twice(on_cluster, binary, tmp_path):
    # Under an executor, each command does all its work and then fails, once.
    flaky = write_lines(tmp_path / "flaky", [
        "#!/bin/sh",
        f'"{binary}" "$@" || exit',
        f'[ -n "$SPARK_EXECUTOR_DIRS" ] && mkdir "{tmp_path}/failed-$1" 2>/dev/null && exit 1',
        "exit 0"])
    flaky.chmod(0o755)
    corpus = write_lines(tmp_path / "corpus.txt", sentences(1500))
    options = ["--precision", "full"]
    assert on_cluster([corpus], options, flaky) == single_run(binary, [corpus], options)
    assert len(list(tmp_path.glob("failed-*"))) == len(["fit", "merge", "transform"])


def test_a_failing_binary_fails_the_job_with_its_message(on_cluster, tmp_path):
    (tmp_path / "bad.txt").write_bytes(b"fine\ncaf\xe9\n")
    with pytest.raises(Exception, match=r"bad.txt from byte 0: tfidf: stdin:2:"):
        on_cluster([tmp_path / "bad.txt"], ["--strict"])
    assert not (tmp_path / "out/_SUCCESS").exists()


def test_json_that_is_not_line_by_line_fails(on_cluster, tmp_path):
    corpus = write_lines(tmp_path / "a.json", [json.dumps([{"text": "a"}], indent=1)])
    with pytest.raises(Exception, match="not one JSON record on each line"):
        on_cluster([corpus], ["--field", "text"])


def test_mistakes_are_found_before_any_task(on_cluster, tmp_path):
    corpus = write_lines(tmp_path / "corpus.txt", ["a"])
    with pytest.raises(UsageError, match="--norm"):
        on_cluster([corpus], ["--nrom", "l2"])
    with pytest.raises(UsageError, match="named twice"):
        on_cluster([corpus, corpus])
    with pytest.raises(UsageError, match="among the options"):
        on_cluster([corpus], ["--keep-case", str(corpus)])
    with pytest.raises(JobError, match="no such file"):
        on_cluster([tmp_path / "absent"])
    (tmp_path / "out").mkdir()
    with pytest.raises(JobError, match="already exists"):
        on_cluster([corpus])


def test_the_spark_preset_equals_mllib(on_cluster, spark, tmp_path):
    lines = [*sentences(300), ""]
    options = ["-p", "spark", "-t", "whitespace", "--precision", "full", "-O", "jsonl"]
    ours = on_cluster([write_lines(tmp_path / "corpus.txt", lines)], options).splitlines()

    words = spark.createDataFrame([(line.split(),) for line in lines], "words array<string>")
    vectorizer = CountVectorizer(inputCol="words", outputCol="counts").fit(words)
    counts = vectorizer.transform(words)
    theirs = IDF(inputCol="counts", outputCol="weights").fit(counts).transform(counts).collect()
    vocabulary = vectorizer.vocabulary
    for line, row in zip(ours, theirs, strict=True):
        expected = {vocabulary[column]: weight
                    for column, weight in zip(row.weights.indices, row.weights.values)}
        assert json.loads(line)["weights"] == pytest.approx(expected, abs=1e-12)
