import Bus
import Client
import Linux
import Sharing
import Text

/// Whom this device has seen shut out, and the latest that it has seen each friend allowed. A server that has gone back to
/// a backup has forgotten these things, and is told them again before anything is shared.
private struct AccessMemory: Equatable {
    private static let mostEnded = 2000

    /// The ids of the devices and friendships at the last look, and of those that have ended.
    var present: [String] = []
    var ended: [String] = []
    /// Without their presence.
    var friends: [Friend] = []

    init(at path: String) throws {
        guard let text = try Files.textIfPresent(at: path, limit: 16 << 20) else { return }
        do {
            let data = try JSONObject(parsing: Array(text.utf8))
            present = try data.required("present")
            ended = try data.required("ended")
            friends = try data.required("friends")
        } catch {
            throw Fault(tr("\(path) is damaged (\(error)). Remove it, and check your devices and friends."))
        }
    }

    var data: JSONObject { JSONObject(["present": present, "ended": ended, "friends": friends]) }

    /// Puts right what the server has gone back on. Returns whether there was any such thing.
    func enforce(devices: [String], friends listed: [Friend], at server: Server) throws -> Bool {
        var calls: [(method: String, path: String, body: JSONObject?)] = []
        for device in devices where ended.contains(device) {
            calls.append(("DELETE", "devices/" + device.percentEncoded, nil))
        }
        for friend in listed {
            guard let id = friend.id else { continue }
            let path = "friends/" + friend.name.percentEncoded
            if ended.contains(id) {
                calls.append(("DELETE", path, nil))
            } else if let known = friends.first(where: { $0.id == id }), (known.version ?? 0) > (friend.version ?? 0),
                known.share != friend.share
            {
                calls.append(("PUT", path, known.share?.data.setting("after_version", to: known.version?.json)))
            }
        }
        for call in calls { try server.call(call.method, call.path, call.body) }
        return !calls.isEmpty
    }

    mutating func note(devices: [String], friends listed: [Friend]) {
        let now = devices + listed.compactMap(\.id)
        ended = (ended + present.filter { !now.contains($0) }).suffix(Self.mostEnded)
        present = now
        friends = listed.compactMap { try? Friend(data: $0.data.setting("presence", to: nil)) }
    }
}

extension Session {
    /// The friends as the server has them, once it has been held to what this device remembers.
    package func friends() throws -> [Friend] {
        let server = try server()
        let folder = paths.folder(of: "account")
        // Two looks that crossed could make something new seem to have ended.
        let lock = try FileLock.hold(
            at: folder + "/access.lock", patience: .seconds(60), busy: tr("another sync is still running"))
        defer { withExtendedLifetime(lock) {} }
        var news = try server.call("GET", "news")
        guard let account: String = try news.optional("account") else { return try news.required("friends") }
        let path = "\(folder)/access-\(account.fingerprint).json"
        let before = try AccessMemory(at: path)
        if try before.enforce(devices: news.required("devices"), friends: news.required("friends"), at: server) {
            news = try server.call("GET", "news")
        }
        var after = before
        try after.note(devices: news.required("devices"), friends: news.required("friends"))
        if after != before { try Files.save(after.data, at: path) }
        return try news.required("friends")
    }
}
