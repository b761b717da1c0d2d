#!/usr/bin/env bash
# Installs what is missing, builds an optimised build/gridray, and shows its three jobs.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need_build_tools
echo "Building $build/gridray"
compile "$build" -DCMAKE_BUILD_TYPE=Release >/dev/null

# Takes a question and the command that answers it. The board comes on standard input.
show() {
    local board
    board=$(cat)
    printf '\n== %s\n\n%s\n\n$ gridray %s\n' "$1" "$board" "$2"
    "$build/gridray" "$2" <<<"$board"
}

show "Does the beam light every target (*), by way of mirrors and portals?" trace <<'BOARD'
> . * . \ . .
. . . . 1 @ .
. 1 . . . . .
. \ . * . . *
BOARD

show "How must the triangles (A) turn, for the ball to roll from R into H?" solve <<'BOARD'
rules: all-used
R>  .   A^? .
.   .   .   .
A>? .   A<? .
A^? .   .   H<
BOARD

show "What is the shortest way from S to G?" route <<'BOARD'
S...X.....
XXX.X.XXX.
....X.X...
.XXXX.X.XX
......X..G
BOARD
