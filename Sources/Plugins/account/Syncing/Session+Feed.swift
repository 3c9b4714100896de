import Bus
import Client
import Crypto
import Opps
import Settings

/// The plan as a calendar on the server, for calendar apps to subscribe to.
extension Session {
    /// Returns the feed's address.
    package func startFeed() throws -> String {
        let key = try config().optional(.accountFeed) ?? Crypto.randomText()
        let address = try publish(engine().planCalendar, key: key)
        try store(key, as: Setting.accountFeed.key, isSecret: true)
        return address
    }

    /// The key goes first, so that nothing publishes again. A later feed gets another address.
    package func endFeed() throws {
        try store(nil, as: Setting.accountFeed.key, isSecret: true)
        try server().call("DELETE", "feed")
    }

    @discardableResult
    package func publish(_ calendar: String, key: String) throws -> String {
        let server = try server()
        return try server.url
            + server.call("PUT", "feed", JSONObject(["key": key, "calendar": calendar])).required(
                "path", as: String.self)
    }
}
