import Bus
import Client
import Commands
import Daemon
import Notation
import Text

extension Subcommand {
    static let events = Subcommand(
        Usage(
            "opp events", operands: "[WORDS...]", summary: tr("Find what is on nearby, and when you are free for it"),
            flags: [
                .init("--days N", tr("how far ahead (default: 14)")),
                .init("--add N", tr("make an Opp of the event with this number or id")),
                .init("--before DURATION", tr("how long before it to alert (default: 1h)")),
                .init("--watch", tr("make an Opp that alerts when a new event matches")),
            ] + .usual, examples: ["opp events jazz", "opp events jazz --add 2", "opp events jazz --watch"])
    ) { arguments in
        let session = Session(arguments)
        let words = arguments.phrase
        func report(added name: String) throws {
            try session.report(tr("Added the Opp \"\(name)\"."), JSONObject(["name": name]))
        }
        let lead = try arguments.value("--before", Literal.duration) ?? .hours(1)
        if arguments.has("--watch") {
            guard !words.trimmed.isEmpty else { throw arguments.wrong(tr("--watch needs WORDS")) }
            return try report(added: session.watchEvents(matching: words))
        }
        let (listings, problems) = try session.listings(
            matching: words, days: arguments.value("--days") { try Literal.count($0, in: 1...366) } ?? 14)
        for problem in problems { Console.log(problem) }
        if let choice = arguments["--add"] {
            guard
                let listing = listings.enumerated().first(where: { String($0 + 1) == choice || $1.id == choice })?
                    .element
            else {
                throw Fault(tr("this search has no event \(choice)"))
            }
            return try report(added: session.choose(event: listing.id, titled: listing.title, lead: lead))
        }
        var table = Table("#", tr("WHEN"), tr("YOU"), tr("EVENT"))
        for (index, listing) in listings.enumerated() {
            let you: Table.Cell =
                switch (listing.isChosen, listing.isFree) {
                case (true, _): .init(tr("going"), .bold)
                case (false, true?): .init(tr("free"), .green)
                case (false, false?): .init(tr("busy"))
                case (false, nil): "-"
                }
            table.add(
                [
                    "\(index + 1)", .init(listing.time), you,
                    .init([listing.title, listing.venue].compactMap { $0 }.joined(separator: " · ")),
                ], listing.data)
        }
        try table.print(in: session, ifEmpty: tr("Nothing is on."))
        if !problems.isEmpty { throw Exit(.failed) }
    }
}
