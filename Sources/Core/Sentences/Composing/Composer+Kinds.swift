import Bus
import Text

extension Composer {
    /// A thing that asks until it is done does so at most this many more times.
    private static let mostRepeats = 12

    /// Some sentences repeat without saying so, and some say "every" of a thing that is done once.
    mutating func settleRepeating() {
        // "at 8 the next 3 times", "at 8 for the next 3 days"
        let hasLimit = draft.count != nil || (draft.lasting != nil && draft.occasion != .each)
        if hasLimit, !draft.isRepeating { draft.timing.isRepeating = true }
        let timing = draft.timing
        let isNagging = draft.options.contains(OptionWord.nagging.option)
        if let step = timing.step, draft.isUntilDone || (isNagging && step.seconds > 0),
            !timing.days.contains(where: { $0.range == nil })
        {
            return repeatUntilDone(every: step)
        }
        guard !draft.isRepeating, timing.instant == nil, timing.days.allSatisfy({ $0.range == nil && $0.month == nil })
        else { return }
        if draft.occasion == .each, !timing.isEmpty {
            // "whenever it is freezing at 7" and "whenever it is sunny on Saturday" are not about one day.
            let hasOwnMoment = !timing.clocks.isEmpty && timing.endClock == nil && !hasMoment
            if hasOwnMoment || timing.sun != nil {
                draft.timing.isRepeating = true
            } else {
                draft.timing.isAnyOne = true
            }
        } else if timing.isInMonth || (timing.days.isEmpty && timing.parts.count > 1) {
            // "the last Friday of the month", "morning and night"
            draft.timing.isRepeating = true
        } else if timing.days.count > 1, timing.days.allSatisfy(\.isBareWeekday) {
            let both = [(value: true, words: tr("every week")), (value: false, words: tr("only once"))]
            draft.timing.isRepeating = timing.days.count > 2 ? choose(both[0], both[1]) : choose(both[1], both[0])
        } else if timing.days.isEmpty, timing.clocks.count > 1 {
            draft.timing.isRepeating = choose((true, tr("every day")), (false, tr("only once")))
        }
    }

    /// In "the flight on Sunday at 3pm, remind me the night before", the time is the flight's and not the alert's.
    mutating func moveToEve() {
        guard let part = draft.eve else { return }
        draft.lead = .day
        draft.timing.parts = [part]
        draft.timing.clocks.removeAll { !$0.isExact || $0.time < part.from }
    }

    /// "every ten minutes until it is done"
    private mutating func repeatUntilDone(every step: Length) {
        guard step.seconds > 0 else { return }
        draft.timing.step = nil
        draft.timing.isRepeating = false
        if draft.timing.isEmpty, draft.situations.isEmpty { draft.timing.instant = context.now + step.span }
        draft.options.removeAll { $0 == OptionWord.nagging.option }
        draft.options.append("repeat every \(step.span) up to \(Self.mostRepeats) times")
        draft.isUntilDone = false
    }
}
