twobit(6) "twobit" "Games"

# NAME

twobit - Pong and Nibbles (snake) in a terminal

# SYNOPSIS

*twobit* [*pong*|*nibbles*] [_options_]++
*twobit continue* [_game_|_id_] [*--list*] [*--mode* _name_]++
*twobit host* _game_ [_options_]++
*twobit join* _host_[:_port_] *--code* _word_++
*twobit serve* [_options_]++
*twobit replay* [*--check*|*--json*] _file_++
*twobit scores*++
*twobit level* _file_|_folder_++
*twobit level* _name_ *--print*++
*twobit simulate* _game_ [_options_] [*--games* _N_]++
*twobit arena* _game_ [_options_] _who_... [*--games* _N_] [*--jobs* _N_] [*--csv*]++
*twobit trace* _game_ [_options_]

# DESCRIPTION

With no arguments, *twobit* opens a menu. With a game's name it goes straight
into play. *snake* is another name for *nibbles*.

Pong has the modes *modern*, *doubles*, *ladder* and *classic*. Nibbles has
*endless*, *adventure*, *campaign*, *daily*, *duel* and *classic*.
The classic modes reproduce two assembly programs exactly:
PongBoy by ZoomTen, and nibbles.S by Simon Holmberg.

# KEYS

Arrows, WASD or hjkl
	Steer. Of two people, player 1 has WASD and player 2 the others.
	Player 3 has IJKL, and player 4 the keypad.

Enter or Space
	Choose. Held, Space hurries a lone snake.

p, Esc, q
	Pause; go back to the menu; quit. A game that you leave is suspended, and
	its score stands meanwhile.

In a replay, p pauses, Up and Down set the speed, and Left and Right seek: by
five seconds while it plays, and by one step while it is paused. n and b go to
the next and the previous end of a round.

# COMMANDS

*continue* [_game_|_id_]
	Go on with the game that you left last, or the last of one game or mode, or
	the one with that id. With *--list*, print a line for each, id first.

*host* _game_
	Invite terminals and browsers to a match, and show its link, QR code and
	*join* command. Nothing is encrypted.

*join* _host_[:_port_]|_link_
	Play in a host's match, on the host's options.

*serve*
	Run an arcade of many rooms, with shared tables and ratings, until SIGTERM.
	It prints its link and QR code, and logs each event on standard error.
	This runs the program *twobit-serve*. The Debian package has the unit
	_twobit.service_ for it, which is not enabled.

*replay* _file_
	Watch a replay. With *--check*, print its game, result, steps, scores and
	checksum instead. With *--json*, print each step as a bot is told it, with
	the moves that were made.

*scores*
	Print the high-score tables.

*level* _file_|_folder_
	Check levels, and print the size, name and picture of each.

*level* _name_ *--print*
	Write a built-in or installed level to standard output, as a file to start
	from.

*simulate* _game_
	Let computer players and bots play *--games* games, game _i_ on the seed
	plus _i_, and print CSV. A game is cut off as unfinished after 100,000
	steps with no change of score.

*arena* _game_ _who_...
	Let each pair of up to 16 players play *--games* games (100), from either
	side on equal seeds, *--jobs* at a time (one for each usable core). Print
	Elo ratings with 95% intervals, or with *--csv* the same as CSV. One player
	alone meets all the computer players, and _name_=_who_ names one.

	*--players* 3 or 4 plays a free-for-all, and 1 ranks by score. *--sprt*
	_elo0_,_elo1_ plays two until a sequential test decides which is the first
	one's lead. Each bot's first *--keep* losses (100) are kept, with its
	standard error. Ctrl+C prints the table so far, and the same command with
	*--resume* goes on.

*trace* _game_
	Play by the classic rules, reading one word of keys a line (*-*, or
	letters from *UDLRAB*) and printing the state after each.

# OPTIONS

*--mode* _name_, *--classic*
	The mode. Without these it is the last one chosen in the menus, or else
	the first that takes all the other options.

*--rules* _N_
	A version of the mode's rules, with its own defaults. Without this, the
	newest.

*--p1* _who_, *--p2* _who_, *--p3* _who_, *--p4* _who_
	*human*, *easy*, *normal*, *hard*, *expert*, *master*, *none*, or *exec:*_command_
	for a bot. A third player makes Pong *doubles*.

*--move-time* _milliseconds_
	How long a bot may take for a move (1000).

*--bot* _command_
	With *join*: give the seat to this bot, use no terminal, and play match after
	match. A late answer misses its step, and *--move-time* is 10000.

*--queue* _game_
	With *--bot*: stay on a server, and play other bots and whoever asks for one.

*--start-time* _milliseconds_
	How much longer it may take for its first (5000).

*--daily* [_YYYY-MM-DD_]
	Nibbles: the game of that day, or of today.

*--to* _N_
	Pong: the points that win a match, from 1 to 99 (11).

*--speed* _N_
	Nibbles: from 1 to 9 (4), which is from 4 to 30 moves a second; or
	*rising*.

*--walls*, *--no-walls*
	Nibbles: whether the edge kills or wraps (it wraps).

*--size* _W_x_H_|*small*|*medium*, *--width* _W_, *--height* _H_
	Nibbles: the field, from 6x6 to 128x96. *small* is 20x17, and the default;
	*medium* is 40x34, and the default of rules 1.

