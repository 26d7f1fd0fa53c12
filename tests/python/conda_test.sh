#!/usr/bin/env bash
# Installs the package with pip, from the folder, as a wheel and from git, and runs the Python tests.
# ./dev test-current calls it inside the conda-forge environment of environment.yml.
set -euo pipefail
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$root/build/conda

set -x
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH
export CCACHE_DIR=$work/ccache CCACHE_NOHASHDIR=1
offline=(--no-build-isolation --no-index --no-deps --no-cache-dir --quiet)

check_installed() {
  "$1/python" -c 'import tfidf; assert tfidf.rare(["oak", "oak", "elm"], k=1)["doc"] == [2]'
  [[ $(printf 'id,text\n7,oak\n8,elm\n' | "$1/tfidf") == $'1\toak\t0.30103\n2\telm\t0.30103' ]]
  [[ $("$1/tfidf" --pos 動詞 <<<雨が降った) == $'1\t降る\t0' ]]
}

# pip clones into a folder with a random name. With paths relative to the checkout, whichever it is,
# ccache serves every build after the first.
cat >"$work/compile.sh" <<'END'
#!/bin/sh
CCACHE_BASEDIR=${PWD%/build/conda/cmake} exec ccache "$@"
END
chmod +x "$work/compile.sh"
export CMAKE_CXX_COMPILER_LAUNCHER=$work/compile.sh SKBUILD_BUILD_DIR=build/conda/cmake

# A copy is built, because ccache would also rewrite the paths of an environment inside the checkout.
mkdir checkout
(cd "$root" && git ls-files -z --cached --others --exclude-standard |
  tar --create --null --files-from=- --ignore-failed-read) | tar --extract --directory=checkout
(cd checkout && pip install "${offline[@]}" --force-reinstall .)
check_installed "$CONDA_PREFIX/bin"
TFIDF_BINARY=$CONDA_PREFIX/bin/tfidf python -B -m pytest -q -p no:cacheprovider \
  "$root/tests/python"

# A wheel has to work where none of the libraries is installed, and must load none from here.
# Only the module's C++ runtime is left to Python's environment.
pip wheel "${offline[@]}" --wheel-dir wheels ./checkout
python -m venv bare
bare/bin/pip install --no-index --no-deps --quiet wheels/tfidf-*.whl
check_installed bare/bin
package=$(bare/bin/python -c 'import tfidf; print(tfidf.__path__[0])')
grep -q 'Nara Institute' "$package/licences/ipadic"
env -u LD_LIBRARY_PATH ldd "$package/bin/tfidf" >loaded
env -u LD_LIBRARY_PATH ldd "$package"/_native.*.so | grep -vE 'lib(stdc\+\+|gcc_s)\.so' >>loaded
grep -q "$package.*libtbb" loaded
if grep '=>' loaded | grep -vF "$package" | grep -vE '^\s*(lib(c|dl|m|pthread|rt)\.so|/.*/ld-)'; then
  echo "conda_test.sh: the wheel does not carry the libraries above" >&2
  exit 1
fi

pip uninstall --yes --quiet tfidf
pip install "${offline[@]}" "git+file://$root@$(git -C "$root" rev-parse HEAD)"
check_installed "$CONDA_PREFIX/bin"
