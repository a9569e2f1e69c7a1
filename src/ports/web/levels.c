// The page reads one level at a time. Then it may show that one, play it or list it.
#include "ports/web/levels.h"

#include "base/memory.h"
#include "formats/level_text.h"
#include "ports/web/describe.h"
#include "ports/web/page.h"
#include "ports/web/stored.h"

enum { MAX_HELD = 400, MAX_LISTED = 100, MAX_CAMPAIGNS = 8 };

typedef struct {
    char name[LEVEL_NAME_CAPACITY];
    const Level *levels[MAX_LISTED];
    Campaign campaign;
} List;

static Level *last_read, *trial;
static char last_text[LEVEL_TEXT_CAPACITY];

static Level *held[MAX_HELD];
static uint32_t held_count;

// The first has the levels that belong to no campaign.
static List lists[1 + MAX_CAMPAIGNS];
static uint8_t campaign_count;

const Level *levels_user_level(uint8_t index) {
    return index < lists[0].campaign.level_count ? lists[0].levels[index] : NULL;
}

const Campaign *levels_user_campaign(uint8_t index) {
    return index < campaign_count ? &lists[1 + index].campaign : NULL;
}

Slice levels_text_of(const Level *level) {
    Writer writer = WRITER_FOR(last_text);
    level_write(level, &writer);
    return writer_text(&writer);
}

const Level *levels_hold(const Level *level) {
    if (level == NULL) {
        return NULL;
    }
    uint32_t checksum = level_checksum(level);
    for (uint32_t i = 0; i < held_count; i++) {
        if (strings_equal(held[i]->name, level->name) &&
            strings_equal(held[i]->hint != NULL ? held[i]->hint : "",
                          level->hint != NULL ? level->hint : "") &&
            level_checksum(held[i]) == checksum) {
            return held[i];
        }
    }
    if (held_count == MAX_HELD || (held[held_count] = level_copy(level)) == NULL) {
        return level;
    }
    return held[held_count++];
}

// ## Reading
const char *web_read_level(const char *text, uint32_t length, const char *name) {
    Fault fault;
    LevelReport report;
    memory_free(last_read);
    last_read = level_read((Slice){text, length}, slice_of(name), &report, &fault);
    return last_read != NULL ? describe_level(last_read, &report) : describe_refusal(&fault);
}

// ## Listing
void web_clear_levels(void) {
    campaign_count = 0;
    lists[0].campaign.level_count = 0;
}

// The levels that are listed after this are the campaign's.
bool web_list_campaign(const char *name) {
    if (campaign_count == MAX_CAMPAIGNS) {
        return false;
    }
    List *list = &lists[++campaign_count];
    write_text(&WRITER_FOR(list->name), "%S", slice_of(name));
    list->campaign = (Campaign){list->name, list->name, list->levels, 0};
    return true;
}

bool web_list_level(void) {
    List *list = &lists[campaign_count];
    const Level *level = levels_hold(last_read);
    if (list->campaign.level_count == MAX_LISTED || level == last_read) {
        return false;
    }
    list->levels[list->campaign.level_count++] = level;
    return true;
}

// ## Playing
//
// Takes the first mode that plays a level as part of a campaign, or by itself, with a person in its
// first seat. Returns NULL, or why there is none.
static const char *set_up(Setup *setup, const Level *level, bool is_campaign) {
    const char *why = "no game here takes a level";
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            const Mode *mode = (*game)->modes[i];
            if (mode->takes_level && (mode->level_name != NULL) == is_campaign) {
                setup_defaults(setup, *game, mode);
                settings_recall(setup);
                setup->players[0] = PLAYER_HUMAN;
                setup->level = level;
                why = setup_validate(setup);
                if (why == NULL) {
                    return NULL;
                }
            }
        }
    }
    return why;
}

bool levels_is_trial(void) {
    return trial != NULL && shell_match() != NULL && shell_match()->setup.level == trial;
}

// The editor tries many levels, so each takes the place of the last.
static const Level *hold_for_trial(void) {
    memory_free(trial);
    return trial = level_copy(last_read);
}

const char *web_play_level(bool is_trial) {
    shell_close();
    const Level *level = is_trial ? hold_for_trial() : levels_hold(last_read);
    if (level == last_read) {
        return "too many levels have been opened; reload the page to go on";
    }
    // A level with a goal is played for its stars.
    Setup setup;
    const char *why = set_up(&setup, level, level->goal > 0);
    if (why == NULL) {
        setup.values[0] = level->goal > 0 ? 1 : setup.values[0];

        shell_play(&setup, NULL, false);
    }
    return why;
}

const char *web_play_campaign(uint8_t index) {
    const Campaign *campaign = levels_user_campaign(index);
    Setup setup;
    const char *why = set_up(&setup, campaign->levels[0], true);
    if (why == NULL) {
        setup.values[0] = shell_furthest_level(&setup, campaign);
        setup.level = campaign->levels[setup.values[0] - 1];
        why = setup_validate(&setup);
    }
    if (why == NULL) {
        shell_play(&setup, campaign, false);
    }
    return why;
}
