# shellcheck shell=bash
_opp() {
    local word partial
    COMPREPLY=()
    # Without the quotes and backslashes that have been typed.
    partial=${COMP_WORDS[COMP_CWORD]#[\"\']}
    while IFS=$'\t' read -r word _; do
        [[ ${COMP_WORDS[COMP_CWORD]} == \'* ]] && word=${word//\'/\'\\\'\'}
        [[ ${COMP_WORDS[COMP_CWORD]} == \"* ]] && word=${word//\\/\\\\} word=${word//\"/\\\"} word=${word//\$/\\\$} word=${word//\`/\\\`}
        [[ ${COMP_WORDS[COMP_CWORD]} == [\"\']* ]] || printf -v word %q "$word"
        COMPREPLY+=("$word")
    done < <(opp --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "${partial//\\/}" 2>/dev/null)
}
complete -o default -F _opp opp
