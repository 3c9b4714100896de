import Bus
import Text

/// One Pomodoro, running or over.
package struct Pomodoro: Sendable, Equatable, Codable {
    package enum Outcome: String, Keyword, Codable {
        case running, finished, aborted
        /// The machine was asleep or off, and the user has not said that it counts.
        case slept
        /// The user has said that it does not count.
        case void
        /// It was added by hand, and that has been undone. It is kept only so that other devices learn of that.
        case erased

        package var word: String {
            switch self {
            case .running: tr("running")
            case .finished: tr("finished")
            case .aborted: tr("aborted")
            case .slept: tr("slept through")
            case .void, .erased: tr("void")
            }
        }
    }

    package let id: String
    package var activityID: String?
    package var activity: String?
    /// The key of the Opp that it is spent on, in place of an activity.
    package var opp: String?
    package var start: Instant
    /// While it runs, when it is to end.
    package var end: Instant
    package var outcome = Outcome.running
    package var interruptions: [Interruption] = []
    /// How long it has stood still.
    package var paused: Span?

    package init(id: String, activityID: String?, activity: String?, opp: String? = nil, start: Instant, end: Instant) {
        self.id = id
        self.activityID = activityID
        self.activity = activity
        self.opp = opp
        self.start = start
        self.end = end
    }

    package static let shortIDLength = 7

    /// Short enough to type.
    package var shortID: String { String(id.fingerprint.suffix(Self.shortIDLength)) }

    /// How long it was worked on.
    package var length: Span { end - start - (paused ?? .zero) }

    package var data: JSONObject {
        JSONObject(["activity": activity?.json ?? .null, "start": start, "end": end, "outcome": outcome])
            + Interruption.Counts(interruptions).data
            + JSONObject(["id": id, "activity_id": (activityID ?? opp)?.json ?? .null, "minutes": length.minutes])
    }
}

extension Span {
    /// To a tenth.
    package var minutes: Double { (Double(seconds) / 6).rounded() / 10 }
}

extension Pomodoro {
    /// All of it, as `do/pomodoro/correct` has it.
    var row: JSONObject {
        JSONObject([
            "id": id, "activity_id": activityID, "activity": activity, "opp": opp, "start": start, "end": end,
            "outcome": outcome, "interruptions": interruptions, "paused_s": paused,
        ])
    }

    init(row: JSONObject) throws {
        try self.init(
            id: row.required("id"), activityID: row.optional("activity_id"), activity: row.optional("activity"),
            opp: row.optional("opp"), start: row.required("start"), end: row.required("end"))
        outcome = try row.required("outcome")
        interruptions = try row.optional("interruptions") ?? []
        paused = try row.optional("paused_s")
        guard outcome != .running, start <= end else {
            throw Fault("the Pomodoro must be over, and end after its start")
        }
    }
}
