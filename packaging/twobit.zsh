#compdef twobit

local -a game players screen record guest listen
game=(
    '--mode[the rules]:mode:(modern doubles ladder endless adventure campaign daily duel classic)'
    '--classic[the original game]'
    '--rules[version of the rules]:version:(1 2 3)'
    '--power-ups[power-ups turn up]' '--no-power-ups[no power-ups]'
    '--seed[the same seed gives the same game]:number:'
    '--to[points that win at Pong]:number:'
    '--speed[of the snake]:speed:(1 2 3 4 5 6 7 8 9 rising)'
    '--walls[the edge kills]' '--no-walls[the edge wraps]'
    '--size[of the field]:WxH:(small medium)'
    '--width[of the field]:number:' '--height[of the field]:number:'
    '--length[of the snake]:number:' '--apples[on the field]:number:'
    '--level[a level of the campaign, a file or a folder]:level:_files'
)
players=(
    '--p1[first player]:player:(human easy normal hard expert master)'
    '--p2[second player]:player:(human easy normal hard expert master none)'
    '--p3[third player]:player:(human easy normal hard expert master none)'
    '--p4[fourth player]:player:(human easy normal hard expert master none)'
    '--move-time[for the move of a bot]:milliseconds:'
    '--start-time[more for its first move]:milliseconds:'
)
screen=(
    '--ascii[plain characters]' '--no-ascii[block characters]'
    '--debug[show the age of each cell]' '--no-debug[hide the ages]'
    '--paddle-keys[how a press moves a paddle]:style:(tap latch glide)'
    '--mouse[follow the mouse]' '--no-mouse[ignore the mouse]'
    '--ghost[show the run to beat]' '--no-ghost[hide the run to beat]'
    '--theme[of the background]:theme:(auto dark light)'
    '--layout[of the keyboard]:layout:(qwerty azerty qwertz dvorak colemak cyrillic)'
)
record=('--record[write a replay]:file:_files')
guest=(
    '--code[the word that admits a player]:word:' '--name[what the others call you]:name:'
    '--watch[take no seat]'
)
listen=(
    '--port[to listen on]:number:' '--bind[address to listen on]:address:'
    '--url[the link to show]:url:' '--trust-proxy[believe what it forwards]:address:'
)
local name='2:game:(pong nibbles snake)' daily='--daily[the game of the day]'
local games='--games[how many]:number:'

case $((CURRENT > 2)),$words[2] in
1,pong | 1,nibbles | 1,snake) _arguments '1::' $game $players $screen $record $daily ;;
1,continue) _arguments '1::' '--list[print the unfinished games]' $name $game[1,2] $screen $record ;;
1,host)
    _arguments '1::' $name $game $players $screen $record $guest $listen \
        '--players[how many to wait for]:number:' '--headless[use no terminal]' \
        '--order[who plays next]:order:(rotate winner-stays league)' \
        '--results[add each result to a CSV file]:file:_files'
    ;;
1,serve)
    _arguments '1::' $listen $guest[1] '--public[ask for no code]' \
        '--remove=[take a player and their entries off]:name:' \
        '--ssh-port[for visitors by ssh]:port:(off)' '--user[whom root becomes]:user:_users' \
        '--data[where it keeps its files]:folder:_files -/'
    ;;
1,join) _arguments '1::' '2:host:_hosts' $screen $record $guest $players[5,6] \
    '--bot[seat this bot]:command:_cmdstring' '--queue[play whoever wants a bot]:game:(pong nibbles)' ;;
1,replay) _arguments '1::' '2:replay:_files' '--check[print the result]' \
    '--json[print each step as a bot is told it]' $screen ;;
1,level) _arguments '1::' '2:level:_files' '--print[write it as a file to start from]' ;;
1,simulate) _arguments '1::' $name $game $players $record $daily $games ;;
1,arena)
    _arguments '1::' $name '*:player:(easy normal hard expert master)' $game $players $record $games \
        '--jobs[games at a time]:number:' '--csv[print CSV]' \
        '--players[in each game]:number:(1 2 3 4)' '--sprt[play until a test decides]:ELO0,ELO1:' \
        '--keep[losses for each bot]:number:' '--resume[go on with the latest such run]'
    ;;
1,trace) _arguments '1::' $name $game ;;
*)
    _arguments '1:command:(pong nibbles snake continue host join serve replay scores level simulate arena trace)' \
        '--help[list the options]' '--version[print the version]' $screen $record $daily
    ;;
esac
