import Bus
import Daemon
import Linux
import Text

/// What the geocoder has said of each address, on disk, so that none is asked for twice.
struct KnownAddresses {
    private struct Entry {
        /// Nil if nothing was found.
        let position: Coordinate?
        let askedAt: Instant
    }

    private static let limit = 1000
    /// The map may have gained an address by then.
    private static let retryAfter = Span.days(30)

    private let path: String
    /// By the fingerprint of each address.
    private var entries: [String: Entry] = [:]

    /// A file that is missing or damaged only means that addresses are asked for again.
    init(in folder: String) {
        path = folder + "/addresses.json"
        let stored = Files.cached(JSONObject.self, at: path, limit: 1 << 20) ?? [:]
        for member in stored.members {
            guard let data = try? JSONObject(json: member.value), let time: Instant = try? data.required("at") else {
                continue
            }
            entries[member.key] = Entry(position: try? Coordinate(data: data), askedAt: time)
        }
    }

    func position(of address: String) -> Coordinate? { entries[address.fingerprint]?.position }

    func needsAsking(_ address: String) -> Bool {
        guard let entry = entries[address.fingerprint] else { return true }
        return entry.position == nil && Timestamp.now.instant - entry.askedAt > Self.retryAfter
    }

    mutating func note(_ position: Coordinate?, for address: String) {
        entries[address.fingerprint] = Entry(position: position, askedAt: Timestamp.now.instant)
        if entries.count > Self.limit, let oldest = entries.min(by: { $0.value.askedAt < $1.value.askedAt }) {
            entries[oldest.key] = nil
        }
        var stored: JSONObject = [:]
        for (key, entry) in entries {
            stored[key] = (JSONObject(["at": entry.askedAt]) + (entry.position?.data ?? [:])).json
        }
        Console.loggingFailure("a restart will look up addresses again") {
            try Files.save(stored, at: path)
        }
    }
}
