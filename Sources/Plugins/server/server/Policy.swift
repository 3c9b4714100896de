import Bus
import Notation
import Settings
import Sharing
import Text

/// The operator's settings.
struct Policy {
    enum Signup: String, Keyword { case open, closed }

    private static let keys = [
        "signup", "url", "proxy", "token-life", "attempts", "google.client-id", "google.client-secret", "google.issuer",
        "x.client-id", "x.client-secret", "x.url",
    ]

    let signup: Signup
    /// Where browsers reach this server.
    let url: String?
    /// Whether the last address in X-Forwarded-For is the client's.
    let isBehindProxy: Bool
    /// How long a device may go unseen.
    let tokenLife: Span
    /// The failed sign-ins that one account may have in a quarter of an hour. One address may have three times as many.
    let attempts: Int
    let providers: [String: Provider]

    init(in folder: String) throws {
        let file = try ConfigFile(path: folder + "/config")
        if let line = file.strayLines.first { throw Fault("\(file.path):\(line): expected KEY = VALUE") }
        if let entry = file.entries.first(where: { !Self.keys.contains($0.key.folded) }) {
            throw Fault(
                "\(file.path):\(entry.line): there is no setting \"\(entry.key)\"\(entry.key.hint(among: Self.keys))")
        }
        func value<Value>(_ key: String, _ read: (String) throws -> Value) throws -> Value? {
            guard let entry = file.entry(key), !entry.value.isEmpty else { return nil }
            do { return try read(entry.value) } catch { throw Fault("\(file.path):\(entry.line): \(key): \(error)") }
        }
        signup = try value("signup", Signup.init(typed:)) ?? .open
        url = try value("url", Literal.secureURL)
        isBehindProxy = try value("proxy", Literal.flag) ?? false
        tokenLife = try value("token-life", Literal.interval) ?? .days(90)
        attempts = try value("attempts") { try Literal.count($0, in: 1...1_000_000) } ?? 10
        var providers: [String: Provider] = [:]
        for (kind, key) in [(Provider.Kind.google, "google.issuer"), (.x, "x.url")] {
            guard let id = try value("\(kind).client-id", { $0 }) else { continue }
            guard url != nil else {
                throw Fault("\(file.path): \(kind).client-id needs url, the server's public address")
            }
            providers[kind.rawValue] = try Provider(
                kind: kind, id: id, secret: value("\(kind).client-secret") { $0 },
                base: value(key, Literal.secureURL))
        }
        self.providers = providers
    }

    static func set(_ signup: Signup, in folder: String) throws {
        var file = try ConfigFile(path: folder + "/config")
        file.set("signup", to: signup.rawValue)
        try file.save()
    }
}
