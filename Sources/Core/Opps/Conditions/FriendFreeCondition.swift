import Bus
import Notation
import Text

/// `friend sam is free`, `friend sam is free for 1h` and `friend sam is busy`, by the calendar that the friend shares.
struct FriendFreeCondition: ConditionKind {
    static let guide = Guide(
        group: .friends, examples: ["friend sam is free", "friend sam is free for 1h"], firstWords: ["friend"],
        samples: ["friend sam is free", "friend sam is busy", "friend sam is free for {duration}"])

    static let source: (topicPrefix: String, sensor: String)? = (Topic.friendPrefix, "account")

    let friend: FriendName
    let length: Span
    let isWrittenAsOpposite: Bool

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard let friend = try parser.scanner.takeFriend() else { return nil }
        if parser.scanner.take("is busy") { return Self(friend: friend, length: .zero, isWrittenAsOpposite: true) }
        try parser.scanner.expect("is free", tr("write it as in \"friend sam is free\""))
        return try Self(friend: friend, length: parser.scanner.freeLength(), isWrittenAsOpposite: false)
    }

    var description: String { "friend \(friend) is free" + (length == .zero ? "" : " for \(length)") }
    var inputs: [Input] { [.timetable(topic: friend.topic)] }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        let data = world.reading(friend.topic, freshAt: context.present)?.line.data
        guard let calendar = try? data?.optional("calendar", as: Availability.self) else { return Verdict(.unknown) }
        let now = context.now
        let busy = calendar.busy.map { Interval(from: $0.from - length.reach, to: $0.to) }
        let covered = Verdict(
            at: now, inside: [Interval(from: calendar.span.from, to: calendar.span.to - length.reach)])
        return Verdict(at: now, inside: busy, covered: covered).negated
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        Reason(sentenceOf: tr("\(friend) is \(holds ? tr("free") : tr("busy"))"))
    }

    func doubt(by explainer: Explainer) -> Doubt? { friend.doubt }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let state = length == .zero ? tr("free") : tr("free for \(length.spoken)")
        return tr("\(friend) is \(state.negated(unless: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: FormValues = ["name": context.firstFriend, "how": "free"]
        let picker = Picker("friend", title: tr("Friend"), order: 90, example: example, readWhole: values(of:)) { _ in
            FormField.friend("name", in: context) + [
                .menu("how", tr("is"), [("free", tr("free")), ("busy", tr("busy"))])
            ]
        } write: { values in
            "friend \(values["name"]) is \(values["how"])"
        }
        return [picker]
    }

    private static func values(of condition: Condition) -> FormValues? {
        if case .not(let inner) = condition, let values = values(of: inner), values["how"] == "free" {
            return ["name": values["name"], "how": "busy"]
        }
        guard let free = condition.leaf?.kind as? Self, free.length == .zero else { return nil }
        return ["name": free.friend.description, "how": "free"]
    }
}

extension FormField {
    static func friend(_ name: String, in context: PickerContext) -> [Self] {
        let note = context.friends.isEmpty ? [link(tr("Invite a friend"), to: "account")] : []
        return [menu(name, tr("Friend"), context.friends.map { ($0, $0) })] + note
    }
}
