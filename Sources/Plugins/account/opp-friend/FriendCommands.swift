import Bus
import Client
import Commands
import Daemon
import Notation
import Sharing
import Syncing
import Text

extension Subcommand {
    static let list = Subcommand(
        Usage("opp friend list", summary: tr("List your friends, and what each of you sees"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        var table = Table(tr("NAME"), tr("THEY SEE"), tr("YOU SEE"))
        let engine = try session.engine()
        for friend in try session.friends() {
            table.add(
                [
                    .init(friend.name), .init(friend.share?.asNamed(in: engine).words ?? tr("invited")),
                    .init(friend.presence?.words(at: session.now) ?? "-"),
                ], friend.data)
        }
        try table.print(in: session, ifEmpty: tr("No friends yet. Invite one with \"opp friend invite NAME\"."))
    }

    static let invite = Subcommand(
        Usage(
            "opp friend invite", operands: "NAME", summary: tr("Make a code to give to a friend"), flags: .usual,
            details: tr("NAME is what your Opps call them. The code works once, within 14 days."))
    ) { arguments in
        let session = Session(arguments)
        let reply = try session.invite(friend: arguments.operands[0])
        let command = try "opp friend accept \(reply.required("code", as: String.self)) NAME"
        try session.report(tr("Have them run this, with a name for you:\n    \(command)"), reply)
    }

    static let accept = Subcommand(
        Usage(
            "opp friend accept", operands: "CODE NAME",
            summary: tr("Accept an invitation, and give that friend a name"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let name = try Friend.checked(name: arguments.operands[1])
        try session.accept(invitation: arguments.operands[0], calling: name)
        try session.report(
            tr("\(name) is your friend. Nothing is shared until you use \"opp friend share\"."),
            JSONObject(["name": name]))
    }

    static let share = Subcommand(
        Usage(
            "opp friend share", operands: "NAME", summary: tr("Choose what a friend sees"),
            flags: [
                .init("--location HOW", Share.Precision.choices),
                .init("--calendar on|off", tr("when you are free or busy, without titles")),
                .init("--opp NAME", tr("this Opp, and whether it is open")),
                .init("--no-opp NAME", tr("that Opp no longer")), .init("--nothing", tr("end all of it")),
            ] + .usual, examples: ["opp friend share sam --location coarse --calendar on"])
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.operands[0].lowercased()
        var share = try session.friend(named: name).share ?? Share()
        if arguments.has("--nothing") { share = Share() }
        share.location = try arguments.value("--location", Share.Precision.init(typed:)) ?? share.location
        share.calendar = try arguments.value("--calendar", Literal.flag) ?? share.calendar
        let engine = try session.engine()
        let unwanted = arguments["--no-opp"]?.folded
        share.opps = zip(share.opps, share.asNamed(in: engine).opps).filter { entry, present in
            entry.name.folded != unwanted && present.name.folded != unwanted
        }.map(\.0)
        if let added = arguments["--opp"] { try share.add(engine.tracker(named: added)) }
        try session.set(share, with: name)
        try session.report(tr("\(name) sees: \(share.asNamed(in: engine).words)"), share.data)
    }

    static let done = Subcommand(
        Usage(
            "opp friend done", operands: "NAME OPP", summary: tr("Say that you have done a thing that a friend shares"),
            flags: .usual,
            details: tr("OPP may be any part of its name that is unique. It then counts as done for them."),
            examples: ["opp friend done sam bins"])
    ) { arguments in
        let session = Session(arguments)
        let friend = try session.friend(named: arguments.operands[0])
        let shared = (friend.presence?.opps ?? []).map(\.name)
        // While the friend's devices are off, what they share is not listed, and only its whole name will do.
        let name = try arguments.operands[1].uniqueMatch(among: shared, by: \.self) ?? arguments.operands[1]
        try session.server().call("POST", "favours", JSONObject(["name": friend.name, "opp": name]))
        try session.report(
            tr("\"\(name)\" is done, for \(friend.name) too."),
            JSONObject(["name": friend.name, "opp": name, "done": true]))
    }

    static let remove = Subcommand(
        Usage(
            "opp friend remove", operands: "NAME", summary: tr("End a friendship, or take back an invitation"),
            flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let name = try Friend.checked(name: arguments.operands[0])
        try session.remove(friend: name)
        try session.report(tr("\(name) is removed."), JSONObject(["name": name]))
    }
}

extension Session {
    /// One who has only been invited does not count.
    fileprivate func friend(named given: String) throws -> Friend {
        let name = given.lowercased()
        let friends = try friends()
        guard let friend = friends.first(where: { $0.name == name && $0.share != nil }) else {
            throw Fault(tr("you have no friend called \"\(name)\"") + name.hint(among: friends.map(\.name)))
        }
        return friend
    }
}
