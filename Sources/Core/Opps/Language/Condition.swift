import Bus

/// A WHEN, parsed: single conditions, and the five ways of making larger ones from them.
package indirect enum Condition: Sendable, Equatable {
    package enum Extent: String, CaseIterable, Sendable {
        case throughout = "for the next"
        case within = "within the next"

        func join(_ left: Truth, _ right: Truth) -> Truth { self == .within ? max(left, right) : min(left, right) }
    }

    case leaf(Leaf)
    case not(Condition)
    case all([Condition])
    case any([Condition])
    /// `slot` is its number among the Opp's conditions that keep a history.
    case forTheLast(Condition, Span, slot: Int)
    case ahead(Condition, Extent, Span)

    /// How long a moment is true.
    static let momentLength = Span.seconds(60)

    var children: [Condition] {
        switch self {
        case .not(let inner), .forTheLast(let inner, _, _), .ahead(let inner, _, _): [inner]
        case .all(let parts), .any(let parts): parts
        case .leaf: []
        }
    }

    /// This condition and everything in it, each after its own parts.
    var flattened: [Condition] { children.flatMap(\.flattened) + [self] }

    /// The single conditions in it, from left to right.
    package var leaves: [Leaf] {
        var found: [Leaf] = []
        collectLeaves(in: &found)
        return found
    }

    private func collectLeaves(in found: inout [Leaf]) {
        if let leaf { return found.append(leaf) }
        for child in children { child.collectLeaves(in: &found) }
    }

    /// Nil unless it is a single condition.
    package var leaf: Leaf? { if case .leaf(let leaf) = self { leaf } else { nil } }

    /// The parts that `and` joins, or else the whole.
    package var conjuncts: [Condition] { if case .all(let parts) = self { parts } else { [self] } }

    /// What its single conditions depend on.
    package var inputs: [Input] { leaves.flatMap(\.inputs) }

    var usesWeather: Bool { leaf?.usesWeather ?? children.contains(where: \.usesWeather) }

    /// Where the weather is that it goes by.
    var weatherSites: [WeatherSite] { inputs.compactMap(\.weatherSite) }

    /// Whether this part itself, as against those in it, asks about the weather at another time.
    var usesForecast: Bool {
        switch self {
        case .forTheLast, .ahead: usesWeather
        case .leaf, .not, .all, .any: false
        }
    }

    /// The topics that it reads. For the calendars, that is the start of their topics.
    package var topics: [String] {
        let forecast = flattened.filter(\.usesForecast).flatMap(\.weatherSites).map(\.forecastTopic)
        return inputs.compactMap(\.topic) + forecast
    }

    /// The sensors whose readings it uses.
    package var sensors: Set<String> { Set(inputs.compactMap(\.sensor)) }

    package var namedPlaces: [String] { inputs.compactMap(\.placeName) }
}

extension Condition: CustomStringConvertible {
    /// The WHEN in its standard form, which parses back to an equal condition.
    package var description: String {
        switch self {
        case .leaf(let leaf): leaf.kind.description
        case .not(let inner): "not " + inner.text(above: 0)
        case .forTheLast(let inner, let span, _): "\(inner.text(above: 1)) for the last \(span)"
        case .ahead(let inner, let extent, let span): "\(inner.text(above: 1)) \(extent.rawValue) \(span)"
        case .all(let parts): parts.map(\.conjunctText).joined(separator: " and ")
        case .any(let parts): parts.map { $0.text(above: 2) }.joined(separator: " or ")
        }
    }

    /// Its text as it stands between two `and`s.
    package var conjunctText: String { text(above: 1) }

    /// The text, in parentheses if it binds more loosely than `level`.
    private func text(above level: Int) -> String { looseness > level ? "(\(self))" : description }

    private var looseness: Int {
        switch self {
        case .any: 3
        case .all: 2
        case .forTheLast, .ahead: 1
        case .not, .leaf: 0
        }
    }
}
