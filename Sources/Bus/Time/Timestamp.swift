import Glibc
import Text

/// The time of a line. Its fraction of a second only orders lines.
public struct Timestamp: Sendable, Hashable, Comparable, LosslessStringConvertible {
    package var instant: Instant
    package var nanoseconds: Int

    package init(_ instant: Instant, nanoseconds: Int = 0) {
        self.instant = instant
        self.nanoseconds = nanoseconds
    }

    /// The wall clock, to the microsecond.
    public static var now: Timestamp {
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        return Timestamp(Instant(seconds: time.tv_sec), nanoseconds: time.tv_nsec / 1000 * 1000)
    }

    /// Whole seconds since 1970-01-01T00:00:00Z.
    public var unixSeconds: Int { instant.seconds }

    public static func < (left: Self, right: Self) -> Bool {
        (left.instant, left.nanoseconds) < (right.instant, right.nanoseconds)
    }

    /// Reads RFC 3339, with any offset.
    public init?(_ text: String) {
        var text = text
        guard let time = text.withUTF8({ Timestamp(utf8: $0) }) else { return nil }
        self = time
    }

    init?(utf8 bytes: UnsafeBufferPointer<UInt8>) {
        var digits = Digits(rest: bytes[...])
        guard let year = digits.take(4), digits.skip("-"), let month = digits.take(2), digits.skip("-"),
            let day = digits.take(2), let date = Day(checkingYear: year, month: month, day: day),
            digits.skip("T") || digits.skip("t") || digits.skip(" "),
            let hour = digits.take(2), digits.skip(":"), let minute = digits.take(2), digits.skip(":"),
            let second = digits.take(2), hour < 24, minute < 60, second <= 60,
            let fraction = digits.takeFraction(), let offset = digits.takeOffset(), digits.rest.isEmpty
        else { return nil }
        let seconds = date.startSeconds + hour * 3600 + minute * 60 + second - offset
        guard Self.fourDigitYears.contains(seconds) else { return nil }
        self.init(Instant(seconds: seconds), nanoseconds: fraction)
    }

    static let fourDigitYears = -62_167_219_200..<253_402_300_800

    /// RFC 3339 in UTC.
    public var description: String {
        let day = Day(containing: instant.seconds)
        let time = instant.seconds - day.startSeconds
        let (year, month, dayOfMonth) = day.date
        return String(unsafeUninitializedCapacity: 48) { bytes in
            var count = 0
            func write(_ number: Int, digits: Int, then mark: Unicode.Scalar) {
                var rest = number.magnitude
                for place in (0..<digits).reversed() {
                    bytes[count + place] = UInt8(48 + rest % 10)
                    rest = rest / 10
                }
                bytes[count + digits] = UInt8(ascii: mark)
                count += digits + 1
            }
            write(year, digits: year > 9999 ? String(year).count : 4, then: "-")
            write(month, digits: 2, then: "-")
            write(dayOfMonth, digits: 2, then: "T")
            write(time / 3600, digits: 2, then: ":")
            write(time / 60 % 60, digits: 2, then: ":")
            write(time % 60, digits: 2, then: nanoseconds == 0 ? "Z" : ".")
            if nanoseconds % 1000 != 0 {
                write(nanoseconds, digits: 9, then: "Z")
            } else if nanoseconds != 0 {
                write(nanoseconds / 1000, digits: 6, then: "Z")
            }
            return count
        }
    }
}

extension Timestamp: JSONValue {
    package init(json: JSON) throws {
        guard case .string(let text) = json, let value = Timestamp(text) else {
            throw json.isNot("a time with an offset, such as 2027-03-01T08:00:00Z")
        }
        self = value
    }

    package var json: JSON { .string(description) }
}

private struct Digits {
    var rest: Slice<UnsafeBufferPointer<UInt8>>

    mutating func skip(_ scalar: Unicode.Scalar) -> Bool {
        guard rest.first == UInt8(ascii: scalar) else { return false }
        rest.removeFirst()
        return true
    }

    mutating func take(_ count: Int) -> Int? {
        var value = 0
        for _ in 0..<count {
            guard let byte = rest.first, byte &- 48 < 10 else { return nil }
            value = value * 10 + Int(byte - 48)
            rest.removeFirst()
        }
        return value
    }

    /// In nanoseconds.
    mutating func takeFraction() -> Int? {
        guard skip(".") || skip(",") else { return 0 }
        guard let first = take(1) else { return nil }
        var scale = 100_000_000
        var value = first * scale
        while let digit = take(1) {
            scale /= 10
            value += digit * scale
        }
        return value
    }

    /// In seconds east of UTC.
    mutating func takeOffset() -> Int? {
        if skip("Z") || skip("z") { return 0 }
        let isEast = skip("+")
        guard isEast || skip("-"), let hours = take(2), hours < 24 else { return nil }
        let sign = isEast ? 1 : -1
        guard let minutes = skip(":") || !rest.isEmpty ? take(2) : 0, minutes < 60 else { return nil }
        return sign * (hours * 3600 + minutes * 60)
    }
}
