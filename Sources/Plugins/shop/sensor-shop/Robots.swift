import Text

/// A robots.txt (RFC 9309), as far as it speaks to Opportunity.
struct Robots {
    private let rules: [(pattern: String, allows: Bool)]

    init(_ text: String) {
        var groups: [(agents: [String], rules: [(String, Bool)])] = []
        for line in text.lines {
            let parts = line.prefix { $0 != "#" }.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
                .map(\.trimmed)
            guard parts.count == 2 else { continue }
            if parts[0].lowercased() == "user-agent" {
                if groups.last?.rules.isEmpty != true { groups.append(([], [])) }
                groups[groups.count - 1].agents.append(parts[1].lowercased().prefix { $0 != "/" }.trimmed)
            } else if !groups.isEmpty, let allows = ["allow": true, "disallow": false][parts[0].lowercased()] {
                groups[groups.count - 1].rules.append((parts[1].percentDecoded, allows))
            }
        }
        let own = groups.filter { $0.agents.contains("opportunity") }
        rules = (own.isEmpty ? groups.filter { $0.agents.contains("*") } : own).flatMap(\.rules).filter {
            !$0.0.isEmpty
        }
    }

    /// The longest rule that matches decides, and at a tie the one that allows.
    func allows(_ path: String) -> Bool {
        let path = (path.hasPrefix("/") ? path : "/" + path).percentDecoded
        let matching = rules.filter { Self.matches($0.pattern, path) }
        return matching.max { ($0.pattern.count, $0.allows ? 1 : 0) < ($1.pattern.count, $1.allows ? 1 : 0) }?.allows
            ?? true
    }

    private static func matches(_ pattern: String, _ path: String) -> Bool {
        let isAnchored = pattern.hasSuffix("$")
        let pieces = pattern.dropLast(isAnchored ? 1 : 0).split(separator: "*", omittingEmptySubsequences: false)
        guard path.hasPrefix(pieces[0]) else { return false }
        var rest = path.dropFirst(pieces[0].count)
        for piece in pieces.dropFirst().dropLast(isAnchored ? 1 : 0) where !piece.isEmpty {
            guard let found = rest.firstRange(of: piece) else { return false }
            rest = rest[found.upperBound...]
        }
        return !isAnchored || (pieces.count == 1 ? rest.isEmpty : rest.hasSuffix(pieces[pieces.count - 1]))
    }
}
