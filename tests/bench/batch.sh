#!/bin/sh
# Millions of steps in a second of CPU time, for batches of 16 to 16,384 games. Each figure is the
# median of five runs. Time is what counts here: instructions would hide the cache's misses.
set -eu
program=$1
sizes='16 256 1024 4096 16384'

measure() {
    printf '%-52s' "$1 $2 $3"
    for games in $sizes; do
        printf ' %7s' "$(for _ in 1 2 3 4 5; do
            "$program" "$1" "$2" "$3" "$games" $(($4 * 16384 / games))
        done | sort -n | sed -n 3p)"
    done
    echo
}

printf '%-52s' 'batch: million steps a second, with so many games'
for games in $sizes; do
    printf ' %7s' "$games"
done
echo
measure pong p2=normal observation=vector 400
measure pong '' observation=vector 200
measure nibbles '' observation=window 150
measure nibbles walls=on observation=window 100
measure nibbles size=40x34 observation=window 100
measure nibbles '' observation=field 50
measure nibbles 'mode=duel players=4' observation=window 20
