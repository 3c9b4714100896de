import Bus
import Notation
import Text

extension ConditionParser {
    /// `PLACE is open`
    mutating func openingTest() throws(Mistake) -> Condition? {
        var copy = self
        var word = scanner
        _ = try? word.takeQuoted() ?? word.takeToken()
        let isSure = word.isAt("is open")
        guard isSure || !places.isEmpty else { return nil }
        let spot: PlaceTest.Spot
        do { spot = try copy.spot() } catch {
            if isSure { throw error }
            return nil
        }
        guard case .named(let name) = spot, copy.scanner.take("is open") else { return nil }
        self = copy
        return .open(place: name)
    }

    /// `friend sam is free`, `friend sam is free for 1h`, `friend sam is busy`
    mutating func friendTest() throws(Mistake) -> Condition? {
        guard let name = try friend() else { return nil }
        let isBusy = scanner.take("is busy")
        if !isBusy { try scanner.expect("is free", tr("write it as in \"friend sam is free\"")) }
        let length = try !isBusy && !scanner.isAt("for the") && scanner.take("for") ? scanner.duration() : .zero
        let test = Condition.field(
            FieldTest(topic: Topic.friendPrefix + name, field: "calendar", expectation: .free(for: length)))
        return isBusy ? .not(test) : test
    }

    private mutating func friend() throws(Mistake) -> String? {
        guard scanner.take("friend ") else { return nil }
        guard !scanner.isAtEnd, let name = scanner.take(while: \.isNameCharacter) else {
            throw scanner.expected(tr("a friend's name"), tr("write it as in \"friend sam is free\""))
        }
        return name.lowercased()
    }

    /// `at TOPIC.FIELD - 30min`
    mutating func fieldMoment() throws(Mistake) -> Condition? {
        var copy = scanner
        guard copy.take("at"), copy.peek?.isDigit == false,
            !SunEvent.allCases.contains(where: { copy.isAt($0.rawValue) }),
            let (topic, field) = try copy.takeFieldPath(), !Topic.isEvent(topic)
        else { return nil }
        let sign = copy.take("+") ? 1 : copy.takeMinus() ? -1 : 0
        let offset = try sign == 0 ? .zero : copy.duration()
        scanner = copy
        return .field(
            FieldTest(topic: topic, field: field, expectation: .comes(offset: .seconds(sign * offset.seconds))))
    }

    /// `near any KIND`, `within 300m of any open KIND`
    mutating func nearbyTest() throws(Mistake) -> Condition? {
        var copy = self
        var within: Measure<LengthUnit>?
        if copy.scanner.take("within") {
            within = try copy.scanner.distance()
            guard copy.scanner.take("of") else { return nil }
        } else if !copy.scanner.take("near") {
            return nil
        }
        var asPlace = copy
        if copy.scanner.isAt("friend "), (try? asPlace.spot()) == nil, let name = try copy.friend() {
            self = copy
            return .nearby(NearbyTest(kind: name, within: within, mustBeOpen: false, isFriend: true))
        }
        asPlace = copy
        guard copy.scanner.take("any "), (try? asPlace.spot()) == nil else { return nil }
        guard within?.standard ?? 0 <= NearbyTest.largestRadius.metres else {
            throw scanner.mistake(tr("this is too far for a kind of place"), tr("the most is 2km"))
        }
        let mustBeOpen = copy.scanner.take("open ")
        var words = try [copy.scanner.takeQuoted()].compactMap { $0 }
        while words.count < 4, !copy.scanner.isAtEnd, !Self.wordsAfterPlace.contains(copy.scanner.upcoming.folded),
            let word = copy.scanner.takeToken()
        {
            words.append(word)
        }
        let kind = words.joined(separator: " ").trimmed.lowercased()
        guard (1...60).contains(kind.count) else {
            throw copy.scanner.expected(tr("a kind of place"), tr("write one such as \("supermarket")"))
        }
        self = copy
        return .nearby(NearbyTest(kind: kind, within: within, mustBeOpen: mustBeOpen))
    }
}
