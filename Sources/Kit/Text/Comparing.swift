extension StringProtocol {
    /// The form in which texts are compared regardless of case. Upper-casing first makes `ß` equal `ss`.
    package var folded: String {
        guard utf8.allSatisfy({ $0 < 0x80 }) else { return uppercased().lowercased() }
        return String(decoding: utf8.map(\.inLowerCase), as: UTF8.self)
    }

    /// Twelve hex digits that differ for different texts: 48 bits of 64-bit FNV-1a.
    package var fingerprint: String {
        let hash = utf8.reduce(0xcbf2_9ce4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
        return String(String((hash ^ hash >> 48) | 1 << 63, radix: 16).suffix(12))
    }

    package var trimmed: String {
        let plain: Range<UInt32> = 33..<0x80
        if plain.contains(unicodeScalars.first?.value ?? 0), plain.contains(unicodeScalars.last?.value ?? 0) {
            return String(self)
        }
        guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace })
        else { return "" }
        return String(self[first...last])
    }

    /// The candidate that this is most likely a misspelling of.
    package func closest(among candidates: some Sequence<String>) -> String? {
        let typed = Array(folded.prefix(64))
        let allowed =
            switch typed.count {
            case ...4: 1
            case ...8: 2
            default: 3
            }
        let scored = candidates.map { candidate -> (word: String, edits: Int) in
            let word = Array(candidate.folded.prefix(64))
            let sharesStem = Swift.min(typed.count, word.count) >= 3 && zip(typed, word).allSatisfy { $0 == $1 }
            let edits = editDistance(typed, word)
            return (candidate, sharesStem ? Swift.min(edits, allowed) : edits)
        }
        return scored.filter { $0.edits <= allowed && $0.edits < typed.count }.min { $0.edits < $1.edits }?.word
    }

    /// `; did you mean "…"?`, or nothing where no candidate is close.
    package func hint(among candidates: some Sequence<String>) -> String {
        closest(among: candidates).map { "; " + tr("did you mean \"\($0)\"?") } ?? ""
    }
}

/// Insertions, deletions, replacements and swaps of neighbours, each counting one.
private func editDistance(_ left: [Character], _ right: [Character]) -> Int {
    var rows = [Array(0...right.count)]
    for (i, a) in left.enumerated() {
        var row = [i + 1]
        for (j, b) in right.enumerated() {
            var best = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (a == b ? 0 : 1))
            if i > 0, j > 0, a == right[j - 1], b == left[i - 1] { best = min(best, rows[i - 1][j - 1] + 1) }
            row.append(best)
        }
        rows.append(row)
    }
    return rows[left.count][right.count]
}

extension String {
    /// In a time that does not tell how much of it was right.
    package func isSecretlyEqual(to secret: String) -> Bool {
        utf8.count == secret.utf8.count && zip(utf8, secret.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}

extension Character {
    /// Whether it may be in a name that becomes part of a setting's key or of a topic.
    package var isNameCharacter: Bool { isLetter || isNumber || self == "-" || self == "_" }
}

extension String {
    /// Whether it is fit to name a plugin, a command or a channel.
    package var isPlainName: Bool {
        (1...64).contains(utf8.count) && first != "-"
            && allSatisfy { $0.isASCII && $0.isNameCharacter && !$0.isUppercase }
    }
}

extension UInt8 {
    /// The same, unless it is a capital letter of ASCII.
    @inlinable package var inLowerCase: UInt8 { (65...90).contains(self) ? self + 32 : self }
}

extension [String] {
    /// Each text where it first stands.
    package var withoutRepeats: [String] {
        var seen: Set<String> = []
        return filter { seen.insert($0).inserted }
    }
}
