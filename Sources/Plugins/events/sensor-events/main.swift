import Bus
import Daemon
import Fetching
import Notation
import Settings

let usage = Usage(
    "sensor-events", operands: "[TOPIC...]",
    summary: "Searches for public events, and follows those that Opps wait for",
    flags: Plugin.flags + [.init("--at LAT,LON", "start from this position")],
    details:
        "They come from Ticketmaster (the setting events.key) and from calendars (events.feed.NAME). See \"opp events\".",
    examples: ["sensor-events --once --at 48.43,-123.37 events/find/jazz"])

Program.run(usage) { arguments in
    var plugin = Plugin("events", checking: [Setting.feed], hint: Listings.hint) {
        try $0.wanted.compactMap(Listings($0).source)
    }
    plugin.answer = { line, context in
        guard line.topic == "do/events/search" else { return nil }
        let listings = try Listings(context)
        let words = try line.data?.optional("words", as: String.self) ?? ""
        let days = try Int(line.data?.optional("days", in: 1...366) ?? 14)
        return { try listings.reply(to: words, days: days) }
    }
    try plugin.run(arguments, wanted: arguments.operands, position: arguments.value("--at", Literal.coordinate))
}
