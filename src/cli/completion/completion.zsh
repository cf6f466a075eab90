#compdef karst
# Completion of karst for zsh, which asks karst itself what may come next.
_karst() {
    local -a offers=(${(f)"$(${~words[1]} completion zsh -- "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
    if [[ $offers == :files ]]; then
        compset -P '--*='
        _files
    else
        offers=(${offers/$'\t'/:})
        _describe karst offers
    fi
}
if [[ $funcstack[1] == _karst ]]; then
    _karst "$@"
else
    compdef _karst karst
fi
