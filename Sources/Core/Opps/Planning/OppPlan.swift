import Bus
import Text

/// One Opp's part of the plan. It is stored, so that a restart moves nothing.
package struct OppPlan: Sendable, Equatable {
    struct Slot: Sendable, Equatable {
        /// When it is to be suggested.
        var start: Instant
        /// When it was chosen. The lines of that same second may still change it.
        var laidAt: Instant
        /// The time that the user chose. `start` is later only while the suggestion has to wait.
        var pin: Instant?

        /// The time that the user is shown for it.
        var shownStart: Instant { pin ?? start }
    }

    /// Earliest first.
    var slots: [Slot] = []
    /// A digest of all in the Opp that the slots were chosen by. Nil if they must be chosen again.
    var premise: Int?
    /// When it must be planned again although no slot begins.
    var reviewAt: Instant?
    /// Whether it waits for a chance that is too unsure for a slot, and so needs its sensors all day.
    var isWatching = false
    /// Whether it has fewer slots than it wants while other things take some of its time.
    var isCrowded = false
    /// Whether a slot has passed because a reading was missing, and that reading has not come since.
    var lacksReading = false
    /// Whether a briefing has said that it will not fit.
    var isShortfallTold = false
    /// How many suggestions have come since it was last done.
    var misses = 0
    /// What it learns the user's hours from, oldest first.
    var trials: [Trial] = []

    var nextTime: Instant { min(slots.first?.start ?? .never, reviewAt ?? .never) }
}

extension OppPlan.Slot: JSONValue {
    init(json: JSON) throws {
        let seconds = try [Int](json: json)
        guard (2...3).contains(seconds.count), seconds.allSatisfy({ $0.magnitude < Instant.never.seconds }) else {
            throw json.isNot("a slot")
        }
        let times = seconds.map(Instant.init(seconds:))
        self.init(start: times[0], laidAt: times[1], pin: times.dropFirst(2).first)
    }

    /// Seconds since 1970, since a plan can have many slots and is in every snapshot.
    var json: JSON { [start, laidAt, pin].compactMap { $0?.seconds }.json }
}

extension OppPlan: Payload {
    package init(data: JSONObject) throws {
        slots = try data.optional("slots") ?? []
        premise = try data.optional("premise")
        reviewAt = try data.optional("review_at")
        isWatching = try data.optional("watching") ?? false
        isCrowded = try data.optional("crowded") ?? false
        isShortfallTold = try data.optional("shortfall_told") ?? false
        lacksReading = try data.optional("lacks_reading") ?? false
        misses = try data.optional("misses") ?? 0
        trials = try (data.optional("trials") ?? "").split(separator: " ").compactMap(Trial.init)
    }

    package var data: JSONObject {
        JSONObject([
            "slots": slots.isEmpty ? nil : slots, "premise": premise, "review_at": reviewAt,
            "watching": isWatching ? true : nil, "crowded": isCrowded ? true : nil,
            "lacks_reading": lacksReading ? true : nil, "shortfall_told": isShortfallTold ? true : nil,
            "misses": misses == 0 ? nil : misses,
            "trials": trials.isEmpty ? nil : trials.map(\.description).joined(separator: " "),
        ])
    }
}
