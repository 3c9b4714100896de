import Bus
import Notation
import Text

extension Engine {
    /// Carries out a command, once for each id. A refused one changes nothing.
    mutating func perform(_ command: Command, id: String?, at now: Instant) {
        if let id, let earlier = handled.last(where: { $0.id == id }) {
            return effects.append(.reply(earlier.reply, to: id))
        }
        var reply = Reply()
        origin = id ?? "\(handled.last?.id ?? "") \(trackers.last?.key ?? "")"
        // A deed may be about a slot, and with no evaluator running the plan can be out of date.
        if case .deed = command { replanAll(at: now) }
        let before = notesChanges && command.verb != nil ? ChangeBase(self) : nil
        do {
            try perform(command, at: now)
            followThings(at: now)
            if let before { noteChange(by: command, from: before, at: now) }
        } catch {
            reply = Reply(refusing: error)
        }
        if let id { effects.append(remember(reply, to: id)) }
    }

    package func hasHandled(_ id: String?) -> Bool { handled.contains { $0.id == id } }

    /// Makes this the reply to the command `id`, however often it is repeated.
    package mutating func remember(_ reply: Reply, to id: String) -> Effect {
        handled = handled.suffix(HandledCommand.limit - 1) + [HandledCommand(id: id, reply: reply)]
        return .reply(reply, to: id)
    }

    mutating func perform(_ command: Command, at now: Instant) throws {
        switch command {
        case .answer(let answer):
            try apply(answer, at: now)
        case .deed(let deed, let name):
            try apply(deed, to: index(ofOpp: name), at: now)
        case .pomodoroState(let command):
            try perform(command, at: now)
        case .forget(let subject):
            try forget(learnt: subject)
        case .settings(let settings):
            change(to: settings, at: now)
        case .edit(let edit):
            let before = trackers.flatMap(\.alertsOnShow)
            let count = trackers.count
            let needs = demand
            if try !applyToSetAside(edit, at: now) { try apply(edit, at: now) }
            dropReplacedSetAside()
            rebuildIndex(at: now)
            if case .add = edit {
                if trackers.count == count + 1 { demand = needs?.appending() }
            } else {
                outdateCrowdedPlans()
            }
            withdraw(unlessOnShow: before)
        }
    }

    private mutating func apply(_ edit: Command.Edit, at now: Instant) throws {
        switch edit {
        case .add(let name, let rule):
            let opp = try Opp(name: name, rule: rule, places: places)
            try makeRoom(for: opp.name)
            trackers.append(Tracker(adding: opp, at: now, origin: origin))
        case .change(let name, let rule, let newName):
            let index = try index(ofOpp: name)
            let old = trackers[index].opp
            let new = try Opp(name: newName ?? name, rule: rule ?? old.rule, places: places, defaults: old.options)
            if new.name != name {
                try requireUnused(new.name)
                trackers[index].state.key = trackers[index].key
            }
            trackers[index].become(new, at: now)
            let key = trackers[index].key
            trackers.removeAll { $0.opp.name == new.name && $0.key != key }
        case .enable(let name):
            let index = try index(ofOpp: name)
            if trackers[index].opp.options.isDisabled || trackers[index].state.firing.isRetired {
                trackers[index].restart(at: now)
            }
            if trackers[index].opp.options.isDisabled { trackers[index].state.due.since = nil }
            trackers[index].opp.options.isDisabled = false
        case .disable(let name):
            trackers[try index(ofOpp: name)].opp.options.isDisabled = true
        case .remove(let name):
            trackers.remove(at: try index(ofOpp: name))
        case .setPlace(var place):
            place.name = try place.name.checkedAsName()
            place.hours = try place.hours.map(OpeningHours.checked)
            set(place)
        case .removePlace(let name):
            try removePlace(named: name)
        case .undo(let change):
            takeBack(change, at: now)
        case .sync(let update):
            try apply(update, at: now)
        case .load(let text, let replacing):
            let file = try OppsFile(parsing: text, file: "import", knownPlaces: replacing ? [] : places)
            if replacing {
                world.places = []
                setAside = []
            }
            load(file, keepingOthers: !replacing, at: now)
        }
    }

    /// Puts the file's Opps in place of the engine's. One that is the same in both keeps its state.
    package mutating func replaceOpps(with file: OppsFile) {
        load(file, keepingOthers: false, at: now)
        rebuildIndex(at: now)
    }

    private mutating func load(_ file: OppsFile, keepingOthers: Bool, at now: Instant?) {
        for place in file.places { set(place) }
        let positions = Dictionary(trackers.enumerated().map { ($1.opp.name, $0) }) { first, _ in first }

        var loaded: [Tracker] = []
        for opp in file.opps {
            guard let index = positions[opp.name], let now = now ?? self.now else {
                loaded.append(Tracker(adding: opp, at: now, origin: origin))
                continue
            }
            // A finished task's name is free for another. The same one again is only the same file again.
            if trackers[index].isFinished, trackers[index].opp != opp {
                trackers[index] = Tracker(adding: opp, at: now, origin: origin)
            }
            trackers[index].become(opp, at: now)
            if !keepingOthers { loaded.append(trackers[index]) }
        }
        trackers = (keepingOthers ? trackers : []) + loaded
    }

    private mutating func set(_ place: Place) {
        guard let index = places.index(named: place.name) else { return world.places.append(place) }
        world.places[index] = Place(
            name: places[index].name, centre: place.centre, radius: place.radius, hours: place.hours)
    }

    private mutating func removePlace(named name: String) throws {
        guard let index = places.index(named: name) else {
            throw OppRefusal.noPlace.fault(name, name.closest(among: places.map(\.name)))
        }
        try requireUnused(place: name, by: trackers.filter { !$0.isFinished }.map(\.opp))
        trackers.removeAll { $0.opp.namedPlaces.contains { $0.folded == name.folded } }
        world.places.remove(at: index)
    }

    /// For a copy that is only looked at: the Opp as it would be if it were added now.
    package mutating func tryOut(_ opp: Opp) -> Tracker {
        replaceOpps(with: OppsFile(places: [], opps: [opp]))
        if let now { _ = catchUp(to: now, through: []) }
        return trackers[0]
    }

    package func index(ofOpp name: String) throws -> Int {
        if let unusable = setAside.first(where: { $0.name == name }) { throw Fault(unusable.advice) }
        guard let index = trackers.firstIndex(where: { $0.opp.name == name }) else {
            throw OppRefusal.noOpp.fault(name, name.closest(among: trackers.map(\.opp.name)))
        }
        return index
    }

    /// A finished task does not count, since its name is free again.
    func requireUnused(_ name: String) throws {
        guard !isSetAside(name), !trackers.contains(where: { $0.opp.name == name && !$0.isFinished }) else {
            throw OppRefusal.oppExists.fault(name)
        }
    }

    /// Throws if the name is taken. A finished task that has it goes.
    mutating func makeRoom(for name: String) throws {
        try requireUnused(name)
        trackers.removeAll { $0.opp.name == name }
    }
}
