"""The libraries that a wheel carries. conda_test.sh tests pip's part."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tfidf

LAYOUT = Path(__file__).resolve().parents[2] / "src/python/wheel_layout.cmake"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """The package under test, laid out as in a wheel unless it came from one."""
    built = Path(tfidf.__file__).parent
    if (built / "lib").exists():
        return built
    prefix = tmp_path_factory.mktemp("wheel")
    command = os.environ["TFIDF_BINARY"]
    shutil.copytree(built, prefix / "tfidf")
    (prefix / "tfidf/bin").mkdir()
    shutil.copy(command, prefix / "tfidf/bin")
    subprocess.run(["cmake", f"-DCMAKE_INSTALL_PREFIX={prefix}", f"-Dcommand={command}",
                    f"-Dmodule={tfidf._native.__file__}", "-P", LAYOUT], check=True)
    return prefix / "tfidf"


@pytest.mark.parametrize("ours_first", [True, False])
def test_other_packages_keep_their_own_libraries(package, ours_first):
    others = ["lzma", "scipy.optimize"] + ["pyarrow"] * bool(importlib.util.find_spec("pyarrow"))
    order = ["tfidf", *others] if ours_first else [*others, "tfidf"]
    program = (f"import {', '.join(order)};"
               "assert tfidf.rare(['oak', 'oak', 'elm'], k=1)['doc'] == [2];"
               "print(open('/proc/self/maps').read())")
    maps = subprocess.check_output([sys.executable, "-c", program], text=True,
                                   env=os.environ | {"PYTHONPATH": str(package.parent)})
    loaded = {Path(line.split(maxsplit=5)[-1]) for line in maps.splitlines() if ".so" in line}
    ours = {path for path in loaded if package / "lib" in path.parents}
    assert len(ours) > 5
    for path in ours:
        soname = subprocess.check_output(["patchelf", "--print-soname", path], text=True)
        assert "-tfidf.so" in soname and "stdc++" not in soname


def test_the_command_needs_only_the_c_library(package):
    command = package / "bin/tfidf"
    rows = subprocess.check_output([command], input="oak\nelm\n", text=True)
    assert rows == "1\toak\t0.30103\n2\telm\t0.30103\n"
    needed = subprocess.check_output(["ldd", command], text=True).splitlines()
    outside = {line.split(".so")[0].strip() for line in needed
               if "=>" in line and str(package) not in line and "ld-linux" not in line}
    assert outside <= {"libc", "libdl", "libm", "libmvec", "libpthread", "libresolv", "librt"}


def test_the_libraries_come_with_their_notices(package):
    notices = [path for path in (package / "licences").rglob("*") if path.is_file()]
    texts = "".join(path.read_text(errors="replace") for path in notices)
    for holder in "Intel", "Unicode", "Julian", "GCC RUNTIME LIBRARY EXCEPTION":
        assert holder in texts
    assert not any(path.is_symlink() for path in notices)
