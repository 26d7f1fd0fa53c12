#!/usr/bin/env bash
# Installs the product, then builds and runs the library page's example against it, as a user would.
# Usage: install_test.sh CMAKE BUILD-FOLDER PAGE [CMAKE-OPTION...]
set -euxo pipefail
cmake=$1 build=$2 page=$3
shift 3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$cmake" --install "$build" --prefix "$scratch/prefix"
ls prefix/share/{tfidf/tfidf_spark.py,man/man1/tfidf.1,zsh/site-functions/_tfidf} \
  prefix/share/bash-completion/completions/tfidf
[[ $(printf 'oak\nelm\n' | prefix/bin/tfidf) == $'1\toak\t0.30103\n2\telm\t0.30103' ]]
[[ $(prefix/bin/tfidf --pos 動詞 <<<雨が降った) == $'1\t降る\t0' ]]
grep -q 'Nara Institute' prefix/share/doc/tfidf/licences/ipadic

first_block() {
  awk -v fence="\`\`\`$1" '$0 == fence { inside = 1; next } inside && /^```/ { exit } inside' "$page"
}
mkdir example
first_block cmake >example/CMakeLists.txt
first_block cpp >"example/$(grep -o '[[:alnum:]_]*\.cpp' example/CMakeLists.txt)"
"$cmake" -S example -B example/build -DCMAKE_PREFIX_PATH="$scratch/prefix" "$@"
"$cmake" --build example/build
# The example may weigh its own strings or read stdin.
example/build/example <<<$'oak elm\noak yew' | tee rows
grep -q '[0-9]' rows
