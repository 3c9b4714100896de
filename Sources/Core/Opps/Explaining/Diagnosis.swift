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

    /// Something other than the WHEN that keeps the Opp from alerting.
    package struct Hold: Sendable {
        package let kind: String
        package let text: String
        package var until: Instant?
    }

    package let opp: Opp
    package let at: Instant
    package let root: Node
    package let holds: [Hold]
    package let credit: String?

    /// The WHEN's own parts: those that `and` joins, or else the whole.
    package var conditions: [Node] { if case .all = root.condition { root.parts } else { [root] } }

    package var data: JSONObject {
        JSONObject([
            "opp": opp.name, "when": opp.when, "at": at, "value": root.truth.json, "conditions": conditions.map(data),
            "held_by": holds.map { JSONObject(["kind": $0.kind, "text": $0.text, "until": $0.until]) },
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
    /// `setUp` says what the user has still to set up for a test, if anything.
    package func diagnosis(of tracker: Tracker, setUp: (Condition) -> String? = { _ in nil }) -> Diagnosis? {
        guard let now else { return nil }
        let explainer = Explainer(world: world, now: now, lastAccepted: tracker.state.lastAccepted)
        func node(_ finding: Finding) -> Diagnosis.Node {
            let doubt = finding.truth == .unknown ? explainer.doubt(about: finding) : nil
            let isJoin =
                switch finding.condition {
                case .not, .all, .any: true
                default: false
                }
            let sentence = explainer.reasons(for: finding).last?.sentence
            let repeatsPart = finding.parts.contains { explainer.reasons(for: $0).last?.sentence == sentence }
            return Diagnosis.Node(
                condition: finding.condition, truth: finding.truth, label: finding.condition.label,
                detail: doubt?.cause ?? (isJoin || repeatsPart ? nil : sentence),
                readings: explainer.readings(behind: finding.condition),
                remedy: doubt.flatMap { setUp(finding.condition) ?? $0.remedy },
                parts: finding.parts.map(node))
        }
        return Diagnosis(
            opp: tracker.opp, at: now, root: node(tracker.finding(at: now, in: world)),
            holds: holds(on: tracker, at: now),
            credit: tracker.opp.usesWeather ? world.weather(at: now)?.credit ?? forecastCredit : nil)
    }

    private func holds(on tracker: Tracker, at now: Instant) -> [Diagnosis.Hold] {
        let opp = tracker.opp
        let state = tracker.state
        func time(_ instant: Instant) -> String { world.zone.time(instant, seenFrom: now) }
        guard !opp.options.isDisabled else {
            return [.init(kind: "disabled", text: tr("It is disabled; \"opp enable\" switches it on."))]
        }
        guard tracker.isLive else {
            return [.init(kind: "retired", text: tr("It has retired; \"opp enable\" brings it back."))]
        }
        var holds: [Diagnosis.Hold] = []
        if let end = state.snoozedUntil {
            if end > now {
                holds.append(.init(kind: "snoozed", text: tr("It is snoozed until \(time(end))."), until: end))
            }
        } else {
            if !state.isArmed, let fired = state.lastFired {
                holds.append(
                    .init(
                        kind: "fired",
                        text: tr("It already fired at \(time(fired)), and must turn false before it fires again.")))
            }
            if let end = tracker.quietUntil, end > now {
                holds.append(.init(kind: "quiet", text: tr("Its quiet time lasts until \(time(end))."), until: end))
            }
        }
        if opp.waits, let end = world.timer.running?.end {
            holds.append(
                .init(kind: "focus", text: tr("It waits for the Pomodoro, which ends at \(time(end))."), until: end))
        } else if opp.waits, let quiet = world.quietHours,
            case let verdict = Timeline(
                over: Interval(from: now, to: now + .days(2)), { quiet.verdict(at: $0, in: world) }
            ).verdict(at: now),
            verdict.truth == .yes
        {
            holds.append(
                .init(
                    kind: "quiet-hours",
                    text: tr("It waits for your quiet hours, which end at \(time(verdict.until))."),
                    until: verdict.until))
        }
        return holds
    }
}

extension Explainer {
    fileprivate func readings(behind test: Condition) -> [Reading] {
        let found: [Reading?] =
            switch test {
            case .weather: [world[Topic.weather]]
            case .calendar: world.calendars
            case .place: [world.location]
            case .field, .nearby: test.topics.map { world[$0] }
            case .ahead where test.usesWeather: [world[Topic.forecast]]
            default: []
            }
        return found.compactMap { $0 }.filter { $0.line.data != nil }
    }

    /// Why a part is unknown, unless that is only because its own parts are.
    fileprivate func doubt(about finding: Finding) -> (cause: String, remedy: String?)? {
        let check = tr("See whether its sensor works: \"opp status\".")
        func lack(of topic: String) -> String? {
            guard let reading = world[topic], reading.line.data != nil else {
                return tr("There is no reading of \(topic).")
            }
            return reading.isFresh(at: now)
                ? nil : tr("The reading of \(topic) went stale at \(time(reading.staleAt)).")
        }
        switch finding.condition {
        case .weather:
            return (lack(of: Topic.weather) ?? tr("The weather reading does not say."), check)
        case .place:
            return lack(of: Topic.location).map { ($0, check) }
                ?? (tr("No fix has been exact enough to tell."), tr("Give the place a larger radius."))
        case .field(let test) where test.topic.hasPrefix(Topic.friendPrefix):
            return (tr("\(test.friend) does not share that now."), tr("See \"opp friend\"."))
        case .nearby(let test) where test.isFriend && test.list(at: now, in: world) == nil:
            return (tr("\(test.kind) does not share that now."), tr("See \"opp friend\"."))
        case .field(let test):
            return lack(of: test.topic).map { ($0, tr("Start the plugin that publishes it.")) }
                ?? (
                    tr("The reading has no field \"\(test.field)\" of that type."),
                    tr("See what it has: \"opp bus tail --once \(test.topic)\".")
                )
        case .nearby(let test):
            if let cause = lack(of: Topic.location) ?? lack(of: test.topic) { return (cause, check) }
            guard let (spot, distance) = test.nearest(at: now, evenIfClosed: true, in: world), distance <= test.radius,
                test.mustBeOpen
            else {
                return (tr("Your position is too vague, or outside the area that is known."), check)
            }
            return (
                tr("The hours of \(spot.name ?? test.kind) are not known."),
                tr("Add them to OpenStreetMap, or leave out \"open\".")
            )
        case .open(let name):
            return (
                tr("The hours of \(name) are not known."),
                world.places.named(name)?.hours == nil ? tr("Give the place its opening hours.") : nil
            )
        case .calendar:
            return (
                world.calendars.isEmpty
                    ? tr("No calendar has been read.") : tr("Some calendar does not cover this time."), check
            )
        case .clock:
            return (tr("The sun's times need a position."), tr("Run \"opp place add home LAT,LON\"."))
        case .forTheLast(_, let span):
            return finding.decidedAt.map {
                (tr("It is known only from \(time($0)) on."), tr("Wait until \(time($0 + span))."))
            }
        case .ahead:
            guard let end = finding.decidedAt else { return nil }
            if finding.condition.usesWeather, let cause = lack(of: Topic.forecast) { return (cause, check) }
            return (tr("Nothing is foreseen from \(time(end)) on."), tr("Look less far ahead."))
        case .not, .all, .any, .focusing, .onBreak, .done:
            return nil
        }
    }
}

extension Condition {
    fileprivate var label: String {
        switch self {
        case .not: "not"
        case .all: tr("all of")
        case .any: tr("any of")
        case .forTheLast(_, let span): "… for the last \(span)"
        case .ahead(_, let extent, let span): "… \(extent.rawValue) \(span)"
        case .clock, .weather, .calendar, .place, .field, .nearby, .open, .focusing, .onBreak, .done: description
        }
    }
}
