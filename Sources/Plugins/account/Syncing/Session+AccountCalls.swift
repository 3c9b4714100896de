import Bus
import Client
import Sharing

/// What the commands and the app's tab both ask of the server.
extension Session {
    /// What is nil stays as it is. Returns the account.
    package func editAccount(name: String?, email: String?, password: String?, newPassword: String?) throws
        -> JSONObject
    {
        try server().call(
            "PATCH", "account",
            JSONObject(["name": name, "email": email, "password": password, "new_password": newPassword]))
    }

    package func exportAccount() throws -> JSONObject { try server().call("GET", "account/export") }

    package func deleteAccount(password: String?) throws {
        try server().call("POST", "account/deletion", JSONObject(["password": password]))
        try signOut()
    }

    /// Returns the invitation, with its `code`.
    package func invite(friend name: String) throws -> JSONObject {
        try server().call("POST", "invitations", JSONObject(["name": Friend.checked(name: name)]))
    }

    @discardableResult
    package func accept(invitation code: String?, calling name: String) throws -> JSONObject {
        try server().call("POST", "friends", JSONObject(["code": code, "name": Friend.checked(name: name)]))
    }
}
