"""Threads, signals and forks."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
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


def test_the_process_exits_during_a_call():
    program = ("import itertools, threading, time, tfidf; fit = tfidf.CountVectorizer().fit;"
               "threading.Thread(target=fit, args=[itertools.repeat('oak')], daemon=True).start();"
               "time.sleep(0.2)")
    assert subprocess.run([sys.executable, "-c", program], timeout=120).returncode == 0


def test_the_functions_need_no_scikit_learn():
    program = "import sys, tfidf; tfidf.rare(['oak']); assert 'sklearn' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
