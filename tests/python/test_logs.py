"""Logs given to Python, as files and as strings."""

import tfidf

RECORDS = [f"2026-03-02 14:00:{n + 10} INFO served order {n * 7919}" for n in range(20)]
RECORDS += ['{"level":50,"msg":"order lost"}', "ERROR no stock\nsecond line"]


def test_each_string_is_one_record_with_fields():
    found = tfidf.patterns(RECORDS, where=["level>=warn"])
    assert list(found["count"]) == [1, 1]
    assert found["template"][0] == "error order lost"


def test_strings_are_recognised_as_a_log():
    assert len(tfidf.similar(iter(RECORDS), top=1, min_score=1)["doc"]) == 20


def test_files_take_the_format(tmp_path):
    path = tmp_path / "app.log"
    path.write_text("ERROR lost\n\tat a.B.c(B.java:2)\nINFO served\n")
    assert tfidf.TfidfVectorizer().fit_transform(tfidf.Files(path, format="log")).shape[0] == 2
