import Bus
import Text

/// Turns a WHEN into a form for each of the parts that `and` joins, and such forms back into a WHEN.
package struct WhenForm {
    /// One part, as the app shows it.
    package struct Part {
        let picker: Picker
        let values: FormValues
        /// The part in the Opp language.
        package let text: String

        package var data: JSONObject {
            JSONObject([
                "kind": picker.id, "title": picker.title, "text": text, "values": values,
                "fields": picker.fields(values).map(\.data),
            ])
        }
    }

    /// The pickers that the user can add, in the order in which they are offered.
    package let pickers: [Picker]

    /// It shows whatever no other picker can.
    private let asText = Picker(
        "text", title: tr("Condition"), order: .max, example: ["words": ""], readWhole: { _ in nil },
        fields: { _ in [.code("words", tr("As text"))] }, write: { values in values["words"] })

    package init(_ context: PickerContext) {
        pickers = Condition.kinds.flatMap { $0.pickers(in: context) }.sorted { $0.order < $1.order }
    }

    package func parts(of condition: Condition) -> [Part] {
        condition.conjuncts.map { part in
            let text = part.conjunctText
            for picker in pickers {
                if let values = picker.read(part) {
                    return Part(picker: picker, values: values.over(picker.example), text: text)
                }
            }
            return Part(picker: asText, values: ["words": text], text: text)
        }
    }

    /// Reads a part that the app sends back. One that the user has not touched still has its `text`, which it keeps.
    package func part(from data: JSONObject) throws -> Part {
        let kind: String = try data.required("kind")
        guard let picker = (pickers + [asText]).first(where: { $0.id == kind }) else {
            throw kind.json.isNot("a picker")
        }
        let values = try data.optional("values", as: FormValues.self)?.over(picker.example) ?? picker.example
        return try Part(picker: picker, values: values, text: data.optional("text") ?? picker.write(values))
    }

    package static func when(from parts: [Part]) -> String {
        parts.map(\.text).filter { !$0.isEmpty }.joined(separator: " and ")
    }
}
