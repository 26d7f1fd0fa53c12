"""Levels, times, values and baselines through `patterns` and `diff`."""

import datetime

import pytest

import tfidf

LOG = ["2026-03-02T14:00:01Z INFO job 1 done", "2026-03-02T14:00:02Z INFO job 2 done",
       "2026-03-02T14:06:00Z ERROR disk 3 is full"]


def test_levels_times_and_values():
    found = tfidf.patterns(LOG)
    assert found["level"] == ["info", "error"]
    assert datetime.datetime.fromisoformat(found["last"][0]).second == 2
    assert tfidf.patterns(LOG, pattern=[2], values=True)["value"][1:] == ["3"]


def test_one_log_at_a_time():
    at = datetime.datetime(2026, 3, 2, 14, 5, tzinfo=datetime.timezone.utc)
    found = tfidf.diff(LOG, at=at)
    assert (found["change"], found["doc"]) == (["new", "gone"], [2, 0])
    with pytest.raises(TypeError, match="at="):
        tfidf.diff(LOG)


def test_a_baseline_stands_for_its_logs_and_never_replaces_one(tmp_path):
    usual, log = tmp_path / "usual", tmp_path / "log"
    log.write_text("\n".join(LOG[:2]))
    tfidf.patterns(tfidf.Files(log), save=usual)
    assert tfidf.patterns(tfidf.Files([usual, log]), save=usual)["count"] == [4]
    assert tfidf.diff(tfidf.Files(usual), LOG) == tfidf.diff(LOG[:2], LOG)
    with pytest.raises(ValueError, match="would replace"):
        tfidf.patterns(tfidf.Files(log), save=log)
    assert log.read_text().startswith("2026")
