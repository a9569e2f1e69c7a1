// Pong: two paddles and a ball.
#ifndef GAMES_PONG_PONG_H
#define GAMES_PONG_PONG_H

#include "core/art.h"
#include "core/game.h"

extern const Game pong_game;
extern const Mode pong_modern, pong_classic;

// The sprites of both modes, in the order of the shapes in assets/pong/.
enum { SPRITE_LEFT_PADDLE, SPRITE_RIGHT_PADDLE, SPRITE_BALL };

// Two digits a side.
void pong_show_scores(const Standing *standing, View *view);

// Made by the build, from assets/pong/.
extern const Art pong_art;
extern const Look pong_modern_look, pong_classic_look;

#endif
