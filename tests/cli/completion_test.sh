#!/usr/bin/env bash
# Asks bash and zsh for completions. Usage: completion_test.sh FOLDER-WITH-THE-SCRIPTS
set -euo pipefail
scripts=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir spill
touch sample.txt

# shellcheck source=/dev/null
source "$scripts/tfidf.bash"

# expect_bash OFFER WORD...: the last word is the one being completed.
expect_bash() {
  local wanted=$1
  COMP_WORDS=(tfidf "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY=()
  _tfidf || true
  [[ ${COMPREPLY[*]} == "$wanted" ]] || {
    echo "bash completes '${COMP_WORDS[*]}' with '${COMPREPLY[*]}', not '$wanted'"
    exit 1
  }
}
expect_bash transform tr
expect_bash '--preset --precision' --pre
expect_bash --prune fit --pru
expect_bash '' --pru
expect_bash 'sklearn spark' -p s
expect_bash 'l1 l2' --norm = l
expect_bash sample.txt transform --model sa
expect_bash spill -T s
expect_bash '' --top s

command -v zsh >/dev/null || exit 0

# zsh completes only at a terminal, so a line is typed into one, and `tfidf` there echoes it.
expect_zsh() {
  timeout 60 zsh -f -s "$scripts" "$1" "$2" <<'END' || { echo "zsh: '$2' is not '$1'"; exit 1; }
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD; tfidf() echo \"<\$*>\"END"
zpty -w shell "tfidf $3"$'\t'
zpty -r shell seen '*>END*'
[[ $seen == *"<$2>END"* ]] || { print -r -- $seen; exit 1 }
END
}
expect_zsh transform tran
expect_zsh '-p gensim' '-p gen'
expect_zsh 'fit --prune' 'fit --pru'
expect_zsh 'rare sample.txt' 'rare sa'
expect_zsh '--stop-words japanese' '--stop-words jap'
