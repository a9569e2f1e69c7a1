#compdef twobit

local -a game players screen record
game=(
    '--mode[the rules]:mode:(modern endless campaign duel classic)'
    '--classic[the original game]'
    '--seed[the same seed gives the same game]:number:'
    '--to[points that win at Pong]:number:'
    '--speed[of the snake]:speed:(1 2 3 4 5 6 7 8 9)'
    '--walls[the edge kills]' '--no-walls[the edge wraps]'
    '--size[of the field]:WxH:' '--width[of the field]:number:' '--height[of the field]:number:'
    '--length[of the snake]:number:' '--apples[on the field]:number:'
    '--level[a level of the campaign, or a file]:level:_files'
)
players=(
    '--p1[first player]:player:(human easy normal hard expert)'
    '--p2[second player]:player:(human easy normal hard expert none)'
)
screen=(
    '--ascii[plain characters]' '--no-ascii[block characters]'
    '--debug[show the age of each cell]' '--no-debug[hide the ages]'
    '--paddle-keys[how a press moves a paddle]:style:(tap latch)'
    '--mouse[follow the mouse]' '--no-mouse[ignore the mouse]'
)
record=('--record[write a replay]:file:_files')
local name='2:game:(pong nibbles snake)' code='--code[the word that admits a player]:word:'

case $((CURRENT > 2)),$words[2] in
1,pong | 1,nibbles | 1,snake) _arguments '1::' $game $players $screen $record ;;
1,host)
    _arguments '1::' $name $game $screen $record $code \
        '--port[UDP port]:number:' '--bind[address to listen on]:address:'
    ;;
1,join) _arguments '1::' '2:host:_hosts' $screen $record $code ;;
1,replay) _arguments '1::' '2:replay:_files' '--check[print the result]' $screen ;;
1,level) _files ;;
1,simulate) _arguments '1::' $name $game $players '--games[how many]:number:' ;;
1,trace) _arguments '1::' $name $game ;;
*)
    _arguments '1:command:(pong nibbles snake host join replay scores level simulate trace)' \
        '--help[list the options]' '--version[print the version]' $screen $record
    ;;
esac
