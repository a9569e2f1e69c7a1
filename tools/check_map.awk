# Fails if a cartridge's code or variables do not fit, which SDCC's linker would let pass.
#
# Usage: awk -f check_map.awk FILE.noi

function number(hex,    value, i) {
    for (i = 3; i <= length(hex); i++) {
        value = value * 16 + index("0123456789ABCDEF", toupper(substr(hex, i, 1))) - 1
    }
    return value
}

$2 ~ /^s__/ { start[substr($2, 3)] = number($3) }
$2 ~ /^l__/ { size[substr($2, 3)] = number($3) }

END {
    STACK = 384 # the cartridge tests see 236 bytes in use, and fail at this many
    for (area in size) {
        address = start[area] % 65536
        is_ram = address >= 49152
        limit = is_ram ? 57344 - STACK : area ~ /^_CODE_/ ? 32768 : 16384
        if (address + size[area] > limit) {
            printf "%s: %s overflows by %d bytes, in %s\n", FILENAME, is_ram ? "RAM" : "ROM",
                address + size[area] - limit, area > "/dev/stderr"
            status = 1
        }
    }
    exit status
}
