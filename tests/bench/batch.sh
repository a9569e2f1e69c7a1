#!/bin/sh
# Instructions in twobit_batch_step for each game's step, by callgrind, and steps a second.
set -eu
program=$1

measure() {
    valgrind -q --tool=callgrind --toggle-collect=twobit_batch_step \
        --callgrind-out-file="$program.out" "$program" "$@" >/dev/null
    instructions=$(awk -v calls="$4" '$1 == "totals:" { print $2 / calls / 1024 }' "$program.out")
    printf '%-52s %12.1f %12s\n' "$1 $2 $3" "$instructions" "$("$program" "$1" "$2" "$3" $(($4 * 8)))"
}

printf '%-52s %12s %12s\n' 'batch of 1,024' instructions 'M steps/s'
measure pong p2=normal observation=vector 3000
measure pong '' observation=vector 1000
measure nibbles size=40x34 observation=window 1000
measure nibbles 'size=40x34 walls=on' observation=window 500
measure nibbles rules=2 observation=window 500
measure nibbles rules=2 observation=field 200
measure nibbles 'mode=duel players=4' observation=window 100
