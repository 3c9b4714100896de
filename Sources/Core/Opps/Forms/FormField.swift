import Bus
import Notation
import Text

/// One control of a form, as data that the app draws.
package struct FormField {
    /// A value, and the words that the user sees for it.
    typealias Choice = (String, String)

    package let data: JSONObject

    private init(_ type: String, _ name: String?, _ label: String, choices: [Choice]? = nil, more: JSONObject = [:]) {
        data = JSONObject(["type": type, "name": name, "label": label, "choices": choices?.map { [$0, $1] }]) + more
    }

    static func menu(_ name: String, _ label: String, _ choices: [Choice]) -> Self {
        Self("menu", name, label, choices: choices)
    }

    /// One choice among a few that are all in sight.
    static func chips(_ name: String, _ label: String, _ choices: [Choice]) -> Self {
        Self("chips", name, label, choices: choices)
    }

    static func checkboxes(_ name: String, _ label: String, _ choices: [Choice]) -> Self {
        Self("checkboxes", name, label, choices: choices)
    }

    static func text(_ name: String, _ label: String) -> Self { Self("text", name, label) }

    /// Text in the Opp language.
    static func code(_ name: String, _ label: String) -> Self { Self("code", name, label) }

    static func date(_ name: String, _ label: String) -> Self { Self("date", name, label) }

    static func time(_ name: String, _ label: String) -> Self { Self("time", name, label) }

    static func number(_ name: String, _ label: String, from least: Double? = nil, to most: Double? = nil) -> Self {
        Self("number", name, label, more: JSONObject(["min": least, "max": most]))
    }

    /// A note that leads to the app's page on which something is set up.
    static func link(_ label: String, to page: String) -> Self {
        Self("link", nil, label, more: JSONObject(["page": page]))
    }

    static func units<Unit: MeasureUnit>(_ name: String, _ type: Unit.Type) -> Self {
        menu(name, tr("Unit"), Unit.allCases.map { ($0.spellings[0], $0.spellings[0]) })
    }

    /// A choice between the clock and the sun's events, and for the clock a time.
    static func timeOfDay(_ name: String, _ label: String, _ values: FormValues) -> [Self] {
        let events = SunEvent.allCases.map { ($0.rawValue, TimeOfDay.sun($0, offset: .zero).words) }
        let choice = menu(name + "By", label, [("clock", tr("a time of day"))] + events)
        guard values[name + "By"] == "clock" else { return [choice] }
        return [choice, time(name, tr("Clock"))]
    }

    static func place(_ name: String, _ label: String, in context: PickerContext) -> [Self] {
        let note = context.places.isEmpty ? [link(tr("Add a place first."), to: "places")] : []
        return [menu(name, label, context.places.map { ($0, $0) })] + note
    }
}
