import Commands

Subcommand.main(Subcommand.dispatch)
