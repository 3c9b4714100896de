import Bus
import ICalendar
import Linux
import Text

/// The file that holds a calendar's last good copy: a line of JSON, and then the documents end to end.
final class CopyStore {
    private let path: String
    private var confirmedAt: Instant?

    init(for plan: CalendarPlan, in folder: String) { path = "\(folder)/\(Self.fileName(for: plan))" }

    /// A copy from another address is not this calendar's, whatever its name.
    private static func fileName(for plan: CalendarPlan) -> String { plan.address.fingerprint + ".copy" }

    /// Deletes the copies of calendars that are no longer set up.
    static func keepOnly(_ plans: [CalendarPlan], in folder: String) {
        for name in (try? Files.names(in: folder)) ?? []
        where name.hasSuffix(".copy") && !plans.map(fileName).contains(name) {
            Files.remove("\(folder)/\(name)")
        }
    }

    /// Nil if there is none, or it is damaged.
    func load() -> (copy: Copy, from: Instant)? {
        guard let bytes = try? Files.bytes(at: path, limit: 2 * ICalendar.maximumBytes),
            let end = bytes.firstIndex(of: 10),
            let head = try? JSONObject(json: JSON(parsing: bytes[..<end])),
            let time: Instant = try? head.required("at"),
            let lengths: [Int] = try? head.required("lengths"),
            let conditions: JSONObject = try? head.required("conditions")
        else { return nil }
        var copy = Copy(documents: [], span: try? head.optional("span"))
        for key in conditions.keys { copy.conditions[key] = try? conditions.optional(key) }
        copy.transparent = Set((try? head.optional("transparent", as: [Int].self)) ?? [])
        copy.notes = (try? head.optional("notes")) ?? []
        var rest = bytes[(end + 1)...]
        for length in lengths {
            guard (0...rest.count).contains(length) else { return nil }
            copy.documents.append(Array(rest.prefix(length)))
            rest = rest.dropFirst(length)
        }
        return (copy, confirmedAt ?? time)
    }

    func save(_ copy: Copy, isChanged: Bool) throws {
        confirmedAt = Timestamp.now.instant
        guard isChanged else { return }
        var conditions: JSONObject = [:]
        for (key, value) in copy.conditions { conditions[key] = value.json }
        let head = JSONObject([
            "at": confirmedAt, "span": copy.span, "conditions": conditions, "lengths": copy.documents.map(\.count),
            "transparent": copy.transparent.sorted(), "notes": copy.notes,
        ])
        try Files.replace(path, with: Array("\(head.json)\n".utf8) + copy.documents.joined())
    }
}
