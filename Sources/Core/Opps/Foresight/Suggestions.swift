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
        for leaf in opp.condition.leaves {
            let kind = (leaf.kind as? WeatherAtCondition)?.condition ?? leaf.kind
            let threshold = (kind as? any MeasureCondition)?.threshold ?? (kind as? RainfallCondition)?.threshold
            guard let amount = threshold?.amount, amount.isBare else { continue }
            let number = amount.number.shortText
            switch leaf.weatherField {
            case .temperature, .feelsLike: return tr("A number alone is in °C. For Fahrenheit, write \"\(number)F\".")
            case .wind, .gusts: return tr("A number alone is in m/s. For miles an hour, write \"\(number)mph\".")
            case .rainfall: return tr("A number alone is in mm. For inches, write \"\(number)in\".")
            case .humidity, .uv, .chanceOfRain, nil: continue
            }
        }
        return nil
    }
}

extension Engine {
    /// These are for the time when an Opp is written. Unlike its warnings, they are not repeated later.
    package func suggestions(about opp: Opp) -> [String] { Suggestions(opp: opp, world: world).all }
}
