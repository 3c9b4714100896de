import Bus
import Client
import Commands
import Daemon
import Linux
import Notation
import Opps
import Settings
import Text

extension Subcommand {
    static let setUp = Subcommand(
        Usage(
            "opp setup", summary: tr("Answer a few questions, and start Opportunity"), flags: [.otherBus],
            details: tr(
                "It asks for your home, a calendar, units and waking hours, offers example Opps, enables the systemd units and sends a test alert. Enter keeps what there is, so it can be run again."
            ))
    ) { arguments in
        let setup = Setup(session: Session(arguments))
        try Console.say(
            tr("Welcome to Opportunity. Press Enter to skip a question, or to take the answer in brackets."))
        try setup.askForLocation()
        try setup.askForCalendar()
        try setup.askForUnits()
        try setup.offerExamples()
        try setup.askForWakingHours()
        try setup.start()
    }
}

/// Each answer is stored as it is given, so Ctrl-C loses none.
private struct Setup {
    let session: Session

    func askForLocation() throws {
        let home = try session.places().named(Place.homeName)
        try Console.say(
            "\n"
                + tr(
                    "The weather and the sun need to know where home is. Give a town, LAT,LON or the link of a web map."
                ))
        var isRough = false
        try Prompt.insist(tr("Home"), offering: home?.centre.description) { text in
            guard text != home?.centre.description else { return }
            let found = try PlaceFinder(session: session).find(text)
            try session.send(
                .edit(
                    .setPlace(
                        Place(
                            name: home?.name ?? Place.homeName, centre: found.position,
                            radius: found.radius(replacing: home?.radius), hours: home?.hours))))
            if let note = found.note { try Console.say(note) }
            isRough = found.note != nil
        }
        let place = try session.places().named(Place.homeName)?.name
        try Console.say(
            "\n"
                + tr(
                    "How is this machine located? \"home\" if it stays there, \"geoclue\" for a laptop, \"gpsd\" with a receiver."
                ))
        try ask(for: Setting.location, tr("Location"), otherwise: place)
        if isRough, [.geoclue, .gpsd].contains(try session.config().optional(.location)) {
            try Console.say(
                tr("That home is only roughly right. When you are there, run \"opp place add home --here\"."))
        }
    }

    func askForCalendar() throws {
        let known = try session.config().calendars
        try Console.say(
            "\n"
                + tr(
                    "With a calendar, Opps can wait until you are free. Give an ICS file, a folder or a URL, such as Google's secret address. For CalDAV, see \"opp calendar add --help\"."
                ))
        if !known.isEmpty { try Console.say(tr("You have: \(known.map(\.name).joined(separator: ", "))")) }
        try Prompt.insist(tr("Calendar")) { text in
            let source = try CalendarEntry.checked(source: text)
            guard !known.contains(where: { $0.source == source }) else { return }
            let stem = Config.calendarName(for: source)
            let name = stem.numbered("-") { name in known.contains { $0.name.folded == name.folded } }
            _ = try session.setCalendar(name, source: source)
        }
    }

    func askForUnits() throws {
        let locale = ["LC_ALL", "LC_MEASUREMENT", "LANG"].lazy.compactMap(Environment.value).first
        try Console.say("")
        try ask(
            for: Setting.units, tr("Units, \(Units.choices)"),
            otherwise: (locale?.hasPrefix("en_US") == true ? Units.imperial : .metric).rawValue)
    }

    func askForWakingHours() throws {
        try Console.say(
            "\n" + tr("Things to do ask only during your waking hours, and the day's briefing comes as those begin."))
        try ask(
            for: Setting.wakingHours, tr("Waking hours"), otherwise: Setting.wakingHours.fallback, storesUsual: false)
    }

    func offerExamples() throws {
        let examples = try ExampleOpp.notYetAdded(to: session.engine(), at: session.now)
        guard !examples.isEmpty else { return }
        let rows = examples.enumerated().map { ("\($0 + 1)  \($1.name)", $1.text) }
        try Console.say(
            "\n" + tr("An Opp is something that you want to do, and the conditions for it.") + "\n"
                + Usage.columns(rows))
        try Prompt.insist(tr("Which do you want? Their numbers")) { text in
            let numbers = try text.split { $0 == "," || $0.isWhitespace }.map {
                try Literal.count(String($0), in: 1...examples.count)
            }
            for example in Set(numbers).sorted().map({ examples[$0 - 1] }) {
                try session.send(.edit(.add(name: example.name, rule: example.when)))
            }
        }
    }

    func start() throws {
        try Console.say("")
        if let units = SystemdUnits(for: session),
            !session.isEvaluatorRunning || units.succeeds("is-active", SystemdUnits.target)
        {
            try Console.say(units.enable() ?? tr("Opportunity is started, and will start at each login."))
        }
        let faults = Checkup.findings(in: session).filter { $0.remedy != nil }
        if !faults.contains(where: { $0.check == "alerts" }), session.isEvaluatorRunning {
            try session.sendTestAlert()
            try Console.say(tr("A test alert has been delivered."))
        } else {
            try Console.say(tr("No test alert could be sent yet."))
        }
        if !faults.isEmpty {
            try Console.say("\n" + tr("This is still to be mended; \"opp doctor\" looks again."))
            try session.print(faults)
        }
        try Console.say(
            "\n"
                + tr(
                    "Now try \"opp remind me to stretch in 1 minute\", and then \"opp today\". \"opp web\" opens the app, whose Phone tab sets up your phone."
                ))
    }

    private func ask(
        for setting: any AnySetting, _ question: String, otherwise usual: String?, storesUsual: Bool = true
    ) throws {
        let present = try session.config().given(setting)?.text
        try Prompt.insist(question, offering: present ?? usual) { text in
            guard text != present, storesUsual || present != nil || text != usual else { return }
            try session.check(text, for: setting)
            try session.change(setting.key, to: text, isSecret: setting.isSecret)
        }
    }
}
