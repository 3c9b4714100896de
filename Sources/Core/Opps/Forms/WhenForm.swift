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
        /// Whether either this part or the next will do.
        var isAlternativeToNext = false

        package var data: JSONObject {
            JSONObject([
                "kind": picker.id, "title": picker.title, "text": text, "values": values,
                "fields": picker.fields(values).map(\.data), "or_next": isAlternativeToNext ? true : nil,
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
        condition.conjuncts.flatMap { conjunct in
            let text = conjunct.conjunctText
            return picked(conjunct).map { [$0] } ?? alternatives(in: conjunct)
                ?? [Part(picker: asText, values: ["words": text], text: text)]
        }
    }

    private func picked(_ condition: Condition) -> Part? {
        for picker in pickers {
            guard let values = picker.read(condition) else { continue }
            return Part(picker: picker, values: values.over(picker.example), text: condition.conjunctText)
        }
        return nil
    }

    /// Nil unless `or` joins conditions that each have a picker.
    private func alternatives(in condition: Condition) -> [Part]? {
        guard case .any(let all) = condition else { return nil }
        var parts = all.compactMap(picked)
        guard parts.count == all.count else { return nil }
        for index in parts.indices.dropLast() { parts[index].isAlternativeToNext = true }
        return parts
    }

    /// Reads a part that the app sends back. One that the user has not touched still has its `text`, which it keeps.
    package func part(from data: JSONObject) throws -> Part {
        let kind: String = try data.required("kind")
        guard let picker = (pickers + [asText]).first(where: { $0.id == kind }) else {
            throw kind.json.isNot("a picker")
        }
        let values = try data.optional("values", as: FormValues.self)?.over(picker.example) ?? picker.example
        return try Part(
            picker: picker, values: values, text: data.optional("text") ?? picker.write(values),
            isAlternativeToNext: data["or_next"] == true)
    }

    package static func when(from parts: [Part]) -> String {
        var groups: [[String]] = [[]]
        for part in parts {
            if !part.text.isEmpty { groups[groups.count - 1].append(part.text) }
            if !part.isAlternativeToNext { groups.append([]) }
        }
        let conjuncts = groups.filter { !$0.isEmpty }.map {
            $0.count == 1 ? $0[0] : "(\($0.joined(separator: " or ")))"
        }
        return conjuncts.joined(separator: " and ")
    }
}
