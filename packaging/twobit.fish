# Completion for twobit in fish.

set -l seen __fish_seen_subcommand_from
set -l game "$seen pong nibbles snake"
set -l screen "not $seen simulate arena trace scores level"

complete -c twobit -f
complete -c twobit -n __fish_use_subcommand -a 'pong nibbles snake continue host join replay scores level simulate arena trace'
complete -c twobit -n "$seen continue host simulate arena trace; and not $game" -a 'pong nibbles snake'
complete -c twobit -n "$seen replay level" -F
complete -c twobit -l help -d 'List the options'
complete -c twobit -l version -d 'Print the version'

complete -c twobit -n $game -l mode -xa 'modern doubles ladder endless adventure campaign daily duel classic' -d 'The rules'
complete -c twobit -n $game -l classic -d 'The original game'
complete -c twobit -n $game -l p1 -xa 'human easy normal hard expert' -d 'First player'
complete -c twobit -n $game -l p2 -xa 'human easy normal hard expert none' -d 'Second player'
complete -c twobit -n $game -l p3 -xa 'human easy normal hard expert none' -d 'Third player'
complete -c twobit -n $game -l p4 -xa 'human easy normal hard expert none' -d 'Fourth player'
complete -c twobit -n $game -l move-time -x -d 'Milliseconds for the move of a bot'
complete -c twobit -n $game -l rules -xa '1 2' -d 'Version of the rules'
complete -c twobit -n $game -l power-ups -d 'Power-ups turn up'
complete -c twobit -n $game -l no-power-ups -d 'No power-ups'
complete -c twobit -n $game -l seed -x -d 'The same seed gives the same game'
complete -c twobit -n $game -l to -x -d 'Points that win at Pong'
complete -c twobit -n $game -l speed -xa '1 2 3 4 5 6 7 8 9 rising' -d 'Speed of the snake'
complete -c twobit -n $game -l walls -d 'The edge kills'
complete -c twobit -n $game -l no-walls -d 'The edge wraps'
complete -c twobit -n $game -l size -xa 'small medium' -d 'Size of the field, as WxH'
complete -c twobit -n $game -l width -x -d 'Width of the field'
complete -c twobit -n $game -l height -x -d 'Height of the field'
complete -c twobit -n $game -l length -x -d 'Length of the snake'
complete -c twobit -n $game -l apples -x -d 'Apples on the field'
complete -c twobit -n $game -l level -rF -d 'A level of the campaign, a file or a folder'

complete -c twobit -n "not $seen trace scores level replay" -l record -rF -d 'Write a replay'
complete -c twobit -n $screen -l ascii -d 'Plain characters'
complete -c twobit -n $screen -l no-ascii -d 'Block characters'
complete -c twobit -n $screen -l debug -d 'Show the age of each cell'
complete -c twobit -n $screen -l no-debug -d 'Hide the ages'
complete -c twobit -n $screen -l paddle-keys -xa 'tap latch' -d 'How a press moves a paddle'
complete -c twobit -n $screen -l mouse -d 'Follow the mouse'
complete -c twobit -n $screen -l no-mouse -d 'Ignore the mouse'
complete -c twobit -n $screen -l layout -xa 'qwerty azerty qwertz dvorak colemak cyrillic' -d 'Of the keyboard'

complete -c twobit -n "not $seen pong continue host join replay scores level arena trace" -l daily -d 'The game of the day'
complete -c twobit -n "$seen simulate arena" -l games -x -d 'How many'
complete -c twobit -n "$seen arena; and $game" -a 'easy normal hard expert'
complete -c twobit -n "$seen arena" -l jobs -x -d 'Games at a time'
complete -c twobit -n "$seen arena" -l csv -d 'Print CSV'
complete -c twobit -n "$seen replay" -l check -d 'Print the result'
complete -c twobit -n "$seen host" -l port -x -d 'Port to listen on'
complete -c twobit -n "$seen host" -l bind -x -d 'Address to listen on'
complete -c twobit -n "$seen host join" -l code -x -d 'The word that admits a player'
complete -c twobit -n "$seen host join" -l name -x -d 'What the others call you'
complete -c twobit -n "$seen host join" -l watch -d 'Take no seat'
complete -c twobit -n "$seen host" -l players -xa '2 3 4' -d 'How many to wait for'
complete -c twobit -n "$seen host" -l headless -d 'Use no terminal'
complete -c twobit -n "$seen host" -l url -x -d 'The link to show'
