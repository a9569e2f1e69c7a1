# Completion for twobit in bash.
# shellcheck shell=bash

_twobit() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
    local game='--mode --classic --seed --to --speed --walls --no-walls --size --width --height
        --length --apples --level'
    local screen='--ascii --no-ascii --debug --no-debug --paddle-keys --mouse --no-mouse'

    case $COMP_CWORD,${COMP_WORDS[1]},$before in
    *,--mode) choices='modern endless campaign duel classic' ;;
    *,--p1) choices='human easy normal hard expert' ;;
    *,--p2) choices='human easy normal hard expert none' ;;
    *,--paddle-keys) choices='tap latch' ;;
    *,--level | *,--record | *,level,*) return ;; # a file, which the shell completes
    1,-*) choices="--help --version --record $screen" ;;
    1,*) choices='pong nibbles snake host join replay scores level simulate trace' ;;
    2,host,* | 2,simulate,* | 2,trace,*) choices='pong nibbles snake' ;;
    *,host,*) choices="$game $screen --record --port --bind --code" ;;
    *,join,*) choices="$screen --record --code" ;;
    *,replay,*) [[ $word == -* ]] && choices="$screen --check" ;;
    *,simulate,*) choices="$game --p1 --p2 --games" ;;
    *,trace,*) choices='--length --apples --seed' ;;
    *,scores,*) ;;
    *) choices="$game $screen --p1 --p2 --record" ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _twobit twobit
