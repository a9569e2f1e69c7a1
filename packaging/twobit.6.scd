twobit(6) "twobit" "Games"

# NAME

twobit - Pong and Nibbles (snake) in a terminal

# SYNOPSIS

*twobit* [*pong*|*nibbles*] [_options_]++
*twobit host* _game_ [_options_] [*--port* _N_] [*--bind* _address_] [*--code* _word_]++
*twobit join* _host_[:_port_] *--code* _word_++
*twobit replay* [*--check*] _file_++
*twobit scores*++
*twobit level* _file_++
*twobit simulate* _game_ [_options_] [*--games* _N_]++
*twobit trace* _game_ [_options_]

# DESCRIPTION

With no arguments, *twobit* opens a menu. With a game's name it goes straight
into play. *snake* is another name for *nibbles*.

Pong has the modes *modern* and *classic*. Nibbles has *endless*, *campaign*,
*duel* and *classic*. The classic modes reproduce two assembly programs exactly:
PongBoy by ZoomTen, and nibbles.S by Simon Holmberg.

# KEYS

Arrows, WASD or hjkl
	Steer. Of two people, player 1 has WASD and player 2 the others.

Enter or Space
	Choose.

p, Esc, q
	Pause; go back to the menu; quit. A score that qualifies is kept.

In a replay, p pauses, Up and Down set the speed, and Left and Right seek: by
five seconds while it plays, and by one step while it is paused.

# COMMANDS

*host* _game_
	Wait for a second player, and show the command that they must type. It
	listens on UDP port 2648 or *--port*, on every IPv4 address or on
	*--bind*. Without *--code* it makes one up. Nothing is encrypted.

*join* _host_[:_port_]
	Play against a host, on the host's options.

*replay* _file_
	Watch a replay. With *--check*, print its game, result, steps, two scores
	and checksum instead.

*scores*
	Print the high-score tables.

*level* _file_
	Check a level file, and print its size, name and picture.

*simulate* _game_
	Let computer players play *--games* games, game _i_ on the seed plus _i_,
	and print CSV. A game is cut off as unfinished after 100,000 steps with
	no change of score.

*trace* _game_
	Play by the classic rules, reading one word of keys a line (*-*, or
	letters from *UDLRAB*) and printing the state after each.

# OPTIONS

*--mode* _name_, *--classic*
	The mode. Without these it is the last one chosen in the menus, or else
	the first that takes all the other options.

*--p1* _who_, *--p2* _who_
	*human*, *easy*, *normal*, *hard* or *expert*; *--p2 none* for a lone
	snake.

*--to* _N_
	Pong: the points that win a match, from 1 to 99 (11).

*--speed* _N_
	Nibbles: from 1 to 9 (5), which is from 4 to 30 moves a second.

*--walls*, *--no-walls*
	Nibbles: whether the edge kills or wraps (it wraps).

*--size* _W_x_H_, *--width* _W_, *--height* _H_
	Nibbles: the field, from 6x6 to 128x96 (40x34).

*--length* _N_, *--apples* _N_
	Nibbles: what a game starts with (5 and 1; in a duel 12 and 8).

*--level* _N_|_file_
	Nibbles: start the campaign at level _N_, or play on a level file. With
	options that the campaign does not take, _N_ is the field of an endless game
	or a duel.

*--seed* _N_
	The same seed gives the same game. Without it the clock gives one.

*--record* _file_
	Write the game's replay. Each further game replaces it.

*--ascii*, *--no-ascii*
	Draw in plain characters.

*--debug*, *--no-debug*
	Show the age of each cell of a snake.

*--paddle-keys* *tap*|*latch*
	Where the terminal does not report key releases: whether a press moves
	the paddle a short way, or until another arrow is pressed.

*--mouse*, *--no-mouse*
	Let the paddle follow the mouse, and the menus take clicks.

*--help*, *--version*
	Print the options, or the version.

# SETTINGS

The settings file is INI. Flags override it. A comment begins with *;* or *#*. A
bad line is named on screen and ignored.

*[twobit]*
	*format* (1), *initials*, *ascii*, *debug*, *paddle-keys* and *mouse*. A
	switch is *on* or *off*.

*[pong]*, *[nibbles]*
	*mode*.

*[*_game_*.*_mode_*]*
	That mode's options, named as their flags are, and *p1* and *p2*.

*[keys]*
	Up to four keys, with commas between them, for each of *p1-up*, *p1-down*,
	*p1-left*, *p1-right*, the same for *p2*, *choose*, *pause*, *back* and
	*quit*. A key is a character, or *Up*, *Down*, *Left*, *Right*, *Enter*,
	*Space*, *Tab*, *Esc*, *Backspace*, *Comma* or *Semicolon*.

# FILES

_~/.config/twobit/settings.ini_
	The settings, which the menus also write.

_~/.local/share/twobit/scores.txt_
	The high scores.

_~/.local/share/twobit/replays/_
	The last game, and the game of each high score.

_~/.local/share/twobit/levels/_
	Your own levels, in nsnake's format. They appear in the menu.

# ENVIRONMENT

*XDG_CONFIG_HOME*, *XDG_DATA_HOME*
	Stand in for _~/.config_ and _~/.local/share_.

*NO_COLOR*
	Turns colour off.

# EXIT STATUS

0 on success, 2 for a mistake on the command line, 1 for any other failure, and
128 plus the number of a signal that ended the game.
