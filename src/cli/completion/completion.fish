# Completion of karst for fish, which asks karst itself what may come next.
function __karst_offers
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    set -l last (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    command $program completion fish -- $words[2..-1] "$last" 2>/dev/null
end
complete --command karst --no-files --arguments '(__karst_offers | string match --invert -- :files)'
complete --command karst --condition 'contains -- :files (__karst_offers)' --force-files
