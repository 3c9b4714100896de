import Bus
import Notation
import Text

/// The form with which the app shows and changes an Opp's options.
package struct OptionsForm {
    private let options: Options
    private let channels: [FormField.Choice]

    /// `channels` are the names and titles of those to offer. Any other that the Opp has is offered too, so that it stays.
    package init(_ options: Options, channels: [(String, String)]) {
        let own = (options.channels ?? []).map(\.rawValue).filter { name in !channels.contains { $0.0 == name } }
        self.options = options
        self.channels = channels + own.map { ($0, $0) }
    }

    private static var flags: [FormField.Choice] {
        [("once", tr("Only once")), ("until accepted", tr("Until I accept")), ("urgent", tr("Urgent"))]
    }

    package var data: JSONObject {
        func lengths(_ spans: Span...) -> [FormField.Choice] { spans.map { ($0.description, $0.spoken) } }
        let fields: [FormField] = [
            .menu(
                "limit", tr("At most every"),
                [("", tr("The usual"))] + lengths(.minutes(10), .hours(4), .hours(20), .days(3), .days(7))),
            .menu(
                "repeat", tr("Repeat every"),
                [("", tr("Never"))] + lengths(.minutes(5), .minutes(15), .hours(1), .days(1))),
            .checkboxes("flags", tr("Behaviour"), Self.flags),
            .checkboxes("via", tr("Only by these ways (none means the usual)"), channels),
            .text("note", tr("A note for the alert")),
        ]
        let values = JSONObject([
            "limit": options.atMostEvery?.description ?? "", "repeat": options.repeatEvery?.description ?? "",
            "flags": Self.flags.map(\.0).filter(options.texts.contains), "via": options.channels ?? [],
            "note": options.note ?? "",
        ])
        return JSONObject(["fields": fields.map(\.data), "values": values])
    }

    /// The options in the Opp language.
    package static func texts(from values: FormValues) -> [String] {
        let withValues = [
            ("at most every", values["limit"]), ("repeat every", values["repeat"]),
            ("via", values.list("via").joined(separator: ", ")),
            ("note", values["note"].isEmpty ? "" : values["note"].quoted),
        ]
        return values.list("flags") + withValues.filter { !$0.1.isEmpty }.map { "\($0) \($1)" }
    }
}
