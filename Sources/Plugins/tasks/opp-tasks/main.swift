import Commands

Subcommand.main { words in
    try Subcommand.dispatch(plugin: words, [.add, .list, .sync, .remove], web: SettingsCard.answer)
}
