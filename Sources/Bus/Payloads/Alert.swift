import Text

/// The data of `alert`.
package struct Alert: Sendable, Equatable, Payload {
    package struct Wording: Sendable, Equatable, Payload {
        package let title: String
        package let body: String

        package init(title: String, body: String) {
            self.title = title
            self.body = body
        }

        package init(data: JSONObject) throws {
            try self.init(title: data.required("title"), body: data.required("body"))
        }
        package var data: JSONObject { JSONObject(["title": title, "body": body]) }
    }

    package static let oppKind = "opp"

    package var id: String
    package var kind: String
    package var opp: String?
    /// The Opps that a summary tells of.
    package var opps: [String]?
    package var title: String
    package var body: String
    package var because: [String]
    package var actions: [String]
    /// `short` or `long`, when a Pomodoro is done.
    package var breakLength: String?
    /// Those that its Opp has chosen.
    package var channels: [ChannelName]?
    package var isUrgent = false
    package var hasSound = false
    /// The title and body in the user's language, if that is not English.
    package var local: Wording?
    /// When it should have come, if it is late.
    package var due: Instant?
    /// When its window is expected to close, and the next one to open.
    package var until: Instant?
    package var next: Instant?
    /// The attribution that the data in `body` asks for.
    package var credit: String?

    package init(
        id: String, kind: String, opp: String? = nil, title: String, body: String, because: [String],
        actions: [String] = []
    ) {
        self.id = id
        self.kind = kind
        self.opp = opp
        self.title = title
        self.body = body
        self.because = because
        self.actions = actions
    }

    package init(data: JSONObject) throws {
        id = try data.required("id")
        opp = try data.optional("opp")
        opps = try data.optional("opps")
        kind = try data.optional("kind") ?? Self.oppKind
        title = try data.optional("title") ?? opp ?? data.required("title")
        body = try data.optional("body") ?? ""
        because = try data.optional("because") ?? []
        actions = try data.optional("actions") ?? []
        breakLength = try data.optional("break")
        channels = try data.optional("channels", as: [String].self)?.compactMap(ChannelName.init)
        isUrgent = try data.optional("urgent") ?? false
        hasSound = try data.optional("sound") ?? false
        local = try data.optional("local")
        due = try data.optional("due")
        (until, next) = try (data.optional("until"), data.optional("next"))
        credit = try data.optional("credit")
    }

    package var data: JSONObject {
        JSONObject([
            "id": id, "kind": kind, "opp": opp, "opps": opps, "title": title, "body": body, "because": because,
            "actions": actions,
            "break": breakLength, "urgent": isUrgent ? true : nil, "late": due == nil ? nil : true, "due": due,
            "until": until, "next": next, "credit": credit, "sound": hasSound ? true : nil, "local": local,
            "channels": channels,
        ])
    }

    /// A new alert on the same subject takes the place of the last one.
    package var subject: String { opp.map { "opp \($0)" } ?? (kind == Self.oppKind || opps != nil ? id : kind) }

    /// What people are shown.
    package var wording: Wording { local ?? Wording(title: title, body: body) }

    /// That body, and the credit.
    package var fullBody: String { [wording.body, credit ?? ""].filter { !$0.isEmpty }.joined(separator: "\n") }
}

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

/// The data of `reply/ID`.
package struct Reply: Sendable, Equatable, Codable, Payload {
    /// Why the command was refused, or nil if it took effect.
    package var error: String?

    package init(error: String? = nil) { self.error = error }

    package init(data: JSONObject) throws { error = try data.optional("error") }
    package var data: JSONObject { JSONObject(["ok": error == nil, "error": error]) }

    package func line(to id: String) -> Line { Line(topic: Topic.replyPrefix + id, data: data) }
}

extension Answer.Action {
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
