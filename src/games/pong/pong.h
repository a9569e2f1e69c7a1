// Pong: paddles and a ball.
#ifndef GAMES_PONG_PONG_H
#define GAMES_PONG_PONG_H

#include "base/codec.h"
#include "core/art.h"
#include "core/game.h"
#include "core/observer.h"

extern const Game pong_game;
extern const Mode pong_modern, pong_ladder, pong_doubles, pong_classic;

// For bots, in `agent/`.
extern const Observer pong_observer;
void pong_transfer(const Mode *mode, void *state, Codec *codec);

// The shapes in assets/pong/. The classic look has only the first three.
enum {
    SHAPE_LEFT_PADDLE,
    SHAPE_RIGHT_PADDLE,
    SHAPE_BALL,
    SHAPE_SHORT_PADDLE,
    SHAPE_BUMPER,
    SHAPE_FRONT_PADDLE, // the left one, and then the right
};

// The sprites of a match for two.
enum { SPRITE_LEFT_PADDLE, SPRITE_RIGHT_PADDLE, SPRITE_BALL, SPRITE_SECOND_BALL, SPRITE_BUMPER };

enum { LEFT_SIDE, RIGHT_SIDE, SIDE_COUNT };

void pong_show_scores(const Standing *standing, View *view);

// Made by the build, from assets/pong/.
extern const Art pong_art;
extern const Look pong_modern_look, pong_classic_look;

#endif
