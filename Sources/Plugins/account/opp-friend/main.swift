import Commands

Subcommand.main { words in try Subcommand.dispatch(plugin: words, [.list, .invite, .accept, .share, .done, .remove]) }
