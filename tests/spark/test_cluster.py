import gzip
import json
import random
import subprocess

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


def test_spark_submit_gives_the_bytes_of_a_single_run(spark_submit, binary, tmp_path):
    corpus = write_lines(tmp_path / "corpus.txt", sentences(1500))
    stop_words = write_lines(tmp_path / "stop.txt", ["w1"])
    options = ["-p", "bm25", "--min-df", "2", "-k", "3", "-O", "csv", "--stop-words", stop_words]
    subprocess.run([*spark_submit, corpus, "-o", tmp_path / "out", "--tfidf", binary, "--",
                    *options], check=True)
    assert joined(tmp_path / "out") == single_run(binary, [corpus], options)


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
