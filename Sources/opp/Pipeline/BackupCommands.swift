import Bus
import Client
import Commands
import Daemon
import Linux
import Opps
import Settings
import Store
import Text

extension Subcommand {
    static let backup = Subcommand(
        Usage(
            "opp backup", operands: "[FILE]", summary: tr("Save all that you have stored in one file"),
            flags: [
                .init("--with-secrets", tr("also keys, passwords and calendar URLs")),
                .init("--force", tr("replace FILE if it exists")), .json,
            ],
            details: tr("It is safe while the pipeline runs. FILE is opportunity-DATE.backup unless you name one."),
            examples: ["opp backup ~/opportunity.backup"])
    ) { arguments in
        let session = Session(arguments)
        let target = arguments.operand(0) ?? "opportunity-\(session.settings.zone.day(of: session.now)).backup"
        let own = [session.paths.database] + session.paths.settingsFiles
        guard !own.contains(where: { Files.exists($0) && Files.resolved($0) == Files.resolved(target) }) else {
            throw Fault(tr("\(target) is in use by Opportunity; name another file"))
        }
        guard !Files.exists(target) || arguments.has("--force") else {
            throw Fault(tr("\(target) exists; name another file, or add --force"))
        }
        var files: [String: String] = [:]
        for path in session.paths.settingsFiles {
            files[path.lastPathPart] = try Files.textIfPresent(at: path, limit: 1 << 20)
        }
        let leftOut =
            arguments.has("--with-secrets") ? nil : files.removeValue(forKey: session.paths.secrets.lastPathPart)
        session.flush()
        let (userFiles, missing) = UserFile.all(in: session.paths, plugins: Plugins(session.paths).all)
        let engine = try Backup.write(database: session.paths.database, files: files, userFiles: userFiles, to: target)
        let count = (engine?.trackers.count ?? 0) + (engine?.setAside.count ?? 0)
        let folders = Set(userFiles.map(\.owner)).sorted()
        let more = folders.isEmpty ? [] : [tr("It also holds: \(folders.joined(separator: ", "))")]
        let details = (more + missing.map { tr("Left out: \($0)") }).map { "\n" + $0 }.joined()
        let note =
            leftOut?.isEmpty == false ? tr("\nKeys and calendar URLs are left out; --with-secrets takes them too.") : ""
        try session.report(
            tr("Saved \(count.opps) and your settings in \(target).\(note)") + details,
            JSONObject(["file": target, "opps": count, "folders": folders, "left_out": missing]))
    }

    static let restore = Subcommand(
        Usage(
            "opp restore", operands: "FILE", summary: tr("Go back to a backup"), flags: .usual,
            details: tr("It works while the pipeline runs. The files that it replaces are kept, under other names."),
            examples: ["opp restore ~/opportunity.backup"])
    ) { arguments in
        let session = Session(arguments)
        let database = session.paths.database
        let backup = try Backup(at: arguments.operands[0], settings: session.settings)
        let earlier = Backup.setAside(for: database)
        try backup.makeReady(for: database, now: session.now)
        var restore = Restore(backup, in: session)
        try restore.run()
        try session.send(Line(topic: Topic.restore, data: nil))
        let kept = restore.kept + Backup.setAside(for: database).filter { !earlier.contains($0) }
        try session.report(
            tr("Restored \(backup.engine.trackers.count.opps).")
                + (kept.isEmpty ? "" : tr(" What was there is kept as:") + kept.map { "\n  " + $0 }.joined())
                + restore.notes.map { "\n" + $0 }.joined(),
            JSONObject(["opps": backup.engine.trackers.count, "kept": kept, "notes": restore.notes]))
    }
}
