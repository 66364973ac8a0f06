#!/usr/bin/env bash
# Plays a game between two levels, then follows a live analysis. Needs curl and jq.
# WUZI_URL names the server, and WUZI_KEY its key if it has one.
set -euo pipefail

# curl waits out a 503 or a 429 for as long as its Retry-After says.
post() {
    curl --silent --show-error --fail --no-buffer --retry 5 \
        ${WUZI_KEY:+--header "Authorization: Bearer $WUZI_KEY"} \
        --data "$2" "${WUZI_URL:-http://127.0.0.1:8080}/v1/$1"
}

moves=()
levels=(6 3)
while true; do
    reply=$(post analyze "{\"position\": {\"moves\": \"${moves[*]-}\"}, \"search\": {\"level\": ${levels[${#moves[@]} % 2]}}}")
    [ "$(jq -r .status <<<"$reply")" = ongoing ] || break
    moves+=("$(jq -r .best_move.point <<<"$reply")")
done
echo "${moves[*]}"
jq -r '"winner: \(.winner // "none")"' <<<"$reply"

post analyze/stream "{\"position\": {\"moves\": \"${moves[*]:0:4}\"}, \"search\": {\"time_ms\": 300}}" |
    while read -r field value; do
        case $field in
        event:) event=$value ;;
        data:) jq -r --arg event "$event" '"\($event): \(.detail // "depth \(.stats.depth), \(.best_move.point)")"' <<<"$value" ;;
        esac
    done
