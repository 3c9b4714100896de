import Bus
import Text

extension Alert {
    /// The suggestion of a planned Opp's first slot, which is about to be made. It says why now.
    init(suggesting tracker: Tracker, in outlook: Outlook) {
        let opp = tracker.opp
        let now = outlook.now
        let world = outlook.world
        let explainer = Explainer(for: tracker, at: now, in: world)
        let prospect = Prospect(of: tracker, in: outlook)
        let reasons = explainer.reasons(for: tracker.finding(at: now, in: world))
        let occasion = OccasionWords(prospect: prospect).sentences
        let standing = tracker.thingWords(at: now, in: world)
        self.init(
            about: opp, summary: (occasion + [standing].compactMap(\.self)).joined(separator: " "),
            because: occasion + reasons.map(\.sentence).filter { !occasion.contains($0) }, crediting: reasons)
        length = tracker.length
        until = prospect.windows.first { $0.contains(now) }.flatMap { $0.to < outlook.grid.span.to ? $0.to : nil }
    }

    /// Tells that a time which the user has chosen cannot be used.
    init(missedPin pin: Instant, of tracker: Tracker, because cause: String, at now: Instant, in world: World) {
        let sentences = [
            tr("You chose \(world.zone.time(pin, seenFrom: now)) for it."), cause,
            tr("The plan looks for another time."),
        ]
        self.init(
            id: Self.id(of: "\nplan \(tracker.opp.name) \(pin.seconds)", at: now), kind: Self.planKind,
            opp: tracker.opp.name,
            title: tracker.opp.name, body: sentences.joined(separator: " "), because: [cause])
        isAboutThings = true
        channels = tracker.opp.options.channels
    }
}
