import Bus
import Text

/// Conditions whose meaning depends on the rest of the sentence.
extension Composer {
    /// What has come counts as new for this long.
    private static let onset = Span.hours(1)

    /// "whenever it stops raining" waits for rain first. One who says "when it stops raining" sees it rain.
    mutating func awaitOnsets() {
        guard draft.occasion == .each else { return }
        for (position, situation) in draft.situations.enumerated() where situation.isOnset {
            guard !situation.looksAhead, !situation.when.contains(" for the last ") else { continue }
            draft.situations[position].when += " and not (\(situation.when) for the last \(Self.onset))"
        }
    }

    /// "read when I'm at home for 30 minutes" may tell how long the reading takes.
    mutating func settleStays() {
        for (position, situation) in draft.situations.enumerated() {
            guard let span = situation.stay else { continue }
            let mayBeLength = draft.length == nil && span < .hours(12)
            if mayBeLength,
                choose((false, tr("once that has lasted \(span.spoken)")), (true, tr("that it takes \(span.spoken)")))
            {
                draft.length = span
            } else {
                draft.situations[position].when = situation.whenWithStay
            }
        }
    }
}
