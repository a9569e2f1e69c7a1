# Fits a cartridge's C into ROM banks, of which the C knows nothing. It reads SDCC's assembly of
# every file and writes one file, with only the functions and data that the start-up code can reach.
#
# Usage: awk -v groups='GROUP ...' -v root=FOLDER/ -f banks.awk FILE.s ... FILE.asm ...
#
# Bank 0 is always there, and the others take turns. mk/rom.mk says what goes where. A call within
# a bank is a plain call. Any other, and a pointer to a function, goes through a stub in bank 0;
# src/ports/gb/banks.s does the rest. Of two definitions of a name, the first holds.

BEGIN {
    BANK_BYTES = 16384
    BANKS = 16
    group_count = split(groups, group_rules)
}

function fail(message) {
    print "banks.awk: " message > "/dev/stderr"
    exit 1
}

# ## Reading
#
# An item is a function, a constant or a variable. Items are numbered in the order of reading.
function add_item(name,    item, is_global) {
    is_global = (file, name) in is_exported
    item = ++item_count
    file_of[item] = file
    area_of[item] = area
    name_of[item] = name
    label_of[item] = is_global ? name : module "." name
    if (!is_global) {
        statics[file, name] = item
    } else if (!(name in globals)) {
        globals[name] = item
    }
    return item
}

function item_named(name, file) {
    return (file, name) in statics ? statics[file, name] : name in globals ? globals[name] : 0
}

function bytes_in_line(    operands) {
    if ($1 == ".ascii") {
        return length($0) - index($0, "\"") - 1
    }
    if ($1 ~ /^\.d[bw]$/) {
        return split($0, operands, ",") * ($1 == ".dw" ? 2 : 1)
    }
    if ($1 == ".ds" || $1 ~ /:$/) {
        return $2
    }
    if ($1 ~ /^(call|jp)$/ && $2 != "(hl)" || $1 == "ld" && /(bc|de|hl|sp), *#|\(#?\(?_/) {
        return 3
    }
    return $1 ~ /^(jr|ldh|bit|res|set|rlc?|rrc?|sla|sra|srl|swap)$/ || /#/ ? 2 : 1
}

FNR == 1 {
    file = index(FILENAME, root) == 1 ? substr(FILENAME, length(root) + 1) : FILENAME
    module = file
    gsub(/^.*\/(src|generated)\/|^src\/|\.asm$/, "", module)
    gsub(/[^A-Za-z0-9_]/, ".", module)
    item = 0
}

