# Bash completion for foldwise. Commands, options and components are asked of the program, so plugins complete too.
# shellcheck shell=bash

# _foldwise_components PROGRAM KIND: with those of the plugins that the line names.
_foldwise_components() {
  local index plugins=()
  for ((index = 1; index + 1 < COMP_CWORD; index++)); do
    [[ ${COMP_WORDS[index]} == --plugin ]] && plugins+=(--plugin "${COMP_WORDS[index + 1]/#\~/$HOME}")
  done
  "$1" plugin list --quiet "${plugins[@]}" 2>/dev/null |
    awk -v kind="$2" '$1 == kind || (kind == "" && NR > 1 && /^[a-z]/) { print $2 }'
}

_foldwise() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 words
  local command=("${COMP_WORDS[1]}")
  [[ ${command[0]} == plugin ]] && command+=("${COMP_WORDS[2]}")
  # Bash breaks words at = and at :. Inside a spec, a file name is seldom wanted.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $previous == : || ${COMP_WORDS[COMP_CWORD]} == : ]] && compopt +o default 2>/dev/null && return

  if ((COMP_CWORD == 1)); then
    words=$("$program" --help | awk '/^  [a-z]/ && !seen[$1]++ { print $1 }')
  elif [[ $previous == plugin ]]; then
    words=$("$program" --help | awk '$1 == "plugin" { print $2 }')
  elif [[ $word == -* ]]; then
    words=$("$program" "${command[@]}" --help 2>/dev/null | awk '/^  --/ { print $1 }')
  else
    case $previous in
      --model | --loss | --estimator | --comparison) words=$(_foldwise_components "$program" "${previous#--}") ;;
      --metric) words=$(_foldwise_components "$program" loss) ;;
      --split | --inner) words=$(_foldwise_components "$program" splitter) ;;
      --criterion) words="all $(_foldwise_components "$program" criterion)" ;;
      --select) words="min one-se $(_foldwise_components "$program" criterion)" ;;
      simulate) words=$(_foldwise_components "$program" generator) ;;
      bound) words=$(_foldwise_components "$program" criterion) ;;
      describe) words=$(_foldwise_components "$program" "") ;;
      --kind) words="model loss splitter criterion estimator comparison generator" ;;
      --task) words="classification regression" ;;
      --missing) words="impute drop error" ;;
      --scale) words="standard range none" ;;
      --executor) words="auto threads processes mpi" ;;
      --format) words="csv arff libsvm" ;;
      --header) words="yes no" ;;
      --date-order) words="dmy mdy" ;;
      --cpu) words="baseline x86-64-v3" ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _foldwise foldwise
