import Bus
import Notation
import Text

/// A topic that a plugin publishes, described so that the app can offer a picker for its fields.
package struct OfferedReading {
    package struct Field {
        let name: String
        let label: String
        let type: FieldType

        package init(name: String, label: String, type: FieldType) {
            self.name = name
            self.label = label
            self.type = type
        }
    }

    /// The topic. If it ends in `/`, the user adds a name to it.
    let topic: String
    let title: String
    /// What the name that the user adds is called, such as "Resort".
    let nameLabel: String
    /// The names to choose from. Nil lets the user type one.
    let names: [String]?
    let fields: [Field]
    let isSetUp: Bool
    /// The name to start from where there is none to choose.
    package var exampleName = "name"

    package init(topic: String, title: String, nameLabel: String, names: [String]?, fields: [Field], isSetUp: Bool) {
        self.topic = topic
        self.title = title
        self.nameLabel = nameLabel
        self.names = names
        self.fields = fields
        self.isSetUp = isSetUp
    }

    private var takesName: Bool { topic.hasSuffix("/") }

    private func type(of values: FormValues) -> FieldType { fields.first { $0.name == values["field"] }?.type ?? .any }

    var picker: Picker {
        let example: FormValues = [
            "name": names?.first ?? exampleName, "field": fields.first?.name ?? "value", "how": "above", "value": "0",
            "truth": "true",
        ]
        let picker = Picker(
            "reading " + topic, title: title, order: 50, example: example, readWhole: values(of:), fields: form,
            write: text)
        return isSetUp ? picker.asCommon : picker
    }

    private func values(of condition: Condition) -> FormValues? {
        let moment = condition.leaf?.kind as? FieldMomentCondition
        let test = condition.leaf?.kind as? FieldCondition
        guard let path = moment?.path ?? test?.path, let name = Topic.name(in: path.topic, after: topic),
            name.isEmpty != takesName,
            let field = fields.first(where: { $0.name == path.field })
        else { return nil }
        let which: FormValues = ["name": name, "field": field.name]
        if let moment { return field.type == .time && moment.offset == .zero ? which : nil }
        switch (test?.expectation, field.type) {
        case (.compares(let threshold), .number), (.compares(let threshold), .any):
            return threshold.amount.map {
                which.over(["how": threshold.comparison.rawValue, "value": $0.number.shortText])
            }
        case (.equals(.bool(let value)), .bool):
            return which.over(["truth": "\(value)"])
        case (.equals(.string(let text)), .text):
            return which.over(["value": text])
        case (.equals(.string(let text)), .any):
            return Self.isLiteral(text) ? nil : which.over(["how": "is", "value": text])
        case (.equals(let value), .any):
            return which.over(["how": "is", "value": value.description])
        default:
            return nil
        }
    }

    private func form(_ values: FormValues) -> [FormField] {
        var form: [FormField] = []
        if takesName {
            form.append(names.map { .menu("name", nameLabel, $0.map { ($0, $0) }) } ?? .text("name", nameLabel))
        }
        form.append(.menu("field", tr("What"), fields.map { ($0.name, $0.label) }))
        switch type(of: values) {
        case .number: form += [.menu("how", tr("It is"), Comparison.choices), .number("value", tr("Value"))]
        case .bool: form.append(.menu("truth", tr("It is"), [("true", tr("true")), ("false", tr("false"))]))
        case .text: form.append(.text("value", tr("It is")))
        case .any:
            form += [
                .menu("how", tr("It is"), Comparison.choices + [("is", tr("exactly"))]), .text("value", tr("Value")),
            ]
        case .time: break
        }
        return form + (isSetUp ? [] : [.link(tr("Set it up under Settings first."), to: "settings")])
    }

    private func text(_ values: FormValues) -> String {
        // A name that is typed is a word to search for, and such topics are in lower case.
        let name = names == nil ? values["name"].lowercased() : values["name"]
        let path = FieldPath(topic: takesName ? topic + name : topic, field: values["field"])
        let value = values["value"]
        return switch type(of: values) {
        case .number: "\(path) \(values["how"] == "below" ? "below" : "above") \(value)"
        case .bool: "\(path) is \(values["truth"])"
        case .text: "\(path) is \(value.quoted)"
        case .any: "\(path) \(values["how"]) \(Self.isLiteral(value) ? value : value.quoted)"
        case .time: "at \(path)"
        }
    }

    /// Whether a text that the user typed is meant as a number, true or false.
    private static func isLiteral(_ text: String) -> Bool { Double(text)?.isFinite == true || Bool(text) != nil }
}
