import Bus
import Notation
import Opps

extension Parser {
    private static let mostWordsInName = 4

    /// "I get home", "I leave work", "I'm near a supermarket"
    func whereabouts() -> Situation? { longest([movement, departure, placeItself]) }

    private func movement() -> Situation? {
        guard let verb = takeLongest(of: .leave, .away, .arrive, .near) else { return nil }
        if let place = savedPlace() {
            let words: [Cue: String] = [.leave: "leaving", .away: "not near", .arrive: "arriving at"]
            return Situation(
                when: "\(words[verb] ?? "near") \(place)", kind: verb == .leave || verb == .arrive ? .moment : .other)
        }
        guard verb == .arrive || verb == .near, let kind = kindOfPlace(mayBeAny: verb == .near) else { return nil }
        return Situation(when: "near any \(kind)", kind: .other)
    }

    private func departure() -> Situation? {
        take(Departure.self).flatMap { saved($0.place) }.map { Situation(when: "leaving \($0)", kind: .moment) }
    }

    /// "I'm home", "the library is open"
    private func placeItself() -> Situation? {
        let isUsual = isAt(PlaceWord.self)
        if take(.it) {
            skip(.filler)
            return take(anyOf: .isOpen, .open)
                ? placeNamedEarlier().map { Situation(when: "\($0) is open", kind: .other) } : nil
        }
        guard let place = savedPlace() else { return nil }
        if take(.isOpen) { return Situation(when: "\(place) is open", kind: .other) }
        return isUsual ? Situation(when: "near \(place)", kind: .other) : nil
    }

    func saved(_ word: PlaceWord) -> Spot? {
        word.names.lazy.compactMap(context.places.named).first.map { .named($0.name) }
    }

    /// One of the user's places, with any "the" or "my" before it.
    func savedPlace() -> Spot? {
        context.places.isEmpty
            ? nil : longest([placeByName, { self.take(anyOf: .the, .my) ? self.placeByName() : nil }])
    }

    /// What "there" and "it" point back to, within the last few words.
    func placeNamedEarlier() -> Spot? {
        let end = index
        return looking {
            (max(0, end - 16)..<end).reversed().lazy.compactMap { start -> Spot? in
                self.index = start
                return self.placeByName()
            }.first
        }
    }

    private func placeByName() -> Spot? {
        for end in (index..<min(tokens.count, index + Self.mostWordsInName + 2)).reversed() {
            let typed = text(of: index..<end + 1)
            let stems = language.nounEndings.filter(typed.hasSuffix).map { String(typed.dropLast($0.count)) }
            guard let place = ([typed] + stems).lazy.compactMap(context.places.named).first else { continue }
            index = end + 1
            return .named(place.name)
        }
        return take(PlaceWord.self).flatMap(saved)
    }

    /// "a supermarket", "any open pharmacy", "the post office". With `mayBeAny`, the kind need not be one of the table's.
    private func kindOfPlace(mayBeAny: Bool) -> String? {
        let isAny = take(anyOf: .a, .any)
        skip(.the)
        let open = take(.open) ? "open " : ""
        if let kind = take(PlaceKind.self) { return open + kind.name }
        guard isAny, mayBeAny, !isAt(.event), !isAt(TimeUnit.self), let words = nameOfPlace()?.lowercased() else {
            return nil
        }
        return open + (words.allSatisfy(\.isLetter) ? words : words.quoted)
    }

    /// The words up to the next that the grammar has a use for.
    func nameOfPlace() -> String? {
        let start = index
        var isOver: Bool { isAtBreak || isAt(TimeWord.self) || isAt(DayName.self) }
        while index < start + Self.mostWordsInName, next?.kind == .word, !isOver { index += 1 }
        // With no break after it, there is no telling where a name of several words ends.
        if index > start, !isOver { index = start + 1 }
        return index > start ? text(of: start..<index) : nil
    }

    /// "I get to the dentist", where no such place is saved.
    func unknownPlace() -> Clause? {
        guard take(.me) else { return nil }
        if let departure = take(Departure.self) { return .unknownPlace(departure.place.names[0]) }
        for _ in 0..<2 where !isAt(.arrive) && !isAt(.near) { skip(.filler) }
        let start = index
        let verb = takeLongest(of: .arrive, .leave, .near)
        // "when I get paid" names no place, and "when I get to Anna's" does.
        let isPlaceMeant = verb != nil && (verb != .arrive || index > start + 1)
        _ = take(anyOf: .the, .my)
        if let word = take(PlaceWord.self) { return .unknownPlace(word.names[0]) }
        return isPlaceMeant && !isAt(.a) ? nameOfPlace().map(Clause.unknownPlace) : nil
    }
}
