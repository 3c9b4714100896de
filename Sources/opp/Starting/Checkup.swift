import Bus
import Client
import Daemon
import Desktop
import Linux
import Opps
import Settings
import Text

/// Looks for all that would keep an alert from coming. It changes nothing.
struct Checkup {
    struct Outcome {
        let check: String
        let detail: String
        /// Nil if all is well.
        var remedy: String?

        init(_ check: String, _ detail: String, remedy: String? = nil) {
            self.check = check
            self.detail = detail
            self.remedy = remedy
        }

        var data: JSONObject { JSONObject(["check": check, "ok": remedy == nil, "detail": detail, "fix": remedy]) }
    }

    private static let processes = ["hub", "evaluator", "notifier"] + Topic.coreSensors

    private static var howToGiveHome: String {
        tr(
            "If you want the weather or places, run \"opp setup\" and say where home is and how this machine is located."
        )
    }

    private let session: Session
    private let config: Config
    private let engine: Engine
    private let statuses: [String: Status]
    private let units: SystemdUnits?

    static func findings(in session: Session) -> [Outcome] {
        session.forget()
        let config: Config
        do { config = try session.config() } catch {
            return [Outcome("settings", "\(error)", remedy: tr("Make the file readable, or move it away."))]
        }
        let remedy = tr("Mend that line, or use \"opp config set\" or \"opp config unset\".")
        let problems = config.problems.map { problem in
            let isManifest = config.plugins.problems.contains(problem)
            return Outcome(
                "settings", problem, remedy: isManifest ? tr("Mend the manifest, or move its folder away.") : remedy)
        }
        let settings = problems.isEmpty ? [Outcome("settings", session.paths.config)] : problems
        do {
            let checkup = try Checkup(session, config)
            return settings + [
                Outcome("database", session.paths.database), checkup.pipeline, checkup.alerts, checkup.location,
                checkup.weather,
            ]
                + checkup.calendars + checkup.plugins + checkup.opps
        } catch {
            return settings + [
                Outcome(
                    "database", "\(error)",
                    remedy: tr("Go back to a backup with \"opp restore\", or move the file away to start afresh."))
            ]
        }
    }

    private init(_ session: Session, _ config: Config) throws {
        self.session = session
        self.config = config
        units = SystemdUnits(for: session)
        session.freshen([Topic.location], patience: ((try? config.value(.gpsdSilence)) ?? .zero).duration + .seconds(2))
        engine = try session.engine()
        statuses = try session.health().reduce(into: [:]) { $0[$1.name] = $1.status }
    }

    private func isStopped(_ name: String) -> Bool { (statuses[name]?.state ?? .stopped) == .stopped }

    private func failure(of name: String) -> String? {
        statuses[name].flatMap { $0.state == .failing ? $0.detail ?? "" : nil }
    }

    private func howToRestart(_ names: [String]) -> String {
        guard units != nil else { return tr("Run \"opp up\", or stop it and run it again.") }
        let list = names.map(unit).joined(separator: " ")
        return tr("Run \"systemctl --user restart \(list)\". If it stops again, \"journalctl --user -e\" says why.")
    }

    private func unit(of name: String) -> String { config.plugins[name]?.unit ?? SystemdUnits.unit(of: name) }

    /// Nil unless systemd has seen one of these fail.
    private func failedUnits(_ check: String, among names: [String]) -> Outcome? {
        let causes = names.compactMap { name in units?.failure(of: unit(of: name)).map { "\(name): \($0)" } }
        guard !causes.isEmpty else { return nil }
        return Outcome(
            check, causes.joined(separator: "; "),
            remedy: tr(
                "Mend that, and run \"systemctl --user reset-failed; systemctl --user restart opportunity.target\". Until then, \"opp up\" works without systemd."
            ))
    }

