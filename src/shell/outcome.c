// What a game leaves behind: its recording, and its place in a table.
//
// However a game is left, `outcome_keep` runs, and stores what is still owed. If there was no time
// to ask for initials, the score goes under the last ones.
#include "shell/state.h"

static bool has_person(const Setup *setup) {
    return setup->players[0] == PLAYER_HUMAN || setup->players[1] == PLAYER_HUMAN;
}

static void copy_initials(char *to, const char *from) {
    for (uint8_t i = 0; i <= INITIALS; i++) {
        to[i] = from[i];
    }
}

void outcome_begin(void) {
    shell.owes_outcome = has_person(&shell.play.setup);
    copy_initials(shell.outcome.score.initials, shell_settings.initials);
    shell.is_recording = shell.port->record_start != NULL;
    if (shell.is_recording) {
        shell.port->record_start(&shell.play);
    }
}

bool outcome_is_a_loss(void) {
    uint8_t result = shell.play.state.standing.result;
    if (result != RESULT_P1 && result != RESULT_P2) {
        return result == RESULT_LOST;
    }
    uint8_t winner = result - RESULT_P1;
    if (shell.driver != NULL) {
        return winner != shell.driver->side;
    }
    return has_person(&shell.play.setup) && shell.play.setup.players[winner] != PLAYER_HUMAN;
}

// Works out the outcome and its rank, and returns whether it would change its table.
static bool sum_up(void) {
    const Setup *setup = &shell.play.setup;
    const Standing *standing = &shell.play.state.standing;
    if (shell.is_recording) {
        shell.is_recording = false;
        shell.port->record_end(&shell.play);
    }
    shell.rank = TABLE_ROWS;
    if (!shell.owes_outcome) {
        return false;
    }
    Outcome *outcome = &shell.outcome;
    bool is_decided = standing->result == RESULT_P1 || standing->result == RESULT_P2;
    bool counts = is_decided && table_rival(setup) != PLAYER_HUMAN;
    outcome->lost = counts && outcome_is_a_loss();
    outcome->won = counts && !outcome->lost;
    outcome->score.points = standing->record;
    Table table;
    shell.port->read_table(setup, &table);
    shell.rank = table_rank(&table, standing->record);
    return counts || shell.rank < TABLE_ROWS;
}

void outcome_keep(void) {
    if (sum_up()) {
        shell.could_not_keep = !shell.port->keep_outcome(&shell.play.setup, &shell.outcome);
    }
    shell.owes_outcome = false;
}

static void show_result(void) {
    outcome_keep();
    shell_enter(SCREEN_RESULT);
}

void outcome_judge(void) {
    sum_up();
    if (shell.rank == TABLE_ROWS) {
        show_result();
        return;
    }
    shell_view.caret = 0;
    shell.is_dialling = shell.port->has_pad_only;
    shell.held_frames = 0;
    shell.typed_letters = 0;
    shell_enter(SCREEN_INITIALS);
}

// ## Initials
static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
enum { LETTERS = sizeof alphabet - 1 };

static uint8_t find_letter(char letter) {
    uint8_t index = 0;
    while (index < LETTERS && alphabet[index] != letter) {
        index++;
    }
    return index;
}

static void dial(char *letter, bool forward) {
    uint8_t index = (uint8_t)(find_letter(*letter) + (forward ? 1 : LETTERS - 1));
    *letter = alphabet[index < LETTERS ? index : index - LETTERS];
    shell.is_dialling = true;
}

// The first letter that is typed replaces all three.
static void type(char *initials, char typed) {
    uint8_t count = shell.typed_letters;
    char letter = typed >= 'a' && typed <= 'z' ? (char)(typed - 'a' + 'A') : typed;
    if (typed == '\b') {
        count = count > 0 ? count - 1 : 0;
    } else if (count < INITIALS && find_letter(letter) < LETTERS) {
        initials[count++] = letter;
    } else {
        return;
    }
    for (uint8_t i = count; i < INITIALS; i++) {
        initials[i] = '-';
    }
    shell.typed_letters = count;
    shell.is_dialling = false;
    shell_view.caret = count < INITIALS ? count : INITIALS - 1;
}

// For someone who dials, A means the next letter. For someone who types, it means done.
void outcome_enter_initials(uint8_t pressed, char typed) {
    char *initials = shell.outcome.score.initials;
    bool is_on_last = shell_view.caret == INITIALS - 1;
    if ((pressed & PAD_START) || ((pressed & PAD_A) && (is_on_last || !shell.is_dialling))) {
        copy_initials(shell_settings.initials, initials);
        shell.has_unkept_settings = true;
        shell_sound(SOUND_CHOOSE);
        show_result();
        return;
    }
    if (typed != 0) {
        type(initials, typed);
    } else if (pressed & (PAD_UP | PAD_DOWN)) {
        dial(&initials[shell_view.caret], (pressed & PAD_UP) != 0);
    } else if ((pressed & (PAD_RIGHT | PAD_A)) && !is_on_last) {
        shell_view.caret++;
    } else if ((pressed & (PAD_LEFT | PAD_B)) && shell_view.caret > 0) {
        shell_view.caret--;
    }
    shell_sound(SOUND_MOVE);
    shell_rewrite();
}
