import Bus
import Client
import Commands
import Daemon
import Geocoding
import Notation
import Opps
import Text

/// Works out the position that `opp place add` was given, in whichever form.
struct PlaceFinder {
    let session: Session
    /// The number of the match to take, if the user is not to be asked.
    var pick: String?

    struct Found {
        /// What a town gets in place of the usual radius.
        static let townRadius = Distance.metres(5000)

        let position: Coordinate
        /// Where the position came from, if the user did not give it outright.
        var note: String?
        var isTown = false

        /// A radius that the user has chosen stays.
        func radius(replacing old: Distance?) -> Distance {
            if let old, old != Place.defaultRadius, old != Self.townRadius { return old }
            return isTown ? Self.townRadius : Place.defaultRadius
        }
    }
    func find(_ arguments: Arguments) throws -> Found {
        let text = arguments.operands.dropFirst().joined(separator: " ").trimmed
        guard text.isEmpty == arguments.has("--here") else {
            throw arguments.wrong(tr("give coordinates, a town, an address, a map link, or else --here"))
        }
        return try text.isEmpty ? here() : find(arguments.checking { try MapLink.Content(typed: text) })
    }

    func find(_ text: String) throws -> Found { try find(MapLink.Content(typed: text)) }

    private func find(_ content: MapLink.Content) throws -> Found {

        switch content {
        case .point(let position): return Found(position: position)
        case .search(let words):
            let match = try choose(from: Geocoder(session.config()).find(words))
            let advice =
                match.isTown
                ? [
                    tr(
                        "That is the middle of a town. To be told near one spot, give its coordinates or a map link with a pin."
                    )
                ] : []
            let lines = [match.label.printable, match.credit.printable] + advice
            return Found(position: match.position, note: lines.joined(separator: "\n"), isTown: match.isTown)
        }
    }

    private func here() throws -> Found {

        guard let (fix, age) = try session.presentFix() else {
            throw Fault(
                tr(
                    "your location is not known; see \"opp status\", or run \"opp config set location geoclue\" (or gpsd)"
                ))
        }

        if case .fixed(let place) = try? session.config().optional(.location),
            try place.position(among: session.places()) == fix.position
        {
            return Found(
                position: fix.position,
                note: tr(
                    "That is only the fixed place in the setting \"location\". To measure where you are, set it to geoclue or gpsd."
                ))
        }
        let note = fix.accuracy.map {
            tr("Your location \(age.spoken) ago, accurate to \(session.settings.units.length($0)).")
        }
        return Found(position: fix.position, note: note ?? tr("Your location \(age.spoken) ago."))
    }

    private func choose(from matches: [Match]) throws -> Match {
        var typed = pick ?? (matches.count == 1 ? "1" : nil)
        if typed == nil {
            let rows = matches.enumerated().map { ("\($0 + 1)", "\($1.label.printable) (\($1.position.coarse))") }
            Console.complain(tr("Several places match:\n\(Usage.columns(rows))"))
            typed = try? Prompt.line(tr("Which one"))
        }
        guard let number = typed.flatMap({ Int($0) }), (1...matches.count).contains(number) else {
            throw Exit(.wrongUsage, tr("opp: nothing is added; choose from 1 to \(matches.count), as with --pick 1"))
        }
        return matches[number - 1]
    }
}
