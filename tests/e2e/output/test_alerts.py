"""What diff tells a script that watches its file or its status."""

import gzip
import time

import pytest

from command import PATIENCE, failure, started


@pytest.fixture
def old_log(tmp_path):
    (tmp_path / "old.log").write_text("INFO served order 1\n")
    return tmp_path / "old.log"


def wait_for(read, expected):
    deadline = time.monotonic() + PATIENCE / 2
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.01)
    assert read() == expected


@pytest.mark.parametrize("name, unpack", [("alerts.tsv", bytes), ("alerts.gz", gzip.decompress)])
def test_each_alert_is_in_the_file_while_the_run_lives(old_log, tmp_path, name, unpack):
    path = tmp_path / name
    alerts = b""
    with started("diff", "--follow", old_log, "-", "-o", path) as process:
        for number, line in enumerate([b"ERROR disk on fire\n", b"WARN low battery\n"], 1):
            process.stdin.write(line)
            alerts += b"new\t0\t1\t%d\t%s\t%s\n" % (number, line[:-1], line.split()[0].lower())
            wait_for(lambda: path.exists() and unpack(path.read_bytes()), alerts)
    assert unpack(path.read_bytes()) == alerts
    assert {each.name for each in tmp_path.iterdir()} == {"old.log", name}


def test_earlier_alerts_outlast_a_run_that_cannot_start(tmp_path):
    (tmp_path / "alerts").write_text("earlier\n")
    failure("diff", "--follow", "absent.log", "-", "-o", "alerts", cwd=tmp_path)
    assert (tmp_path / "alerts").read_text() == "earlier\n"


@pytest.mark.parametrize("options, status", [
    ("--exit-code", 3), ("--exit-code --follow", 3), ("--exit-code -O table", 3),
    ("--exit-code -O csv", 3), ("--exit-code -O html", 3), ("", 0)])
def test_a_reader_that_leaves_does_not_change_the_status(old_log, options, status):
    with started("diff", old_log, "-", *options.split()) as process:
        process.stdout.close()
        process.stdin.write(b"ERROR disk on fire\n")
        process.stdin.close()
        assert process.wait(PATIENCE) == status
        assert process.stderr.read() == b""
