import Bus
import Client
import Opps
import Pomodoro
import Settings
import Store

/// All on this device that syncs, as it is at one moment.
struct LocalItems {
    /// The core's settings that are about the user, and not about one machine. None is a secret, a path or an address to call.
    private static let coreSettings: [any AnySetting] = [
        Setting.snooze, Setting.quietHours, Setting.units, Setting.language, Setting.addresses, Setting.weatherInterval,

        Setting.pomodoroLength, Setting.shortBreak, Setting.longBreak, Setting.setLength, Setting.workEnd,
        Setting.dayEnd, Setting.workStart, Setting.lunch, Setting.setRest, Setting.pause, Setting.wakingHours,
        Setting.lastCall, Setting.briefing,
        Setting.suggestions, Setting.travel,
    ]
    /// So many records fit well in a line of the bus.
    private static let batch = 2000

    private let session: Session
    private let engine: Engine
    private let settings: [any AnySetting]
    private var others: Items = [:]

    init(_ session: Session) throws {
        session.forget()
        let engine = try session.engine()
        let records = try LedgerReader(at: session.paths.database).allRecords() + session.unsavedRecords()
        self.session = session
        self.engine = engine
        for (key, value) in records.map(\.item) { others[key] = value }
        for (key, value) in try LedgerReader(at: session.paths.database).completions().map(\.item) {
            others[key] = value
        }
        let config = try session.config()
        let file = config.file
        settings = Self.coreSettings + config.plugins.all.flatMap(\.settings).filter { $0.syncs && !$0.isNamed }
        for setting in settings {
            others[ItemKind.setting.key(setting.key)] = file.entry(setting.key).map { JSONObject(["value": $0.value]) }
        }
    }

    var stamp: String? { engine.syncStamp }
    var items: Items { engine.items.merging(others) { $1 } }

    /// Makes them `wanted`, as far as this version can. `note` is first told what they will then be.
    func become(_ wanted: Items, formerKeys: [String: String], stamp: String, note: (Items) throws -> Void) throws {
        session.forget()
        let present = items
        let file = try session.config().file
        var others = others
        var edits = [ItemUpdate.Change]()
        var records = [ItemUpdate.Change]()
        for (key, value) in Changes(from: present, to: wanted).list {
            if let setting = settings.first(where: { key == ItemKind.setting.key($0.key) }) {
                let text: String? = try? value?.optional("value")
                // A value that will not do here, such as a place that this device lacks, is left out.
                do { if let text { try session.check(text, for: setting) } } catch { continue }
                guard file.entry(setting.key)?.value.json == present[key]?["value"] else { continue }
                try session.store(text, as: setting.key, isSecret: false)
                others[key] = text.map { JSONObject(["value": $0]) }
            } else if let record = PomodoroState.Record(key: key, value: value) {
                records.append(ItemUpdate.Change(key, from: nil, to: value))
                others[key] = record.item.value
            } else if ItemKind(of: key) == .completion {
                let record = CompletionRecord(key: key, value: value)
                guard record != nil || value == nil else { continue }
                records.append(ItemUpdate.Change(key, from: nil, to: value))
                others[key] = record?.item.value
            } else if ItemKind(of: key)?.isEngines == true {
                edits.append(ItemUpdate.Change(key, from: present[key], to: value, replacing: formerKeys[key]))
            }
        }
        for start in stride(from: 0, to: records.count, by: Self.batch) {
            try session.send(.edit(.sync(ItemUpdate(Array(records[start...].prefix(Self.batch)), stamp: nil))))
        }
        var trial = engine
        try trial.apply(ItemUpdate(edits, stamp: stamp), at: session.now)
        try note(trial.items.merging(others) { $1 })
        try session.send(.edit(.sync(ItemUpdate(edits, stamp: stamp))))
    }
}
