"""The table, the progress line and the note about awaited input."""

import re

import pytest

from command import PATIENCE, output, run
from terminal import STYLE, on_terminal, sent_to_terminal, visible_lines, width

MIXED = "雨 rain rain 🍜\n図書館 x\nsun\n"
HOSTILE = "oak \x1b]0;title\x07 \x1b[2J \x9b31m \x08\x08 elm\nyew\n"
CONTROL = re.compile(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]")
BAR = re.compile("[▏▎▍▌▋▊▉█]+")
MARK = re.compile(r"\x1b\[1;35m(.*?)\x1b\[0m")


def test_the_table_is_the_default_and_aligns_wide_characters():
    lines = visible_lines(sent_to_terminal("-t", "tweets", stdin=MIXED))
    bars = [bar for bar in map(BAR.search, lines) if bar]
    assert len(bars) == 6
    assert len({width(bar.string[:bar.start()]) for bar in bars}) == 1
    assert len(bars[0][0]) < len(bars[1][0])


def test_colour_unless_no_color_is_set():
    coloured = sent_to_terminal(stdin=MIXED)
    plain = sent_to_terminal(stdin=MIXED, variables={"NO_COLOR": "1"})
    assert STYLE.search(coloured) and not STYLE.search(plain)
    assert visible_lines(coloured) == visible_lines(plain)


@pytest.mark.parametrize("columns", [40, 100])
@pytest.mark.parametrize("job", ["weigh", "rare", "vocab"])
def test_the_table_fits_the_terminal(fit, job, columns):
    long_lines = "x" * 300 + "\n" + "図書館 " * 80 + "\n"
    args = {"weigh": [], "rare": ["rare"], "vocab": ["vocab", "--model", fit(long_lines)]}[job]
    lines = visible_lines(sent_to_terminal(*args, "-q", stdin=long_lines, columns=columns))
    assert any("図書館" in line for line in lines)
    assert max(map(width, lines)) <= columns


@pytest.mark.parametrize("columns", [40, 80, 120])
@pytest.mark.parametrize("job", ["rare", "search oak", "patterns", "dedupe", "cluster --clusters 1",
                                 "similar --show text", "-k 1 --show text"])
def test_text_is_wrapped_and_not_cut(job, columns):
    line = "oak " + "and then some more " * 20 + "zzz\n"
    lines = visible_lines(sent_to_terminal(*job.split(), "-q", stdin=line * 2, columns=columns))
    assert max(map(width, lines)) <= columns
    assert "zzz" in lines[-1] and "…" not in "".join(lines)


@pytest.mark.parametrize("job, marked", [("search OAK", ["Oak"]), ("rare -k 1", ["Oak"]),
                                         ("patterns -k 1", ["<*>"])])
def test_the_words_that_earned_the_score_are_marked(job, marked):
    received = sent_to_terminal(*job.split(), stdin="tall Oak 1\ntall elm 2\ntall elm 3\n")
    assert MARK.findall(received) == marked


def test_a_group_is_headed_by_its_size():
    received = sent_to_terminal("keywords", "--group-pattern", "^.", stdin="a oak\na elm\nb yew\n")
    assert "a (2 records, against 1 in the rest)" in visible_lines(received)


@pytest.mark.parametrize("job", ["weigh", "rare", "vocab"])
def test_escape_sequences_in_the_text_never_reach_the_terminal(fit, job):
    args = {
        "weigh": ["-t", "whitespace"],
        "rare": ["rare"],
        "vocab": ["vocab", "--model", fit(HOSTILE, "-t", "whitespace")],
    }[job]
    received = sent_to_terminal(*args, stdin=HOSTILE, variables={"NO_COLOR": "1"})
    assert "oak" in received and not CONTROL.search(received.replace("\r\x1b[K", ""))


@pytest.mark.parametrize("options, status", [(["--id", "id"], 0), (["--field", "absent"], 1)])
def test_nor_do_those_in_ids_or_messages(options, status):
    record = '{"id":"\\u001b[2J","\\u001b[2J":1,"text":"oak"}\n'
    received = sent_to_terminal("-f", "json", *options, stdin=record, status=status)
    assert received and "\x1b[2J" not in received


def test_progress_appears_during_a_slow_run_and_leaves_only_the_rows():
    """Without -f, nothing is counted until enough has come to judge the format."""
    with on_terminal("-f", "lines") as (process, terminal):
        process.stdin.write(MIXED.encode())
        terminal.wait_for("doc")
        process.stdin.close()
        received = terminal.read_to_end()
    quick = sent_to_terminal("--progress", "never", stdin=MIXED)
    assert visible_lines(received) == visible_lines(quick)


def test_progress_stays_out_of_redirected_rows(many_terms, tmp_path):
    args = [many_terms, "-k", 1, "--progress", "always", "-o", tmp_path / "rows.tsv"]
    received = sent_to_terminal(*args, stdin="")
    assert received and visible_lines(received) == []
    assert len((tmp_path / "rows.tsv").read_bytes()) == len(output(many_terms, "-k", 1))


def test_progress_can_be_forced_without_a_terminal(many_terms):
    done = run("fit", many_terms, "-o", "/dev/null", "--progress", "always")
    assert done.returncode == 0 and "doc" in done.stderr


def test_a_note_says_that_input_is_awaited():
    with on_terminal(streams=("stdin", "stderr")) as (process, terminal):
        terminal.wait_for("tfidf:.*(input|stdin)")
        terminal.type("oak\nelm\n\x04")
        assert process.wait(PATIENCE) == 0
        assert process.stdout.read() == b"1\toak\t0.30103\n2\telm\t0.30103\n"


@pytest.mark.parametrize("args", [["-O", "npz"], ["fit", "-o", "-"]])
def test_binary_output_is_refused(args):
    with on_terminal(*args) as (process, terminal):
        assert "garble the terminal" in terminal.read_to_end()
        assert process.wait(PATIENCE) == 2


def test_only_a_terminal_is_told_of_the_commands_that_summarise():
    assert "tfidf cluster" in visible_lines(sent_to_terminal(stdin=MIXED))[-1]
    assert "tfidf cluster" not in sent_to_terminal("-q", stdin=MIXED)
    assert run(stdin=MIXED).stderr == ""


def test_a_terminal_is_told_that_k_is_not_the_number_of_clusters():
    assert "--clusters 20" in sent_to_terminal("cluster", "-k", 20, stdin=MIXED)
    assert "--clusters" not in sent_to_terminal("cluster", "-k", 20, "--clusters", 2, stdin=MIXED)
    assert "--clusters" not in run("cluster", "-k", 20, stdin=MIXED).stderr
