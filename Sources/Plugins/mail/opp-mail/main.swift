import Commands

Subcommand.main { words in
    try Subcommand.dispatch(
        plugin: words, [.show, .reply, .delete, .undo, .unsubscribe, .remind, .setUp, .reset, .view], web: Tab.answer)
}
