# Bash completion for foldwise. The program works out the offers, so those of plugins are among them.
# shellcheck shell=bash

_foldwise() {
  # Bash breaks words at a colon. Inside a spec, a file name is seldom wanted.
  [[ $3 == : || ${COMP_WORDS[COMP_CWORD]} == : ]] && compopt +o default 2>/dev/null && return
  local words=("${COMP_WORDS[@]:1:COMP_CWORD}")
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" complete "${words[@]/#\~/$HOME}" 2>/dev/null)
}

complete -o default -F _foldwise foldwise
