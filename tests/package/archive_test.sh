#!/usr/bin/env bash
# Makes the .tar.gz, moves it, and checks that it runs and loads only the C library from outside.
# With --bare it also runs it on a new Debian system, which takes root, debootstrap and a mirror.
# Usage: archive_test.sh CPACK BUILD-FOLDER [--bare]
set -euxo pipefail
cpack=$1 build=$(readlink -f "$2")
command -v patchelf || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset LD_LIBRARY_PATH

"$cpack" --config "$build/CPackConfig.cmake" -G TGZ -B "$scratch"
tar -xf tfidf-*.tar.gz
moved="$scratch/two words"
mv tfidf "$moved"
ls "$moved"/{include/tfidf,share/tfidf/tfidf_spark.py,share/doc/tfidf/licences/{libtbb*,ipadic}}

# check_runs COMMAND...: Japanese takes our table or ICU's data, and archives take the codecs.
printf 'リンゴとゴリラ\nリンゴと\n' >fruit.txt
tar -cJf fruit.tar.xz fruit.txt
check_runs() {
  [[ $("$@" -k 1 <fruit.txt) == $'1\tゴリラ\t0.100343\n2\tと\t0' ]]
  [[ $("$@" -k 1 --segmenter icu <fruit.txt) == "$("$@" -k 1 <fruit.txt)" ]]
  [[ $("$@" --pos 動詞 <<<雨が降った) == $'1\t降る\t0' ]]
  [[ $(printf 'id,text\n7,oak\n8,elm\n' | "$@") == $'1\toak\t0.30103\n2\telm\t0.30103' ]]
  [[ $("$@" -k 1 <fruit.tar.xz) == "$("$@" -k 1 <fruit.txt)" ]]
}
check_runs "$moved/bin/tfidf"
ln -s "$moved/bin/tfidf" linked
check_runs ./linked

# The loader's own log also shows what is loaded in the middle of a run.
LD_DEBUG=libs "$moved/bin/tfidf" <fruit.tar.xz 2>&1 >/dev/null | sed -n 's/.*calling init: //p' >loaded
ldd "$(find "$moved" -name 'libtfidf.so.*' -type f)" | sed -n 's/.* => //p' >>loaded
grep -q "^$moved/.*libtbb" loaded
if grep -vF "$moved/" loaded | grep -vE '/(ld-linux[^/]*|lib(c|dl|m|pthread|rt))\.so'; then
  echo "the archive does not carry the libraries above" >&2
  exit 1
fi

[[ ${3:-} == --bare ]] || exit 0
# The first stage unpacks the essential packages, which is all that a run can need.
# shellcheck source=/dev/null
debootstrap --foreign --variant=minbase "$(source /etc/os-release && echo "$VERSION_CODENAME")" bare
# Even those have a few of the libraries, such as zlib.
for library in "$moved"/lib/tfidf/*; do
  name=${library##*/}
  find bare -name "${name%%.so*}.so*" -delete
done
mv "$moved" bare/tfidf
# The loader learns from /proc where the program is. In a container, debootstrap leaves a link there.
[[ ! -L bare/proc ]] || unlink bare/proc
mkdir -p bare/proc
check_runs unshare --mount-proc=bare/proc chroot bare /tfidf/bin/tfidf
