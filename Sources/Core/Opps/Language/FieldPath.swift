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

    func value(at present: Instant, in world: World) -> JSON? {
        world.reading(topic, freshAt: present)?.line.data?[field]
    }

    /// What `read` makes of the field through a stretch of time. Without `foreseen`, a reading stays as it is.
    func stretches<Value>(_ request: TimelineRequest, in world: World, _ read: (JSON) -> Value?) -> [Stretch<Value>] {
        let now = request.context.present
        guard let reading = world.reading(topic, freshAt: now) else { return [] }
        guard let prediction = Prediction(reading, at: now) else {
            return [Stretch(span: request.span, value: reading.line.data?[field].flatMap(read))]
        }
        return prediction.stretches(over: request.span, by: request.basis, at: now) { $0[field].flatMap(read) }
    }

    /// "door.state is "open""
    func fact(by explainer: Explainer) -> String {
        guard let value = explainer.world[topic]?.line.data?[field] else { return tr("\(self) is not given") }
        let shown = (try? Instant(json: value)).map(explainer.time) ?? value.description.shortened(to: 80)
        return tr("\(self) is \(shown)")
    }

    /// Says what the field is. A plugin may put its reading into words itself, as `summary`.
    func reason(by explainer: Explainer) -> Reason {
        let data = explainer.world[topic]?.line.data
        let fact = fact(by: explainer)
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

    var words: String { tr("\"\(field)\" in the reading \"\(topic)\"") }

    func paraphrase(is expected: String, holds: Bool) -> String {
        tr("\"\(field)\" in the reading \"\(topic)\" is \(expected.negated(unless: holds))")
    }
}

extension JSON {
    var number: Double? { if case .number(let number) = self { number } else { nil } }
}

extension Scanner {
    /// Takes a field, which must be of a topic that holds state.
    mutating func takeStatePath() throws(Mistake) -> FieldPath? {
        let start = next
        guard let path = try takeFieldPath() else { return nil }
        guard !Topic.isEvent(path.topic) else {
            throw mistake(tr("\(path.topic) is an event, not a reading"), tr("use a topic that holds state"), at: start)
        }
        return path
    }

    /// The field is what follows the last dot. Either part may be in quotes.
    mutating func takeFieldPath() throws(Mistake) -> FieldPath? {
        guard isAtQuote || tokenContains(".") else { return nil }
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
