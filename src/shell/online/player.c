// Who a player is on a server: their name, and the devices that are theirs.
#include "base/reader.h"
#include "shell/online/screens.h"
#include "shell/screens/screens.h"

static Client *const client = &online.client;
static const Profile *const profile = &online.client.profile;

// ## Asking
void player_ask(uint8_t kind, const char *text) {
    online.profiles = client->profiles;
    online.awaits_profile = true;
    client_ask(client, (Query){.kind = kind}, slice_trim(slice_of(text)));
}

bool player_is_answered(void) {
    if (!online.awaits_profile || client->profiles == online.profiles) {
        return false;
    }
    online.awaits_profile = false;
    if (profile->refusal[0] != '\0') {
        online_refuse_form(profile->refusal);
        return false;
    }
    text_set(&online.problem, "");
    if (profile->link_code[0] != '\0') {
        return false;
    }
    online.network->remember(profile->name);
    if (online.network->knows_host) {
        entries_offer_all();
    }
    return true;
}

// ## Devices
static void give_code(uint8_t index) {
    (void)index;
    player_ask(QUERY_LINK, online.link_code.chars);
}

static void second_device_page(void) {
    hall_write_heading("Use a code");
    online_line("On your other device, choose Your name, and then Add a device.");
    if (profile->player != 0) {
        online_line("What you have entered as %s goes to that player.", profile->name);
    }
    menu_field("Its code", &online.link_code);
    menu_button("Done", give_code, 0);
    menu_button("Back", hall_choose, 0);
}

static void choose_second_device(uint8_t index) {
    (void)index;
    text_set(&online.link_code, "");
    hall_show(second_device_page, NULL);
}

// A new link brings a new profile, without the code. A server that has been restarted has lost it
// too.
static uint32_t welcome_of_code;
static bool is_code_used;

static void first_device_page(void) {
    enum { HALF = LINK_CODE_LENGTH / 2 };
    const char *code = profile->link_code;
    hall_write_heading("Add a device");
    is_code_used |= welcome_of_code != 0 && !online.awaits_profile && profile->has_new_device;
    if (is_code_used) {
        online_line("The other device is now yours too");
        menu_button("Back", hall_choose, 0);
        return;
    }
    if (client->is_welcomed && welcome_of_code != client->welcomes) {
        welcome_of_code = client->welcomes;
        player_ask(QUERY_LINK_CODE, "");
    }
    online_line("On the other device, choose Use a code, and type:");
    if (slice_of(code).length == LINK_CODE_LENGTH && !online.awaits_profile) {
        online_line("Code\t%S %s", (Slice){code, HALF}, &code[HALF]);
    }
    online_line("It works once, for %u minutes. Whoever types it can play as you.",
                LINK_CODE_MINUTES);
    menu_button("Back", hall_choose, 0);
}

static void choose_first_device(uint8_t index) {
    (void)index;
    welcome_of_code = 0;
    is_code_used = false;
    hall_show(first_device_page, NULL);
}

// ## The name
void first_name_page(void) {
    hall_write_heading("Welcome");
    online_line("Choose the name that is yours on this server");
    menu_field("Your name", &online.name);
    menu_button("Done", name_take, 0);
    online_line("Do you play here on another device?");
    menu_button("Use a code", choose_second_device, 0);
}

static void player_page(void) {
    hall_write_heading("Your name");
    menu_field("Your name", &online.name);
    menu_button("Change it", name_take, 0);
    if (online.joining.role == ROLE_GUEST) {
        menu_paragraphs(
            "A guest enters no table, and nothing of theirs is kept.\n"
            "For that, come with an ssh key, or a browser that has room to store a secret.");
    } else {
        online_line("This device is your key: there is no password.");
        menu_button("Add a device", choose_first_device, 0);
        menu_button("Use a code", choose_second_device, 0);
    }
    menu_button("Back", hall_choose, 0);
}

void player_choose(uint8_t index) {
    (void)index;
    text_set(&online.name, profile->name);
    hall_show(player_page, NULL);
}
