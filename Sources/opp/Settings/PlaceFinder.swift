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

    /// `note` says where the position came from, if the user did not give it outright.
    func find(_ arguments: Arguments) throws -> (position: Coordinate, note: String?) {
        let text = arguments.operands.dropFirst().joined(separator: " ").trimmed
        guard text.isEmpty == arguments.has("--here") else {
            throw arguments.wrong(tr("give coordinates, a town, an address, a map link, or else --here"))
        }
        return try text.isEmpty ? here() : find(arguments.checking { try MapLink.Content(typed: text) })
    }

    func find(_ text: String) throws -> (position: Coordinate, note: String?) { try find(MapLink.Content(typed: text)) }

    private func find(_ content: MapLink.Content) throws -> (position: Coordinate, note: String?) {

        switch content {
        case .point(let position): return (position, nil)
        case .search(let words):
            let match = try choose(from: Geocoder(session.config()).find(words))
            return (match.position, "\(match.label.printable)\n\(match.credit.printable)")
        }
    }

    private func here() throws -> (Coordinate, String?) {
        guard let (fix, age) = try session.presentFix() else {
            throw Fault(
                tr(
                    "your location is not known; see \"opp status\", or run \"opp config set location geoclue\" (or gpsd)"
                ))
        }

        let accuracy = fix.accuracy.map { tr(", accurate to \(session.settings.units.length($0))") } ?? ""
        return (fix.position, tr("Your location \(age.spoken) ago\(accuracy)."))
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
