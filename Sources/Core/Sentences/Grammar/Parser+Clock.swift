import Bus

/// Single times of day.
extension Parser {
    /// A time of day, and whether its form shows that it is one, as "5pm" does and "5" does not.
    typealias FoundClock = (clock: Clock, isMarked: Bool)

    func clock(mayBeRelative: Bool = true) -> FoundClock? {
        guard let found = longest(mayBeRelative ? [plainClock, relativeClock] : [plainClock]) else { return nil }
        let saysSharp = succeeds {
            _ = take(joined: "-")
            return take(.sharp)
        }
        return (found.clock, found.isMarked || saysSharp)
    }

    /// "quarter past 3", "ten to five", "half three"
    private func relativeClock() -> FoundClock? {
        if let half = attempt(halfClock) { return half }
        var isMarked = true
        var minutes = 15
        if take(.half) {
            minutes = 30
        } else if !take(.quarter) {
            guard let count = whole(in: 1...59) else { return nil }
            minutes = count
            isMarked = take(unit: .minute)
            guard isMarked || count.isMultiple(of: 5) else { return nil }
        }
        // "5 of 6" is no time.
        guard isMarked || !isAt(.of) || language.has24HourClock else { return nil }
        let isPast = take(.past)
        guard isPast || take(.to), var found = attempt(halfClock) ?? plainClock() else { return nil }
        guard found.clock.rest.seconds.isMultiple(of: 1800), !isAt(TimeUnit.self) else { return nil }
        found.clock.rest = found.clock.rest + .minutes(isPast ? minutes : -minutes)
        if found.clock.hour == 0, found.clock.rest < .zero { found.clock.hour = 24 }
        return (found.clock, found.isMarked || isMarked || isPast)
    }

    private func halfClock() -> FoundClock? {
        guard take(.half), var found = plainClock(), found.clock.rest == .zero, !isAt(TimeUnit.self) else { return nil }
        found.clock.rest = .minutes(language.isHalfBeforeHour ? -30 : 30)
        return (found.clock, true)
    }

    private func namedClock() -> Clock? { attempt { take(TimeWord.self)?.clock } }

    private func plainClock() -> FoundClock? {
        if let named = namedClock() { return (named, true) }
        guard var found = attempt(clockInFourDigits) ?? hourAndMinutes() else { return nil }
        // "1530 hours" is a time, and "15 hours" a length.
        if take(.oclock) || ((found.clock.rest != .zero || found.isMarked) && take(unit: .hour)) {
            found.isMarked = true
        }
        if found.clock.hour == 12, let named = namedClock() { return (named, true) }
        guard let isAfternoon = attempt(halfOfDay) else { return found }
        return found.clock.hour <= 12 || isAfternoon ? (found.clock.settled(inAfternoon: isAfternoon), true) : nil
    }

    /// True for "pm".
    private func halfOfDay() -> Bool? {
        let isJoined = isNextJoined
        _ = take(joined: ".")
        if take(.pm) { return true }
        if take(.am) { return false }
        guard isJoined, !language.has24HourClock, let isAfternoon = ["a": false, "p": true][next?.text ?? ""] else {
            return nil
        }
        // "room 4a" has no time.
        guard index > 1, tokens[index - 2].text == ":" || has(.at, before: index - 1) else { return nil }
        index += 1
        return isAfternoon
    }

    /// "730", "1530"
    private func clockInFourDigits() -> FoundClock? {
        let hasZero = next?.text.first == "0"
        guard let number = digits(3...4), number / 100 < 24, number % 100 < 60 else { return nil }
        let isExact = hasZero || number >= 1300 || language.has24HourClock
        return (Clock(hour: number / 100, rest: .minutes(number % 100), isExact: isExact), false)
    }

    private func hourAndMinutes() -> FoundClock? {
        let isInDigits = next?.kind == .digits
        let hasZero = next?.text.first == "0"
        guard let hour = digits(1...2) ?? take(Cardinal.self)?.value, hour <= 24 else { return nil }
        var clock = Clock(hour: hour, isExact: hasZero || hour > 12 || hour == 0)
        if isInDigits, isNextJoined, take(.hourMark) {
            let minutes = isNextJoined ? minutesInDigits() : nil
            clock.rest = .minutes(minutes ?? 0)
            clock.isExact = true
            return (clock, minutes != nil)
        }
        if let minutes = minutes(after: ":") {
            clock.rest = .minutes(minutes) + .seconds(self.minutes(after: ":") ?? 0)
            clock.isExact = clock.isExact || language.has24HourClock
            return hour < 24 || clock.rest == .zero ? (clock, true) : nil
        }
        guard !looking({ take(joined: ":") || take(joined: "/") }) else { return nil }
        let minutes = minutes(after: ".") ?? attempt(spokenMinutes)
        clock.rest = .minutes(minutes ?? 0)
        clock.isExact = clock.isExact || (language.has24HourClock && isInDigits && (minutes != nil || hour > 5))
        return (clock, false)
    }

    private func minutes(after sign: String) -> Int? { attempt { take(joined: sign) ? minutesInDigits() : nil } }

    private func minutesInDigits() -> Int? { attempt { digits(2...2).flatMap { $0 < 60 ? $0 : nil } } }

    /// As in "3 15", "nine fifty-nine" and "six oh five".
    private func spokenMinutes() -> Int? {
        if take(.oh) { return whole(in: 1...9) }
        var minutes = minutesInDigits()
        if minutes == nil {
            _ = take(joined: "-")
            minutes = take(Cardinal.self).flatMap { (10...59).contains($0.value) ? $0.value : nil }
        }
        let goesOn =
            isAt(TimeUnit.self) || isAt(MonthName.self) || isAt(.ordinalEnding) || take(joined: ":")
            || take(joined: "/")
        return goesOn ? nil : minutes
    }
}