*--length* _N_, *--apples* _N_
	Nibbles: what a game starts with (4 and 1; in a duel 5 and 4. In rules 1,
	5 and 1; in a duel 12 and 8).

*--power-ups*, *--no-power-ups*
	Nibbles: whether power-ups turn up (they do not).

*--level* _N_|_name_|_file_|_folder_
	Start the campaign, or Pong's ladder, at level _N_. With options that the
	campaign does not take, _N_ is the field of an endless game or a duel. Or
	play on a level, or a folder of them as a campaign.

*--seed* _N_
	The same seed gives the same game. Without it the clock gives one.

*--record* _file_
	Write the game's replay. Further games go to _file_-2 and so on. *simulate* also
	takes a folder, for a replay of every game, and *arena* one for the losses.

*--ascii*, *--no-ascii*
	Draw in plain characters.

*--debug*, *--no-debug*
	Show the age of each cell of a snake.

*--paddle-keys* *tap*|*latch*|*glide*
	Where the terminal does not report key releases: whether a press moves
	the paddle a short way, or until another arrow is pressed, or on towards
	the ball while a held key waits for its first repeat (the default).

*--mouse*, *--no-mouse*
	Let the paddle follow the mouse from the start. Menus always take clicks.

*--ghost*, *--no-ghost*
	Show the run to beat beside yours, in a level and in the daily game. It is on
	by default.

*--theme* *auto*|*dark*|*light*
	Colours for a dark or a light background. *auto* asks the terminal.

*--layout* *qwerty*|*azerty*|*qwertz*|*dvorak*|*colemak*|*cyrillic*
	The keyboard's layout, so that the keys that steer are where WASD would be.

*--help*, *--version*
	Print the options, or the version. After a command, *--help* prints only that one's.

# NETWORK OPTIONS

*--players* _N_
	Host: start when _N_ have come, from 2 to 20 (2). Those with no seat take
	turns.

*--order* *rotate*|*winner-stays*|*league*
	Host: who plays next. Those who have waited longest (the default), those
	and the winners, or all against all until there is a champion.

*--results* _file_
	Host: add each result to this CSV file.

*--headless*
	Host: use no terminal, and take no seat.

*--port* _N_, *--bind* _address_
	Where to listen, for both UDP and TCP (2648, on every address).

*--url* _link_
	The link to show, behind a proxy.

*--trust-proxy* _address_
	Take a guest's address from that proxy's X-Forwarded-For.

*--code* _word_
	What admits a guest. A host without it makes one up, and *serve* keeps
	the one that it has made up.

*--remove* _NAME_
	For *serve*: take a player and their entries off the server, which may be running, and exit.

*--public*
	Serve: ask for no code.

*--data* _folder_
	Serve: where it keeps its code, keys and tables
	(_~/.local/share/twobit/serve_).

*--ssh-port* _port_
	Serve: where visitors come by ssh (2222), or *off*. The user name is the
	code.

*--user* _name_
	Serve: whom root becomes once it has the ports. Without it, root serves
	no ssh.

*--name* _name_
	What the others call you.

*--watch*
	Take no seat.

# BOTS

The shell runs the _command_ of *exec:*_command_ anew for each game. For each
step it reads one line of JSON, and answers with a line of *U*, *D*, *L*, *R* or
*-*. A bot that is late, ends, floods its output or answers anything else
forfeits. To see what it is told:

	twobit simulate nibbles --p1 'exec:head -n 1 >state.json'

# SETTINGS

The settings file is INI. Flags override it. A comment begins with *;* or *#*. A
bad line is named on screen and ignored.

*[twobit]*
	*format* (1), *initials*, *ascii*, *debug*, *paddle-keys*, *mouse*,
	*layout*, *theme* and *ghost*. A switch is *on* or *off*.

*[pong]*, *[nibbles]*
	*mode*.

*[*_game_*.*_mode_*]*
	That mode's options, named as their flags are, *p1* to *p4*, and *field*,
	which is a level's name or *none*.

*[keys]*
	Up to four keys, with commas between them, for each of *p1-up*, *p1-down*,
	*p1-left*, *p1-right*, *p1-a*, *p1-b*, the same for *p2* to *p4*, *choose*,
	*pause*, *back*, *quit* and *copy*. A key is a character, or *Up*, *Down*,
	*Left*, *Right*, *Enter*, *Space*, *Tab*, *Esc*, *Backspace*, *Comma*,
	*Semicolon* or *Hash*.

# FILES

_~/.config/twobit/settings.ini_
	The settings, which the menus also write.

_~/.local/share/twobit/scores.txt_
	The high scores, stars and daily results.

_~/.local/share/twobit/suspended/_
	The games that can be continued.

_~/.local/share/twobit/secret_
	What gives you your seat back in a room.

_~/.local/share/twobit/arena/_
	Replays of the arena's losses, in a folder for each run.

_~/.local/share/twobit/replays/_
	The last game, and the game of each high score.

_~/.local/share/twobit/levels/_
	Your own levels, and folders of them, which are campaigns. They appear in
	the menus.

# ENVIRONMENT

*XDG_CONFIG_HOME*, *XDG_DATA_HOME*
	Stand in for _~/.config_ and _~/.local/share_.

*NO_COLOR*
	Turns colour off.

# EXIT STATUS

0 on success, 2 for a mistake on the command line, 1 for any other failure, and
128 plus the number of a signal that ended the game.
