/// The words of one language. The grammar is the same for all.
///
/// A table's phrases are divided by commas. They are in lower case and have no apostrophes, and a sign or a number in one
/// stands between spaces. A hyphen in a sentence counts as a space.
struct Language: Sendable {
    static let all: [Language] = [.english, .swedish]

    /// The most tokens in a phrase.
    static let longestPhrase = 7

    let code: String
    /// Whether "7:30" in digits always means the morning.
    let has24HourClock: Bool
    /// Whether "half three" is 2:30, and not 3:30.
    let isHalfBeforeHour: Bool
    /// Whether "3/4" is 4 March when the locale does not say.
    let isMonthFirst: Bool
    /// What a noun can end with, as the name of a place does in "gymmet".
    var nounEndings: [String] = []
    private(set) var meanings: [String: [any Meaning]] = [:]
    /// The first words of the phrases that have several.
    private(set) var phraseStarts: Set<String> = []

    init(code: String, has24HourClock: Bool, isHalfBeforeHour: Bool, isMonthFirst: Bool) {
        self.code = code
        self.has24HourClock = has24HourClock
        self.isHalfBeforeHour = isHalfBeforeHour
        self.isMonthFirst = isMonthFirst
        meanings.reserveCapacity(2000)
        meanings[","] = [Cue.comma]
        add([
            Cue.dash: "-, –, —, ~", .and: "&", .at: "@", .around: "~", .minus: "-, −", .degrees: "°, º", .above: ">",
            .below: "<",
        ])
        add(QuantityUnit(symbol: "°C", scale: .temperature), "c, celsius")
        add(QuantityUnit(symbol: "°F", scale: .temperature), "f, fahrenheit")
        add(QuantityUnit(symbol: "m/s", scale: .speed), "m / s")
        add(QuantityUnit(symbol: "km/h", scale: .speed), "km / h, kmh, kph")
        add(QuantityUnit(symbol: "mph", scale: .speed), "mph")
        add(QuantityUnit(symbol: "", scale: .plain), "%")
    }

    mutating func add(_ meaning: some Meaning, _ phrases: String) {
        for phrase in Self.split(phrases) {
            meanings[phrase, default: []].append(meaning)
            if let space = phrase.utf8.firstIndex(of: UInt8(ascii: " ")) {
                phraseStarts.insert(String(phrase[..<space]))
            }
        }
    }

    mutating func add(_ cues: [Cue: String]) {
        for (cue, phrases) in cues { add(cue, phrases) }
    }

    /// The rows are numbered from `first`.
    mutating func add(from first: Int, _ rows: [String], as meaning: (Int) -> some Meaning) {
        for (index, phrases) in rows.enumerated() { add(meaning(first + index), phrases) }
    }

    /// Adds 0 to 59, the other whole tens, and the ordinals to 31 but for the 30th. `ones` begin at 0, and `ordinals` at 1.
    mutating func addNumbers(ones: [String], tens: [String], ordinals: [String], joinedBy joint: String) {
        add(from: 0, ones, as: Cardinal.init)
        add(from: 1, ordinals, as: Ordinal.init)
        add(from: 2, tens) { Cardinal(value: 10 * $0) }
        for ten in 2...5 {
            for one in 1...9 {
                let value = 10 * ten + one
                for word in Self.split(ones[one]) { add(Cardinal(value: value), tens[ten - 2] + joint + word) }
                guard value <= 31 else { continue }
                for word in Self.split(ordinals[one - 1]) { add(Ordinal(value: value), tens[ten - 2] + joint + word) }
            }
        }
    }

    private static func split(_ phrases: String) -> [String] {
        phrases.utf8.split(separator: UInt8(ascii: ",")).map { phrase in
            String(decoding: phrase.drop { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\n") }, as: UTF8.self)
        }
    }
}
