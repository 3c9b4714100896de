import Bus
import Opps
import Text

/// What a newcomer is offered.
package struct ExampleOpp {
    package let name: String
    package let text: String
    package let when: String

    package static func notYetAdded(to engine: Engine, at now: Instant) -> [ExampleOpp] {
        all(on: engine.settings.zone.day(of: now)).filter { example in
            !engine.trackers.contains { $0.opp.name == example.name }
        }
    }

    private static func all(on today: Day) -> [ExampleOpp] {
        [
            Self(
                name: tr("Go for a run"), text: tr("Three times a week, when it is dry and light."),
                when: "dry and daylight; 3 times a week"),
            Self(
                name: tr("Take an umbrella"), text: tr("In the morning, if rain is on its way."),
                when: "at 07:30 and raining within the next 10h; up to 30min late"),
            Self(
                name: tr("Change the bed"), text: tr("Two weeks after you last did it, on a weekend."),
                when: "on weekends and between 10:00 and 20:00; again 2 weeks after done"),
            Self(
                name: tr("Bins out"), text: tr("Every Tuesday evening."), when: "on tue and at 19:00; each until done"),
            Self(
                name: tr("Book the dentist"), text: tr("Any time, but within two weeks."),
                when: "anytime; by \(today.advanced(by: 14)); warn 3d before"),
        ]
    }

    package var data: JSONObject { JSONObject(["name": name, "text": text, "when": when]) }
}
