import Bus
import Client
import Commands
import Daemon
import Opps
import Sentences
import Text

/// Takes a sentence through its questions to an Opp, and says that back.
struct RemindDialogue {
    private let session: Session
    private let now: Instant?
    private var text: String
    private var answers: [Int] = []
    private var name = ""
    /// Whether `text` is an answer to "When?", so that the name is that of the first sentence.
    private var isNameSettled = false
    private var rule: String?
    private var question: Sentence.Question?

    init(session: Session, typed: String, now: Instant?) {
        self.session = session
        self.now = now
        // The command's own word begins the sentence, as in "opp remind me to…".
        let goesOn = ["me", "us", "to"].contains(typed.trimmed.prefix { !$0.isWhitespace }.folded)
        text = goesOn ? "remind " + typed : typed
    }

    private var hasPerson: Bool {
        Descriptor.standardInput.isTerminal && Descriptor.standardError.isTerminal && !session.wantsJSON
    }

    private var data: JSONObject {
        JSONObject(["name": name, "when": rule?.json ?? JSON.null, "ask": question?.text])
    }

    mutating func read() throws {
        let sentence = try Sentence(
            text, in: session.sentenceContext(places: session.places(), at: now), answers: answers)
        if !isNameSettled { name = sentence.name }
        rule = sentence.rule
        question = sentence.question
    }

    func showReading() throws {
        let places = try session.places()
        let opp = try rule.map { try Opp(name: name, rule: $0, places: places) }
        let paraphrase = Paraphrase(places: places, units: session.settings.units)
        let headline = opp.map {
            paraphrase.headline(of: $0, on: session.settings.zone.day(of: now ?? session.now)) + "."
        }
        let lines = [rule.map { OppsFile.line(name: name, rule: $0).trimmed } ?? name, headline, question?.text]
        // The warnings go by the real time, and JSON has no place for them.
        let checked = now == nil && !session.wantsJSON ? opp : nil
        let warnings = try checked.map { try session.warnings(about: $0, in: session.engine()) } ?? []
        try session.report((lines + warnings).compactMap { $0?.printable }.joined(separator: "\n"), data)
    }

    mutating func add(takingFirstReading: Bool) throws {
        while let question {
            if case .choice = question, takingFirstReading { break }
            guard hasPerson else { throw try refusal(for: question) }
            try ask(question)
        }
        guard let rule else { preconditionFailure("a sentence with no question has a rule") }
        question = nil
        let said = try session.add(rule, preferringName: name)
        name = said.opp.name
        guard !session.wantsJSON else { return try session.report("", data) }
        try show(said)
        guard hasPerson else { return try Console.print(tr("\"opp undo\" takes it back.")) }
        try offerUndo()
    }

    private func refusal(for question: Sentence.Question) throws -> Exit {
        if session.wantsJSON { try session.report("", data) }
        let advice =
            switch question {
            case .time: tr("Nothing is added. Say it again with a time, or with \"someday\" at the end.")
            case .choice: tr("Nothing is added. Say it more exactly, or add --yes for the first reading.")
            case .place: tr("Nothing is added. Save the place with \"opp place add\", and say it again.")
            }
        return Exit(.failed, "opp: \(question.text.printable)\n\(advice)")
    }

    private mutating func ask(_ question: Sentence.Question) throws {
        Console.complain(question.text.printable)
        switch question {
        case .choice(_, let choices):
            answers.append(try Prompt.choice(among: choices))
        case .time:
            Console.complain(tr("For example: tomorrow at 5, every Monday, by Friday, or when it is dry."))
            text = try Prompt.line(tr("When (\"someday\" for no time)"))
            answers = []
            isNameSettled = true
        case .place(let place):
            var isSaved = false
            try Prompt.insist(tr("Coordinates, a town or a map link")) { typed in
                let found = try PlaceFinder(session: session).find(typed)
                try session.send(
                    .edit(.setPlace(Place(name: place, centre: found.position, radius: found.radius(replacing: nil)))))
                if let note = found.note { Console.complain(note) }
                isSaved = true
            }
            guard isSaved else { throw Exit(.failed, "opp: " + tr("nothing is added")) }
        }
        try read()
    }

    private func show(_ said: SaidBack) throws {
        let engine = try session.engine()
        var lines = [Style.bold(tr("Added \"\(said.opp.name)\".")), Style.plain(said.headline + ".")]
        lines.append(Style.plain(said.behaviour.joined(separator: " ")))
        if !said.next.isEmpty { lines.append(Style.plain(tr("Next: \(said.next.joined(separator: " · "))"))) }
        let advice =
            try session.warnings(about: said.opp, in: engine)
            + Advice(engine: engine, session: session).lines(for: said.opp)
        try Console.write((lines + advice.map { Style.yellow($0) }).map { $0 + "\n" }.joined())
    }

    /// Only the Opp that has just been added is taken back, whatever else has changed in those seconds.
    private func offerUndo() throws {
        guard
            try Prompt.isUndoPressed(tr("Press Ctrl-Z to undo, or just go on typing."), within: .seconds(5))
        else {
            return try Console.print(tr("\"opp undo\" takes it back."))
        }
        try session.send(.edit(.remove(name: name)))
        try Console.print(tr("Removed \"\(name)\".").printable)
    }
}
