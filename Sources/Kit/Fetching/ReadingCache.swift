import Bus
import Linux

/// The last reading of each source, on disk, so that a restart costs no request and being offline loses nothing.
struct ReadingCache {
    private static let limit = 300

    let folder: String

    func load(_ source: Source) -> (data: JSONObject, at: Instant)? { load(source.identity) }

    func save(_ data: JSONObject, of source: Source, at time: Instant) throws {
        try Files.replace(
            "\(folder)/\(source.identity)", with: JSONObject(["at": time, "data": data]).json.description)
        let names = try Files.names(in: folder)
        guard names.count > Self.limit else { return }
        let oldest = names.map { ($0, load($0)?.at ?? Instant(seconds: 0)) }.sorted { $0.1 < $1.1 }.prefix(
            Self.limit / 3)
        for (name, _) in oldest { Files.remove("\(folder)/\(name)") }
    }

    private func load(_ name: String) -> (data: JSONObject, at: Instant)? {
        guard let entry = Files.cached(JSONObject.self, at: "\(folder)/\(name)", limit: Line.maximumBytes) else {
            return nil
        }
        return try? (entry.required("data"), entry.required("at"))
    }
}
