import Bus
import Notation
import Text

/// The form with which the app shows and changes an Opp's options.
package struct OptionsForm {
    private let values: FormValues
    private let channels: [FormField.Choice]

    /// `channels` are the names and titles of those to offer. Any other that the Opp has is offered too, so that it stays.
    package init(_ given: FormValues, channels: [(String, String)], today: Day) {
        let own = given.list("via").filter { name in !channels.contains { $0.0 == name } }
        values = given.over(GoalForm.examples(on: today))
        self.channels = channels + own.map { ($0, $0) }
    }

    private static var flags: [FormField.Choice] {
        [("once", tr("Only once")), ("until accepted", tr("Until I accept")), ("urgent", tr("Urgent"))]
    }

    package static func values(of options: Options) -> FormValues {
        let data = JSONObject([
            "limit": options.atMostEvery?.description, "repeat": options.repeatEvery?.description,
            "repeats": options.mostRepeats?.description, "late": options.lateness?.description,
            "takes": options.length?.description, "priority": options.priority,
            "prefer": options.preferences.map(\.text).joined(separator: "; "), "from": options.firstDay,
            "list": options.list, "note": options.note,
            "flags": flags.map(\.0).filter(options.texts.contains), "via": options.channels ?? [],
        ])
        return FormValues(data: data + GoalForm.values(of: options).data)
    }

    package var data: JSONObject {
        func lengths(_ spans: Span...) -> [FormField.Choice] { spans.map { ($0.description, $0.spoken) } }
        var fields = GoalForm(values: values).fields
        let usual = [10, 15, 20, 30, 45, 60, 90, 120, 180].map(Span.minutes).map { ($0.description, $0.spoken) }
        fields.append(.menu("takes", tr("Find a time for it; it takes"), [("", tr("No, do not plan it"))] + usual))
        if !values["takes"].isEmpty { fields.append(.code("prefer", tr("Better if"))) }
        fields.append(
            .menu("priority", tr("Priority"), [("", tr("The usual")), ("high", tr("High")), ("low", tr("Low"))]))
        fields += [
            .date("from", tr("Not before")),
            .text("list", tr("In the list")),
            .menu(
                "limit", tr("At most every"),
                [("", tr("The usual"))] + lengths(.minutes(10), .hours(4), .hours(20), .days(3), .days(7))),
            .menu(
                "repeat", tr("Repeat every"),
                [("", tr("Never"))] + lengths(.minutes(5), .minutes(15), .hours(1), .days(1))),
        ]
        if !values["repeat"].isEmpty {
            fields.append(.number("repeats", tr("At most so many repeats"), from: 0, to: 1000))
        }
        fields += [
            .menu(
                "late", tr("Wait for a missing reading"),
                [("", tr("Never"))] + lengths(.minutes(10), .minutes(30), .hours(2))),
            .checkboxes("flags", tr("Behaviour"), Self.flags),
            .checkboxes("via", tr("Only by these ways (none means the usual)"), channels),
            .text("note", tr("A note for the alert")),
        ]
        return JSONObject(["fields": fields.map(\.data), "values": values])
    }

    /// They stand in one field, with `;` between them. One inside quotes is part of a text.
    private var preferences: [String] {
        var isQuoted = false
        var isEscaped = false
        let parts = values["prefer"].split { character in
            if character == "\"", !isEscaped { isQuoted.toggle() }
            isEscaped = character == "\\" && !isEscaped
            return character == ";" && !isQuoted
        }
        return parts.map(\.trimmed).filter { !$0.isEmpty }.map { "prefer \($0)" }
    }

    /// The options in the Opp language.
    package var texts: [String] {
        let repeatLimit = values.written("repeats") { " up to \($0) times" } ?? ""
        let channels = values.list("via").joined(separator: ", ")
        let others = [
            values.written("takes") { "takes \($0)" },
            values.written("priority") { "priority \($0)" },
            values.written("from") { "from \($0)" },
            values.written("limit") { "at most every \($0)" },
            values.written("repeat") { "repeat every \($0)\(repeatLimit)" },
            values.written("late") { "up to \($0) late" },
            channels.isEmpty ? nil : "via \(channels)",
            values.written("list") { "list \($0.quoted)" },
            values.written("note") { "note \($0.quoted)" },
        ]
        return GoalForm(values: values).texts + preferences + values.list("flags") + others.compactMap(\.self)
    }
}
