#!/usr/bin/env bash
# Makes the .deb, and checks its dependencies, its files and the command in it.
# Usage: deb_test.sh CPACK BUILD-FOLDER
set -euxo pipefail
cpack=$1 build=$2
command -v dpkg-shlibdeps || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$cpack" --config "$build/CPackConfig.cmake" -B "$scratch"
depends=$(dpkg-deb --field tfidf_*.deb Depends)
[[ $depends == *libtbb* && $depends == *libicu* && $depends != *-dev* ]]
[[ $(dpkg-deb --field tfidf_*.deb Suggests) == mecab-ipadic-utf8* ]]

dpkg-deb --extract tfidf_*.deb root
ls root/usr/share/{man/man1/tfidf.1.gz,zsh/vendor-completions/_tfidf} root/usr/include/tfidf
[[ $(printf 'id,text\n7,oak\n8,elm\n' | root/usr/bin/tfidf) == $'1\toak\t0.30103\n2\telm\t0.30103' ]]
[[ $(root/usr/bin/tfidf --pos 動詞 <<<雨が降った) == $'1\t降る\t0' ]]
grep -q 'Nara Institute' root/usr/share/doc/tfidf/licences/ipadic
