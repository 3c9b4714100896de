import Bus
import Text
import Zones

/// One task of an iCalendar file, with the changed instances of it if it repeats.
package struct ToDo {
    /// A whole day, or an exact time.
    package enum Time: Equatable, Sendable {
        case day(Day)
        case exact(Instant)

        package func day(in zone: Zone) -> Day {
            switch self {
            case .day(let day): day
            case .exact(let instant): zone.day(of: instant)
            }
        }

        /// A day stands for its start.
        package func instant(in zone: Zone) -> Instant {
            switch self {
            case .day(let day): zone.start(of: day)
            case .exact(let instant): instant
            }
        }
    }

    /// Its calendar without the tasks, so with the time zones and whatever else is there.
    var frame: Block
    var master: Block
    var instances: [Block] = []
    let zones: ZoneBook
    let zone: Zone

    /// A new one, which has only its UID.
    package init(uid: String, in zone: Zone) {
        frame = Block(
            name: "VCALENDAR", lines: [ContentLine("VERSION", "2.0"), ContentLine("PRODID", "-//Opportunity//EN")])
        master = Block(name: "VTODO", lines: [ContentLine("UID", uid.asCalendarText)])
        zones = ZoneBook(local: zone, own: nil, defined: [:])
        self.zone = zone
    }

    private init(_ blocks: [Block], in frame: Block, zones: ZoneBook, zone: Zone) throws {
        let position = blocks.indices.last { blocks[$0]["RECURRENCE-ID"] == nil } ?? 0
        self.frame = frame
        self.zones = zones
        self.zone = zone
        master = blocks[position]
        instances = blocks.enumerated().filter { $0.offset != position && $0.element["RECURRENCE-ID"] != nil }.map(
            \.element)
        for block in blocks {
            for line in block.lines
            where ["DTSTART", "DUE", "RECURRENCE-ID"].contains(line.name) && !line.value.isEmpty {
                do { _ = try read(line) } catch { throw Fault(tr("line \(line.number): \(line.name): \(error)")) }
            }
        }
    }

    /// The tasks of a file, in its order. Days and times with no zone are read in `zone`.
    package static func all(in bytes: [UInt8], zone: Zone) throws -> [ToDo] {
        try Block.calendars(in: bytes).flatMap { calendar in
            var frame = calendar
            frame.children.removeAll { $0.name == "VTODO" }
            let definitions = Block(name: "VCALENDAR", children: frame.children.filter { $0.name == "VTIMEZONE" })
            let defined = definitions.children.isEmpty ? nil : Component.calendars(in: definitions.text).first?.zones
            let zones = ZoneBook(local: zone, own: nil, defined: defined ?? [:])
            var groups: [[Block]] = []
            var positions: [String: Int] = [:]
            for block in calendar.children where block.name == "VTODO" {
                let uid = block.text(of: "UID")
                if let position = uid.flatMap({ positions[$0] }) {
                    groups[position].append(block)
                    continue
                }
                if let uid { positions[uid] = groups.count }
                groups.append([block])
            }
            return try groups.map { try ToDo($0, in: frame, zones: zones, zone: zone) }
        }
    }

    /// A file's bytes as a text, with its folded lines joined.
    package static func text(of bytes: [UInt8]) -> String {
        ContentLines.numbered(bytes).map { $0.text + "\r\n" }.joined()
    }

    /// A file with this task alone.
    package var text: String { Self.file(of: [self], in: zone) }

    /// They all go into the first one's calendar.
    package static func file(of toDos: [ToDo], in zone: Zone) -> String {
        var calendar = (toDos.first ?? ToDo(uid: "", in: zone)).frame
        calendar.children += toDos.flatMap { [$0.master] + $0.instances }
        return calendar.text
    }

    package var uid: String? { master.text(of: "UID") }
    package var calendarName: String? { frame.text(of: "X-WR-CALNAME") }

    package var title: String? {
        get { master.text(of: "SUMMARY") }
        set { master.set("SUMMARY", to: newValue?.asCalendarText) }
    }

    package var notes: String? {
        get { master.text(of: "DESCRIPTION") }
        set { master.set("DESCRIPTION", to: newValue?.asCalendarText) }
    }

    package var categories: [String] {
        get { master.all("CATEGORIES").flatMap(\.texts).map(\.trimmed).filter { !$0.isEmpty } }
        set {
            master.set("CATEGORIES", to: newValue.isEmpty ? nil : newValue.map(\.asCalendarText).joined(separator: ","))
        }
    }

    /// From 1, the highest, to 9.
    package var priority: Int? {
        get { master.text(of: "PRIORITY").flatMap { Int($0) }.flatMap { (1...9).contains($0) ? $0 : nil } }
        set { master.set("PRIORITY", to: newValue.map(String.init)) }
    }

    /// The text of a property that has no meaning here, such as `URL`.
    package func text(of name: String) -> String? { master.text(of: name) }

    /// The UID of the task that it is a part of.
    package var parent: String? {
        master.all("RELATED-TO").first { ($0.parameters["RELTYPE"]?.uppercased() ?? "PARENT") == "PARENT" }?.plainText
    }

    package var start: Time? { startTime.map(Time.init) }
    package var due: Time? { dueTime.map(Time.init) }

    /// Whether it is completed or cancelled. One that repeats is that too when its last instance is.
    package var isClosed: Bool { master.isClosed || (repeats && series?.hasEnded == true) }

    /// When it, or any instance of it, was last completed.
    package var completedAt: Instant? { ([master] + instances).compactMap { time($0["COMPLETED"])?.instant }.max() }

    var startTime: EventTime? { time(master["DTSTART"]) }

    var dueTime: EventTime? {
        guard master["DUE"] == nil, let start = startTime,
            let length = try? master["DURATION"].map({ try EventLength($0.value) })
        else { return time(master["DUE"]) }
        return start.with(clock: start.clock + length.seconds)
    }

    func time(_ line: ContentLine?) -> EventTime? { line.flatMap { try? read($0) } }

    func read(_ line: ContentLine) throws -> EventTime {
        try zones.time(line.value.trimmed.uppercased(), inZone: line.parameters["TZID"])
    }
}

extension ToDo.Time {
    init(_ time: EventTime) { self = time.isDate ? .day(time.day) : .exact(time.instant) }
}

extension Block {
    var isClosed: Bool {
        if let status = text(of: "STATUS")?.uppercased() { return status == "COMPLETED" || status == "CANCELLED" }
        return self["COMPLETED"] != nil || text(of: "PERCENT-COMPLETE") == "100"
    }
}
