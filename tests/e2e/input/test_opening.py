"""Files that the system is slow to open, or lets few of be open."""

import fcntl
import gzip
import resource
import signal

import pytest

from command import counts, output


def test_a_leased_file_is_waited_for(tmp_path):
    path = tmp_path / "log"
    path.write_text("oak\n")
    with path.open("r+") as holder:
        previous = signal.signal(
            signal.SIGIO, lambda *_: fcntl.fcntl(holder, fcntl.F_SETLEASE, fcntl.F_UNLCK))
        try:
            try:
                fcntl.fcntl(holder, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            except OSError:
                pytest.skip("this file system has no leases")
            assert counts(path) == {"1": {"oak": 1}}
        finally:
            signal.signal(signal.SIGIO, previous)


@pytest.mark.parametrize("limit", [12, 40])
@pytest.mark.parametrize("data", [
    gzip.compress(b"oak\n" * 100), (b"oak" + b" " * 9999 + b"\n") * 120,
], ids=["compressed", "several batches"])
def test_few_open_files_are_enough_at_any_thread_count(tmp_path, limit, data):
    def set_limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))

    path = tmp_path / "log"
    path.write_bytes(data)
    assert output("-j32", *[path] * 60, preexec_fn=set_limit) == output("-j1", *[path] * 60)
