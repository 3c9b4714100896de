import Bus
import Notation
import Text

/// Finds WHENs that work as they are written, where other words would more likely do what the user wants.
private struct Suggestions {
    let opp: Opp
    let world: World

    var all: [String] { [chore, night, lateness, bareUnit].compactMap(\.self) }

    private var kinds: [any ConditionKind] { opp.condition.conjuncts.compactMap(\.leaf?.kind) }

    private var chore: String? {
        for case .not(let inner) in opp.condition.conjuncts where opp.goal == nil {
            guard let span = (inner.leaf?.kind as? DoneCondition)?.span, span >= .days(1) else { continue }
            let step = (span.seconds / 86400).counting("day")
            return tr(
                "A chore counts in whole days, and asks again if you ignore it. For that, write \"; again \(step) after done\" in place of \"not \(inner)\"."
            )
        }
        return nil
    }

    private var night: String? {
        guard let days = kinds.lazy.compactMap({ $0 as? DaysCondition }).first,
            let hours = kinds.lazy.compactMap({ $0 as? TimeCondition }).first(where: \.runsPastMidnight)
        else { return nil }
        return tr(
            "The day ends at midnight, so this also opens in its first hours. For the night that begins on it, write \"\(hours) starting \(days)\"."
        )
    }

    private var lateness: String? {
        guard opp.isTimed, opp.usesWeather, opp.options.lateness == nil else { return nil }
        return tr(
            "If the weather is not known at that moment, there is no alert. To wait for it, add \"; up to 30min late\"."
        )
    }

    /// A number with no unit is metric for everyone, so that an Opp means the same on every machine.
    private var bareUnit: String? {
        guard world.settings.units == .imperial else { return nil }
        let text = opp.when.folded.filter { !$0.isWhitespace }
        for kind in opp.condition.leaves.map(\.kind) {
            if let limit = (kind as? TemperatureCondition)?.limit, limit.isBare(as: .celsius, in: text) {
                return tr("A number alone is in °C. For Fahrenheit, write \"\(limit.amount.shortText)F\".")
            }
            if let limit = (kind as? WindCondition)?.limit, limit.isBare(as: .metresPerSecond, in: text) {
                return tr("A number alone is in m/s. For miles an hour, write \"\(limit.amount.shortText)mph\".")
            }
        }
        return nil
    }
}

extension Measure {
    /// `text` is a WHEN in lower case, without its spaces.
    fileprivate func isBare(as bare: Unit, in text: String) -> Bool {
        unit == bare && !unit.spellings.contains { text.contains(amount.shortText + $0.folded) }
    }
}

extension Engine {
    /// These are for the time when an Opp is written. Unlike its warnings, they are not repeated later.
    package func suggestions(about opp: Opp) -> [String] { Suggestions(opp: opp, world: world).all }
}
