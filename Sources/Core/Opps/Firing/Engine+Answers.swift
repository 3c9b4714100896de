import Bus
import Text

extension Engine {
    /// An answer to a summary goes to every Opp in it.
    mutating func apply(_ answer: Answer, at now: Instant) throws {
        let owners: [Int]
        let id: String
        switch answer.target {
        case .opp(let name):
            let index = try self.index(ofOpp: name)
            guard let open = trackers[index].openAlert else { throw OppRefusal.nothingToAnswer.fault(name) }
            owners = [index]
            id = open
        case .alert(let wanted) where pomodoroState.openAlarms.contains(wanted):
            return try answerAlarm(wanted, with: answer.action, at: now)
        case .alert(let wanted):
            owners = trackers.indices.filter { trackers[$0].canAnswer(wanted) }
            id = wanted
            guard !owners.isEmpty else { throw OppRefusal.noAlert.fault(wanted.shortened(to: 60)) }
        }
        guard ![.done, .next, .count].contains(answer.action) else {
            throw OppRefusal.wrongAnswer.fault(answer.action.rawValue)
        }
        let due = trackers[owners[0]].state.due
        if answer.action == .accept, due.isShared, due.alert == id { throw OppRefusal.noDoneForSeveral.fault() }
        let shown = owners.flatMap { trackers[$0].alertsOnShow }
        for index in owners {
            if id != trackers[index].state.due.alert || answer.action == .accept {
                pace.noteAnswer(about: trackers[index].key)
            }
            guard let completion = trackers[index].answer(answer, to: id, at: now, in: world) else { continue }
            if let length = trackers[index].opp.options.length {
                let end = max(now + length, pace.engagement(among: trackers)?.span.to ?? now)
                pace.engagement = Pace.Engagement(
                    key: trackers[index].key, completion: completion.id, span: Interval(from: now, to: end))
            }
            effects.append(.completed(CompletionRecord(completion, of: trackers[index])))
        }
        stale.add(owners)
        if !trackers.contains(where: { $0.alertsOnShow.contains(id) }) {
            effects.append(.answered(alert: id, answer.action, at: now))
        }
        withdraw(unlessOnShow: shown)
        if owners.contains(where: { trackers[$0].isFinished }) { dropOldFinished(at: now) }
    }

    mutating func withdraw(unlessOnShow ids: [String]) {
        guard !ids.isEmpty else { return }
        var wanted = Set(trackers.indices.flatMap { trackers[$0].alertsOnShow })
        effects += ids.filter { wanted.insert($0).inserted }.map(Effect.withdraw)
    }
}
