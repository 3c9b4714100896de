import Bus
import Text

/// Why an Opp is or is not alerting at one time.
package struct Diagnosis: Sendable {
    package struct Node: Sendable {
        package let condition: Condition
        package let truth: Truth
        /// The words of this part alone, with `…` for its own parts.
        package let label: String
        package let detail: String?
        /// The readings that it was judged by, or would be if they were fresh.
        package let readings: [Reading]
        /// What to do about an unknown.
        package let remedy: String?
        package let parts: [Node]
    }

    /// A hold, with a sentence that tells of it.
    package struct WordedHold: Sendable {
        package let hold: Hold
        package let text: String
    }

    package let opp: Opp
    package let at: Instant
    package let root: Node
    package let holds: [WordedHold]
    package let credit: String?

    /// The WHEN's own parts: those that `and` joins, or else the whole.
    package var conditions: [Node] { if case .all = root.condition { root.parts } else { [root] } }

    package var data: JSONObject {
        JSONObject([
            "opp": opp.name, "when": opp.when, "at": at, "value": root.truth.json, "conditions": conditions.map(data),
            "held_by": holds.map { JSONObject(["kind": $0.hold.kind, "text": $0.text, "until": $0.hold.end]) },
            "credit": credit,
        ])
    }

    private func data(of node: Node) -> JSONObject {
        let newest = node.readings.max { $0.time < $1.time }
        return JSONObject([
            "condition": node.condition.description, "label": node.label, "value": node.truth.json,
            "detail": node.detail,
            "topic": newest?.line.topic, "source": newest?.line.source,
            "age_s": newest.map { max(.zero, at - $0.time.instant) },
            "origin": origin(of: node), "fix": node.remedy,
            "conditions": node.parts.isEmpty ? nil : node.parts.map(data),
        ])
    }

    /// "weather from Open-Meteo, 4 min ago"
    package func origin(of node: Node) -> String? {
        let all = node.readings.map { reading in
            let topic = reading.line.topic
            let age = max(.zero, at - reading.time.instant).roundedToMinutes.spoken
            return reading.line.source.map { tr("\(topic) from \($0), \(age) ago") } ?? tr("\(topic), \(age) ago")
        }
        return all.isEmpty ? nil : all.joined(separator: "; ")
    }
}

extension Engine {
    /// `setUp` says what the user has still to set up for a condition, if anything.
    package func diagnosis(of tracker: Tracker, setUp: (Leaf) -> String? = { _ in nil }) -> Diagnosis? {
        guard let now else { return nil }
        let explainer = Explainer(for: tracker, at: now, in: world)
        func node(_ finding: Finding) -> Diagnosis.Node {
            let doubt = finding.truth == .unknown ? explainer.doubt(about: finding) : nil
            let isJoin =
                switch finding.condition {
                case .not, .all, .any: true
                case .leaf, .forTheLast, .ahead: false
                }
            let sentence = explainer.reasons(for: finding).last?.sentence
            let repeatsPart = finding.parts.contains { explainer.reasons(for: $0).last?.sentence == sentence }
            return Diagnosis.Node(
                condition: finding.condition, truth: finding.truth, label: finding.condition.label,
                detail: doubt?.cause ?? (isJoin || repeatsPart ? nil : sentence),
                readings: explainer.readings(behind: finding.condition),
                remedy: doubt.flatMap { finding.condition.leaf.flatMap(setUp) ?? $0.remedy },
                parts: finding.parts.map(node))
        }
        let holds = holds(on: tracker).compactMap { hold in
            hold.sentence(of: tracker.opp, at: now, in: world.zone).map { Diagnosis.WordedHold(hold: hold, text: $0) }
        }
        return Diagnosis(
            opp: tracker.opp, at: now, root: node(tracker.finding(at: now, in: world)),
            holds: holds,
            credit: credit(for: [tracker.opp]))
    }

}

extension Explainer {
    /// The readings that a part is judged by, besides those of its own parts.
    fileprivate func readings(behind condition: Condition) -> [Reading] {
        var found = (condition.leaf?.inputs ?? []).flatMap { input -> [Reading?] in
            if input == .calendars { return world.calendars }
            return input.needsNoReading ? [] : [input.topic.flatMap { world[$0] }]
        }
        if case .ahead = condition {
            found += condition.weatherSites.map(\.forecastTopic).withoutRepeats.map { world[$0] }
        }
        return found.compactMap { $0 }.filter { $0.line.data != nil }
    }
}

extension Condition {
    fileprivate var label: String {
        switch self {
        case .not: tr("the opposite of")
        case .all: tr("all of")
        case .any: tr("any of")
        case .forTheLast(_, let span, _): "… for the last \(span)"
        case .ahead(_, let extent, let span): "… \(extent.rawValue) \(span)"
        case .leaf: description
        }
    }
}
