# Completion for twobit in bash.
# shellcheck shell=bash

_twobit() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
    local games='pong nibbles snake' computers='easy normal hard expert master'
    local game='--mode --classic --rules --seed --to --speed --walls --no-walls --size --width
        --height --length --apples --power-ups --no-power-ups --level --p1 --p2 --p3 --p4
        --move-time --start-time --record'
    local screen='--ascii --no-ascii --debug --no-debug --paddle-keys --mouse --no-mouse --layout
        --theme --ghost --no-ghost'
    local guest='--code --name --watch'

    case $COMP_CWORD,${COMP_WORDS[1]},$before in
    *,--mode) choices='modern doubles ladder endless adventure campaign daily duel classic' ;;
    *,--p1) choices="human $computers" ;;
    *,--p[234]) choices="human $computers none" ;;
    *,--rules) choices='1 2 3' ;;
    *,--size) choices='small medium' ;;
    *,--speed) choices='1 2 3 4 5 6 7 8 9 rising' ;;
    *,--paddle-keys) choices='tap latch glide' ;;
    *,--theme) choices='auto dark light' ;;
    *,--layout) choices='qwerty azerty qwertz dvorak colemak cyrillic' ;;
    *,--data | *,--level | *,--record | *,--results) return ;; # a file, which the shell completes
    *,level,*) [[ $word == -* ]] && choices=--print ;;
    *,--queue) choices=$games ;;
    *,--order) choices='rotate winner-stays league' ;;
    1,-*) choices="--help --version --daily --record $screen" ;;
    1,*) choices="$games continue host join serve replay scores level simulate arena trace" ;;
    2,host,* | 2,simulate,* | 2,trace,* | 2,arena,* | 2,continue,*) choices=$games ;;
    *,continue,*) choices="$screen --mode --classic --record --list" ;;
    *,host,*) choices="$game $screen $guest --players --order --results --headless --port --bind
        --url --trust-proxy" ;;
    *,serve,*) choices='--bind --port --url --trust-proxy --code --public --remove --data --ssh-port --user' ;;
    *,join,*) choices="$screen $guest --record --bot --queue --move-time --start-time" ;;
    *,replay,*) [[ $word == -* ]] && choices="$screen --check --json" ;;
    *,simulate,*) choices="$game --daily --games" ;;
    *,arena,*) choices="$game $computers --games --jobs --csv --players --sprt --keep --resume" ;;
    *,trace,*) choices='--length --apples --seed' ;;
    *,scores,*) ;;
    *) choices="$game $screen --daily" ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _twobit twobit
