// The user's levels and campaigns, ready to play. `library.js` stores them, and lists them here.
#include "ports/web/levels.h"

#include "base/memory.h"
#include "ports/web/describe.h"
#include "ports/web/page.h"
#include "ports/web/storage.h"

// Of levels, and of campaigns. The menus count them in a byte.
enum { MAX_LISTED = 200 };

typedef struct List {
    struct List *next;
    Campaign campaign;
    char id[sizeof "12345678"];
    char name[LEVEL_NAME_CAPACITY];
    const Level *levels[MAX_LISTED];
} List;

// What the shell has, and what is being listed to take its place. In each, the first list has the
// levels that belong to no campaign.
static List *listed, *coming;

const Level *levels_user_level(uint8_t index) {
    return index < listed->campaign.level_count ? listed->levels[index] : NULL;
}

const Campaign *levels_user_campaign(uint8_t index) {
    const List *list = listed->next;
    for (; list != NULL && index > 0; index--) {
        list = list->next;
    }
    return list != NULL ? &list->campaign : NULL;
}

const char *web_read_level(const char *text, uint32_t length, const char *name) {
    ParseError error;
    LevelReport report = {0};
    Level *level = level_read((Slice){text, length}, slice_of(name), &report, &error);
    const char *reading =
        level != NULL ? describe_level(level, &report) : describe_refusal(&error, &report);
    memory_free(level);
    return reading;
}

// ## Listing
static List *list_new(const char *id, const char *name) {
    List *list = needed(memory_resize(NULL, sizeof *list));
    *list = (List){.campaign = {.id = list->id, .name = list->name, .levels = list->levels}};
    write_text(&WRITER_FOR(list->id), "%s", id);
    write_text(&WRITER_FOR(list->name), "%S", slice_of(name));
    return list;
}

// Finds or adds a list among those to come. Returns NULL if there are too many.
static List *list_for(const char *id, const char *name) {
    List *list = coming = coming != NULL ? coming : list_new("", "");
    for (uint8_t count = 0; !strings_equal(list->id, id); count++) {
        if (count == MAX_LISTED) {
            return NULL;
        }
        list = list->next = list->next != NULL ? list->next : list_new(id, name);
    }
    return list;
}

bool web_list_level(const char *text, uint32_t length, const char *name, const char *campaign_id) {
    Level *level = level_read((Slice){text, length}, slice_of(name), NULL, &(ParseError){0});
    List *list = level != NULL ? list_for(campaign_id, name) : NULL;
    bool has_room = list != NULL && list->campaign.level_count < MAX_LISTED;
    if (has_room) {
        list->levels[list->campaign.level_count++] = level;
    } else {
        memory_free(level);
    }
    return has_room;
}

void web_finish_listing(void) {
    List *old = listed;
    listed = list_for("", "");
    coming = NULL;
    shell_levels_changed();
    while (old != NULL) {
        List *next = old->next;
        while (old->campaign.level_count > 0) {
            memory_free(old->levels[--old->campaign.level_count]);
        }
        memory_free(old);
        old = next;
    }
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

const char *web_play_level(const char *text, uint32_t length, const char *name, bool is_trial) {
    ParseError error;
    Level *level = level_read((Slice){text, length}, slice_of(name), NULL, &error);
    if (level == NULL) {
        return error_text(&error);
    }
    // A level with a goal is played for its stars.
    Plan plan = {.is_trial = is_trial};
    const char *why = set_up(&plan.setup, level, level->goal > 0);
    if (why == NULL) {
        plan.setup.values[0] = level->goal > 0 ? 1 : plan.setup.values[0];
        shell_play(&plan);
    }
    memory_free(level);
    return why;
}

const char *web_play_campaign(const char *id) {
    const List *list = listed->next;
    while (list != NULL && !strings_equal(list->id, id)) {
        list = list->next;
    }
    if (list == NULL) {
        return "the menus have no room for it; delete another campaign";
    }
    Plan plan = {.campaign = &list->campaign};
    const char *why = set_up(&plan.setup, list->levels[0], true);
    if (why == NULL) {
        progress_catch_up(&plan);
        shell_play(&plan);
    }
    return why;
}
