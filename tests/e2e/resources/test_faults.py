"""A failure is one clear line, and loses nothing."""

import contextlib
import gzip
import os
import resource
import signal

import pytest

from command import PATIENCE, failure, next_line, output, started

OLD = "the old result\n"


@pytest.fixture
def old_output(tmp_path):
    """An existing -o file, alone in a folder that also serves for spills."""
    path = tmp_path / "out" / "result.txt"
    path.parent.mkdir()
    path.write_text(OLD)
    return path


def assert_untouched(path):
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == OLD


def disk_full_after(size):
    """Makes writes fail as a full disk does, which even root cannot ignore."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


@pytest.mark.parametrize("name, cause", [("absent.txt", "No such file"), ("out", "directory")])
def test_an_input_that_cannot_be_opened(tmp_path, old_output, name, cause):
    message = failure("-", tmp_path / name, "-o", old_output, stdin="oak\n")
    assert str(tmp_path / name) in message and cause in message
    assert message.count("\n") == 1
    assert_untouched(old_output)


def test_a_read_error(tmp_path, old_output):
    with open(tmp_path / "write_only", "wb") as unreadable:
        unreadable.write(b"oak\n")
        unreadable.seek(0)
        assert "stdin" in failure("-o", old_output, stdin=unreadable)
    assert_untouched(old_output)


def test_a_truncated_stream(old_output):
    assert "stdin" in failure("-o", old_output, stdin=gzip.compress(b"oak\n" * 999)[:-6])
    assert_untouched(old_output)


@pytest.mark.parametrize("job", ["-O tsv", "-O npz", "fit -o -", "rare", "-o /dev/full"])
def test_a_full_device(job):
    with open("/dev/full", "wb") as full:
        message = failure(*job.split(), stdin="oak\nelm\n", stdout=full)
    assert "No space left" in message and message.count("\n") == 1


@pytest.mark.parametrize("job", [[], ["fit"]], ids=str)
def test_a_full_output_disk(many_terms, old_output, job):
    message = failure(*job, many_terms, "-o", old_output, preexec_fn=disk_full_after(4096))
    assert str(old_output) in message
    assert_untouched(old_output)


def test_a_full_temporary_disk(many_terms, old_output):
    spills = old_output.parent
    message = failure(many_terms, "-S", "64M", "-T", spills, "-o", old_output,
                      preexec_fn=disk_full_after(4096))
    assert str(spills) in message and "--temp-dir" in message
    assert_untouched(old_output)


def test_a_missing_temporary_folder(many_terms, tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path / "absent")}
    message = failure(many_terms, "-S", "64M", env=environment)
    assert str(tmp_path / "absent") in message and "--temp-dir" in message


def test_an_unwritable_output_fails_before_any_input_is_read(tmp_path):
    with started("-o", tmp_path / "absent" / "result.tsv") as process:
        assert process.wait(PATIENCE) == 1
        assert b"result.tsv" in process.stderr.read()


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("while_writing", [False, True])
def test_a_signal_leaves_the_old_file_and_no_other(
        many_terms, old_output, fit, signal_number, while_writing):
    job = ["transform", "--keep-unseen", "--model", fit("oak\n")] if while_writing else []
    with started(*job, "-S", "64M", "-T", old_output.parent, "-o", old_output) as process:
        # This returns only once nearly all is read, and stdin stays open: the run is midway.
        process.stdin.write(many_terms.read_bytes())
        process.send_signal(signal_number)
        assert process.wait(PATIENCE) == -signal_number
    assert_untouched(old_output)


def test_an_input_can_be_its_own_output(old_output):
    expected = output(old_output)
    output(old_output, "-o", old_output)
    assert old_output.read_bytes() == expected
    assert list(old_output.parent.iterdir()) == [old_output]


def test_a_data_error_ends_the_run_while_stdin_is_idle():
    with started("--strict", "-f", "lines") as process:
        process.stdin.write(b"oak\n\xff\n")
        assert process.wait(PATIENCE) == 1
        assert b"stdin:2:" in process.stderr.read()


def test_a_write_error_ends_the_run_while_stdin_is_idle(fit):
    with started("transform", "--model", fit("oak\nelm\n"), "-o", "/dev/full") as process:
        process.stdin.write(b"oak\n")
        assert process.wait(PATIENCE) == 1


def test_an_endless_line_is_refused_once_it_passes_the_limit():
    with started("-S", "64M") as process:
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(b"oak\n" + b"x" * (8 << 20))
        assert process.wait(PATIENCE) == 1
        message = process.stderr.read().decode()
    assert "stdin:2:" in message and "--memory" in message


@pytest.mark.parametrize("sigpipe_ignored", [False, True])
def test_a_closed_pipe_ends_the_run_silently(many_terms, sigpipe_ignored):
    with started(many_terms, restore_signals=not sigpipe_ignored) as process:
        assert next_line(process.stdout).startswith("1\t")
        process.stdout.close()
        assert process.wait(PATIENCE) in (0, -signal.SIGPIPE)
        assert process.stderr.read() == b""
