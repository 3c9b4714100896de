import Bus
import Text

package enum TimeOfDay: Sendable, Equatable {
    case clock(sinceMidnight: Span)
    case sun(SunEvent, offset: Span)

    static let midnight = clock(sinceMidnight: .zero)

    var sunEvent: SunEvent? { if case .sun(let event, _) = self { event } else { nil } }

    /// Whether a `between` runs over midnight. That is so when its ends cross whatever the sun does, so the answer
    /// depends on the words alone.
    static func wraps(from start: TimeOfDay, to end: TimeOfDay) -> Bool {
        switch (start, end) {
        case (.clock(let first), .clock(let second)):
            return first > second
        case (.sun(let first, let firstOffset), .sun(let second, let secondOffset)):
            guard first.isRising == second.isRising else { return second.isRising }
            let isInOrder = SunEvent.allCases.first { $0 == first || $0 == second } == first && first != second
            return !isInOrder && firstOffset >= secondOffset
        case (.sun(let event, let offset), .clock(let time)):
            let earliest = Span.hours(event.isRising ? 3 : 12)
            return time <= earliest + offset || (!event.isRising && time < earliest)
        case (.clock(let time), .sun(let event, let offset)):
            return event.isRising && time >= Span.hours(12) + max(offset, .zero)
        }
    }
}

extension TimeOfDay: CustomStringConvertible {
    package var description: String {
        switch self {
        case .midnight: return "midnight"
        case .clock(let time):
            return time.clockText
        case .sun(let event, let offset):
            return event.rawValue + offset.offsetText
        }
    }
}

extension TimeOfDay {
    var words: String {
        guard case .sun(let event, let offset) = self else { return self == .midnight ? tr("midnight") : description }
        let name =
            switch event {
            case .dawn: tr("dawn")
            case .sunrise: tr("sunrise")
            case .sunset: tr("sunset")
            case .dusk: tr("dusk")
            }
        return name + offset.offsetText
    }
}

extension Span {
    /// The time since midnight as a clock shows it.
    package var clockText: String {
        let parts = [seconds / 3600, seconds / 60 % 60, seconds % 60]
        return parts.prefix(parts[2] == 0 ? 2 : 3).map { $0.padded(to: 2) }.joined(separator: ":")
    }

    /// The span as it is written after a time: " - 30min", or nothing if it is zero.
    var offsetText: String {
        guard self != .zero else { return "" }
        return " \(self < .zero ? "-" : "+") \(self)"
    }
}
