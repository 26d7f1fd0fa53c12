#!/usr/bin/env bash
# Checks that `cmake --install` and the .deb put the package where this Python looks for it.
# Usage: install_test.sh PYTHON CMAKE CPACK BUILD-FOLDER
set -euxo pipefail
python=$1 cmake=$2 cpack=$3 build=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Imports the package with the interpreter's own search path, moved under another root.
check_under() {
  "$python" -I -B - "$1" <<'END'
import sys
sys.path[:0] = [sys.argv[1] + folder for folder in sys.path]
import tfidf
assert tfidf.__file__.startswith(sys.argv[1]), tfidf.__file__
assert tfidf.CountVectorizer().fit_transform(["oak elm oak"]).toarray().tolist() == [[1, 2]]
END
}

prefix=$("$python" -c 'import sysconfig; print(sysconfig.get_path("data"))')
DESTDIR=$scratch/installed "$cmake" --install "$build" --prefix "$prefix"
check_under "$scratch/installed"

if [[ $python == /usr/bin/* ]] && command -v dpkg-shlibdeps; then
  "$cpack" --config "$build/CPackConfig.cmake" -B "$scratch"
  dpkg-deb --extract tfidf_*.deb unpacked
  ls unpacked/usr/lib/python3/dist-packages/tfidf/{py.typed,_native.pyi}
  check_under "$scratch/unpacked"
fi
