import Commands

Subcommand.main { words in
    try Subcommand.dispatch(
        plugin: words, [.list, .show, .send, .retry, .save, .delete, .remind, .count, .contacts], web: Tab.answer)
}
