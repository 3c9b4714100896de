import Bus
import EventLoop
import Settings
import Systemd
import Zones

/// What every long-running process has: a loop, a link, the settings, a `status/NAME` line, and readiness.
package final class Service {
    package let name: String
    package let loop: EventLoop
    package let link: any Link
    package let paths = Paths()
    package let heapTrimmer: HeapTrimmer
    /// Its status then asks the evaluator for a demand, even if no Opp has ever needed it.
    package var followsDemand = false
    /// Its status then says that `do/refresh` is answered, which is taken for granted only of the core's sensors.
    package var answersRefresh = false
    /// Goes before what it logs, where the program's own name does not tell whose status it is.
    package var logPrefix = ""
    /// While this is set, why it is idle is not logged, since the reason may be about to go away.
    package var isSettling = false {
        didSet { if oldValue, !isSettling, let status, status.state == .idle { log(status) } }
    }
    private var status: Status?
    private var configWatch: AnyObject?

    /// `wills` are published by the hub when this process goes away.
    package init(name: String, bus: String?, topics: [String], wills: [Line] = [], needsInput: Bool = false) throws {
        self.name = name
        loop = try EventLoop()
        heapTrimmer = HeapTrimmer(on: loop)
        try loop.stopOnTermination()
        let greeting = (wills + [Status(.stopped).line(of: name)]).map(\.asWill)
        link =
            if let bus {
                BusLink(path: bus, topics: topics, greeting: greeting, on: loop)
            } else {
                StdioLink(on: loop, readsTerminal: needsInput)
            }
    }

    package var hasReported: Bool { status != nil }
    package var isOnBus: Bool { link is BusLink }

    /// Runs until the process is told to stop. It fails at the end if lines of standard input were skipped.
    package func run(_ handler: @escaping (LinkEvent) throws -> Void) throws {
        try link.start(handler)
        heapTrimmer.schedule()
        try loop.run()
        if ((link as? StdioLink)?.skippedLines ?? 0) > 0 { throw Exit(.failed) }
    }

    /// Calls `handler` whenever the settings, or the machine's time zone, may have changed.
    package func watchConfig(_ handler: @escaping () throws -> Void) throws {
        configWatch = try PathWatch(paths.settingsFiles + [Zone.systemFile], on: loop, handler)
    }

    /// Calls `handler` whenever the settings or the user's plugins may have changed.
    package func watchConfigAndPlugins(_ handler: @escaping () throws -> Void) throws {
        configWatch = try PluginWatch(paths, on: loop, handler)
    }

    /// Publishes the status if it is news. The first one also tells systemd that the process is ready.
    package func report(_ new: Status) {
        var new = new
        new.followsDemand = followsDemand
        new.answersRefresh = answersRefresh
        new.lastError = status?.lastError
        new.lastErrorAt = status?.lastErrorAt
        guard new != status else { return }
        if new.state == .failing {
            new.lastError = new.detail
            new.lastErrorAt = Timestamp.now.instant
        }
        let isNews = (new.state, new.detail) != (status?.state, status?.detail)
        let isTrouble = new.state == .failing || (new.state == .idle && !isSettling)
        if isNews, isTrouble || status?.state == .failing { log(new) }
        status = new
        link.publish(new.line(of: name))
        Systemd.notifyReady(Self.summary(of: new))
    }

    private func log(_ status: Status) { Console.log(logPrefix + Self.summary(of: status)) }

    private static func summary(of status: Status) -> String {
        [status.state.rawValue, status.detail].compactMap(\.self).joined(separator: ": ")
    }

    /// Says what a sensor is doing before it has anything else to say. In a pipeline its first line stays a reading.
    package func reportWaiting(_ detail: String) {
        if isOnBus, status == nil || status?.state == .idle { report(Status(.waiting, detail)) }
    }
}
