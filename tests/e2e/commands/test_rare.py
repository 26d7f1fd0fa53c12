"""tfidf rare."""

import json
from collections import Counter

from command import cells, run, text
from corpus import as_lines

ROUTINE = [f"10:{i % 60:02d}:07 served page {i} in {i % 9 + 1}ms" for i in range(200)]
ODD = "11:00:00 Fan stalled, Enclosure overheating"


def test_the_odd_line_comes_first_as_written_and_repeats_are_shown_once():
    rows = cells(text("rare", stdin=as_lines([*ROUTINE[:50], ODD, *ROUTINE[50:]])))
    assert [(doc, repeats, line) for doc, _, repeats, line in rows] == [
        ("51", "1", ODD), ("1", "200", ROUTINE[0]),
    ]
    assert float(rows[0][1]) > float(rows[1][1])


def test_twenty_are_shown_unless_top_says_otherwise():
    lines = as_lines("w" * length for length in range(1, 31))
    assert len(cells(text("rare", stdin=lines))) == 20
    assert len(cells(text("rare", "-k", 3, stdin=lines))) == 3


def test_a_number_stays_a_number_in_json():
    assert json.loads(text("rare", "-O", "jsonl", stdin=ODD))["doc"] == 1


def test_several_files_give_file_and_line(tmp_path):
    (tmp_path / "a.log").write_text(as_lines(ROUTINE))
    (tmp_path / "b.log").write_text(as_lines([ROUTINE[0], ODD]))
    assert cells(text("rare", "a.log", "b.log", cwd=tmp_path))[0][0] == "b.log:2"


def test_against_a_baseline_the_new_outranks_the_rare(fit):
    known = "11:00:00 backup finished without warnings"
    model = fit(as_lines([*ROUTINE, known]), "-t", "logs")
    rows = cells(text("rare", "--model", model, stdin=as_lines([known, *[ODD] * 30])))
    assert [row[2:] for row in rows] == [["30", ODD], ["1", known]]


def test_a_baseline_of_plain_words_gets_a_warning(fit):
    done = run("rare", "--model", fit(as_lines(ROUTINE)), stdin=ODD)
    assert done.returncode == 0 and "fit -t logs" in done.stderr


def test_most_of_the_top_twenty_are_rare_events_in_real_logs(outside_data):
    shares = {}
    for log in sorted((outside_data / "rare").glob("*.log")):
        events = log.with_suffix(".events").read_text().split()
        occurrences = Counter(events)
        shown = {events[int(row[0]) - 1] for row in cells(text("rare", log))}
        shares[log.stem] = sum(occurrences[event] <= 3 for event in shown) / 20
    assert sum(shares.values()) / len(shares) >= 0.85, shares


def test_the_limits_in_a_model_hide_no_rare_term(fit):
    lines = "ok ok\nok\nok odd\nok\n"
    for limit in (("--min-df", 2), ("--max-features", 1)):
        model = fit(lines, "-t", "logs", *limit)
        assert cells(text("rare", "--model", model, stdin=lines))[0][3] == "ok odd"
        assert cells(text("rare", "--model", model, *limit, stdin=lines))[0][3] == "ok ok"
