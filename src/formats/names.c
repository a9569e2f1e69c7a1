#include "formats/names.h"

const char *const seat_words[4] = {"p1", "p2", "p3", "p4"};

const Option player_option = {.max = PLAYER_STRONGEST, .words = player_words};
const Option any_player_option = {.max = PLAYER_NONE, .words = player_words};

// In the order of the pad's bits.
static const char *const pad_letters[] = {"R", "L", "U", "D", "A", "B"};
enum { PAD_LETTERS = sizeof pad_letters / sizeof *pad_letters };

const Game *find_game(Slice name) {
    for (const Game *const *game = games; *game != NULL; game++) {
        if (slice_is(name, (*game)->name) || ((*game)->alias && slice_is(name, (*game)->alias))) {
            return *game;
        }
    }
    return NULL;
}

const Mode *find_mode(const Game *game, Slice name) {
    for (uint8_t i = 0; i < game->mode_count; i++) {
        if (slice_is(name, game->modes[i]->name)) {
            return game->modes[i];
        }
    }
    return NULL;
}

const Option *find_option(const Option *options, uint8_t count, Slice name) {
    for (uint8_t i = 0; i < count; i++) {
        if (slice_is(name, options[i].name)) {
            return &options[i];
        }
    }
    return NULL;
}

static bool read_word(const char *const *words, uint16_t max, Slice text, uint16_t *value) {
    for (uint16_t i = 0; i <= max; i++) {
        if (slice_is(text, words[i])) {
            *value = i;
            return true;
        }
    }
    return false;
}

static uint16_t lowest_number(const Option *option) {
    return option->zero_word != NULL && option->min == 0 ? 1 : option->min;
}

bool option_read(const Option *option, Slice text, uint16_t *value) {
    static const char *const switches[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    if (option->words == switch_words && read_word(switches, 7, text, value)) {
        *value %= 2;
        return true;
    }
    if (option->words != NULL) {
        return read_word(option->words, option->max, text, value);
    }
    uint32_t number = 0;
    if (option->zero_word != NULL && slice_is(text, option->zero_word)) {
        *value = 0;
        return true;
    }
    if (!slice_number(text, 10, &number) || number < lowest_number(option) ||
        number > option->max) {
        return false;
    }
    *value = (uint16_t)number;
    return true;
}

void option_write(const Option *option, uint16_t value, Writer *writer) {
    if (option->words != NULL) {
        write_text(writer, "%s", option->words[value]);
    } else if (option->zero_word != NULL && value == 0) {
        write_text(writer, "%s", option->zero_word);
    } else {
        write_text(writer, "%u", value);
    }
}

static void write_listed(Writer *writer, const char *word, bool is_first, bool is_last) {
    write_text(writer, "%s%s", is_first ? "" : is_last ? " or " : ", ", word);
}

void option_write_allowed(const Option *option, Writer *writer) {
    if (option->words == NULL) {
        write_text(writer, "a number from %u to %u", lowest_number(option), option->max);
        if (option->zero_word != NULL) {
            write_text(writer, ", or %s", option->zero_word);
        }
        return;
    }
    for (uint16_t i = 0; i <= option->max; i++) {
        write_listed(writer, option->words[i], i == 0, i == option->max);
    }
}

void games_write_names(Writer *writer) {
    for (uint8_t i = 0; games[i] != NULL; i++) {
        write_listed(writer, games[i]->name, i == 0, games[i + 1] == NULL);
    }
}

void modes_write_names(const Game *game, Writer *writer) {
    for (uint8_t i = 0; i < game->mode_count; i++) {
        write_listed(writer, game->modes[i]->name, i == 0, i + 1 == game->mode_count);
    }
}

bool pad_read(Slice text, uint8_t *pad) {
    *pad = 0;
    if (slice_is(text, "-")) {
        return true;
    }
    for (uint32_t i = 0; i < text.length; i++) {
        uint16_t bit;
        if (!read_word(pad_letters, PAD_LETTERS - 1, (Slice){&text.at[i], 1}, &bit)) {
            return false;
        }
        *pad |= (uint8_t)(1 << bit);
    }
    return text.length > 0;
}

void pad_write(uint8_t pad, Writer *writer) {
    write_text(writer, pad == 0 ? "-" : "");
    for (uint8_t bit = 0; bit < PAD_LETTERS; bit++) {
        if (pad & (1 << bit)) {
            write_text(writer, pad_letters[bit]);
        }
    }
}
