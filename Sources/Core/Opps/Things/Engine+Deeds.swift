import Bus
import Zones

extension Engine {
    /// Older finished tasks go by themselves. The log keeps when each was done.
    private static let finishedKept = 200

    mutating func apply(_ deed: Deed, to index: Int, at now: Instant) throws {

        let tracker = trackers[index]
        switch deed {
        case .done(let day, let favour):
            if tracker.state.progress.completions.contains(where: { $0.id == favour?.id }) { return }
            try requireUnfinished(tracker)
            let time = try instant(ofCompletionOn: day, at: now)
            let completion = trackers[index].complete(at: time, id: favour?.id, closing: true, now: now, in: world)
            effects.append(.completed(CompletionRecord(completion, of: tracker, by: favour?.friend)))
            if let id = tracker.openAlert { effects.append(.answered(alert: id, .accept, at: now)) }
        case .undo:
            guard let last = tracker.state.progress.completions.last else {
                throw OppRefusal.neverDone.fault(tracker.opp.name)
            }
            trackers[index].takeBack(last)
            effects.append(.completionTakenBack(id: last.id))
        case .skip:
            try requireUnfinished(tracker)
            trackers[index].state.beforeDone = []
            trackers[index].skip(in: world)
        case .postpone(let end):
            try requireUnfinished(tracker)
            trackers[index].state.beforeDone = []
            trackers[index].postpone(until: instant(ofPostponementTo: end))
        case .pin(let time, let former):
            try requirePlanned(tracker)
            try pin(index, at: time, from: former, now: now)
        case .unpin:
            try requirePlanned(tracker)
            trackers[index].unpin()
        case .notToday:
            try requirePlanned(tracker)
            trackers[index].letGoForToday(at: now, in: world)
        }
        if trackers[index].openAlert == nil { pace.noteAnswer(about: tracker.key) }
        trackers[index].shareAnswer(at: now)
        stale.add(index)
        withdraw(unlessOnShow: tracker.alertsOnShow)
        if trackers[index].isFinished { dropOldFinished(at: now) }
    }

    private func instant(ofPostponementTo end: Deed.DayOrTime) -> Instant {
        switch end {
        case .day(let day): world.wakingHours(on: day).from
        case .time(let time): time
        }
    }

    /// A past day stands for its noon, which is on that day in the zones round about too.
    private func instant(ofCompletionOn given: Deed.DayOrTime?, at now: Instant) throws -> Instant {
        switch given {
        case nil:
            return now
        case .time(let time):
            return min(time, now)
        case .day(let day):
            let today = world.zone.day(of: now)
            guard day <= today else { throw OppRefusal.dayToCome.fault(day.description) }
            return day == today ? now : world.zone.instant(on: day, at: .hours(12))
        }
    }

    private func requireUnfinished(_ tracker: Tracker) throws {
        if tracker.isFinished { throw OppRefusal.alreadyDone.fault(tracker.opp.name) }
    }

    private func requirePlanned(_ tracker: Tracker) throws {
        try requireUnfinished(tracker)
        guard tracker.opp.isPlanned, tracker.isLive else { throw OppRefusal.notPlanned.fault(tracker.opp.name) }
    }

    mutating func dropOldFinished(at now: Instant) {
        let finished = trackers.filter(\.isFinished)
        guard finished.count > Self.finishedKept else { return }
        let inOrder = finished.sorted { ($0.state.progress.finishedAt ?? now) < ($1.state.progress.finishedAt ?? now) }
        let old = Set(inOrder.dropLast(Self.finishedKept).map(\.key))
        trackers.removeAll { old.contains($0.key) }
        rebuildIndex(at: now)
    }
}
