import Commands

Subcommand.main { words in try Subcommand.dispatch(plugin: words, [.list, .remove, .pair]) }
