import Bus
import Notation

extension Outline {
    /// Puts the clauses into a draft, and gives back to the name those that it has no use for.
    ///
    /// `surplus` is a time or a condition that is left in the name though it may have been meant for the reminder.
    mutating func settle() -> (draft: Draft, surplus: String?) {
        var draft = Draft()
        var surplus: String?
        // A time right after "remind me" is the reminder's own. Another day then tells of the thing, as in "remind me on Monday
        // to book a table for Friday".
        let isSettled = parts.contains { $0.isLeading && $0.isTiming && !$0.isInName }
        for position in parts.indices.filter({ !parts[$0].isInName }) + parts.indices.filter({ parts[$0].isInName }) {
            let part = parts[position]
            guard (isSettled && isOtherDay(part, than: draft.timing)) || !draft.add(part.clause) else { continue }
            if !isSettled, !part.isInName { surplus = surplus ?? parser.text(of: part.range) }
            parts[position].isInName = true
        }
        if !draft.hasTime { addEventLead(to: &draft) }
        for (position, part) in parts.enumerated() where !part.isInName && !draft.uses(part.clause) {
            parts[position].isInName = true
            switch part.clause {
            case .end, .except: surplus = surplus ?? parser.text(of: part.range)
            case .count(_, let saysNext):
                draft.count = nil
                if saysNext || draft.occasion == .each { surplus = surplus ?? parser.text(of: part.range) }
            case .lasting:
                draft.lasting = nil
                // "at 7pm for 3 days" may be meant for each of them.
                if draft.mayRepeat, draft.timing.days.isEmpty { surplus = surplus ?? parser.text(of: part.range) }
            case .eve:
                draft.eve = nil
                surplus = surplus ?? parser.text(of: part.range)
            case .quietTime:
                draft.quietTime = nil
                surplus = surplus ?? parser.text(of: part.range)
            case .length: draft.length = nil
            default: break
            }
        }
        for (position, part) in parts.enumerated() where !part.isLeading {
            // "pack an hour before my flight" would make no sense without its lead.
            parser.index = part.range.upperBound
            let isBeforeTime = parts.contains { $0.isTiming && $0.range.lowerBound == part.range.upperBound }
            switch part.clause {
            case .lead, .eve: if !parser.isAtBreak, !isBeforeTime { parts[position].isInName = true }
            default: break
            }
        }
        if let length = draft.length, !draft.hasTime {
            // "tea 5 minutes"
            draft.timing = parser.timing(in: .seconds(length.seconds))
            draft.length = nil
        }
        addBarePlace(to: &draft)
        return (draft, surplus)
    }

    private func isOtherDay(_ part: Part, than own: Timing) -> Bool {
        guard !part.isLeading, !own.isRepeating, case .timing(let other) = part.clause else { return false }
        return own.days.first?.isSingle == true && other.days.first?.isSingle == true
    }

    /// "an hour before the dentist" goes by the calendar, if no time is said.
    private mutating func addEventLead(to draft: inout Draft) {
        guard let lead = draft.lead,
            let position = parts.firstIndex(where: { if case .lead = $0.clause { true } else { false } })
        else { return }
        parser.index = parts[position].range.upperBound
        let isEach = parser.take(.every)
        guard isEach || parser.take(anyOf: .the, .my) else { return }
        let start = parser.index
        while parser.next?.kind == .word, !parser.isAtBreak, !parser.isAt(.begins),
            !parser.isAt(.event) || parser.index == start
        { parser.index += 1 }
        guard parser.index > start else { return }
        let event = "each event \(parser.text(of: start..<parser.index).quoted)"
        let when = lead.span > .zero ? "\(event) begins in \(lead.span)" : "\(lead.times(-1).span) after \(event) ends"
        draft.lead = nil
        _ = draft.add(.situations([Situation(when: when, kind: .moment)], isEach ? .each : .awaited))
    }

    /// "print the tickets at work" is about a place if nothing else says when, and "remind me at work" always is.
    private mutating func addBarePlace(to draft: inout Draft) {
        let requestEnds = Set(parts.filter(\.isRequest).map(\.range.upperBound))
        for start in freeRuns.joined() where start > 0 && !parser.has(.looks, before: start) {
            guard !draft.hasTime || requestEnds.contains(start) else { continue }
            parser.index = start
            guard parser.take(.atPlace), let place = parser.savedPlace(),
                parser.isAtEnd || parser.isAt(.about) || requestEnds.contains(start)
            else {
                continue
            }
            let range = start..<parser.index
            guard !parts.contains(where: { $0.range.overlaps(range) }) else { continue }
            let clause = Clause.situations([Situation(when: "near \(place)", kind: .other)], .awaited)
            _ = draft.add(clause)
            parts.insert(Part(clause: clause, range: range), at: parts.count { $0.range.upperBound <= start })
            return
        }
    }
}
