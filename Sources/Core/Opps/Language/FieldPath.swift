import Bus
import Notation
import Text

/// One field of a topic's reading, as in `door.state`.
struct FieldPath: Sendable, Equatable, CustomStringConvertible {
    let topic: String
    let field: String

    var description: String {
        func isPlain(_ part: String) -> Bool { part.first?.isLetter == true && part.allSatisfy(Scanner.isInToken) }
        let topicText = isPlain(topic) ? topic : topic.quoted
        let fieldText = isPlain(field) && !field.contains(".") ? field : field.quoted
        return topicText + "." + fieldText
    }

    /// Says what the field is. A plugin may put its reading into words itself, as `summary`.
    func reason(by explainer: Explainer) -> Reason {
        let data = explainer.world[topic]?.line.data
        var fact = tr("\(self) is not given")
        if let value = data?[field] {
            let shown = (try? Instant(json: value)).map(explainer.time) ?? value.description.shortened(to: 80)
            fact = tr("\(self) is \(shown)")
        }
        let summary = (try? data?.optional("summary", as: String.self))?.shortened(to: 300)
        let aside = summary.map { " (\($0))" } ?? ""
        return Reason(summary ?? fact, "\(fact)\(aside).", credit: try? data?.optional("credit"))
    }

    func doubt(by explainer: Explainer) -> Doubt {
        if let friend = FriendName(topic: topic) { return friend.doubt }
        return explainer.doubt(about: .reading(topic: topic))
            ?? Doubt(
                tr("The reading has no field \"\(field)\" of that type."),
                remedy: tr("See what it has: \"opp bus tail --once \(topic)\"."))
    }

    func paraphrase(is expected: String, holds: Bool) -> String {
        tr("\"\(field)\" in the reading \"\(topic)\" is \(expected.negated(unless: holds))")
    }
}

extension Scanner {
    /// The field is what follows the last dot. Either part may be in quotes.
    mutating func takeFieldPath() throws(Mistake) -> FieldPath? {
        if let topic = try takeQuoted() {
            guard take(".") else { return nil }
            let quoted = try takeQuoted()
            return (quoted ?? takeToken()).map { FieldPath(topic: topic, field: $0) }
        }
        guard let token = takeToken(), let dot = token.lastIndex(of: "."), dot > token.startIndex else { return nil }
        let bare = String(token[dot...].dropFirst())
        guard let field = bare.isEmpty ? try takeQuoted() : bare else { return nil }
        let isNumber = token.allSatisfy { $0.isDigit || $0 == "." }
        return isNumber ? nil : FieldPath(topic: String(token[..<dot]), field: field)
    }
}
