import Bus
import Daemon
import EventLoop
import Linux
import Sensing
import Settings
import TaskSyncing
import Text

/// Syncs soon after a change here or in a folder, and asks a server every quarter of an hour.
final class TaskAgent {
    private static let interval = Duration.seconds(900)
    /// Edits that come together go together.
    private static let pause = Duration.seconds(2)
    private static let edits = ["do/opp/#", "do/import", "do/undo", "do/sync", Topic.answer]

    private let bus: String
    private let service: Service
    private let workers: Workers
    private let uplink: Uplink
    private var sources: [TaskSource] = []
    private var watch: PathWatch?
    private var isSyncing = false
    private var backoff = Backoff(from: .seconds(30), to: .seconds(3600))
    private lazy var soon = Timer(on: service.loop) { [unowned self] in sync() }
    private lazy var later = Timer(on: service.loop) { [unowned self] in sync() }

    init(bus: String) throws {
        self.bus = bus
        service = try Service(name: "tasks", bus: bus, topics: Self.edits + [Topic.gap])
        workers = try Workers(count: 1, on: service.loop)
        uplink = Uplink(on: service.loop)
    }

    func run() throws {
        uplink.onChange = { [unowned self] in syncSoon() }
        try service.watchConfig { [unowned self] in configure() }
        try service.run { [unowned self] event in
            switch event {
            case .synced: configure()
            case .line: syncSoon()
            case .lost: break
            }
        }
    }

    private func configure() {
        do {
            let config = try Config(service.paths)
            sources = try TaskSource.all(in: config)
            try uplink.configure(isWifiOnly: config.value(.wifiOnly))
            service.report(
                sources.isEmpty ? Status(.idle, "not set up: run \"opp tasks add\"") : Status(.waiting, "syncing"))
            syncSoon()
        } catch {
            service.report(Status(.failing, "\(error)"))
        }
    }

    private func syncSoon() {
        if !sources.isEmpty { soon.set(after: Self.pause) }
    }

    /// A list that is added to a folder is watched from the next sync on.
    private func watchFolders() {
        let folders = sources.compactMap(\.folder).flatMap { root in
            [root] + ((try? Files.names(in: root)) ?? []).map { "\(root)/\($0)" }.filter(Files.isFolder)
        }
        watch = folders.isEmpty ? nil : try? PathWatch(folders, on: service.loop) { [unowned self] in syncSoon() }
    }

    private func sync() {
        guard !isSyncing else { return syncSoon() }
        guard !sources.isEmpty else { return }
        watchFolders()
        let obstacle = sources.allSatisfy { $0.folder != nil } ? nil : uplink.obstacle
        let reachable = sources.filter { $0.folder != nil || obstacle == nil }
        isSyncing = true
        workers.run { [bus] in
            reachable.map { source in (source.name, inUserLanguage { Result { try TaskSync.run(source, bus: bus) } }) }
        } then: { [unowned self] results in
            isSyncing = false
            finish(results, heldUpBy: obstacle)
            service.heapTrimmer.schedule()
        }
    }

    private func finish(_ results: [(String, Result<TaskSync.Outcome, any Error>)], heldUpBy obstacle: Status?) {
        var troubles: [String] = []
        var hasFailed = false
        for (name, result) in results {
            switch result {
            case .success(let outcome):
                troubles += (outcome.problems + [outcome.heldWords].compactMap(\.self)).map { "\(name): \($0)" }
                if !outcome.held.isEmpty { askAboutRemovals(in: outcome) }
            case .failure(let error):
                troubles.append("\(name): \(error)")
                hasFailed = true
            }
        }
        if hasFailed {
            later.set(after: backoff.next())
        } else {
            backoff.reset()
            if watch == nil || sources.contains(where: { $0.folder == nil }) {
                later.set(after: Self.interval)
            } else {
                later.cancel()
            }
        }
        let fine = obstacle ?? Status(.ok, "in step with " + sources.map(\.name).joined(separator: ", "))
        service.report(troubles.isEmpty ? fine : Status(.failing, troubles.prefix(3).joined(separator: "; ")))
    }

    /// The id comes from the tasks, so the same question is shown once.
    private func askAboutRemovals(in outcome: TaskSync.Outcome) {
        let alert = inUserLanguage {
            Alert(
                id: "tasks " + outcome.held.joined(separator: "\n").fingerprint, kind: "fault",
                title: tr("Should these tasks be removed?"),
                body: (outcome.heldWords ?? "") + "\n"
                    + tr("Answer under Settings in the app, or with \"opp tasks sync\"."), because: [])
        }
        service.link.publish(Line(topic: Topic.alert, data: alert.data))
    }
}
