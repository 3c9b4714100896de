import Bus
import Notation
import Text

/// Places and Opps as a text file.
package struct OppsFile: Sendable, Equatable {
    package static let maximumBytes = 16 << 20

    package var places: Places
    package var opps: [Opp]

    package init(places: Places, opps: [Opp]) {
        self.places = places
        self.opps = opps
    }

    /// Opps may use the places in the file, wherever they stand, and those in `knownPlaces`.
    package init(parsing text: String, file: String, knownPlaces: Places = []) throws(Mistakes) {
        self.init(places: [], opps: [])
        let scanners = text.lines.map { Scanner(String($0)) }.enumerated().filter { !$0.element.isAtEnd }
        var mistakes: [Mistake] = []
        var firstUse: [String: Int] = [:]
        let placeLines = scanners.filter(\.element.isAtPlace)
        var allPlaces: Places?
        for (index, scanner) in placeLines + scanners.filter({ !$0.element.isAtPlace }) {
            do throws(Mistake) {
                var rest = scanner
                let isPlace = scanner.isAtPlace && rest.take("place")
                let start = rest.next
                let name = try rest.name(upTo: isPlace ? "=" : ":")
                if let first = firstUse.updateValue(index + 1, forKey: isPlace ? "place " + name.folded : "opp " + name)
                {
                    throw rest.mistake(
                        tr("\"\(name)\" is already on line \(first)"), tr("give one another name"), at: start)
                }
                if isPlace {
                    places.append(try rest.place(named: name))
                } else {
                    let known = allPlaces ?? places + knownPlaces
                    allPlaces = known
                    opps.append(try Opp(name: name, scanner: rest, places: known))
                }
            } catch {
                var mistake = error
                mistake.file = file
                mistake.line = index + 1
                mistakes.append(mistake)
            }
        }
        guard mistakes.isEmpty else { throw Mistakes(all: mistakes.sorted { $0.line < $1.line }) }
    }

    package var text: String {
        let placeLines = places.map { place in
            let radius = place.radius == Place.defaultRadius ? "" : " radius \(place.radius.metres.shortText)m"
            let centre = "\(place.centre.lat.shortText), \(place.centre.lon.shortText)"
            return
                "place \(Spot.named(place.name)) = \(centre)\(radius)\(place.hours.map { " hours \($0.quoted)" } ?? "")\n"
        }
        let oppLines = opps.map { Self.line(name: $0.name, rule: $0.rule) }
        return [placeLines.joined(), oppLines.joined()].filter { !$0.isEmpty }.joined(separator: "\n")
    }

    package static func line(name: String, rule: String) -> String {
        let first = name.first ?? "#"
        let isPlain = first != "#" && !Scanner.opensQuote(first) && !name.contains { ":=".contains($0) }
        return "\(isPlain ? name : name.quoted): \(rule)\n"
    }
}

extension Scanner {
    /// `place NAME = …`, as against an Opp called "Place an order".
    fileprivate var isAtPlace: Bool {
        var copy = self
        guard copy.take("place"), copy.character(at: copy.position)?.isWhitespace == true else { return false }
        if (try? copy.takeQuoted()) == nil { _ = copy.take { !":=".contains($0) } }
        return copy.peek == "="
    }

    fileprivate mutating func name(upTo separator: Character) throws(Mistake) -> String {
        let start = next
        var quoted = self
        var name: String
        if let text = try? quoted.takeQuoted(), quoted.peek == separator {
            name = text
            self = quoted
        } else {
            position = start
            // The colon of a time such as 9:30 belongs to the name.
            while let found = character(at: position),
                found != separator || [-1, 1].allSatisfy({ character(at: position + $0)?.isDigit == true })
            {
                position += 1
            }
            name = text(from: start)
        }
        guard take(String(separator)) else {
            throw mistake(tr("this line has no name"), tr("write NAME: WHEN, or place NAME = LAT, LON"), at: start)
        }
        do { name = try name.checkedAsName() } catch {
            throw mistake("\(error)", tr("put a short name before the \(separator)"), at: start)
        }
        return name
    }

    fileprivate mutating func place(named name: String) throws(Mistake) -> Place {
        guard let centre = try takeCoordinate() else {
            throw expected(tr("coordinates"), tr("write LAT, LON in degrees, such as 48.4284, -123.3656"))
        }
        let radius = try take("radius") ? Distance.metres(distance().standard) : Place.defaultRadius
        var hours: String?
        if take("hours") {
            let start = next
            let text = try takeQuoted()
            do { hours = try OpeningHours.checked(text ?? "") } catch {
                throw mistake("\(error)", tr("put them in quotes"), at: start)
            }
        }
        guard isAtEnd else {
            throw expected("\"radius\"", like: ["radius", "hours"], tr("write it as in \"radius 150m\""))
        }
        return Place(name: name, centre: centre, radius: radius, hours: hours)
    }
}