# Assembly files are linked as they are. What they use is where the search begins.
FILENAME ~ /\.s$/ {
    sub(/;.*/, "")
    if (match($0, /^_[a-z_]+/)) {
        globals[substr($0, 1, RLENGTH)] = 0
    } else if (match($0, /[ (]_[a-z_]+/)) {
        entries[substr($0, RSTART + 1, RLENGTH - 1)] = 1
    }
    next
}

# SDCC quotes each line of C in a comment.
/^;[^ ]*:[0-9]+: (static )?HOT / { is_next_hot = 1 }
/^; Function / { is_next_function = 1 }
/^;/ || NF == 0 || $1 ~ /^\.(module|optsdcc)$/ { next }
$1 == ".globl" { is_exported[file, $2] = 1; next }
$1 == ".area" { area = $2; next }
$2 == "=" { registers[$0] = 1; next }

/^_[A-Za-z0-9_]+:/ {
    item = add_item(substr($1, 1, index($1, ":") - 1))
    is_function[item] = is_next_function
    is_hot[item] = is_next_hot
    has_hot[file] += is_next_hot
    is_next_function = is_next_hot = 0
    next
}

area == "_GSINIT" { fail(file " has a static variable with a first value inside a function") }

{
    lines[item, ++line_count[item]] = $0
    bytes[item] += bytes_in_line()
}

# ## Following references
#
# Cuts a line into `before`, `symbol` and `after`. Returns false if it names nothing.
function split_at_symbol(line) {
    if (line ~ /^\t\.ascii/ || !match(line, /_[A-Za-z0-9_]+/)) {
        return 0
    }
    before = substr(line, 1, RSTART - 1)
    symbol = substr(line, RSTART, RLENGTH)
    after = substr(line, RSTART + RLENGTH)
    return 1
}

function is_call(line) {
    return line ~ /^\t(call|jp|jr)\t/
}

function find_used(    queue, count, next_up, name, item, i, line, other) {
    for (name in entries) {
        if ((item = item_named(name)) != 0) {
            is_used[queue[++count] = item] = is_hot[item] = 1
        }
    }
    for (next_up = 1; next_up <= count; next_up++) {
        item = queue[next_up]
        for (i = 1; i <= line_count[item]; i++) {
            for (line = lines[item, i]; split_at_symbol(line); line = after) {
                other = item_named(symbol, file_of[item])
                if (is_call(line) && (file_of[item], symbol) in statics) {
                    static_callees[item] = static_callees[item] " " other
                }
                if (other != 0 && !is_used[other]) {
                    is_used[queue[++count] = other] = 1
                }
            }
        }
        # A variable's first value is an item of its own.
        if ((other = item_named("__xinit_" name_of[item], file_of[item])) != 0) {
            is_used[queue[++count] = other] = 1
        }
    }
}

function spread_heat(item,    callees, i) {
    for (i = split(static_callees[item], callees); i > 0; i--) {
        if (!is_hot[callees[i]]) {
            is_hot[callees[i]] = 1
            spread_heat(callees[i])
        }
    }
}

# ## Placing
#
# A group is CODE=CONSTANTS, two patterns for an item's "FILE:NAME". The first that matches holds,
# and the first group is bank 0. Every bank of a group begins with a copy of its constants.
function group_of(item,    group, patterns) {
    for (group = 1; group <= group_count; group++) {
        split(group_rules[group], patterns, "=")
        if ((file_of[item] ":" name_of[item]) ~ patterns[is_function[item] ? 1 : 2]) {
            return is_hot[item] && group != 2 ? 1 : group
        }
    }
    return 1
}

function open_bank(group) {
    if (++last_bank == BANKS) {
        fail("the code needs more than " BANKS " banks")
    }
    group_in[last_bank] = group
    room = BANK_BYTES - constant_bytes[group]
}

# Hot functions go first, and then the rest of their files.
function heat_of(item) {
    return is_hot[item] ? 2 : has_hot[file_of[item]] > 0
}

function place_group(group,    heat, item) {
    open_bank(group)
    first_bank[group] = last_bank
    for (heat = 2; heat >= 0; heat--) {
        for (item = 1; item <= item_count; item++) {
            if (groups_of[item] == group && is_function[item] && heat_of(item) == heat) {
                if (bytes[item] > room) {
                    open_bank(group)
                }
                room -= bytes[item]
                bank_of[item] = last_bank
            }
        }
    }
}

function place(    item, group) {
    for (item = 1; item <= item_count; item++) {
        if (is_used[item] && is_hot[item]) {
            spread_heat(item)
        }
    }
    for (item = 1; item <= item_count; item++) {
        if (is_used[item] && area_of[item] == "_CODE") {
            groups_of[item] = group_of(item)
            constant_bytes[groups_of[item]] += is_function[item] ? 0 : bytes[item]
        }
    }
    for (group = 2; group <= group_count; group++) {
        place_group(group)
    }
}

# ## Writing
function reference(item, other, line) {
    if (bank_of[other] == 0 || is_call(line) && bank_of[other] == bank_of[item]) {
        return label_of[other]
    }
    has_stub[other] = 1
    return "stub." label_of[other]
}

function write_item(item, has_label,    i, line, text, other) {
    if (has_label) {
        print label_of[item] ":: ; " file_of[item]
    }
    for (i = 1; i <= line_count[item]; i++) {
        text = ""
        for (line = lines[item, i]; split_at_symbol(line); line = after) {
            other = item_named(symbol, file_of[item])
            text = text before (other != 0 ? reference(item, other, line) : symbol)
        }
        print text line
    }
}

function write_bank(bank,    item, group) {
    printf "\t.area _CODE_%X\n", bank
    group = group_in[bank]
    for (item = 1; bank <= last_bank && item <= item_count; item++) {
        if (groups_of[item] == group && !is_function[item]) {
            write_item(item, bank == first_bank[group])
        }
    }
    for (item = 1; item <= item_count; item++) {
        if (bank_of[item] == bank) {
            write_item(item, 1)
        }
    }
}

END {
    find_used()
    place()
    for (line in registers) {
        print line
    }
    for (item = 1; item <= item_count; item++) {
        if (is_used[item] && groups_of[item] <= 1) {
            print "\t.area " area_of[item]
            write_item(item, 1)
        }
    }
    for (bank = 1; bank < BANKS; bank++) {
        write_bank(bank)
    }
    print "\t.area _HOME"
    for (item = 1; item <= item_count; item++) {
        if (item in has_stub) {
            printf "stub.%s::\n\tld\thl, #%s\n\tjp\tenter_bank_%d\n", label_of[item], label_of[item], bank_of[item]
        }
    }
}
