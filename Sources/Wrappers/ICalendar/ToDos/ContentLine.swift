import Text

/// One property, which is written back exactly as it was read unless it is replaced.
struct ContentLine: Equatable {
    let text: String
    /// In upper case.
    let name: String
    /// By upper-case name.
    let parameters: [String: String]
    /// With its escapes.
    let value: String
    /// Where it starts in its file. It is 0 for one that was not read from a file.
    let number: Int

    /// Nil if it has no name and value.
    init?(_ text: String, number: Int = 0) {
        var fields: [[UInt8]] = [[]]
        var isQuoted = false
        var rest = text.utf8[...]
        while let byte = rest.first, isQuoted || byte != UInt8(ascii: ":") {
            rest = rest.dropFirst()
            if byte == UInt8(ascii: "\"") {
                isQuoted.toggle()
            } else if byte == UInt8(ascii: ";"), !isQuoted, fields[fields.count - 1].last != UInt8(ascii: "\\") {
                fields.append([])
            } else {
                fields[fields.count - 1].append(byte)
            }
        }
        let texts = fields.map { String(decoding: $0, as: UTF8.self) }
        guard !rest.isEmpty, !texts[0].isEmpty, !texts[0].contains(" ") else { return nil }
        let pairs = texts.dropFirst().map { $0.split(separator: "=", maxSplits: 1) }.filter { $0.count == 2 }
        self.text = text
        self.number = number
        name = texts[0].uppercased()
        parameters = Dictionary(pairs.map { ($0[0].uppercased(), String($0[1])) }) { first, _ in first }
        value = String(decoding: rest.dropFirst(), as: UTF8.self)
    }

    /// `head` is the name with any parameters.
    init(_ head: String, _ value: String) {
        guard let line = Self(head + ":" + value) else { preconditionFailure("\(head) is a name") }
        self = line
    }

    func with(value new: String) -> ContentLine {
        ContentLine(String(decoding: text.utf8.dropLast(value.utf8.count + 1), as: UTF8.self), new)
    }

    /// The value as a list of texts, which commas divide.
    var texts: [String] {
        var all = [String.UnicodeScalarView()]
        var isEscaped = false
        for scalar in value.unicodeScalars {
            if isEscaped {
                all[all.count - 1].append(scalar == "n" || scalar == "N" ? "\n" : scalar)
            } else if scalar == "," {
                all.append(String.UnicodeScalarView())
            } else if scalar != "\\" {
                all[all.count - 1].append(scalar)
            }
            isEscaped = !isEscaped && scalar == "\\"
        }
        return all.map(String.init)
    }

    /// The value as one text. Not every program escapes its commas.
    var plainText: String { texts.joined(separator: ",") }
}
