#!/bin/sh
# Prints the first block of code under a heading of docs/serve.md. Usage: recipe.sh HEADING
set -eu
awk -v heading="$1" '
    /^```/ { if (is_in_block && is_under) exit; is_in_block = !is_in_block; next }
    is_in_block && is_under { print }
    !is_in_block && sub(/^#+ /, "") { is_under = $0 == heading }
' "$(dirname "$0")/../../docs/serve.md" | grep .
