import Commands

Subcommand.main { words in try Subcommand.dispatch(plugin: words, [.events], web: Tab.answer) }
