import Daemon

Program.run { try Subcommand.dispatch(Array(CommandLine.arguments.dropFirst())) }
