import Bus

/// Puts one sender's lines in order, each once, and notices when some are missing.
struct Inbox {
    /// A question to the sender that has not been answered.
    struct Question {
        let id = Line.newID()
        let from: Int
        let known: Int
    }

    private static let holdLimit = 50_000
    private static let silenceLimit = 5

    /// The serial of the last line that was handed on.
    private(set) var position: Serial
    private(set) var question: Question?
    private var held: [Int: Line] = [:]
    /// The highest number that the sender is known to have reached.
    private var known = 0
    private var silences = 0

    init(after position: Serial) { self.position = position }

    var isBehind: Bool { known > position.number }

    mutating func expect(upTo number: Int) { known = max(known, number) }

    /// The lines that can be handed on now.
    mutating func take(_ line: Line, number: Int) -> [Line] {
        expect(upTo: number)
        if number > position.number, held.count < Self.holdLimit || number == position.number + 1 {
            held[number] = line
        }
        return release(givingUpBefore: 0)
    }

    mutating func ask() -> Question {
        let new = Question(from: position.number + 1, known: known)
        question = new
        return new
    }

    /// The sender has repeated what it could. If none of that came, the question stays open.
    mutating func conclude(oldest: Int) -> [Line] {
        let lines = release(givingUpBefore: oldest)
        if !isBehind || position.number + 1 != question?.from {
            question = nil
            silences = 0
        }
        return lines
    }

    /// A flooded broker drops answers too, so only a sender from which nothing comes is given up on.
    mutating func timeOut() -> [Line] {
        silences = position.number + 1 == question?.from && known == question?.known ? silences + 1 : 0
        question = nil
        return release(givingUpBefore: silences >= Self.silenceLimit ? known + 1 : 0)
    }

    private mutating func release(givingUpBefore limit: Int) -> [Line] {
        var lines: [Line] = []
        if limit > position.number + 1 {
            lines = held.keys.filter { $0 < limit }.sorted().compactMap { held.removeValue(forKey: $0) }
            position.number = limit - 1
        }
        while let next = held.removeValue(forKey: position.number + 1) {
            lines.append(next)
            position.number += 1
        }
        return lines
    }
}
