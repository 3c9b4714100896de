import Bus
import Text

/// The text in which a calendar says where an event is, such as "Office, room 4" or "Zoom; 12 High Street".
package struct EventLocation {
    /// A part with one of these words is about a call.
    private static let callWords: Set = [
        "zoom", "teams", "webex", "skype", "jitsi", "whereby", "facetime", "hangouts", "gotomeeting", "discord",
        "slack", "online",
        "virtual", "remote", "video", "call", "dial", "passcode", "password", "pin", "tbd", "tba", "tbc", "digitalt",
        "distans", "telefonmöte", "telefonkonferens", "telefonsamtal",
    ]
    private static let callPhrases = ["google meet", "meeting id", "by phone", "phone", "telefon"]
    /// A part with one of these words is about somewhere in a building.
    private static let roomWords: Set = [
        "room", "rm", "floor", "desk", "suite", "boardroom", "rum", "sal", "plan", "våning", "mötesrum", "konferensrum",
        "raum", "salle",
    ]
    private static let buildingWords: Set = ["building", "bldg", "block", "wing", "hus", "byggnad"]
    private static let leadingWords: Set = ["the", "my", "at", "in", "på", "i", "hos"]
    private static let joiningWords: Set = ["at", "in", "@", "på", "hos"]

    /// The words of each part, without any links.
    private let parts: [[Substring]]

    package init(_ text: String) {
        var parts: [[Substring]] = []
        for line in text.prefix(1000).split(whereSeparator: \.isNewline) {
            let words = line.split(whereSeparator: \.isWhitespace).map {
                Self.isLink($0) || ["-", "–", "/"].contains($0) ? "," : $0
            }
            let pieces = words.joined(separator: " ").split { ",;|()[]:".contains($0) }
            parts += pieces.map { $0.split(separator: " ") }
        }
        self.parts = parts.filter { !$0.isEmpty }
    }

    private static func isLink(_ word: Substring) -> Bool {
        let host = word.prefix { $0 != "/" }
        return word.contains("://") || word.hasPrefix("www.") || (word.count > 1 && word.dropFirst().contains("@"))
            || (host.contains(".") && host.count < word.count && host.contains(where: \.isLetter))
    }

    private static func isCall(_ words: [Substring]) -> Bool {
        let folded = words.map(\.folded)
        let text = folded.joined(separator: " ") + " "
        return folded.contains(where: callWords.contains) || callPhrases.contains { text.hasPrefix($0 + " ") }
    }

    /// "Room 4", "3rd floor" and "B-204" are, and so is a number of a telephone. A postcode beside its town is not.
    private static func isRoom(_ words: some Collection<Substring>) -> Bool {
        let isBuilding = words.count == 2 && buildingWords.contains(words.first?.folded ?? "")
        return isBuilding || words.contains { roomWords.contains($0.folded) }
            || !words.contains { $0.count(where: \.isLetter) > 2 }
    }

    /// "ME 04101" has the look of a room, and tells one Portland from another.
    private static func isStateAndZip(_ words: [Substring]) -> Bool {
        guard words.count == 2, words[0].count == 2, words[0].allSatisfy(\.isUppercase) else { return false }
        return words[1].prefix(while: \.isNumber).count == 5
    }

    /// The first of the user's places that a part of it names. "Office room 4" and "Lunch at the office" name `office`, and
    /// "Post Office" does not.
    package func place(among places: Places) -> Place? {
        if let whole = places.named(parts.joined().joined(separator: " ")) { return whole }
        for words in parts {
            for start in words.indices where Self.mayStartName(at: start, in: words) {
                for end in (start + 1...min(words.count, start + 8)).reversed()
                where end == words.count || Self.startsRoom(words[end...]) {
                    if let place = places.named(words[start..<end].joined(separator: " ")) { return place }
                }
            }
        }
        return nil
    }

    private static func mayStartName(at start: Int, in words: [Substring]) -> Bool {
        let before = words[..<start].map(\.folded)
        let articles = before.reversed().prefix(while: leadingWords.union(joiningWords).contains)
        return articles.count == before.count || articles.contains(where: joiningWords.contains)
    }

    private static func startsRoom(_ words: ArraySlice<Substring>) -> Bool { isRoom(words.prefix(2)) }

    /// What is worth asking a geocoder for. Nil for a link, a call, a room, or one bare word, which is mostly a room's name.
    package var address: String? {
        let kept = parts.filter { Self.isStateAndZip($0) || !(Self.isCall($0) || Self.isRoom($0)) }
        guard kept.joined().count > 1 else { return nil }
        return kept.map { $0.joined(separator: " ") }.joined(separator: ", ")
    }
}
