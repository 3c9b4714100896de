import Bus

/// One time that an Opp was done.
package struct Completion: Sendable, Equatable, Payload {
    /// Two devices give the same id to the same doing, so that it counts once.
    package let id: String
    package var at: Instant

    package init(id: String, at: Instant) {
        self.id = id
        self.at = at
    }

    package init(data: JSONObject) throws { try self.init(id: data.required("id"), at: data.required("at")) }
    package var data: JSONObject { JSONObject(["id": id, "at": at]) }
}

/// A completion as the log keeps it, for good. It outlives its Opp.
package struct CompletionRecord: Sendable, Equatable, Payload {
    package let completion: Completion
    /// The Opp's key, and its name at the time.
    package let opp: String
    package let name: String
    /// The friend who did it.
    package let doer: String?

    package init(_ completion: Completion, opp: String, name: String, doer: String?) {
        self.completion = completion
        self.opp = opp
        self.name = name
        self.doer = doer
    }

    init(_ completion: Completion, of tracker: Tracker, by doer: String? = nil) {
        self.init(completion, opp: tracker.key, name: tracker.opp.name, doer: doer)
    }

    package init(data: JSONObject) throws {
        completion = try Completion(data: data)
        opp = try data.required("opp")
        name = try data.required("name")
        doer = try data.optional("by")
    }

    package var data: JSONObject { completion.data + JSONObject(["opp": opp, "name": name, "by": doer]) }
}

/// What the user has done about an Opp, on any device. It has only what firing needs; the log has the rest.
package struct Progress: Sendable, Equatable, Payload {
    /// So many can always be taken back.
    private static let latestKept = 8
    private static let mostKept = 64
    private static let fieldPrefix = "done "

    /// In the order in which they were noted.
    package internal(set) var completions: [Completion] = []
    /// When a task was done.
    package internal(set) var finishedAt: Instant?
    var lastAnswer: SharedAnswer?

    init() {}

    package var lastDone: Instant? { completions.lazy.map(\.at).max() }

    /// Whatever the order of their completions, which each device keeps for itself.
    func isSame(as other: Progress) -> Bool {
        finishedAt == other.finishedAt && lastAnswer == other.lastAnswer
            && completions.sorted { $0.id < $1.id } == other.completions.sorted { $0.id < $1.id }
    }

    /// Takes a completion that was made in another program. With `isLast` the task is finished.
    package mutating func note(_ completion: Completion, isLast: Bool) {
        if !completions.contains(where: { $0.id == completion.id }) {
            completions = completions.suffix(Self.mostKept - 1) + [completion]
        }
        if isLast { finishedAt = completion.at }
    }

    /// Opens a finished task again, and gives the completion that no longer counts.
    package mutating func reopen() -> Completion? {
        finishedAt = nil
        return completions.popLast()
    }

    /// Lets go of the old ones, but for the latest and those from `start` on.
    mutating func trim(keepingFrom start: Instant) {
        let latest = lastDone
        let older = completions.dropLast(Self.latestKept).filter { $0.at >= start || $0.at == latest }
        completions = (older + completions.suffix(Self.latestKept)).suffix(Self.mostKept)
    }

    /// Which of two devices' values of one field stays. Of two answers it is the later, and of two times the first.
    package static func merged(_ one: JSON?, _ other: JSON?, in field: String) -> JSON? {
        guard let one, let other else { return one ?? other }
        guard field == "answer" else { return one.description <= other.description ? one : other }
        let times = [one, other].map { (try? SharedAnswer(json: $0))?.at ?? Instant(seconds: 0) }
        return times[0] > times[1] ? one : other
    }

    /// Each completion is a field, so a merge by fields keeps those of both devices.
    package init(data: JSONObject) throws {
        for member in data.members {
            guard let id = Topic.name(in: member.key, after: Self.fieldPrefix) else { continue }
            try completions.append(Completion(id: id, at: Instant(json: member.value)))
        }
        finishedAt = try data.optional("finished")
        lastAnswer = try data.optional("answer")
    }

    package var data: JSONObject {
        let fields = completions.map { JSONObject.Member(key: Self.fieldPrefix + $0.id, value: $0.at.json) }
        return JSONObject(["finished": finishedAt, "answer": lastAnswer]) + JSONObject(members: fields)
    }
}
