import Bus
import Notation
import Text

/// What the user has that a picker can offer.
package struct PickerContext {
    let units: Units
    let today: Day
    let places: [String]
    let friends: [String]
    let readings: [OfferedReading]

    package init(_ engine: Engine, at now: Instant, readings: [OfferedReading]) {
        units = engine.settings.units
        today = engine.settings.zone.day(of: now)
        places = engine.places.map(\.name)
        let topics = engine.readings.values.filter { !$0.isWithdrawn }.map(\.topic)
        friends = topics.compactMap { FriendName(topic: $0)?.description }.filter { !$0.contains("/") }.sorted()
        self.readings = readings
    }

    var firstPlace: String { places.first ?? Place.homeName }
    var firstFriend: String { friends.first ?? "sam" }
}

/// A form with which the app shows and changes one part of a WHEN.
package struct Picker {
    package let id: String
    package let title: String
    /// Pickers are offered, and tried, from the lowest number up.
    let order: Int
    /// Whether many Opps need it. The app keeps the others behind "More conditions".
    package var isCommon = false
    /// The values of a new one. They also fill the fields that a condition says nothing of.
    var example: FormValues
    /// Nil for a condition that this form cannot show.
    var read: (Condition) -> FormValues?
    /// A choice in one field can decide which others there are.
    var fields: (FormValues) -> [FormField]
    /// The condition in the Opp language. Wrong values give a text that does not parse.
    var write: (FormValues) -> String

    init(
        _ id: String, title: String, order: Int, example: FormValues, readWhole: @escaping (Condition) -> FormValues?,
        fields: @escaping (FormValues) -> [FormField], write: @escaping (FormValues) -> String
    ) {
        self.id = id
        self.title = title
        self.order = order
        self.example = example
        read = readWhole
        self.fields = fields
        self.write = write
    }

    /// For single conditions of one kind.
    init<Kind: ConditionKind>(
        _ id: String, title: String, order: Int, example: FormValues, read: @escaping (Kind) -> FormValues?,
        fields: @escaping (FormValues) -> [FormField], write: @escaping (FormValues) -> String
    ) {
        let readWhole = { (condition: Condition) in (condition.leaf?.kind as? Kind).flatMap(read) }
        self.init(id, title: title, order: order, example: example, readWhole: readWhole, fields: fields, write: write)
    }

    /// For `WORDS above AMOUNT`, `WORDS below AMOUNT`, and the same with a field for the amount.
    static func threshold<Kind: ConditionKind>(
        _ words: String, title: String, order: Int, example: (how: Comparison, amount: String, unit: String),
        units: [String], read: @escaping (Kind) -> Threshold
    ) -> Picker {
        let start: FormValues = [
            "how": example.how.rawValue, "against": "number", "amount": example.amount, "unit": example.unit,
            "field": "indoor.celsius",
        ]
        return Picker(words, title: title, order: order, example: start) { (condition: Kind) in
            let threshold = read(condition)
            let how: FormValues = ["how": threshold.comparison.rawValue]
            return switch threshold.limit {
            case .amount(let amount): how.over(["amount": amount.number.shortText, "unit": amount.unit])
            case .field(let path): how.over(["against": "field", "field": path.description])
            }
        } fields: { values in
            let how = FormField.menu("how", tr("It is"), Comparison.choices)
            let against = FormField.menu(
                "against", tr("Compared with"), [("number", tr("a number")), ("field", tr("another reading"))])
            guard values["against"] != "field" else { return [how, .code("field", tr("Reading and field")), against] }
            let unit = units.count > 1 ? [FormField.menu("unit", tr("Unit"), units.map { ($0, $0) })] : []
            return [how, .number("amount", units.count == 1 ? "\(title) (\(units[0]))" : title)] + unit + [against]
        } write: { values in
            let limit = values["against"] == "field" ? values["field"] : values["amount"] + values["unit"]
            return "\(words) \(values["how"]) \(limit)"
        }
    }

    var asCommon: Picker {
        var picker = self
        picker.isCommon = true
        return picker
    }

    /// The same picker, with a choice of `for the next`, `within the next` or `for the last` so many hours.
    func lastingSomeHours() -> Picker {
        let past = "for the last"
        func read(_ inner: Condition, _ extent: String, _ span: Span) -> FormValues? {
            guard let hours = span.count(of: .hours(1)) else { return nil }
            return self.read(inner)?.over(["extent": extent, "hours": hours])
        }
        var picker = self
        picker.example = example.over(["extent": "", "hours": "2"])
        picker.read = { condition in
            switch condition {
            case .ahead(let inner, let extent, let span): read(inner, extent.rawValue, span)
            case .forTheLast(let inner, let span, _): read(inner, past, span)
            case .leaf, .not, .all, .any: self.read(condition)
            }
        }
        picker.fields = { values in
            let choices = [
                ("", tr("now")), (Condition.Extent.throughout.rawValue, tr("for the next hours")),
                (Condition.Extent.within.rawValue, tr("at some time in the next hours")),
                (past, tr("for the last hours")),
            ]
            let hours = values["extent"].isEmpty ? [] : [FormField.number("hours", tr("Hours"), from: 1)]
            return fields(values) + [.menu("extent", tr("When"), choices)] + hours
        }
        picker.write = { values in
            values["extent"].isEmpty ? write(values) : "\(write(values)) \(values["extent"]) \(values["hours"])h"
        }
        return picker
    }
}
