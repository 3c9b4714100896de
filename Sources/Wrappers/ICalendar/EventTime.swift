import Bus
import Zones

/// The zone in which a time in a calendar is given.
struct EventZone {
    let name: String
    /// When its clock reads so many seconds from 1970.
    let instant: (Int) -> Instant

    static var utc: EventZone { EventZone(name: "UTC") { Instant(seconds: $0) } }
}

extension EventZone {
    init(_ zone: Zone) {
        self.init(name: zone.name) { clock in
            let instant = zone.instant(reading: clock)
            // RFC 5545 reads a skipped time with the offset from before the gap.
            return zone.clock(at: instant) == clock
                ? instant : Instant(seconds: clock - zone.offset(at: instant - .seconds(1)))
        }
    }
}

/// A DATE or DATE-TIME.
struct EventTime {
    /// Seconds from 1970 on its zone's clock.
    private(set) var clock: Int
    private(set) var isDate: Bool
    private(set) var zone: EventZone
    /// Whether it is a time of day that the file gives no zone for.
    var isFloating = false
    /// Whether it was written with a `Z`.
    let isInUTC: Bool

    /// Reads `20270301`, `20270301T080000` or `20270301T080000Z`. `zone` is for the first two.
    init(_ text: String, zone: EventZone) throws {
        let digits = Array(text.utf8)
        func number(_ range: Range<Int>) -> Int? {
            range.upperBound <= digits.count ? Int(String(decoding: digits[range], as: UTF8.self)) : nil
        }
        isDate = digits.count == 8
        guard let year = number(0..<4), year > 0, let month = number(4..<6), let date = number(6..<8),
            let day = Day(checkingYear: year, month: month, day: date),
            let hour = isDate ? 0 : number(9..<11), let minute = isDate ? 0 : number(11..<13),
            let second = isDate ? 0 : number(13..<15), (0...24).contains(hour), (0...59).contains(minute)
        else { throw text.json.isNot("a date or time") }
        clock = day.startSeconds + hour * 3600 + minute * 60 + second
        isInUTC = text.hasSuffix("Z")
        self.zone = isInUTC ? .utc : zone
    }

    var instant: Instant { zone.instant(clock) }
    var day: Day { Day(containing: clock) }

    func with(clock: Int) -> EventTime {
        var copy = self
        copy.clock = clock
        return copy
    }

    /// A time without a zone, in the zone of the event that it belongs to.
    func anchored(to other: EventTime) -> EventTime {
        var copy = self
        if isFloating, !other.isDate { copy.zone = other.zone }
        return copy
    }

    /// The same date as a whole day in `zone`.
    func asDate(in zone: EventZone) -> EventTime {
        var copy = with(clock: day.startSeconds)
        copy.isDate = true
        copy.zone = zone
        return copy
    }
}

/// How long an event lasts: so much on the clock, which a zone change stretches, and then so much exactly.
struct EventLength {
    var onClock = 0
    var exact = 0

    init(onClock: Int) { self.onClock = onClock }

    init(from start: EventTime, to end: EventTime) {
        if start.zone.name == end.zone.name {
            onClock = end.clock - start.clock
        } else {
            exact = (end.instant - start.instant).seconds
        }
    }

    /// Reads a DURATION such as `P1DT2H`.
    init(_ text: String) throws {
        var count = 0
        for character in text.uppercased() {
            switch character {
            case "W": onClock += count * 604_800
            case "D": onClock += count * 86400
            case "H": exact += count * 3600
            case "M": exact += count * 60
            case "S": exact += count
            case "P", "T", "+": break
            case "0"..."9" where count < 1 << 30:
                count = count * 10 + (character.wholeNumberValue ?? 0)
                continue
            default: throw text.json.isNot("a length of time")
            }
            count = 0
        }
    }

    var seconds: Int { onClock + exact }

    func end(from start: EventTime) -> Instant { start.zone.instant(start.clock + onClock) + .seconds(exact) }
}
