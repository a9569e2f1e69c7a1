# Makes the page one file. Each line like "@style" in index.html gives way to the files of that kind.
#
# A page opened from disk may not import modules, so they are joined into one, without their imports
# and comments. Their top-level names must therefore differ, and each import stands on one line.

function kind_of(name) {
    return name ~ /\.css$/ ? "@style" : name ~ /\.js$/ ? "@script" : "@wasm"
}

{ sub(/^ +/, "") }

FILENAME ~ /\.html$/ {
    printf "%s", $0 in parts ? parts[$0] : $0 "\n"
    next
}

kind_of(FILENAME) != "@wasm" {
    if (/^\/\*/) {
        is_in_comment = 1
    }
    if (is_in_comment) {
        is_in_comment = $0 !~ /\*\/$/
        next
    }
    if (/^(\/\/|import |$)/) {
        next
    }
    sub(/^export /, "")
}

{ parts[kind_of(FILENAME)] = parts[kind_of(FILENAME)] $0 "\n" }
