import Commands

Subcommand.main { words in
    try Subcommand.dispatch(plugin: words, [.show, .reply, .delete, .setUp, .reset, .view], web: Tab.answer)
}
