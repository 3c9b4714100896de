import Bus
import Notation
import Text

/// One of the user's places, or a point.
package enum Spot: Sendable, Equatable {
    case named(String)
    case point(Coordinate)
}

extension Spot: CustomStringConvertible {
    package var description: String {
        switch self {
        case .point(let point): return point.description
        case .named(let name):
            let isPlain =
                name.first?.isLetter == true && name.allSatisfy { $0.isLetter || $0.isDigit || "-_".contains($0) }
            return isPlain && !(ConditionParser.wordsAfterPlace + ["any", "not"]).contains(name.folded)
                ? name : name.quoted
        }
    }

    /// What people are shown.
    var name: String { if case .named(let name) = self { name } else { description } }
}

extension ConditionParser {
    /// A name that is not in quotes ends before any of these.
    static let wordsAfterPlace = ["and", "or", "for", "within"]

    mutating func spot() throws(Mistake) -> Spot {
        if let spot = try takeSpot() { return spot }
        let start = scanner.next
        guard let typed = try takeCandidates().last?.name else {
            throw scanner.expected(tr("a place"), tr("write a place's name, or LAT,LON"))
        }
        let advice =
            Scanner.suggestion(for: typed, among: places.map(\.name))
            ?? tr("add it with \"opp place add\", or in a file with \"place \(typed.shortened(to: 40)) = LAT, LON\"")
        throw scanner.mistake(tr("no place is called \"\(typed.shortened(to: 40))\""), advice, at: start)
    }

    /// Nil if no known place or point comes next. Unlike `spot`, it does not go through all places for a suggestion.
    mutating func takeSpot() throws(Mistake) -> Spot? {
        if let point = try scanner.takeCoordinate() { return .point(point) }
        let start = scanner.position
        for candidate in try takeCandidates().reversed() {
            guard let place = places.named(candidate.name) else { continue }
            scanner.position = candidate.end
            return .named(place.name)
        }
        scanner.position = start
        return nil
    }

    /// A name may have several words, so each longer run of words is a candidate, and the longest known one wins.
    private mutating func takeCandidates() throws(Mistake) -> [(name: String, end: Int)] {
        var candidates: [(name: String, end: Int)] = []
        if let name = try scanner.takeQuoted() {
            candidates = [(name, scanner.position)]
        } else {
            while candidates.count < 8, !scanner.isAtEnd, !Self.wordsAfterPlace.contains(scanner.upcoming.folded),
                let word = scanner.takeToken()
            {
                candidates.append((candidates.last.map { "\($0.name) \(word)" } ?? word, scanner.position))
            }
        }
        return candidates
    }

    /// Whether one of the user's places, or a point, comes next.
    var isAtSpot: Bool {
        var copy = self
        return (try? copy.takeSpot()) != nil
    }
}
