import Bus
import Client
import Commands
import Daemon
import Opps
import Text

extension Subcommand {
    static let learned = Subcommand(
        Usage(
            "opp learned", summary: tr("Show what the plan has learnt about you"), flags: EngineAtTime.flags + .usual,
            details: tr(
                "It stays on this machine. \"opp forget\" drops it, and \"opp config set learning off\" ends the learning."
            ))
    ) { arguments in
        let engineAtTime = try EngineAtTime(arguments, withLocation: false) { _ in [] }
        let engine = engineAtTime.engine
        let beliefs = engine.beliefs
        let tasks = engine.beliefAboutTasks
        if arguments.has("--json") {
            let all = beliefs.map(\.data) + (tasks.isEmpty ? [] : [JSONObject(["tasks": true, "believes": tasks])])
            try Console.write(all.map { "\($0.json)\n" }.joined())
            return try engineAtTime.finish()
        }
        var lines = (tasks + beliefs.flatMap(\.sentences)).map { Style.plain($0) }
        if !engine.settings.planning.isLearning {
            lines.append(
                Style.yellow(tr("Learning is off, so the plan learns nothing and goes by nothing that it has learnt.")))
        } else if lines.isEmpty {
            lines.append(
                tr(
                    "Nothing has been learnt yet. The plan learns from your answers to its suggestions, and from where you are."
                ))
        }
        try Console.write(lines.map { $0 + "\n" }.joined())
        try engineAtTime.finish()
    }

    static let forget = Subcommand(
        Usage(
            "opp forget", operands: "[NAME...]", summary: tr("Forget what the plan has learnt of an Opp or a place"),
            flags: [.init("--place", tr("NAME is a place")), .init("--all", tr("forget all that it has learnt"))]
                + .usual,
            details: tr("The log of what you have done stays.") + " " + partOfName,
            examples: ["opp forget run", "opp forget --place office", "opp forget --all"])
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.phrase
        guard name.isEmpty == arguments.has("--all") else { throw arguments.wrong(tr("give either a name or --all")) }
        guard !name.isEmpty else {
            try session.send(.forget(nil))
            return try session.report(tr("All that was learnt is forgotten."), ["all": true])
        }
        let engine = try session.engine()
        let place = engine.places.named(name)?.name
        let isOpp =
            !arguments.has("--place")
            && (place == nil || engine.trackers.contains { $0.opp.name.folded == name.folded })
        let subject: Belief.Subject = try isOpp ? .opp(engine.tracker(matching: name).opp.name) : .place(place ?? name)
        try session.send(.forget(subject))
        try session.report(tr("What was learnt of \"\(subject.name)\" is forgotten."), subject.data)
    }
}
