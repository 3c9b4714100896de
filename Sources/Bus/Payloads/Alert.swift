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
    package static let dueKind = "due"
    package static let briefingKind = "briefing"
    package static let testKind = "test"
    package static let planKind = "plan"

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
    /// The channels that its Opp has chosen.
    package var channels: [ChannelName]?
    /// Whether it is about things to do, whose buttons have other words.
    package var isAboutThings = false
    /// What tells its event from the others, for an `each event` Opp.
    package var event: String?
    package var isUrgent = false
    package var hasSound = false
    /// The title and body in the user's language, if that is not English.
    package var local: Wording?
    /// When it should have come, if it is late.
    package var due: Instant?
    /// When its window is expected to close, and the next one to open.
    package var until: Instant?
    package var next: Instant?
    /// How long the thing takes, if the alert is the plan's suggestion.
    package var length: Span?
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
        channels = try data.optional("channels", as: [String].self)?.compactMap(ChannelName.init(rawValue:))
        isUrgent = try data.optional("urgent") ?? false
        isAboutThings = try data.optional("to_do") ?? false
        event = try data.optional("event")
        hasSound = try data.optional("sound") ?? false
        local = try data.optional("local")
        due = try data.optional("due")
        until = try data.optional("until")
        next = try data.optional("next")
        length = try? data.optional("length_s")
        credit = try data.optional("credit")
    }

    package var data: JSONObject {
        JSONObject([
            "id": id, "kind": kind, "opp": opp, "opps": opps, "title": title, "body": body, "because": because,
            "actions": actions,
            "break": breakLength, "urgent": isUrgent ? true : nil, "late": due == nil ? nil : true, "due": due,
            "until": until, "next": next, "credit": credit, "sound": hasSound ? true : nil, "local": local,
            "channels": channels, "to_do": isAboutThings ? true : nil, "event": event, "length_s": length,
        ])
    }

    /// A new alert on the same subject takes the place of the last one.
    package var subject: String {
        if let opp { return event.map { "event \($0) of \(opp)" } ?? "opp \(opp)" }
        return kind == Self.oppKind || (opps != nil && kind != Self.briefingKind) ? id : kind
    }

    /// Its actions, each with the word for its button.
    package var buttons: [(action: Answer.Action, label: String)] {
        actions.compactMap(Answer.Action.init).map { ($0, isAboutThings ? $0.labelForThings : $0.label) }
    }

    /// What people are shown.
    package var wording: Wording { local ?? Wording(title: title, body: body) }

    /// The body that people are shown, with the credit beneath it.
    package var fullBody: String { [wording.body, credit ?? ""].filter { !$0.isEmpty }.joined(separator: "\n") }
}
