"""Input whose name does not give its format."""

import gzip
import json

import pytest

from command import counts, failure, run, text

TWEET = json.dumps({"id_str": "5", "text": "#oak elm"}) + "\n"
ROWS = "".join(f"{number},oak w{number}\n" for number in range(20_000))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_pipe_gives_the_rows_of_the_named_file(tmp_path, pack):
    path = tmp_path / "a.csv"
    path.write_text("id,text\n" + ROWS)
    assert text(stdin=pack(path.read_bytes())) == text(path) != ""


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_tweets_imply_their_tokenizer(pack):
    assert counts(stdin=pack(TWEET.encode())) == counts("-f", "twitter", stdin=TWEET)
    assert "#oak" in text(stdin=TWEET)
    assert "#oak" not in text("-t", "words", stdin=TWEET)


def test_each_file_has_its_own_format(tmp_path):
    (tmp_path / "a.jsonl").write_text(TWEET)
    (tmp_path / "b").write_text("id,text\n1,ash\n")
    rows = text(tmp_path / "a.jsonl", tmp_path / "b").splitlines()
    assert sorted(row.split("\t")[1] for row in rows) == ["#oak", "ash", "elm"]


def test_a_model_transforms_the_format_that_it_was_fitted_on(tmp_path):
    table = "Review ID, Review, Mood\n1,a very fine day,good\n2,a very foul night,bad\n"
    run("fit", "-o", tmp_path / "model", stdin=table)
    assert run("transform", "--model", tmp_path / "model", stdin=table).stdout == \
        run(stdin=table).stdout != b""


def test_a_field_of_plain_lines_is_refused():
    assert "read as lines" in failure("--id", "user", stdin="oak\n", status=2)


def test_tweets_are_recognised_after_an_empty_file(tmp_path):
    (tmp_path / "a").touch()
    (tmp_path / "b").write_text('{"id_str": "7", "text": "#oak", "user": {"screen_name": "a"}}\n')
    assert counts(tmp_path / "a", tmp_path / "b") == {"7": {"#oak": 1}}
