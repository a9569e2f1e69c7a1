#!/bin/sh
# Instructions in twobit_step, by callgrind, and steps a second. Both leave the restarts out.
set -eu
program=$1
steps=500000

measure() {
    valgrind -q --tool=callgrind --toggle-collect=twobit_step --callgrind-out-file="$program.out" \
        "$program" "$1" "$2" $steps >/dev/null
    instructions=$(awk -v steps=$steps '$1 == "totals:" { print $2 / steps }' "$program.out")
    printf '%-44s %12.1f %12s\n' "$1 $2" "$instructions" "$("$program" "$1" "$2" 3000000)"
}

printf '%-44s %12s %12s\n' library instructions 'M steps/s'
measure pong ''
measure pong mode=classic
measure nibbles size=10x10
measure nibbles size=40x34
measure nibbles size=128x96
measure nibbles 'size=128x96 length=6000'
measure nibbles mode=classic
measure nibbles 'mode=classic length=2000'
measure nibbles mode=duel
