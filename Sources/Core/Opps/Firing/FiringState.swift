import Bus

/// Where an Opp is in the round of being armed, firing and being answered. Only an `Event` changes it.
package struct FiringState: Sendable, Equatable {
    enum Phase: Equatable {
        /// It fires when its WHEN is true and nothing holds it back.
        case armed
        /// It has fired, and is armed again when its WHEN turns false or one of its moments starts.
        case disarmed
        /// `once` or `until accepted` has ended it. It still follows its WHEN, since "next time" can bring it back.
        case retired(isArmed: Bool)
    }

    /// A further alert that the last one still has coming.
    enum FollowUp: Equatable, Codable {
        case none
        case snoozed(until: Instant)
        /// An unanswered moment with `repeat every` alerts again.
        case repeating(at: Instant)

        var time: Instant? {
            switch self {
            case .none: nil
            case .snoozed(let time), .repeating(let time): time
            }
        }
    }

    enum Event {
        /// The WHEN is false, or one of its moments has started.
        case rearmed
        case fired(staysArmed: Bool, retires: Bool, repeatAt: Instant?)
        /// A moment came while no alert could be given.
        case missed(at: Instant)
        /// A change of time zone skipped the time of a moment.
        case skippedByClock(at: Instant)
        case snoozed(until: Instant)
        /// The user accepted or dismissed an alert.
        case answered(retires: Bool)
        /// The user answered "next time". That brings back an Opp which `once` has retired.
        case putOff(revives: Bool)
        /// The Opp has new options, which may no longer let it repeat or retire.
        case redefined(repeats: Bool, canRetire: Bool)
        case clockMoved(ClockMove)
        /// Its last firing went by a clock that was ahead, and does not count.
        case firedTooEarly(revives: Bool)
        /// Nothing that it was still to tell is wanted any more.
        case settled
        /// Another device, or an undo, says whether it has retired.
        case retirement(Bool)
        /// What it was waiting for before the clock went wrong.
        case resumed(FollowUp)
        /// It goes on from a backup, and tells nothing that fell due before this time.
        case restored(at: Instant)
    }

    private(set) var phase = Phase.armed
    private(set) var followUp = FollowUp.none
    /// When it would have fired for a moment that passed unwatched. It alerts for that as soon as it can.
    private(set) var missed: Instant?

    var isArmed: Bool { phase == .armed || phase == .retired(isArmed: true) }
    var isRetired: Bool { phase != .armed && phase != .disarmed }
    /// Whether an alert is still owed for something that has already happened.
    var owesAlert: Bool { followUp != .none || missed != nil }
    package var snoozedUntil: Instant? { if case .snoozed(let end) = followUp { end } else { nil } }
    package var repeatAt: Instant? { if case .repeating(let time) = followUp { time } else { nil } }

    mutating func handle(_ event: Event) {
        switch event {
        case .rearmed:
            enter(isArmed: true, isRetired: isRetired)
        case .fired(let staysArmed, let retires, let repeatAt):
            enter(isArmed: staysArmed, isRetired: isRetired || retires)
            followUp = repeatAt.map(FollowUp.repeating) ?? .none
            missed = nil
        case .missed(let time):
            enter(isArmed: false, isRetired: isRetired)
            missed = time
        case .skippedByClock(let time):
            if !isRetired { missed = time }
        case .snoozed(let end):
            followUp = .snoozed(until: end)
        case .answered(let retires):
            enter(isArmed: isArmed, isRetired: isRetired || retires)
            followUp = .none
        case .putOff(let revives):
            enter(isArmed: false, isRetired: isRetired && !revives)
            followUp = .none
        case .redefined(let repeats, let canRetire):
            enter(isArmed: isArmed, isRetired: isRetired && canRetire)
            if repeatAt != nil, !repeats { followUp = .none }
        case .clockMoved(let move):
            missed = missed.map(move.moving(past:))
            switch followUp {
            case .none: break
            case .snoozed(let end): followUp = .snoozed(until: move.moving(deadline: end))
            case .repeating(let time): followUp = .repeating(at: move.moving(deadline: time))
            }
        case .firedTooEarly(let revives):
            enter(isArmed: isArmed, isRetired: isRetired && !revives)
            missed = nil
            if repeatAt != nil { followUp = .none }
        case .settled:
            followUp = .none
            missed = nil
        case .retirement(let isRetired):
            enter(isArmed: isArmed, isRetired: isRetired)
        case .resumed(let earlier):
            followUp = earlier
        case .restored(let now):
            missed = nil
            if let due = snoozedUntil ?? repeatAt, due < now { followUp = .none }
        }
    }

    private mutating func enter(isArmed: Bool, isRetired: Bool) {
        if isRetired {
            phase = .retired(isArmed: isArmed)
        } else {
            phase = isArmed ? .armed : .disarmed
        }
    }
}

extension FiringState {
    /// Reads its fields among those of an Opp's stored state.
    init(data: JSONObject) throws {
        try enter(isArmed: data.required("armed"), isRetired: data.required("retired"))
        if let time: Instant = try data.optional("repeat_at") { followUp = .repeating(at: time) }
        if let end: Instant = try data.optional("snoozed_until") { followUp = .snoozed(until: end) }
        missed = try data.optional("missed")
    }
}
