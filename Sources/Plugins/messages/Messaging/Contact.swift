import Bus
import Text

/// What messages need of one vCard.
package struct Contact: Sendable {
    package struct Phone: Sendable {
        package let number: String
        package let kind: String
    }

    let path: String
    /// Among the cards of its file.
    let index: Int
    package private(set) var name = ""
    package private(set) var phones: [Phone] = []
    package private(set) var emails: [String] = []
    /// In base64. One that is only a link is not loaded.
    package private(set) var photo: String?

    package var id: String { "\(path) \(index)".fingerprint }

    static func all(in file: [UInt8], at path: String, plan: NumberPlan) -> [Contact] {
        var cards = [Contact]()
        var spare = ""
        for property in CardProperty.all(in: file) {
            let key = property.key
            let value = property.value
            if key == "BEGIN" {
                cards.append(Contact(path: path, index: cards.count))
                spare = ""
            }
            guard let last = cards.indices.last else { continue }
            switch key {
            case "FN": cards[last].name = parts(of: value).joined(separator: ";").printable
            case "N", "ORG":
                if spare.isEmpty {
                    spare = parts(of: value).prefix(2).reversed().joined(separator: " ").printable.trimmed
                }
            case "TEL":
                let kind = ["CELL", "HOME", "WORK"].first { property.parameters.contains($0[...]) }?.lowercased() ?? ""
                let number = plan.canonical(String(value.prefix { $0 != ";" }))
                if !number.isEmpty { cards[last].phones.append(Phone(number: number, kind: kind)) }
            case "EMAIL": cards[last].emails.append(value)
            case "PHOTO":
                cards[last].photo =
                    value.urlScheme == nil ? value.split(separator: ",").last?.filter { !$0.isWhitespace } : nil
            case "END":
                if cards[last].name.isEmpty {
                    cards[last].name = spare.isEmpty ? cards[last].phones.first?.number ?? "" : spare
                }
            default: break
            }
        }
        return cards
    }

    private static func parts(of value: String) -> [String] {
        var parts = [""]
        var rest = value[...]
        while let next = rest.popFirst() {
            let escaped = next == "\\" ? rest.popFirst() : nil
            if next == ";" {
                parts.append("")
            } else {
                parts[parts.count - 1].append(escaped == "n" || escaped == "N" ? " " : escaped ?? next)
            }
        }
        return parts
    }

    package var data: JSONObject {
        JSONObject([
            "id": id, "name": name, "phones": phones.map { JSONObject(["number": $0.number, "kind": $0.kind]) },
            "emails": emails,
        ])
    }
}
