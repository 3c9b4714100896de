import Bus
import Text

extension Explainer {
    /// A plugin may put its reading into words itself, as `summary`.
    func reason(for test: FieldTest) -> Reason {
        let data = world[test.topic]?.line.data
        if case .free = test.expectation {
            let verdict = test.verdict(at: now, by: world[test.topic])
            let phrase = tr("\(test.friend) is \(verdict.truth == .yes ? tr("free") : tr("busy"))")
            return Reason(phrase, phrase + ".")
        }
        let value = data?[test.field]
        let shown = (try? value.map(Instant.init(json:))).map(time) ?? (value ?? .null).description.shortened(to: 80)
        let fact = value == nil ? tr("\(test.path) is not given") : tr("\(test.path) is \(shown)")
        let summary = (try? data?.optional("summary", as: String.self))?.shortened(to: 300)
        return Reason(
            summary ?? fact, "\(fact)\(summary.map { " (\($0))" } ?? "").", credit: try? data?.optional("credit"))
    }

    func reason(for test: NearbyTest, holds: Bool) -> Reason {
        let credit = test.list(at: now, in: world)?.credit
        let none = tr("no \(test.noun) is near")
        guard let (spot, distance) = test.nearest(at: now, in: world) else {
            return Reason(none, tr("No \(test.noun) is known nearby."), credit: credit)
        }
        if test.isFriend {
            let phrase = tr("\(test.kind) is \(world.settings.units.length(distance)) away")
            return Reason(phrase, phrase + ".")
        }
        let facts = [
            tr("\(spot.name?.shortened(to: 80) ?? test.kind) is \(world.settings.units.length(distance)) away"),
            opening(by: spot.hours),
        ]
        let phrase = facts.compactMap { $0 }.joined(separator: ", ")
        return Reason(holds ? phrase : none, tr("The nearest \(test.noun): \(phrase)."), credit: credit)
    }

    func reason(forOpening name: String) -> Reason {
        let phrase = tr("\(name) is \(opening(by: world.places.named(name)?.hours) ?? "")")
        return Reason(phrase, phrase + ".")
    }

    /// "open until 21:00"
    private func opening(by hours: String?) -> String? {
        guard let timeline = hours.flatMap(OpeningHours.init)?.timeline(from: now, by: world.almanac) else {
            return nil
        }
        let verdict = timeline.verdict(at: now)
        let word = verdict.truth.value.map { $0 ? tr("open") : tr("closed") }
        return word.map { verdict.until < timeline.span.to ? tr("\($0) until \(time(verdict.until))") : $0 }
    }
}

extension NearbyTest {
    /// "open pharmacy"
    var noun: String { mustBeOpen ? tr("open \(kind)") : kind }
}
