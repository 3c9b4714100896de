import Commands

Subcommand.main { words in
    try Subcommand.dispatch(
        plugin: words, [.list, .show, .send, .retry, .save, .delete, .count, .contacts], web: Tab.answer)
}
