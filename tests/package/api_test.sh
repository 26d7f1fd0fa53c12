#!/usr/bin/env bash
# Builds and runs a program that was written against an earlier release, and checks that its
# find_package will accept later releases too.
# Usage: api_test.sh CMAKE BUILD-FOLDER VERSION PROGRAM-FOLDER [CMAKE-OPTION...]
set -euxo pipefail
cmake=$1 build=$2 version=$3 program=$4
shift 4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$cmake" --install "$build" --prefix "$scratch/prefix"
"$cmake" -S "$program" -B build -DCMAKE_PREFIX_PATH="$scratch/prefix" "$@"
"$cmake" --build build
build/program "$version"

# The version file is a template filled in with the version, so this gives that of another release.
version_file=$(find "$scratch/prefix" -name tfidfConfigVersion.cmake)
cp "$version_file" original.cmake
accepts() {
  sed "s/\"${version//./\\.}\"/\"$1\"/g" original.cmake >"$version_file"
  "$cmake" -S "$program" -B build || return
  # CMake searches on after a refusal, and may find a tfidf that is installed on the machine.
  grep -qxF "tfidf_DIR:PATH=${version_file%/*}" build/CMakeCache.txt
}
for later in 0.1.9 0.2.0 0.3.0 1.0.0 12.3.4; do
  accepts "$later"
done
if accepts 0.0.9; then
  echo "a release older than the one asked for was accepted" >&2
  exit 1
fi
