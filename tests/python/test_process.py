"""Threads, signals and forks."""

import gzip
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from alike import assert_same_matrix, many_documents

import tfidf

TEXTS = many_documents(10_000)


def test_threads_share_a_vectorizer():
    vectorizer = tfidf.TfidfVectorizer().fit(TEXTS)
    parts = [TEXTS[:size] + [chr(0x4E00 + size)] for size in (1, 9000, 3, 7000, 5, 100) * 2]
    with ThreadPoolExecutor(4) as pool:
        for part, matrix in zip(parts, pool.map(vectorizer.transform, parts)):
            assert_same_matrix(matrix, vectorizer.transform(part))


def test_other_threads_run_during_a_call(tmp_path):
    """The call can end only once another Python thread has written its input."""
    os.mkfifo(tmp_path / "pipe")
    writer = threading.Timer(0.1, (tmp_path / "pipe").write_text, ["oak elm\n" * 100_000])
    writer.start()
    assert tfidf.CountVectorizer().fit_transform(tfidf.Files(tmp_path / "pipe")).sum() == 200_000


@pytest.mark.parametrize("source", ["iterator", "pipe"])
def test_ctrl_c_ends_an_endless_call(source):
    vectorizer = tfidf.CountVectorizer()
    with subprocess.Popen(["yes", "oak elm"], stdout=subprocess.PIPE) as endless:
        documents = (itertools.repeat("oak elm") if source == "iterator"
                     else tfidf.Files(f"/proc/self/fd/{endless.stdout.fileno()}"))
        earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            vectorizer.fit(documents)
        signal.signal(signal.SIGINT, earlier)
        endless.kill()
    assert vectorizer.fit(["yew"]).vocabulary_ == {"yew": 0}


def cell_count():
    return tfidf.TfidfVectorizer().fit_transform(TEXTS).nnz


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_works():
    for _ in range(5):
        expected = cell_count()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(cell_count).get(timeout=120) == expected


def output_of(program, *arguments):
    """A hang or a crash then costs only that process. Its children end by their own alarm."""
    start = """
        import os, signal, sys, threading, tfidf
        def fork():
            if (child := os.fork()) == 0:
                signal.alarm(30)
            return child
        def status_of(child):
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    """
    code = textwrap.dedent(start) + textwrap.dedent(program)
    return subprocess.run([sys.executable, "-u", "-c", code, *arguments], check=True, timeout=200,
                          stdout=subprocess.PIPE, text=True).stdout.splitlines()


def test_no_thread_of_a_finished_call_runs_during_a_fork():
    """One that did could hold a lock, which hangs a child too rarely for a test to wait for."""
    assert output_of("""
        texts = [f"oak w{i} v{i % 97}" for i in range(6000)]
        def threads():
            return set(os.listdir("/proc/self/task"))
        def is_alive(thread):
            exiting_flag = 4  # Linux lists a thread for a moment after it has been joined
            try:
                with open(f"/proc/self/task/{thread}/stat") as stat:
                    return not int(stat.read().rpartition(")")[2].split()[6]) & exiting_flag
            except OSError:
                return False
        vectorizer = tfidf.CountVectorizer()
        earlier_threads, survivors = threads(), 0
        vectorizer.fit(texts)
        for _ in range(100):
            vectorizer.transform(texts)
            if (child := fork()) == 0:
                os._exit(0)
            survivors += sum(map(is_alive, threads() - earlier_threads))
            status_of(child)
        print(survivors)
    """) == ["0"]


def test_a_child_forked_while_other_threads_count_works():
    assert output_of("""
        texts = [f"oak w{i} v{i % 97}" for i in range(6000)]
        vectorizer = tfidf.CountVectorizer().fit(texts)
        statuses, done = set(), threading.Event()
        def count():
            while not done.is_set():
                vectorizer.transform(texts)
        for _ in range(2):
            threading.Thread(target=count).start()
        for _ in range(100):
            if (child := fork()) == 0:
                try:
                    os._exit(int(vectorizer.transform(texts).sum() != 18_000))
                finally:
                    os._exit(2)
            statuses.add(status_of(child))
            if statuses != {0}:
                break
        done.set()
        print(statuses)
    """) == ["{0}"]


@pytest.mark.parametrize("forking_thread", ["same", "other"])
def test_a_call_that_waits_for_a_fork_ends_and_the_child_says_why_it_cannot_count(forking_thread):
    assert output_of("""
        def count_in_child():
            if (child := fork()) == 0:
                try:
                    tfidf.rare(["oak"])
                except tfidf.Error as error:
                    print("forkserver" in str(error))
                os._exit(0)
            print(status_of(child))
        def documents():
            yield from ["oak elm"] * 100_000
            if sys.argv[1] == "same":
                count_in_child()
            else:
                (thread := threading.Thread(target=count_in_child)).start()
                thread.join()
        print(tfidf.CountVectorizer().fit_transform(documents()).sum())
    """, forking_thread) == ["True", "0", "200000"]


def test_a_child_leaves_a_half_read_file_to_its_parent(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress((b"oak " * 250 + b"\n") * 100_000, 1))
    assert output_of("""
        files = tfidf.Files(sys.argv[1])
        begun, fresh = iter(files), iter(files)
        next(begun)
        if (child := fork()) == 0:
            sys.exit()
        print(status_of(child))
        if (child := fork()) == 0:
            try:
                list(begun)
            except tfidf.Error as error:
                print("anew" in str(error), sum(1 for _ in fresh))
            sys.exit()
        print(status_of(child), 1 + sum(1 for _ in begun))
    """, tmp_path / "a.gz") == ["0", "True 100000", "0 100000"]


def test_the_process_exits_during_a_call():
    program = ("import itertools, threading, time, tfidf; fit = tfidf.CountVectorizer().fit;"
               "threading.Thread(target=fit, args=[itertools.repeat('oak')], daemon=True).start();"
               "time.sleep(0.2)")
    assert subprocess.run([sys.executable, "-c", program], timeout=120).returncode == 0


def test_a_slow_exit_during_a_call_keeps_its_status():
    """The sleep comes after the libraries' destructors, while the job still reads."""
    program = textwrap.dedent("""
        import ctypes, sys, threading, time
        libc = ctypes.CDLL("libc.so.6")
        libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(300_000), None)
        import tfidf
        threading.Thread(target=tfidf.rare, args=[tfidf.Files("/dev/stdin")], daemon=True).start()
        time.sleep(0.2)
        sys.exit(3)
    """)
    with subprocess.Popen(["yes", "chêne orme"], stdout=subprocess.PIPE) as endless:
        done = subprocess.run([sys.executable, "-c", program], stdin=endless.stdout, timeout=120)
        endless.kill()
    assert done.returncode == 3


def test_the_functions_need_no_scikit_learn():
    program = "import sys, tfidf; tfidf.rare(['oak']); assert 'sklearn' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
