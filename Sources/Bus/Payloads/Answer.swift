import Text

/// The data of `do/answer`.
package struct Answer: Sendable, Equatable, Payload {
    package enum Action: String, Keyword {
        case accept, snooze, dismiss
        case nextTime = "next-time"
        /// For the Pomodoro's alarms: the activity is finished; start the next; the one slept through counts.
        case done, next, count

        /// For its button.
        package var label: String {
            switch self {
            case .accept: tr("Accept")
            case .snooze: tr("Snooze")
            case .dismiss: tr("Dismiss")
            case .nextTime: tr("Next time")
            case .done: tr("Finished")
            case .next: tr("Start next")
            case .count: tr("Count it")
            }
        }
    }
    package enum Target: Sendable, Equatable {
        case alert(id: String)
        /// The latest alert of the Opp with this name.
        case opp(name: String)
    }

    package static let defaultSnooze = Span.minutes(10)

    package var target: Target
    package var action: Action
    package var snooze: Span

    package init(target: Target, action: Action, snooze: Span = defaultSnooze) {
        self.target = target
        self.action = action
        self.snooze = snooze
    }

    package init(data: JSONObject) throws {
        guard let target = try data.optional("alert").map(Target.alert) ?? data.optional("opp").map(Target.opp) else {
            throw Fault("an answer needs \"alert\" or \"opp\"")
        }
        try self.init(
            target: target, action: data.required("action"), snooze: data.optional("for_s") ?? Self.defaultSnooze)
    }

    package var data: JSONObject {
        let rest = JSONObject(["action": action, "for_s": action == .snooze ? snooze : nil])
        switch target {
        case .alert(let id): return JSONObject(["alert": id]) + rest
        case .opp(let name): return JSONObject(["opp": name]) + rest
        }
    }
}

extension Answer.Action {
    var labelForThings: String {
        switch self {
        case .accept: tr(about: "a button", "Done")
        case .snooze: tr("Later")
        case .nextTime: tr("Skip")
        case .dismiss, .done, .next, .count: label
        }
    }

    package var pastTense: String {
        switch self {
        case .accept: tr("accepted")
        case .snooze: tr("snoozed")
        case .dismiss: tr("dismissed")
        case .nextTime: tr("left for next time")
        case .done: tr("finished")
        case .next: tr("started the next")
        case .count: tr("counted")
        }
    }
}