    private var pipeline: Outcome {
        let stopped = Self.processes.filter(isStopped)
        let enable = tr("Run \"systemctl --user enable --now opportunity.target\".")
        if let failed = failedUnits("pipeline", among: stopped) { return failed }
        if isStopped("evaluator"), isStopped("notifier") {
            return Outcome("pipeline", tr("It is not running."), remedy: units == nil ? Session.howToStart : enable)
        }
        guard stopped.isEmpty else {
            return Outcome("pipeline", tr("Stopped: \(stopped.joined(separator: ", "))"), remedy: howToRestart(stopped))
        }
        if statuses["evaluator"]?.isOfAnotherRelease == true {
            return Outcome("pipeline", Session.otherRelease, remedy: Session.howToRestartAll)
        }
        if let failure = failure(of: "evaluator") {
            return Outcome("pipeline", failure, remedy: tr("Mend that; it goes on by itself."))
        }
        guard units?.succeeds("is-enabled", SystemdUnits.target) ?? true else {
            return Outcome("pipeline", tr("It is running, but will not start at your next login."), remedy: enable)
        }
        return Outcome("pipeline", tr("It is running."))
    }

    private var alerts: Outcome {
        let channels = (try? config.value(.channels)) ?? []
        if channels.contains(.desktop), let obstacle = DesktopNotifications.obstacle() {
            return Outcome(
                "alerts", tr("The desktop cannot show them: \(obstacle)"),
                remedy: tr(
                    "Run this in your desktop session, with the package dbus-user-session and a notification server such as dunst. With no desktop, run \"opp config set notifier.to journal\" and \"opp phone\"."
                ))
        }
        if let failure = failure(of: "notifier") {
            return Outcome(
                "alerts", failure,
                remedy: tr("Mend that channel, or take it out of the setting notifier.to and of the Opps that name it.")
            )
        }
        return Outcome("alerts", channels.map(\.rawValue).joined(separator: ", "))
    }

    private var location: Outcome {
        let remedy = tr(
            "Choose a source that works here: \"opp config set location geoclue\", gpsd, or a place's name.")
        if let failure = failure(of: Topic.location) { return Outcome("location", failure, remedy: remedy) }
        let given = config.given(Setting.location)?.text
        if let given {
            do { try session.check(given, for: Setting.location) } catch {
                return Outcome("location", "\(error)", remedy: remedy)
            }
        }
        let reading = engine.reading(Topic.location).flatMap {
            $0.isFresh(at: session.now) ? $0.line.source ?? "" : nil
        }
        guard let source = given ?? config.source(providing: Topic.location) ?? reading else {
            let hasHome = engine.places.named(Place.homeName) != nil
            return Outcome(
                "location", tr("Your location is not set up."), remedy: hasHome ? remedy : Self.howToGiveHome)
        }
        return Outcome("location", source)
    }

    /// A sensor that rests has not met a fault yet, so its source is asked now.
    private func trouble(asking sensor: String, _ flags: String...) -> [String] {
        do {
            let text = try Programs.complaint(of: Programs.require(sensor), ["--once"] + flags)
            return text?.lines.map { String($0.trimmingPrefix(sensor + ": ")) } ?? []
        } catch { return ["\(error)"] }
    }

    private var weather: Outcome {
        let provider = try? config.value(.weatherProvider)
        guard provider != .off else { return Outcome("weather", tr("It is switched off.")) }
        let pinned = try? config.optional(.weatherPlace)?.position(among: engine.places)
        let here = try? engine.reading(Topic.location)?.line.data.map(Coordinate.init(data:))
        var fixed: Coordinate?
        if case .fixed(let place) = try? config.optional(.location) {
            fixed = try? place.position(among: engine.places)
        }
        guard let position = pinned ?? here ?? fixed ?? engine.places.named(Place.homeName)?.centre else {
            return Outcome("weather", tr("It needs a position."), remedy: Self.howToGiveHome)
        }
        guard let cause = trouble(asking: "sensor-weather", "--at=\(position.coarse)").first else {
            return Outcome("weather", provider?.rawValue ?? "")
        }
        return Outcome(
            "weather", cause,
            remedy: provider == .openWeatherMap
                ? tr(
                    "Check the network, and give the key again with \"opp config set weather.key\". \"opp config unset weather.provider\" goes back to Open-Meteo, which needs none."
                )
                : tr("Check the network, and the setting weather.url if you have set it."))
    }

