import Bus
import Daemon
import EventLoop
import HTTPServer
import Linux
import SQLite
import Settings
import Systemd
import Text

let usage = Usage(
    "server", summary: "Keeps accounts, syncs their devices, passes on what friends share, and serves the website",
    flags: [
        .init("--listen HOST:PORT", "where to serve plain HTTP, for a proxy that adds TLS (default: 127.0.0.1:8678)"),
        .init("--data DIR", "the folder of its database, and of its settings in the file \"config\""),
        .init("--signup open|closed", "say whether new accounts can be made, and stop"),
        .init(
            "--reset-password EMAIL", "set that account's password from standard input, sign its devices out, and stop"),
    ], examples: ["server --listen 127.0.0.1:8678 --data /var/lib/opportunity"])

Program.run(usage) { arguments in
    guard let folder = arguments["--data"].map(Environment.absolute) else { throw arguments.wrong("--data is missing") }
    let address = try arguments.value("--listen", HostAndPort.init) ?? HostAndPort("127.0.0.1:8678")
    try Files.makeFolder(folder)
    if let state = try arguments.value("--signup", Policy.Signup.init(typed:)) {
        try Policy.set(state, in: folder)
        return try Console.print("Sign-up is \(state.rawValue).")
    }
    if let email = arguments["--reset-password"] {
        let accounts = try Accounts(database: Schema.server.open(folder + "/server.db"))
        guard let account = try accounts.find(email: email) else { throw Fault("no account has that address") }
        Console.complain("The new password:")
        try accounts.setPassword(
            of: account.id, toHash: Password.hash(Password.checked(readLine() ?? "")), keeping: nil)
        return try Console.print("The password is changed, and its devices are signed out.")
    }
    let loop = try EventLoop()
    try loop.stopOnTermination()
    let listener = try Systemd.activationSocket().map(Listener.init) ?? Listener(host: address.host, port: address.port)
    let api = try API(folder: folder, on: loop)
    let server = try HTTPServer(listener, bodyLimit: 4 << 20, connections: 30_000, on: loop, api.handle)
    Systemd.notifyReady("serving")
    try Console.print("Serving on \(address).")
    try withExtendedLifetime(server, loop.run)
}
