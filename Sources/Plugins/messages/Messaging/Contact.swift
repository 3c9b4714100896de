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

    /// Versions 2.1, 3 and 4.
    static func all(in text: String, at path: String, plan: NumberPlan) -> [Contact] {
        var lines: [String] = []
        for line in text.lines {
            if let last = lines.last, last.hasSuffix("="),
                last.prefix(while: { $0 != ":" }).uppercased().contains("QUOTED-PRINTABLE")
            {
                lines[lines.count - 1] = String(last.dropLast()) + String(line)
            } else if line.first == " " || line.first == "\t", !lines.isEmpty {
                lines[lines.count - 1] += line.dropFirst()
            } else {
                lines.append(String(line))
            }
        }
        var cards = [Contact]()
        var spare = ""
        for line in lines {
            var isQuoted = false
            let head = line.prefix { character in
                if character == "\"" { isQuoted.toggle() }
                return isQuoted || character != ":"
            }
            let parameters = head.uppercased().split { ";,=\"".contains($0) }
            var value = line[head.endIndex...].dropFirst().trimmed
            if parameters.contains("QUOTED-PRINTABLE") {
                value = value.replacing("%", with: "%25").replacing("=", with: "%").percentDecoded
            }
            let key = parameters.first?.split(separator: ".").last
            if key == "BEGIN" {
                cards = cards + [Contact(path: path, index: cards.count)]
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
                let kind = ["CELL", "HOME", "WORK"].first { parameters.contains($0[...]) }?.lowercased() ?? ""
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
