import Bus
import Commands
import Daemon
import Notation
import Opps
import Text
import Zones

extension Subcommand {
    static let next = Subcommand(
        Usage(
            "opp next", operands: "[NAME...]", summary: tr("Show the coming windows"),
            flags: [
                .init("--days N", tr("how far ahead (default: 7)")), .init("--ics", tr("print them as a calendar")),
            ] + EngineAtTime.flags + .usual,
            details: tr(
                "They go by the clock, the sun, your calendar and the forecast. What cannot be foreseen comes after \"if\"."
            ),
            examples: ["opp next", #"opp next "Go for a run""#, "opp next --ics > windows.ics"])
    ) { arguments in
        func chosen(in engine: Engine) throws -> [Tracker] {
            try arguments.operands.isEmpty ? engine.trackers : [engine.tracker(lookingUp: arguments.phrase)]
        }
        let days = try arguments.value("--days") { try Literal.count($0, in: 1...366) } ?? 7
        let engineAtTime = try EngineAtTime(arguments, withLocation: false) {
            try chosen(in: $0).filter(\.isLive).map(\.opp)
        }
        let engine = engineAtTime.engine
        let allComing = try chosen(in: engine).compactMap { engine.comingWindows(of: $0, over: .days(days)) }
        let view = NextView(
            engine: engine, allComing: allComing, zone: engine.settings.zone, isWhole: arguments.operand(0) != nil)
        if arguments.has("--ics") {
            try Console.write(
                ComingWindows.calendar(
                    of: allComing, at: engine.now ?? .never, credit: engine.credit(for: allComing.map(\.opp))))
        } else if arguments.has("--json") {
            try Console.write(view.inOrder.map { "\($0.data(of: $1).json)\n" }.joined())
        } else if allComing.isEmpty {
            try Console.print(tr("No Opp here can alert; see \"opp list\"."))
        } else {
            let credit = engine.credit(for: allComing.map(\.opp))
            try Console.write(view.text + (credit.map { Style.dim($0) + "\n" } ?? ""))
        }
        try engineAtTime.finish()
    }
}

private struct NextView {
    let engine: Engine
    let allComing: [ComingWindows]
    let zone: Zone
    /// Every window is listed, not only the first few of each Opp.
    let isWhole: Bool

    var inOrder: [(ComingWindows, Window)] {
        allComing.flatMap { coming in coming.windows.map { (coming, $0) } }.sorted {
            $0.1.span.from < $1.1.span.from
        }
    }

    var text: String {
        var table = Table(tr("NAME"), tr("WHEN"))
        let trackers = Dictionary(engine.trackers.map { ($0.opp.name, $0) }) { first, _ in first }
        for coming in allComing.sorted(by: {
            ($0.windows.first?.span.from ?? .never) < ($1.windows.first?.span.from ?? .never)
        }) {
            let tracker = trackers[coming.opp.name]
            let shown = coming.windows.prefix(isWhole ? .max : 4)
            var rows = shown.map { Table.Cell(coming.words(for: $0, in: zone)) }
            if shown.count < coming.windows.count {
                rows.append(.init(tr("… and \(coming.windows.count - shown.count) more"), .dim))
            } else if let start = coming.unknownFrom {
                let isBlind = start == coming.timeline.span.from
                let doubt =
                    isBlind
                    ? tr("not known; \"opp why\" tells what is missing")
                    : tr("not known from \(zone.time(start, seenFrom: coming.timeline.span.from))")
                rows.append(.init(doubt, .dim))
            } else if rows.isEmpty {
                rows.append(.init(tracker.flatMap(farWords) ?? tr("no window"), .dim))
            }
            if let planned = tracker.flatMap(engine.plannedWords) {
                rows.insert(.init(planned), at: 0)
            }
            if let deadline = coming.opp.goal?.deadline {
                rows.append(
                    .init(tr("Due \(deadline.words(seenFrom: zone.day(of: coming.timeline.span.from)))."), .dim))
            }
            for (index, row) in rows.enumerated() { table.add([.init(index == 0 ? coming.opp.name : ""), row], [:]) }
        }
        return table.text + "\n" + chart
    }

    private func farWords(for tracker: Tracker) -> String? {
        guard let now = engine.now else { return nil }
        if engine.isExpired(tracker.opp) { return tr("expired") }
        guard let chance = engine.firstChance(of: tracker), chance >= allComing[0].timeline.span.to else { return nil }
        return tr("not before \(zone.day(of: chance).words(seenFrom: zone.day(of: now)))")
    }

    /// A row an Opp, and as many cells a day as there is room for.
    private var chart: String {
        let span = allComing[0].timeline.span
        let days = (zone.day(of: span.from)...zone.day(of: span.to - .seconds(1))).prefix(8)
        let names = allComing.map { $0.opp.name.printable.shortened(to: 16) }
        let margin = (names.map(\.displayWidth).max() ?? 0) + 1
        let cells = [24, 12, 8, 6].first { margin + days.count * ($0 + 1) < Console.size?.columns ?? 100 } ?? 4
        let heading = days.map {
            " " + "\(Day.shortWeekdayWords[$0.weekday]) \(cells < 6 ? "" : "\($0.date.day)")".padded(to: cells)
        }
        let rows = zip(names, allComing).map { name, coming in
            let unknown = coming.timeline.stretches { $0 == .unknown }
            let row = days.map { day in
                (0..<cells).map { index in
                    let edges = [index, index + 1].map { zone.instant(reading: day.startSeconds + $0 * 86400 / cells) }
                    func touches(_ other: Interval) -> Bool { other.from < edges[1] && other.to > edges[0] }
                    let windows = coming.windows.filter { touches($0.span) }
                    if !windows.isEmpty {
                        return windows.contains { $0.proviso == nil } ? Style.green("█") : Style.green("▒")
                    }
                    guard touches(span) else { return " " }
                    return unknown.contains(where: touches) ? Style.yellow("?") : Style.dim("·")
                }.joined()
            }
            return name.padded(to: margin) + "│" + row.joined(separator: "│") + "│"
        }
        let legend = Style.dim(tr("█ open   ▒ open, if   ? not known"))
        return ([Style.bold("".padded(to: margin) + heading.joined())] + rows + [legend]).map { $0 + "\n" }.joined()
    }
}
