import Bus

extension Parser {
    /// A number in digits, of so many of them.
    func digits(_ count: ClosedRange<Int> = 1...6) -> Int? {
        guard let next, next.kind == .digits, count.contains(next.text.utf8.count) else { return nil }
        index += 1
        return Int(next.text)
    }

    func whole() -> Int? { digits() ?? take(Cardinal.self)?.value }

    func whole(in range: ClosedRange<Int>) -> Int? {
        attempt { whole().flatMap { range.contains($0) ? $0 : nil } }
    }

    /// "3rd" or "third"
    func ordinal() -> Int? {
        attempt {
            guard let number = digits(1...3) else { return take(Ordinal.self)?.value }
            // A lone letter ends an ordinal only if it is joined to the number.
            let mayBeApart = (next?.text.count ?? 0) > 1 || next?.kind == .symbol
            return number > 0 && (isNextJoined || mayBeApart) && take(.ordinalEnding) ? number : nil
        }
    }

    /// An ordinal, or one from the end, which is negative: "last", "2nd to last".
    func rank() -> Int? {
        if take(.last) { return -1 }
        guard let number = ordinal() else { return nil }
        return number > 0 && take(.toTheLast) ? -number : number
    }

    func year() -> Int? {
        attempt {
            guard let year = digits(4...4) ?? yearInWords(), (1970...2199).contains(year) else { return nil }
            return isAt(.am) || isAt(.pm) ? nil : year
        }
    }

    private func yearInWords() -> Int? {
        if let century = take(Century.self) {
            return take(Cardinal.self).flatMap { $0.value > 9 ? century.year + $0.value : nil }
        }
        // Some languages write it as one word.
        guard let word = next?.text, (11...30).contains(word.count) else { return nil }
        for split in word.indices {
            guard let century = language.meanings[String(word[..<split])]?.first as? Century,
                let rest = language.meanings[String(word[split...])]?.first as? Cardinal
            else { continue }
            index += 1
            return century.year + rest.value
        }
        return nil
    }

    /// "2", "1.5", "1/2", "2 and a half"
    func number() -> Double? {
        guard let whole = whole().map(Double.init) else { return nil }
        if take(.andAHalf) { return whole + 0.5 }
        let fraction: Double? = attempt {
            if take(joined: "/") { return digits(1...1).flatMap { $0 > 0 ? whole / Double($0) : nil } }
            guard take(joined: ".") || take(joined: ","), let decimals = next?.text, digits(1...2) != nil else {
                return nil
            }
            return Double("0." + decimals).map { whole + $0 }
        }
        return fraction ?? whole
    }

    /// A unit that is a word of its own, or an abbreviation of more than a letter.
    func unit() -> Length? {
        attempt { take(TimeUnit.self).flatMap { $0.isLetter ? nil : $0.length } }
    }

    func take(unit wanted: Length) -> Bool { succeeds { unit() == wanted } }

    /// "20 minutes", "1h 30min", "two weeks and 3 days", "an hour and a half"
    func length() -> Length? {
        guard var sum = lengthPart() else { return nil }
        var last = sum
        while true {
            let further: Length? = attempt {
                skip(.comma, .and)
                return lengthPart().flatMap { $0.span < last.span ? $0 : nil }
            }
            guard let further else { break }
            sum = sum + further
            last = further
        }
        return sum
    }

    private func lengthPart() -> Length? {
        let length = longest([
            { self.take(Amount.self).flatMap { self.units(counting: $0.value) } },
            { self.number().flatMap(self.units) },
        ])
        return length.flatMap { $0.span > .zero && $0.span <= .longest ? $0 : nil }
    }

    private func units(counting amount: Double) -> Length? {
        _ = take(joined: "-") || take(.more) || succeeds { take(.of) && take(.a) }
        let isJoined = isNextJoined
        guard let unit = take(TimeUnit.self), isJoined || !unit.isLetter else { return nil }
        if take(.andAHalf) { return unit.length.times(amount + 0.5) }
        // The minutes of "2h30" have no unit.
        let minutes: Int? = attempt {
            guard unit.length == .hour, isNextJoined, let minutes = digits(2...2) else { return nil }
            return isAt(TimeUnit.self) ? nil : minutes
        }
        return unit.length.times(amount) + .seconds(60 * (minutes ?? 0))
    }
}
