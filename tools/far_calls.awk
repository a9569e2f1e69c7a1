# Lets code in a ROM bank be called from anywhere. It reads SDCC's assembly of one file twice, and
# for each function that another file could call, it puts a stub in bank 0 under the function's
# name. src/ports/gb/banks.s does the rest. Constants go to bank 0 too, where pointers to them
# always hold, unless a rule names their bank: the first whose pattern matches the name holds.
#
# Usage: awk -v bank=N -v rules='PATTERN=BANK ...' -f far_calls.awk FILE.asm FILE.asm

function area_of_constant(name,    count, words, i) {
    count = split(rules, words, /[ =]/)
    for (i = 1; i < count; i += 2) {
        if (name ~ words[i]) {
            return words[i + 1] == 0 ? "_HOME" : "_CODE_" words[i + 1]
        }
    }
    return "_HOME"
}

function symbol_in(text) {
    return match(text, /_[A-Za-z0-9_]+/) ? substr(text, RSTART, RLENGTH) : ""
}

function is_direct_call() {
    return $1 == "call" || $1 == "jp" || $1 == "jr"
}

NR == FNR {
    if ($1 == ";" && $2 == "Function") {
        is_function["_" $3] = 1
    } else if ($0 ~ /^_[A-Za-z0-9_]+::/ || ($0 ~ /^\t/ && $1 != ".globl" && !is_direct_call())) {
        escapes[symbol_in($0)] = 1
    }
    next
}

$1 == ".area" {
    is_code = $2 ~ /^_CODE/
}

is_code && /^_[A-Za-z0-9_]+:/ {
    print "\t.area " (symbol_in($0) in is_function ? "_CODE_" bank : area_of_constant(symbol_in($0)))
}

{
    name = symbol_in($0)
    if ((name in is_function) && (name in escapes) && ($0 ~ /^_/ || is_direct_call())) {
        if ($0 ~ /^_/) {
            stubs = stubs $0 "\n\tld\thl, #far" name "\n\tjp\tenter_bank_" bank "\n"
        }
        sub(name, "far" name)
    }
    print
}

END {
    printf "\t.area _HOME\n%s", stubs
}
