import Bus
import Client
import Linux
import OAuth
import Settings
import Text

extension Session {
    package func server() throws -> Server { try Server(config()) }

    /// Without an address, the one that was used last.
    package func server(at url: String?) throws -> Server {
        guard let url = try url ?? config().optional(.accountServer) else {
            throw Fault(tr("\("--server") is missing"))
        }
        return try Server(url, config: config())
    }

    /// Returns the account.
    package func signIn(at server: Server, email: String, password: String, isNew: Bool, name: String? = nil) throws
        -> JSONObject
    {
        let form = JSONObject(["email": email, "password": password, "name": name, "device": Environment.host])
        return try keep(server.call("POST", isNew ? "accounts" : "sessions", form).required("token"), of: server)
    }

    package func signIn(at server: Server, with provider: String, open: (String) throws -> Void) throws -> JSONObject {
        guard try server.call("GET", "server").required("providers", as: [String].self).contains(provider) else {
            throw Fault(tr("this server has no sign-in with \(provider)"))
        }
        let client = OAuthClient(
            id: provider, secret: nil, authorizeURL: server.url + "/v1/oauth/authorize",
            tokenURL: server.url + "/v1/oauth/token", timeout: server.timeout)
        return try keep(
            client.signIn(scope: "all", extras: [("device", Environment.host)], open: open).access, of: server)
    }

    /// What is on this device stays. Returns whether the server could be told.
    @discardableResult
    package func signOut() throws -> Bool {
        let isTold = (try? server().call("DELETE", "devices/this")) != nil
        try store(nil, as: Setting.accountToken.key, isSecret: true)
        return isTold
    }

    private func keep(_ token: String, of server: Server) throws -> JSONObject {
        // First, so that no token is ever sent to another server than its own.
        try signOut()
        try store(server.url, as: Setting.accountServer.key, isSecret: false)
        try store(token, as: Setting.accountToken.key, isSecret: true)
        return try self.server().call("GET", "account")
    }
}
