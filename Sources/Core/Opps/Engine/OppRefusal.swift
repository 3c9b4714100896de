import Bus
import Pomodoro
import Text

/// Why a command about Opps, places or alerts is refused.
package enum OppRefusal: String, RefusalCode {
    case noOpp = "no-opp"
    case oppExists = "opp-exists"
    case noPlace = "no-place"
    /// Its arguments are the place, and then the Opps that use it.
    case placeInUse = "place-in-use"
    case wrongHours = "wrong-hours"
    case nothingToAnswer = "nothing-to-answer"
    case noAlert = "no-alert"
    case wrongAnswer = "wrong-answer"
    case changedMeanwhile = "changed-meanwhile"
    case alreadyDone = "already-done"
    case neverDone = "never-done"
    case dayToCome = "day-to-come"
    case noDoneForSeveral = "no-done-for-several"
    case notPlanned = "not-planned"
    case noSlot = "no-slot"
    case outsidePlan = "outside-plan"
    case notOpenThen = "not-open-then"
    case noRoom = "no-room"
    case timeTaken = "time-taken"

    /// One more than a refusal names, so that it can tell that there are others.
    static let mostUsers = 6

    package func words(_ arguments: RefusalArguments) -> String {
        switch self {
        case .noOpp: tr("no Opp is called \"\(arguments[0])\"\(arguments.suggestion(at: 1))")
        case .oppExists: tr("there is already an Opp called \"\(arguments[0])\"; change it with \"opp edit\"")
        case .noPlace: tr("no place is called \"\(arguments[0])\"\(arguments.suggestion(at: 1))")
        case .placeInUse: Self.words(place: arguments[0], usedBy: arguments.all.dropFirst())
        case .wrongHours:
            arguments[0].json.isNot(tr("opening hours such as Mo-Fr 10:00-18:00; Sa 10:00-14:00")).description
        case .nothingToAnswer: tr("\"\(arguments[0])\" has no open alert")
        case .noAlert: tr("no open alert has the id \(arguments[0])")
        case .wrongAnswer: tr("\"\(arguments[0])\" answers only a Pomodoro's alarm")
        case .alreadyDone: tr("\"\(arguments[0])\" is done already")
        case .neverDone: tr("\"\(arguments[0])\" has no completion to take back")
        case .dayToCome: tr("\(arguments[0]) has not come yet")
        case .noDoneForSeveral: tr("this alert is about several tasks; say which one is done")
        case .notPlanned:
            tr(
                "the plan does not choose the times of \"\(arguments[0])\"; it does so for an enabled Opp with \"takes\" and no moment"
            )
        case .noSlot: tr("\"\(arguments[0])\" has no such slot")
        case .outsidePlan: tr("the plan reaches from now to 13 days after today")
        case .notOpenThen: tr("\"\(arguments[0])\" is not open then")
        case .noRoom:
            tr("no time on \(arguments[1]) fits \"\(arguments[0])\"; give a time to put it there all the same")
        case .timeTaken: tr("that is too close to the time that you chose for \"\(arguments[0])\"")
        case .changedMeanwhile: tr("it was changed during the sync")
        }
    }

    private static func words(place: String, usedBy users: ArraySlice<String>) -> String {
        let others = users.count >= mostUsers ? [tr("others")] : []
        let names = (users.prefix(mostUsers - 1).map(\.quoted) + others).listed(tr("and"))
        return tr(
            "\"\(place)\" is used by \(names); change or remove \(users.count == 1 ? tr("that") : tr("those")) first")
    }
}

extension Engine {
    /// The kinds of refusal that its replies can have.
    package static let refusals: [any RefusalCode.Type] = [OppRefusal.self, PomodoroRefusal.self, NameRefusal.self]

    /// Throws if any of these Opps names the place.
    func requireUnused(place name: String, by opps: [Opp]) throws {
        let users = opps.filter { $0.namedPlaces.contains { $0.folded == name.folded } }
        guard users.isEmpty else {
            throw OppRefusal.placeInUse.fault([name] + users.prefix(OppRefusal.mostUsers).map(\.name))
        }
    }
}
