import Commands

Subcommand.main { words in
    try Subcommand.dispatch(
        plugin: words, [.signUp, .logIn, .logOut, .status, .devices, .revoke, .edit, .feed, .export, .delete],
        web: Tab.answer)
}
