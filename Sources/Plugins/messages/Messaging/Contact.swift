import Bus
import Text

/// What messages need of one vCard.
package struct Contact: Sendable {
    package struct Phone: Sendable {
        package let number: String
        package fileprivate(set) var kind: String
        /// From 1, the most preferred, to 101 for one that has no mark.
        fileprivate let preference: Int
        /// What ties it to its label, such as `ITEM1`.
        fileprivate let group: Substring?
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
        var labels: [Substring: String] = [:]
        for property in CardProperty.all(in: file) {
            let key = property.key
            let value = property.value
            if key == "BEGIN" {
                cards.append(Contact(path: path, index: cards.count))
                spare = ""
                labels = [:]
            }
            guard let last = cards.indices.last else { continue }
            switch key {
            case "FN": cards[last].name = parts(of: value).joined(separator: ";").printable
            case "N", "ORG":
                if spare.isEmpty {
                    spare = parts(of: value).prefix(2).reversed().joined(separator: " ").printable.trimmed
                }
            case "TEL":
                let number = property.number(by: plan)
                let phone = Phone(
                    number: number, kind: kind(among: property.parameters.map(String.init)) ?? "",
                    preference: property.preference, group: property.group)
                if !number.isEmpty { cards[last].phones.append(phone) }
            case "X-ABLABEL":
                if let group = property.group {
                    labels[group] = kind(among: value.uppercased().split { !$0.isLetter }.map(String.init))
                }
            case "EMAIL": cards[last].emails.append(value)
            case "PHOTO":
                cards[last].photo =
                    value.urlScheme == nil ? value.split(separator: ",").last?.filter { !$0.isWhitespace } : nil
            case "END":
                for (index, phone) in cards[last].phones.enumerated() {
                    cards[last].phones[index].kind = phone.group.flatMap { labels[$0] } ?? phone.kind
                }
                if cards[last].name.isEmpty {
                    cards[last].name = spare.isEmpty ? cards[last].phones.first?.number ?? "" : spare
                }
            default: break
            }
        }
        return cards
    }

    private static func kind(among words: [String]) -> String? {
        let kinds = [
            ("FAX", "fax"), ("HOMEFAX", "fax"), ("WORKFAX", "fax"), ("PAGER", "pager"), ("CELL", "cell"),
            ("MOBILE", "cell"),
            ("IPHONE", "cell"), ("HOME", "home"), ("WORK", "work"),
        ]
        return kinds.first { words.contains($0.0) }?.1
    }

    /// The numbers that may take a text, with the likeliest first: a mobile, and then the preferred one.
    package var textNumbers: [Phone] {
        func rank(_ phone: Phone) -> (Int, Int) { (phone.kind == "cell" ? 0 : 1, phone.preference) }
        return phones.filter { !["fax", "pager"].contains($0.kind) }.sorted { rank($0) < rank($1) }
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
