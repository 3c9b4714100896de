import Bus
import Daemon
import HTTP
import Linux
import Text

/// A provider's replies, on disk, so that not even a restart asks for one again before it has expired.
struct ReplyCache {
    struct Entry {
        let body: String
        let lastModified: String?
        let expires: Instant
        let isDeprecated: Bool

        /// One that expires later than any can was stored before the clock was set back.
        var isFresh: Bool {
            let now = Timestamp.now.instant
            return now < expires && expires <= now + ReplyCache.longestLife + ReplyCache.longestLife
        }
    }

    private static let longestLife = Span.hours(12)
    private static let mostFiles = 100

    let folder: String

    private func path(of url: String) -> String { "\(folder)/\(url.fingerprint)" }

    func load(_ url: String) -> Entry? { load(path: path(of: url)) }

    private func load(path: String) -> Entry? {
        guard let data = Files.cached(JSONObject.self, at: path, limit: 2 * Line.maximumBytes) else {
            return nil
        }
        return try? Entry(
            body: data.required("body"), lastModified: data.optional("last_modified"),
            expires: data.required("expires"),
            isDeprecated: data["deprecated"] == true)
    }

    /// Keeps a reply, or renews `earlier` if the reply only says that nothing has changed.
    func save(_ response: Response, to url: String, renewing earlier: Entry?) -> Entry {
        let kept = response.status == 304 ? earlier : nil
        let life = min(response.lifetime ?? .zero, Self.longestLife)
        // Up to a tenth more, so that installations do not all come back at the same moment.
        let entry = Entry(
            body: kept?.body ?? response.text, lastModified: response.headers["last-modified"] ?? kept?.lastModified,
            expires: Timestamp.now.instant + life + .seconds(.random(in: 0...life.seconds / 10)),
            isDeprecated: kept?.isDeprecated ?? (response.status == 203))
        guard life > .zero || entry.lastModified != nil else { return entry }
        let data = JSONObject([
            "body": entry.body, "last_modified": entry.lastModified, "expires": entry.expires,
            "deprecated": entry.isDeprecated,
        ])
        Console.loggingFailure("the forecast will be asked for again before it expires") {
            try makeRoom()
            try Files.save(data, at: path(of: url))
        }
        return entry
    }

    private func makeRoom() throws {
        guard Files.exists(folder), case let names = try Files.names(in: folder), names.count >= Self.mostFiles else {
            return
        }
        for path in names.map({ "\(folder)/\($0)" }) where load(path: path)?.isFresh != true { Files.remove(path) }
    }
}
