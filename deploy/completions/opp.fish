function __opp_complete
    set -l partial (commandline -ct | string unescape)
    set -l found (opp --complete (commandline -opc)[2..] "$partial" 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c opp -f -a '(__opp_complete)'
