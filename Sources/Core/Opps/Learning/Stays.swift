import Bus
import Text
import Zones

/// At which of their saved places the user has been, over the last weeks. It holds names and times, and no positions.
package struct Stays: Sendable, Equatable {
    struct Stay: Sendable, Equatable {
        var from: Instant
        /// Nil while it lasts. A fix that changes nothing then changes nothing here, and needs no saving.
        var to: Instant?
        /// Their names, with the case folded. It is empty for somewhere else.
        var places: [String]
    }

    static let weeksKept = 8
    private static let mostStays = 1500
    /// Between two fixes that are further apart, the user may have been anywhere.
    private static let longestSilence = Span.minutes(100)
    /// A phone that lies still is silent, and says so when it leaves.
    private static let longestSilenceBeforeLeaving = Span.hours(16)

    private(set) var all: [Stay] = []

    package init() {}

    /// Takes in a fix from `time`, the one before it being from `previous`. Nil stands for one that is not to be learnt from.
    mutating func observe(_ fix: Fix?, at time: Instant, previous: Instant, among places: Places) {
        let current = all.last.flatMap { $0.to == nil ? $0.places : nil }
        let found = fix.flatMap { Self.places(at: $0, among: places, wasAt: current ?? []) }
        let silence = fix?.hasLeftRegion == true ? Self.longestSilenceBeforeLeaving : Self.longestSilence
        let isUnbroken = found != nil && previous <= time && time - previous <= silence
        let oldest = time - .days(7 * Self.weeksKept)
        guard found != current || (found != nil && !isUnbroken) || (all.first?.to ?? time) <= oldest else { return }
        if current != nil { all[all.count - 1].to = max(all[all.count - 1].from, isUnbroken ? time : previous) }
        let kept = all.filter { ($0.to ?? time) > oldest && $0.from <= time }
        all = kept.suffix(Self.mostStays - 1) + (found.map { [Stay(from: time, places: $0)] } ?? [])
    }

    /// It has the margins of a fence. Nil if the fix is too vague to tell.
    private static func places(at fix: Fix, among places: Places, wasAt last: [String]) -> [String]? {
        let accuracy = fix.accuracy?.metres ?? 0
        var inside: [String] = []
        for place in places {
            let beyond = fix.position.distance(to: place.centre).metres - place.radius.metres
            guard beyond <= (fix.hasLeftRegion ? 0 : max(accuracy, Fence.margin.metres)) else { continue }
            let isExact = accuracy <= 2 * place.radius.metres
            if (beyond <= 0 && isExact) || last.contains(place.name.folded) {
                inside.append(place.name.folded)
            } else if !isExact {
                return nil
            }
        }
        return inside
    }

    /// Drops all that tells of one place. To know when the user was elsewhere would tell of it too, so that is all
    /// but the stays at other places.
    mutating func forget(place name: String) {
        all.removeAll { $0.places.isEmpty || $0.places.contains(name.folded) }
    }

    /// Takes back a forgetting, and keeps what has been learnt since.
    mutating func bringBack(_ earlier: Stays, forgottenAt time: Instant) {
        let since = all.filter { $0.from >= time }
        all = earlier.all.filter { $0.from < time }
        if let last = all.indices.last, all[last].to == nil, !since.isEmpty { all[last].to = time }
        all += since
    }

    /// For each quarter of an hour in the week, on how many days the user was seen at a place, and at all. Older weeks
    /// count for less. `lastFix` ends the stay that still lasts.
    func counts(at name: String, lastFix: Instant, now: Instant, in zone: Zone) -> (there: [Float], seen: [Float]) {
        let quarters = 7 * PlanGrid.quartersInDay
        let step = PlanGrid.step.seconds
        var there = [Float](repeating: 0, count: quarters)
        var seen = there
        for stay in all where stay.from <= now {
            let end = min(max(stay.from, stay.to ?? lastFix), now)
            let start = max(stay.from, now - .days(7 * Self.weeksKept))
            guard start <= end else { continue }
            let weight = 1 - 0.1 * Float((now - end).seconds / (7 * 86400))
            let isThere = stay.places.contains(name.folded)
            // The clock counts from a Thursday.
            let first = zone.clock(at: start).flooredQuotient(step) + 3 * PlanGrid.quartersInDay
            let last =
                (zone.clock(at: start) + (end - start).seconds - 1).flooredQuotient(step) + 3 * PlanGrid.quartersInDay
            for number in first...max(first, last) {
                let quarter = number - number.flooredQuotient(quarters) * quarters
                seen[quarter] += weight
                if isThere { there[quarter] += weight }
            }
        }
        return (there, seen)
    }
}

extension Stays.Stay: Payload {
    init(data: JSONObject) throws {
        try self.init(from: data.required("from"), to: data.optional("to"), places: data.optional("at") ?? [])
    }

    var data: JSONObject { JSONObject(["from": from, "to": to, "at": places.isEmpty ? nil : places]) }
}

extension Stays: Payload {
    package init(data: JSONObject) throws { all = try data.required("stays") }

    package var data: JSONObject { JSONObject(["stays": all]) }
}

extension World {
    func visits(to name: String, at now: Instant) -> (there: [Float], seen: [Float]) {
        let known = settings.planning.isLearning ? stays : Stays()
        return known.counts(at: name, lastFix: location?.time.instant ?? now, now: now, in: zone)
    }

    /// For each quarter of an hour in the week, how likely the user is to be at a place. A weekday that has seldom been seen
    /// borrows from the other weekdays, and a weekend day from the other.
    func oddsOfBeing(at name: String, now: Instant) -> [Float] {
        let perDay = PlanGrid.quartersInDay
        let guess: Float = name.folded == Place.homeName ? 0.7 : 0.25
        let (there, seen) = visits(to: name, at: now)
        var odds = there
        for days in [0..<5, 5..<7] {
            for quarter in 0..<perDay {
                let allThere = days.reduce(0) { $0 + there[$1 * perDay + quarter] }
                let allSeen = days.reduce(0) { $0 + seen[$1 * perDay + quarter] }
                let borrowed = (allThere + guess) / (allSeen + 1)
                for day in days {
                    let index = day * perDay + quarter
                    odds[index] = (there[index] + 0.5 * borrowed) / (seen[index] + 0.5)
                }
            }
        }
        return odds
    }
}