    private var calendars: [Outcome] {
        guard !config.calendars.isEmpty else { return [Outcome("calendar", tr("No calendar is set up."))] }
        let troubles = trouble(asking: "sensor-calendar")
        let general = troubles.first { line in !config.calendars.contains { line.hasPrefix($0.name + ": ") } }
        return config.calendars.map { name, _ in
            guard let cause = troubles.first(where: { $0.hasPrefix(name + ": ") }) ?? general else {
                return Outcome("calendar", name)
            }
            return Outcome(
                "calendar", cause,
                remedy: tr(
                    "Mend it at its source, or give a new address: \"opp calendar rm \(name)\", then \"opp calendar add \(name)\"."
                ))
        }
    }

    private var plugins: [Outcome] {
        let setUp = config.plugins.all.filter { ($0.program != nil || !$0.isBundled) && config.isSetUp($0) }
        let others = statuses.keys.filter { !Self.processes.contains($0) && config.plugins[$0] == nil }.sorted()
        return setUp.map(outcome) + others.map(report)
    }

    private func outcome(of plugin: Manifest) -> Outcome {
        let name = plugin.name
        guard plugin.isInstalled else {
            return Outcome(
                name, tr("It is set up, but not installed."), remedy: tr("Install the package \(plugin.package ?? "").")
            )
        }
        do {
            for program in plugin.programs { _ = try plugin.require(program) }
        } catch {
            return Outcome(name, "\(error)", remedy: tr("Mend that, or the plugin's manifest."))
        }
        if let missing = config.settings(of: plugin).first(where: {
            $0.isRequired && config.given($0) == nil && $0.fallback == nil
        }) {
            return Outcome(name, tr("\(missing.key) is not set"), remedy: tr("Run \"opp config set \(missing.key)\"."))
        }
        guard plugin.program != nil else { return Outcome(name, plugin.summary) }
        if isStopped(name), units?.isStarting(plugin: unit(of: name)) == true {
            return failedUnits(name, among: [name]) ?? Outcome(name, tr("It is starting."))
        }
        if isStopped(name), !isStopped("evaluator") {
            return failedUnits(name, among: [name])
                ?? Outcome(name, tr("It is not running."), remedy: howToRestart([name]))
        }
        return report(of: name)
    }

    /// What a process says of itself.
    private func report(of name: String) -> Outcome {
        if let failure = failure(of: name) {
            return Outcome(name, failure, remedy: tr("Mend that, or the plugin's settings; see \"opp config\"."))
        }
        return Outcome(name, statuses[name]?.detail ?? statuses[name]?.state.word ?? "")
    }

    private var opps: [Outcome] {
        let advice = Advice(engine: engine, session: session)
        let live = engine.trackers.filter(\.isLive).map(\.opp)
        let unusable = engine.setAside.map {
            Outcome("opps", tr("\"\($0.name)\" cannot be used."), remedy: $0.advice)
        }
        let stuck =
            unusable
            + live.compactMap { opp in
                opp.condition.leaves.lazy.compactMap(advice.advice).first.map {
                    Outcome("opps", tr("\"\(opp.name)\" cannot tell when it is time."), remedy: $0)
                }
            }
        let expired = live.filter { $0.goal?.isTask != true && engine.isExpired($0) }.map(\.name.quoted)
        let count = live.count.opps
        let detail =
            expired.isEmpty ? count : tr("\(count); expired, and never to alert again: \(expired.listed(tr("and")))")
        return stuck.isEmpty ? [Outcome("opps", detail)] : stuck
    }
}
