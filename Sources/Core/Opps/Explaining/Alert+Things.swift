import Bus
import Text
import Zones

extension Alert {
    private static let mostLines = 12

    /// The alert for the deadlines of one instant. The engine gives it its id.
    init(due tasks: [Tracker], at now: Instant, in world: World) {
        let lines = tasks.map {
            ($0.opp.name, $0.deadlineWords(at: now, in: world) ?? $0.comingWords(at: now, in: world))
        }
        if let task = tasks.first, tasks.count == 1 {
            // Done would silence the time that a repeating task warns of.
            let actions: [Answer.Action] = task.opp.warnsOfEachTime ? [.snooze, .dismiss] : [.accept, .snooze]
            self.init(
                id: "", kind: Self.dueKind, opp: task.opp.name, title: task.opp.name,
                body: [lines[0].1, task.opp.options.note].compactMap(\.self).joined(separator: "\n"),
                because: [lines[0].1], actions: actions.map(\.rawValue))
        } else {
            self.init(
                listing: lines, kind: Self.dueKind, title: tr("\(tasks.count) deadlines are near"),
                actions: [.snooze, .dismiss])
        }
        opps = tasks.prefix(1000).map(\.opp.name)
        isAboutThings = true
        isUrgent = tasks.contains(where: \.opp.options.isUrgent)
        let choices = tasks.map(\.opp.options.channels)
        channels = choices.allSatisfy { $0 == choices[0] } ? choices[0] : nil
    }

    init(
        briefing things: [(tracker: Tracker, cause: Briefing.Cause, shortfall: String?)], at now: Instant,
        in world: World
    ) {
        let inOrder = things.sorted { $0.cause.rank(of: $0.tracker) < $1.cause.rank(of: $1.tracker) }
        let lines = inOrder.map { tracker, cause, shortfall in
            let words: String? =
                switch cause {
                case .overdue: tracker.overdueWords(at: now, in: world)
                case .owed: tracker.owedWords(at: now, in: world)
                case .due, .open: tracker.thingWords(at: now, in: world) ?? tr("Not done yet.")
                case .planned, .unfit: tracker.thingWords(at: now, in: world)
                }
            let all = [tracker.slotWords(on: now, in: world), words, tracker.missingReadingWords ?? shortfall]
            return (tracker.opp.name, all.compactMap(\.self).joined(separator: " "))
        }
        let title = tr(one: "Today: \(things.count) thing", many: "Today: \(things.count) things", for: things.count)
        self.init(listing: lines, kind: Self.briefingKind, title: title, actions: [])
        opps = inOrder.prefix(1000).map(\.tracker.opp.name)
        isAboutThings = true
    }

    private init(listing things: [(name: String, words: String)], kind: String, title: String, actions: [Answer.Action])
    {
        let lines = things.map { "\($0.name): \($0.words)" }
        let more = lines.count > Self.mostLines ? [tr("and \(lines.count - Self.mostLines) more")] : []
        self.init(
            id: "", kind: kind, title: title, body: (lines.prefix(Self.mostLines) + more).joined(separator: "\n"),
            because: Array(lines.prefix(100)), actions: actions.map(\.rawValue))
    }
}

extension Briefing.Cause {
    /// What presses most comes first.
    fileprivate func rank(of tracker: Tracker) -> (Int, Int) {
        switch self {
        case .overdue: (0, 0)
        case .due(let deadline): (1, deadline.day.startSeconds + (deadline.time ?? .days(1)).seconds)
        case .unfit where tracker.opp.goal?.isTask == true: (2, 0)
        case .owed: (3, 0)
        case .planned: (4, tracker.state.plan.slots.first?.start.seconds ?? 0)
        case .unfit: (5, 0)
        case .open: (6, 0)
        }
    }
}
