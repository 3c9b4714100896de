import Bus
import Text

extension Files {
    /// The random text in a file, which is made the first time that anyone asks.
    package static func secret(at path: String) throws -> String {
        let lock = try FileLock.hold(toChange: path)
        defer { withExtendedLifetime(lock) {} }
        if let kept = try textIfPresent(at: path, limit: 1000)?.trimmed, kept.count >= 32 { return kept }
        let secret = (0..<3).map { _ in Line.newID() }.joined()
        try replace(path, with: secret + "\n")
        return secret
    }
}
